import { isDeepStrictEqual } from 'node:util';
import { unique } from '../runtime/collections.js';
import type { OntologyDefinition, TermDecision } from './ontology.js';

export interface TermChange {
  kind: TermDecision['kind'];
  /** Absent for a person's mapping of a label. */
  iri?: string;
  label: string;
  change: 'ADDED' | 'REMOVED' | 'CHANGED';
  /** The properties that differ. */
  aspects: string[];
}

type Entry = Pick<TermChange, 'kind' | 'iri' | 'label'> & { content: Record<string, unknown> };

function entriesOf({ types, predicates, decisions = [] }: OntologyDefinition): Map<string, Entry> {
  const entryOf = (kind: Entry['kind'], term: { iri: string; label: string }): Entry => ({
    kind,
    iri: term.iri,
    label: term.label,
    content: { ...term },
  });
  const entries = [
    ...types.map((type) => entryOf('TYPE', type)),
    ...predicates.map((predicate) => entryOf('PREDICATE', predicate)),
    ...decisions.map(({ kind, label, iri, reversed, added }): Entry =>
      added ? entryOf(kind, added) : { kind, label, content: { term: iri, reversed } },
    ),
  ];
  return new Map(entries.map((entry) => [`${entry.kind} ${entry.iri ?? entry.label}`, entry]));
}

export function ontologyChanges(from: OntologyDefinition, to: OntologyDefinition): TermChange[] {
  const [before, after] = [entriesOf(from), entriesOf(to)];
  return unique([...after.keys(), ...before.keys()]).flatMap((key): TermChange[] => {
    const [old, now] = [before.get(key), after.get(key)];
    const { content, ...term } = (now ?? old)!;
    if (!old || !now) return [{ ...term, change: now ? 'ADDED' : 'REMOVED', aspects: [] }];
    const aspects = Object.keys({ ...old.content, ...content }).filter(
      (name) => !isDeepStrictEqual(old.content[name], content[name]),
    );
    return aspects.length > 0 ? [{ ...term, change: 'CHANGED', aspects }] : [];
  });
}
