import { isCapitalised, isFunctionWord, wordsOf } from '../../graph/words.js';
import { groupBy, unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { positionsOf, type Span } from '../question.js';
import type { Placed } from './mentions.js';
import { JOINERS, type Prose } from './prose.js';
import type { Spelled } from './spellings.js';

export const RANK = { whole: 3, part: 2, aside: 1 };

/** One mention for each stretch that spells some nodes, unless the words beside it make it another name. */
export function knownNames(spelled: Spelled[], values: Span[], prose: Prose): Placed[] {
  const { words, snapshot } = prose;
  const touches = (outer: number, inner: number): boolean =>
    outer in words && /^[ -]?$/.test(prose.gapBefore(Math.max(outer, inner)).replace(/ +/, ' '));
  const named = new Set([...spelled.map(({ span }) => span), ...values].flatMap(positionsOf));
  const inWhole = new Set(spelled.filter(({ fit }) => fit === 'whole').flatMap(({ span }) => positionsOf(span)));
  // "Per Olsen" is no part of "Per Lunde", nor "folk rock" of "punk rock".
  const goesOn = ({ span: { from, to }, fit, node }: Spelled): boolean => {
    const label = wordsOf(snapshot.nodes[node].label).map(({ text }) => text);
    const isForeign = (at: number): boolean =>
      fit === 'part' && !inWhole.has(at) && prose.isProper(at) && !prose.isTerm(words[at].text);
    const lacksStart = label.findIndex((word) => !isFunctionWord(word)) < label.indexOf(words[from].text);
    const after = JOINERS.test(words[to]?.text) && isCapitalised(words[to - 1]) ? to + 1 : to;
    const before = JOINERS.test(words[from - 1]?.text) ? from - 2 : from - 1;
    const isModified =
      fit === 'part' &&
      lacksStart &&
      !isCapitalised(words[from]) &&
      touches(from - 1, from) &&
      !isFunctionWord(words[from - 1].text) &&
      !/(?:ed|ing|s)$/.test(words[from - 1].text);
    return (
      isModified ||
      (touches(before, before + 1) && isForeign(before)) ||
      (touches(after, after - 1) && isForeign(after))
    );
  };
  const isValue = ({ span, fit }: Spelled): boolean =>
    fit === 'part' && values.some(({ from, to }) => from <= span.from && span.to <= to);
  return [
    ...groupBy(
      spelled.filter((one) => !goesOn(one) && !isValue(one)),
      ({ span }) => `${span.from} ${span.to}`,
    ).values(),
  ].map((all) => {
    const [{ span }] = all;
    const range = prose.rangeOf(span);
    const isExact = all.some(({ node }) => snapshot.nodes[node].label.toLowerCase() === range.text.toLowerCase());
    const best = Math.max(...all.map(({ fit }) => RANK[fit]));
    const meant = all.filter(({ fit }) => RANK[fit] === best || (fit === 'part' && !isExact) || fit === 'aside');
    const { fit } = meant.find((one) => RANK[one.fit] === best)!;
    const isPlain = positionsOf(span).every((at) => isEnglishWord(words[at].text));
    // "Apple" opens a sentence as any word might, and is a name if the graph has facts about it.
    const isSubject =
      isCapitalised(words[span.from]) &&
      meant.some(({ node }) => /^\p{Lu}/u.test(snapshot.nodes[node].label) && snapshot.outgoing(node).length > 0);
    const isSoft =
      fit === 'aside' ||
      (isPlain &&
        (fit === 'part' ||
          !(isSubject || prose.hasCapital(span)) ||
          positionsOf(span).every((at) => prose.isTerm(words[at].text))));
    // "New Leeds" and "Acme Holdings" may be other things than Leeds and Acme.
    const isAdded = (at: number, inner: number): boolean =>
      touches(at, inner) &&
      !named.has(at) &&
      (/^[js]r$/.test(words[at].text) ||
        (prose.isProper(at) && !prose.isTerm(words[at].text) && !/\d/.test(words[at].text)));
    const isNumbered = fit === 'part' && touches(span.to, span.to - 1) && /^\d/.test(words[span.to].text);
    const isDoubtful = isNumbered || isAdded(span.from - 1, span.from) || isAdded(span.to, span.to - 1);
    return { span, mention: { ...range, nodes: unique(meant.map(({ node }) => node)), fit, isSoft, isDoubtful } };
  });
}
