import { compareText, groupBy, Numbering, unique, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { parseLiteral } from './literal.js';
import { Snapshot } from './snapshot.js';
import type { Entity, Term, Triple } from './terms.js';

/** A label, with what a caller may know beside it. */
interface Mention {
  label: string;
  id?: string | null;
  aliases?: string[] | null;
}

export interface LabelledTriple {
  subject: string;
  subjectId?: string | null;
  subjectAliases?: string[] | null;
  predicate: string;
  object: string;
  objectId?: string | null;
  objectAliases?: string[] | null;
  qualifiers?: { predicate: string; object: string; objectId?: string | null }[] | null;
}

const subjectOf = (triple: LabelledTriple): Mention => ({
  label: triple.subject,
  id: triple.subjectId,
  aliases: triple.subjectAliases,
});

const objectOf = (triple: Omit<LabelledTriple, 'subject'>): Mention => ({
  label: triple.object,
  id: triple.objectId,
  aliases: triple.objectAliases,
});

/** The same for two triples that say the same, in whichever order their qualifiers come. */
const detailsOf = ({ subjectId, objectId, qualifiers }: LabelledTriple): string =>
  JSON.stringify([subjectId, objectId, qualifiers?.map(({ predicate, object }) => [predicate, object]).sort()]);

/**
 * A snapshot of triples that are stored nowhere. A triple's key is its position. Equal ids are one node, and so are
 * equal labels, unless their ids differ. The triples are sorted first, so that nothing depends on their order.
 */
export async function labelledGraph(input: LabelledTriple[], types = new Map<string, string>()): Promise<Snapshot> {
  const subjects = new Set(input.map(({ subject }) => subject));
  const identified = input
    .filter(({ subjectId, objectId, qualifiers }) => subjectId || objectId || qualifiers)
    .flatMap((triple) => [subjectOf(triple), objectOf(triple), ...(triple.qualifiers ?? []).map(objectOf)])
    .filter(({ id }) => id);
  const idsOf = new Map(
    [...groupBy(identified, ({ label }) => label)].map(([label, all]) => [label, unique(all.map(({ id }) => id!))]),
  );
  const entities = new Numbering<Entity>();
  const otherNames = new Map<Entity, Set<string>>();
  const entityOf = ({ label, id, aliases }: Mention): string => {
    const iri = id || (idsOf.get(label)?.length === 1 ? idsOf.get(label)![0] : `_:${label}`);
    const entity =
      entities.values[
        entities.add(iri, {
          iri,
          label,
          aliases: [],
          types: types.has(label) ? [types.get(label)!] : [],
          formerIris: [],
        })
      ];
    for (const name of [label, ...(aliases ?? [])])
      if (name !== entity.label) upsert(otherNames, entity, () => new Set()).add(name);
    return iri;
  };
  const termOf = (mention: Mention): Term => {
    const isEntity = subjects.has(mention.label) || idsOf.has(mention.label) || mention.aliases?.length;
    return (isEntity ? undefined : parseLiteral(mention.label)) ?? entityOf(mention);
  };

  const sorted = [...input.entries()].sort(
    ([, a], [, b]) =>
      compareText(a.subject, b.subject) ||
      compareText(a.predicate, b.predicate) ||
      compareText(a.object, b.object) ||
      compareText(detailsOf(a), detailsOf(b)),
  );
  const triples: Triple[] = [];
  await paced(sorted.length, (index) => {
    const [position, triple] = sorted[index];
    triples.push({
      key: String(position),
      subject: entityOf(subjectOf(triple)),
      predicate: triple.predicate,
      object: termOf(objectOf(triple)),
      qualifiers: (triple.qualifiers ?? []).map((one) => ({ predicate: one.predicate, object: termOf(objectOf(one)) })),
      wordings: [],
      corrections: [],
    });
  });
  for (const [entity, names] of otherNames) entity.aliases = [...names].sort(compareText);
  return new Snapshot((label) => label).load([entities.values], [triples]);
}
