import { contentWords, foldedWords, identifierWords, type Word } from '../../graph/words.js';
import type { Ontology } from '../../ontology/ontology.js';
import { unique, upsert } from '../../runtime/collections.js';
import { typesOf } from '../compute/census.js';
import { kindsOf, likeness } from '../english/likeness.js';
import type { Knowledge } from '../knowledge.js';
import { isGlue } from './glue.js';
import { mentionsOf } from './pairings.js';
import type { Reading, Said } from './reading.js';
import { affirmed, type Statement } from './statement.js';

/** Small words that change a relation. */
const SHIFTING = /^(?:near|against|until|co|vice|ex)$/;
/** They tie a clause to the rest, and are no part of its relation. */
const LINKING = /^(?:and|but|while|which|who|whose|where|that|also|he|she|it|they|its|his|her|their|the|an?)$/i;

const BELONGING = /^(?:member|native|resident|graduate|citizen|alumn\w+|student)s?$/;
/** In a larger ontology nearly every word names some relation. */
const FEW_PREDICATES = 300;

const relationWords = new WeakMap<Ontology, Set<string>>();

const relationWordsOf = (ontology: Ontology): Set<string> =>
  upsert(relationWords, ontology, () => {
    const labels =
      ontology.predicates.size <= FEW_PREDICATES
        ? [...ontology.predicates.values()].map(({ label }) => identifierWords(label))
        : [];
    return new Set(
      labels
        .flatMap((label) => (contentWords(label).length === 1 ? contentWords(label) : []))
        .map((word) => word.replace(/s$/, '')),
    );
  });

/** The words of the labels and types of what some facts are about. */
export const nounsOf = (said: Said[], { snapshot }: Knowledge): string[] =>
  unique(
    said
      .flatMap(mentionsOf)
      .flatMap(({ nodes }) => nodes.map((node) => snapshot.nodes[node]))
      .flatMap((node) => [node.label, ...typesOf(node).map(snapshot.labelOf)])
      .flatMap(foldedWords),
  );

/**
 * Whether some words say more than the triple that they were found to state. "Ann is the CEO of Acme" states that she
 * works there, and that she works there does not make her its CEO.
 */
export async function saysMore(
  words: Word[],
  fact: Said,
  statement: Statement,
  reading: Reading,
  knowledge: Knowledge,
): Promise<boolean> {
  const own = [...reading.labelsOf(fact).flatMap(identifierWords), ...nounsOf([fact], knowledge)];
  const other = words
    .map(({ text }) => text)
    .filter(
      (text) =>
        !own.some((word) => likeness(text, word) === 1) &&
        (!isGlue(text) || SHIFTING.test(text) || /^(?:before|after)$/.test(text)),
    );
  if (other.length === 0) return false;
  // The checker is weakest on titles and kin, and on a relation that the graph has under its own name.
  const { snapshot, ontology } = knowledge;
  const isRelation = (word: string): boolean =>
    snapshot.links.vocabulary.has(word) || relationWordsOf(ontology).has(word.replace(/s$/, ''));
  const isTitle = (word: string): boolean => kindsOf('person')(word) && !BELONGING.test(word);
  const isApart = (word: string): boolean =>
    !isGlue(word) && !reading.isCue(word, fact) && (isTitle(word) || isRelation(word));
  const isNarrower = (word: string): boolean => kindsOf('person')(word) && own.some((wider) => kindsOf(wider)(word));
  if (other.some((word) => SHIFTING.test(word) || isApart(word) || isNarrower(word))) return true;

  const { subject, object } = fact;
  const [hasSubject, hasObject] = [subject, object].map((one) => statement.mentions.includes(one));
  const isTurned = hasObject ? object.start < (hasSubject ? subject : words[0]).start : words[0].start < subject.start;
  const wording = affirmed(words.map(({ raw }) => raw).join(' '))
    .split(' ')
    .filter((word) => !LINKING.test(word));
  return !(await reading.bearsOut(fact, wording.join(' '), isTurned, knowledge.verifier.sentences));
}
