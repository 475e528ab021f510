import { startOf, today } from '../../../graph/interval.js';
import type { Literal } from '../../../graph/terms.js';
import type { Word } from '../../../graph/words.js';
import { verbShare } from '../../english/kinship.js';
import { covers } from '../../question.js';
import { kindOf } from '../census.js';
import type { Explainer, Meaning } from './explain.js';
import { isIdle } from './idle.js';
import type { Option } from './options.js';
import { endsOf, type Way } from './ways.js';

export const YES = /^(?:yes|true|y)$/i;
const FLAG = /^(?:yes|no|true|false|y|n)$/i;
const HAVING = /^(?:with|without|ha(?:s|ve|d|ving)|no|lack(?:s|ing)?|missing|any|one|an?)$/;
/** It loses to any other use of its words. */
/** A filter that no name or value asks for must be named plainly. */
const SURELY = 0.7;
const WORTH = 0.45;

export const isFlag = (way: Way, { schema }: Pick<Explainer, 'schema'>): boolean =>
  endsOf(way).every((node) => FLAG.test((schema.snapshot.nodes[node] as Literal).label));

/** Filters with no value: "organic" wines, ships "with a captain", and firms that "were acquired". */
export function propertiesOf(ways: Way[], explainer: Explainer): Option[] {
  const { sketch, schema } = explainer;
  const { words } = sketch;
  const isHad = (at: number): boolean => words.slice(Math.max(0, at - 3), at).some(({ text }) => HAVING.test(text));
  const isVerb = (at: number): boolean => (verbShare(words[at].text) ?? 0) >= 0.6 || /ed$/.test(words[at].text);
  const atEnd = { span: { from: words.length, to: words.length } };
  return ways.flatMap((way) => {
    if (way.steps.length > 1) return [];
    const kind = kindOf(schema.snapshot.nodes[endsOf(way)[0]]);
    const isProperty = ([at, { step, types, score }]: [number, Meaning]): boolean =>
      score >= SURELY * explainer.nearness(at, atEnd) &&
      !(isIdle(at, sketch) && !isFlag(way, explainer)) &&
      step === way.stops.length - 1 &&
      (isFlag(way, explainer) ||
        (isVerb(at) ? kind === 'thing' || (kind === 'date' && isOver(words, at)) : isHad(at)) ||
        (types !== undefined && !covers(sketch.focus, at)));
    const found = [...explainer.along(way, atEnd)].filter(isProperty);
    if (found.length === 0) return [];
    const meanings = new Map(
      found.map(([at, meaning]) => [
        at,
        { ...meaning, score: (WORTH * meaning.score) / explainer.nearness(at, atEnd) },
      ]),
    );
    const from = Math.min(...meanings.keys());
    const dates = kind === 'date' && isVerb(from) ? { until: startOf(today()) } : undefined;
    return { given: { span: { from, to: from } }, way, meanings, dates, stepCosts: way.stops.map(() => 0.04), cost: 0 };
  });
}

/** "Have expired" is said of a date that has passed. */
const isOver = (words: Word[], position: number): boolean =>
  /ed$/.test(words[position].text) && !words.some(({ text }) => /^(?:will|be|to)$/.test(text));
