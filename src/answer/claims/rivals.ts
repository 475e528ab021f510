import { foldedWords, type Word } from '../../graph/words.js';
import { maxBy, uniqueBy } from '../../runtime/collections.js';
import { verbShare } from '../english/kinship.js';
import { areAlike, valuesOfNode } from './amounts.js';
import { isGlue } from './glue.js';
import type { Mention } from './mentions.js';
import type { Said } from './reading.js';
import type { Scene, Scored } from './scene.js';

/** Log odds. To hold a fact against a text, the checker must be clear about it. */
const CLEARLY = 2;
const MAX_RIVALS = 4;
const MAX_SCANNED = 500;

/** Which triples to try: any, those that the text has not said, or of these the ones whose predicate it names. */
export type Among = 'all' | 'unsaid' | 'cued';

/** The triple that a statement would say, if a mention stood in the place of its object. */
export async function rivalOf(
  mention: Mention,
  among: Among,
  scene: Scene,
): Promise<(Said & Pick<Scored, 'odds'>) | undefined> {
  const { statement, reading, possible, used } = scene;
  const { snapshot } = scene.knowledge;
  const isOfItsKind = (triple: number): boolean => {
    const values = valuesOfNode(snapshot.nodes[snapshot.objects[triple]]);
    return mention.amount
      ? areAlike(mention.amount, values)
      : values.length === 0 && !mention.nodes.includes(snapshot.objects[triple]);
  };
  const isUnsaid = (triple: number): boolean =>
    !used.has(triple) &&
    !possible.some((one) => one.triple === triple) &&
    !(mention.isSoft && reading.named.has(snapshot.objects[triple]));
  const all = scene.namesBeside(mention).flatMap((subject) =>
    subject.nodes
      .flatMap((node) =>
        uniqueBy(snapshot.outgoing(node).subarray(0, MAX_SCANNED), (triple) => snapshot.predicates[triple]),
      )
      .filter((triple) => isOfItsKind(triple) && (among === 'all' || isUnsaid(triple)))
      .map((triple) => ({ triple, subject, object: mention })),
  );
  const cued = all.filter((said) => statement.words.some(({ text }) => reading.isCue(text, said)));
  const guessed = among !== 'cued' && (all.length <= MAX_RIVALS || !mention.isSoft) ? all : [];
  const tried = uniqueBy([...cued, ...guessed], ({ triple }) => triple)
    .filter((said) => !foldedWords(mention.text).some((word) => reading.isCue(word, said)))
    .slice(0, MAX_RIVALS);
  const odds = await reading.odds(statement, tried);
  return maxBy(
    tried.map((said, at) => ({ ...said, odds: odds[at] })).filter((one) => one.odds > CLEARLY),
    (one) => one.odds,
  );
}

/** Runs of ordinary nouns, which may stand where the graph has another value: "is an economist". */
export function phrasesIn({ statement, possible, reading }: Scene): Mention[] {
  const isNoun = ({ text }: Word): boolean =>
    text.length > 2 &&
    !isGlue(text) &&
    (verbShare(text) ?? 0) < 0.7 &&
    !/(?:ed|ly)$/.test(text) &&
    !possible.some((one) => reading.isCue(text, one));
  const runs: Mention[] = [];
  // A line that ends in a colon only announces what follows.
  for (const word of statement.segment.reading.endsWith(':') ? [] : statement.words.filter(isNoun)) {
    const last = runs.at(-1);
    if (last && last.end + 1 === word.start) Object.assign(last, { end: word.end, text: `${last.text} ${word.raw}` });
    else runs.push({ start: word.start, end: word.end, text: word.raw, nodes: [], isSoft: true });
  }
  return runs;
}
