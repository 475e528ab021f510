import type { Relation } from '../graph/links.js';
import { identifierWords } from '../graph/words.js';

export interface RelationText {
  /** The words that name the relation itself. */
  own: string[];
  /** The words around them: the class in `film.actor.film`, or the predicate that a qualifier hangs on. */
  context: string[];
  phrase: string;
}

const MAX_OWN = 6;
const MAX_CONTEXT = 4;

const texts = new WeakMap<Relation, RelationText>();

export function relationText(relation: Relation): RelationText {
  if (!texts.has(relation)) {
    const [name, namespace] = split(relation.label);
    const [own, context] = relation.qualifier ? [split(relation.qualifier.label)[0], name] : [name, namespace];
    texts.set(relation, {
      own: own.length > MAX_OWN ? [...own.slice(0, MAX_OWN - 1), own.at(-1)!] : own,
      context: context.slice(-MAX_CONTEXT),
      phrase: [...context, ...own].join(' '),
    });
  }
  return texts.get(relation)!;
}

/** Callers' predicates may be dotted paths, prefixed names or IRIs. */
function split(label: string): [name: string[], namespace: string[]] {
  const segments = /\s/.test(label) ? [label] : label.split(/[/#:]/).filter(Boolean).at(-1)?.split('.');
  const [name = [label], namespace = []] = (segments ?? [])
    .map(identifierWords)
    .filter((words) => words.length > 0)
    .reverse();
  return [name, namespace];
}
