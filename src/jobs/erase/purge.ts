import { irisIn, NO_TRIPLES, type Consistency } from '../../construct/assemble.js';
import type { KnownEntity, KnownTriple } from '../../construct/draft.js';
import type { Decision } from '../../graph/decision.js';
import { Ontology, type OntologyDefinition } from '../../ontology/ontology.js';
import { groupBy, unique, upsert } from '../../runtime/collections.js';
import { changedHash } from '../../store/content-hash.js';
import type { StoredCorrection } from '../../store/corrections.js';
import type { Purge } from '../../store/erasures.js';
import { lookupKeys } from '../../store/lookups.js';
import { allRows, RANGED, STORED, type RangedTable, type Stored } from '../../store/ranged.js';
import type { DeriveHost } from '../version/host.js';
import { Rewrites } from './rewrites.js';
import { covered, spanOf, type Span } from './spans.js';
import { tally, type Entity, type Triple } from './tally.js';
import type { Traces } from './traces.js';

export interface History {
  /** Oldest first. The last is the one that the erasure makes, whose rows are staged. */
  versions: { number: number; ontology: string }[];
}

/** Works out how every version loses what only one source supported. Nothing is derived again, so all else stays as it was. */
export async function purgeOf(
  traces: Traces,
  { versions }: History,
  host: DeriveHost,
): Promise<Omit<Purge, 'readings'>> {
  const load = <Row>(table: RangedTable, columns = RANGED[table]): Promise<(Row & Stored)[]> =>
    allRows((after) => host.rows(table, [...STORED, ...columns], undefined, after));
  const { rewrite, tables, hashes } = new Rewrites();
  const isOurs = ({ sourceId }: { sourceId: string }): boolean => traces.sourceIds.has(sourceId);

  rewrite('Membership', await load<{ sourceId: string }>('Membership'), (row) =>
    isOurs(row) ? [undefined] : undefined,
  );
  rewrite('Decision', await load<{ body: Decision }>('Decision'), (row) => {
    const body = traces.decision(row.body);
    return [body && { ...row, body }];
  });
  const quotes = await load<{ owner: string; sourceId: string }>('Quote', ['owner', 'sourceId']);
  const owners = new Set(quotes.filter(isOurs).map(({ owner }) => owner));
  const others = groupBy(
    rewrite('Quote', quotes, (row) => (isOurs(row) ? [undefined] : undefined)).filter(({ owner }) => owners.has(owner)),
    ({ owner }) => owner,
  );

  const corrections = await load<StoredCorrection>('Correction', [...RANGED.Correction, 'reversal']);
  const addedTypes = groupBy(
    corrections.filter(({ sources, basis }) => basis?.type && sources.includes(traces.name)),
    ({ basis }) => basis!.iri,
  );
  rewrite('Correction', corrections, (row) => {
    const kept = traces.correction(row, row.sources);
    if (kept === row) return undefined;
    const reversal = row.reversal && { ...row.reversal, reason: '' };
    return [
      {
        ...kept,
        reversal,
        sources: row.sources.filter((name) => name !== traces.name),
        entities: row.entities.filter((iri) => !traces.isOwn(iri)),
      },
    ];
  });

  const oldTriples = await load<KnownTriple>('Triple');
  const newTriples = rewrite('Triple', oldTriples, (row) => {
    if (!owners.has(row.key)) return undefined;
    const isAdded = row.edits?.some((edit) => edit.startsWith('+'));
    const spans = isAdded ? [spanOf(row)] : covered(spanOf(row), (others.get(row.key) ?? []).map(spanOf));
    const valueOf = (term: KnownTriple['object']): KnownTriple['object'] =>
      typeof term !== 'string' && traces.isOwn(term.label) ? { ...term, label: term.value } : term;
    const qualifiers = row.qualifiers.map(({ predicate, object }) => ({ predicate, object: valueOf(object) }));
    return [
      {
        ...row,
        object: valueOf(row.object),
        qualifiers,
        wordings: row.wordings.filter(({ label }) => !traces.only.has(label)),
      },
      spans,
    ];
  });

  const named = new Set(oldTriples.filter(({ key }) => owners.has(key)).flatMap(irisIn));
  const naming = new Map<string, Triple[]>();
  const oldEntities = await load<KnownEntity>('Entity');
  for (const { iri, isDescribed } of oldEntities) if (isDescribed) named.add(iri);
  for (const triple of newTriples)
    for (const iri of irisIn(triple)) if (named.has(iri)) upsert(naming, iri, () => []).push(triple);
  const now: Span = [versions.at(-1)!.number, Infinity];
  const newEntities = rewrite('Entity', oldEntities, (row) => {
    const added = (addedTypes.get(row.iri) ?? []).filter(
      (one) => covered(spanOf(row), [spanOf(one)]).length > 0 && row.removedIn !== null,
    );
    const kept = traces.entity(
      row,
      added.map(({ basis }) => basis!.type!),
    );
    const content = kept && { ...row, ...kept, keys: lookupKeys([kept.label, ...kept.aliases, ...kept.formerIris]) };
    if (!named.has(row.iri) || row.isHidden || content?.isDescribed) return [content];
    return [
      content,
      covered(spanOf(row), [now, ...(naming.get(row.iri) ?? []).filter(({ isHidden }) => !isHidden).map(spanOf)]),
    ];
  });

  const retyped = new Set(tables.at(-1)!.inserted.map((row) => (row as Entity).iri));
  const isTouched = (triple: Triple): boolean =>
    owners.has(triple.key) || irisIn(triple).some((iri) => retyped.has(iri));
  const ontologies = new Map<string, Ontology>();
  for (const key of unique(versions.map(({ ontology }) => ontology)))
    ontologies.set(key, new Ontology(JSON.parse(await host.ontology(key)) as OntologyDefinition));
  const steps = new Map<number, Consistency>();
  const eras = versions
    .filter(({ ontology }, at) => ontology !== versions[at - 1]?.ontology)
    .map(({ number, ontology }) => ({ number, ontology: ontologies.get(ontology)! }));
  tally(oldTriples.filter(isTouched), oldEntities, eras, steps, -1);
  tally(newTriples.filter(isTouched), newEntities, eras, steps, 1);

  let [hash, counts] = ['0', NO_TRIPLES];
  const changed = versions.map(({ number }) => {
    const step = steps.get(number) ?? NO_TRIPLES;
    hash = changedHash(hash, [hashes.get(number) ?? '0'], []);
    counts = Object.fromEntries(
      Object.entries(counts).map(([name, value]) => [name, value + step[name as keyof Consistency]]),
    ) as unknown as Consistency;
    return { number, hash, counts };
  });
  const isWhole = new Set(
    newTriples
      .filter(({ key }) => owners.has(key))
      .map(({ key, addedIn, removedIn }) => `${key} ${addedIn} ${removedIn}`),
  );
  const cut = oldTriples.filter(
    ({ key, addedIn, removedIn }) => owners.has(key) && !isWhole.has(`${key} ${addedIn} ${removedIn}`),
  );
  const gone = new Set(tables.at(-1)!.deleted);
  const stays = new Set(newEntities.map(({ iri, addedIn, removedIn }) => `${iri} ${addedIn} ${removedIn}`));
  const lost = oldEntities.filter(
    ({ id, iri, addedIn, removedIn }) => gone.has(id) && !stays.has(`${iri} ${addedIn} ${removedIn}`),
  );
  return {
    tables,
    versions: changed.filter((one) => BigInt(`0x${one.hash}`) !== 0n),
    labels: traces.labels,
    references: unique([...cut.map(({ key }) => key), ...lost.map(({ iri }) => iri)]),
  };
}
