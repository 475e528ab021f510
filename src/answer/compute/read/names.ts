import { isEntity } from '../../../graph/terms.js';
import { isCapitalised, isFunctionWord, type Word } from '../../../graph/words.js';
import { findNames } from '../../link/find.js';
import { inflectedNames } from '../../link/inflected.js';
import { valuesIn } from '../../link/values.js';
import { overlaps, positionsOf, textsOf, type Span, type Topic } from '../../question.js';
import { kindOf } from '../census.js';
import type { Schema } from './schema.js';
import type { Given } from './sketch.js';

export interface Names {
  names: Given[];
  /** The words that surely are names. */
  masked: Set<number>;
  /** The words that spell a whole predicate, such as "total price" or "first flight". */
  inPredicates: Set<number>;
}

type Name = Topic & { span: Span };

export async function namesIn(question: string, words: Word[], schema: Schema, topics: number[]): Promise<Names> {
  const { snapshot } = schema;
  const values = valuesIn(question, words).map(({ span }) => span);
  const isThing = (node: number): boolean => {
    const value = snapshot.nodes[node];
    return isEntity(value) ? !schema.isTerm(value.iri) : kindOf(value) === 'text' && !value.unit;
  };
  const isName = ({ span, nodes }: Name): boolean =>
    nodes.length > 0 &&
    !values.some((value) => overlaps(value, span) && value.to - value.from >= span.to - span.from) &&
    !textsOf(words, span).every(
      (word, at) =>
        /^(?:yes|true|false)$/.test(word) ||
        (isFunctionWord(word) && (span.from === 0 || !isCapitalised(words[span.from + at]))),
    );
  const length = ({ span, guessed }: Name): number => span.to - span.from - (guessed ? 0.5 : 0);
  const isTopic = (node: number): boolean => topics.includes(node) && isThing(node);
  const kept: Name[] = [];
  const found = [...(await findNames(words, snapshot)), ...inflectedNames(words, snapshot)] as Name[];
  for (const name of found
    .map((one) => ({ ...one, nodes: one.nodes.filter(one.nodes.some(isTopic) ? isTopic : isThing) }))
    .filter(isName)
    .sort((a, b) => length(b) - length(a)))
    if (!kept.some(({ span }) => overlaps(span, name.span))) kept.push(name);

  const inPredicates = schema.predicatesSpelledIn(words);
  const isSure = ({ span, guessed }: Name): boolean =>
    !positionsOf(span).every((at) => schema.hasWord(words[at].text)) &&
    (span.to - span.from > 1 ||
      guessed === true ||
      /\d/.test(words[span.from].text) ||
      (span.from > 0 && isCapitalised(words[span.from])));
  const masked = new Set(kept.filter(isSure).flatMap(({ span }) => positionsOf(span)));
  const names = kept
    .sort((a, b) => a.span.from - b.span.from)
    .map((name): Given => ({ span: name.span, names: [name.nodes], isDoubtful: !isSure(name) }));
  return {
    names: joined(names, question, words, schema),
    masked,
    inPredicates: new Set(inPredicates.filter((at) => !masked.has(at))),
  };
}

/** "Norway, Sweden or Denmark" is one given, if its names are of one kind. */
function joined(names: Given[], question: string, words: Word[], schema: Schema): Given[] {
  const givens: Given[] = [];
  for (const name of names.toReversed()) {
    const next = givens[0] as Given | undefined;
    const between = next && question.slice(words[name.span.to - 1].end, words[next.span.from].start).trim();
    const [, word] =
      /^,? ?(n?or|and|vs\.?|versus|\/|,)(?: (?:the|in|from|at|by|to|for|with|an?)\b)*$/i.exec(between ?? '') ?? [];
    if (!word || (word === ',' && !next!.joined) || !schema.arePeers(name.names![0], next!.names![0])) {
      givens.unshift(name);
      continue;
    }
    const isBoth = words.slice(Math.max(0, name.span.from - 2), name.span.from).some(({ text }) => text === 'both');
    givens[0] = {
      span: { from: name.span.from - Number(words[name.span.from - 1]?.text === 'between'), to: next!.span.to },
      names: [...name.names!, ...next!.names!],
      joined: isBoth ? 'both' : (next!.joined ?? (word.toLowerCase() === 'and' ? 'and' : 'or')),
    };
  }
  return givens;
}
