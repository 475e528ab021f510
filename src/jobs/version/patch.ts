import { count, link, type Stated } from '../../construct/assemble.js';
import type { KnownEntity, KnownTriple } from '../../construct/draft.js';
import type { Identities } from '../../construct/entities/identify.js';
import { recordOf } from '../../construct/people/conclude.js';
import { applyEdit, claimed, setEdits } from '../../construct/people/edits.js';
import { rename } from '../../construct/people/entities.js';
import { anchorsOf, type Claim, type Decision } from '../../graph/decision.js';
import type { Ontology } from '../../ontology/ontology.js';
import { unique } from '../../runtime/collections.js';
import { Lookups } from '../../store/lookups.js';
import { rowDigest, type Stored } from '../../store/ranged.js';
import type { Store } from '../../store/store.js';
import type { DeriveHost } from './host.js';
import { entityFor, Region, TooWide } from './region.js';
import type { Plan } from './plan.js';
import { correctionRow, decisionRow, entityRow, membershipRow, quotesOf } from './rows.js';
import { stage, type Staged } from './stage.js';

type StoredQuote = Stored & { owner: string; sourceId: string };

/**
 * Makes a version from its changes alone, at a cost that does not grow with the graph. It gives the rows that a full
 * derivation would. Where it cannot be sure of that, it stages nothing and returns undefined.
 */
export async function patchVersion(
  plan: Plan,
  identities: Omit<Identities, 'previous'>,
  store: Store,
  host: DeriveHost,
): Promise<Staged | undefined> {
  const { head, change, made, withdrawn, reverted } = plan;
  const isLocal = ({ kind }: Decision): boolean => kind === 'EDIT' || kind === 'ACCEPT';
  if (plan.ontology !== head.ontology || change?.kind === 'RESTORE' || change?.kind === 'ERASE') return undefined;
  if (!made.every((one) => isLocal(one) || one.kind === 'RENAME') || !withdrawn.every(isLocal)) return undefined;
  // A full derivation since may have carried the decision to other triples.
  if (
    reverted.length > 0 &&
    (await store.graphs.hasDerivedSince(head.graphId, Math.min(...reverted.map(({ addedIn }) => addedIn))))
  )
    return undefined;
  try {
    const [ontology, lookups] = [await store.states.ontologyOf(head), new Lookups(store.database, head)];
    return await patch(
      plan,
      await Region.of(plan, { ontology, lookups, identities, store, host }),
      ontology,
      lookups,
      host,
    );
  } catch (error) {
    if (error instanceof TooWide) return undefined;
    throw error;
  }
}

async function patch(
  plan: Plan,
  region: Region,
  ontology: Ontology,
  lookups: Lookups,
  host: DeriveHost,
): Promise<Staged> {
  const { head, made, withdrawn, come, gone, decisions } = plan;
  const { stored, entities, lost, gained } = region;
  const resolver = (among: KnownEntity[]) => (claim: Claim, isExact: boolean) =>
    claimed(claim, (anchor) => entityFor(anchor, among), ontology, isExact);
  const [resolve, resolveOld] = [resolver(entities), resolver(stored)];
  const keysOf = (some: Decision[], by: typeof resolve): string[] =>
    some.flatMap((one) =>
      one.kind === 'EDIT'
        ? [one.add && by(one.add, false), one.retract && by(one.retract, true)].flatMap((triple) => triple?.key ?? [])
        : [],
    );
  const keys = unique([
    ...[...lost, ...gained].map(({ triple }) => triple.key),
    ...keysOf(made, resolve),
    ...keysOf(withdrawn, resolveOld),
  ]);
  const before = await lookups.rows<KnownTriple>('Triple', keys);
  const quotes = await lookups.rows<StoredQuote>('Quote', keys);
  const isGone = ({ sourceId }: StoredQuote): boolean => gone.some(({ id }) => id === sourceId);
  const quoted = new Set([
    ...quotes.filter((quote) => !isGone(quote)).map(({ owner }) => owner),
    ...gained.map(({ triple }) => triple.key),
  ]);

  const triples = new Map(
    before.map((triple): [string, Stated] => [triple.key, { triple: structuredClone(triple), facts: [] }]),
  );
  for (const { triple } of [...lost, ...gained]) {
    const known =
      triples.get(triple.key)?.triple ?? triples.set(triple.key, { triple, facts: [] }).get(triple.key)!.triple;
    // Which spelling of a value the triple shows would depend on all its facts.
    if (rowDigest('Triple', known) !== rowDigest('Triple', triple)) throw new TooWide();
  }
  const hasValues = ({ object, qualifiers }: KnownTriple): boolean =>
    typeof object !== 'string' || qualifiers.length > 0;
  if (
    lost.some(({ triple }) => hasValues(triple) && quotes.some((quote) => quote.owner === triple.key && !isGone(quote)))
  )
    throw new TooWide();

  for (const { triple } of triples.values())
    setEdits(
      triple,
      (triple.edits ?? []).filter((edit) => !withdrawn.some(({ key }) => key === edit.slice(1))),
    );
  for (const decision of made) {
    if (decision.kind === 'RENAME') rename(entityFor(decision.entity, entities)!, decision.label);
    if (decision.kind !== 'EDIT') continue;
    const retracted = decision.retract && triples.get(resolve(decision.retract, true)!.key)?.triple;
    // Types that were added for a triple's sake would lapse with it.
    if (decision.retract && retracted?.corrections.length !== (retracted?.edits?.length ?? 0)) throw new TooWide();
    applyEdit(decision, triples, resolve);
  }
  const isFounded = ({ key, edits }: KnownTriple): boolean => quoted.has(key) || edits?.[0].startsWith('+') === true;
  const all = [...triples.values()].map(({ triple }) => triple);
  if (all.some((triple) => triple.edits && !isFounded(triple))) throw new TooWide();
  const after = all.filter(isFounded);

  const byIri = new Map([...structuredClone(stored), ...entities].map((entity) => [entity.iri, entity]));
  const consistency = {
    triples: head.triples,
    validTriples: head.validTriples,
    qualifiers: head.qualifiers,
    validQualifiers: head.validQualifiers,
  };
  for (const [some, sign] of [
    [before, -1],
    [after, 1],
  ] as const) {
    link(some, byIri, sign);
    for (const triple of some) count(consistency, triple, (iri) => byIri.get(iri)!, ontology, sign);
  }
  for (const old of stored) {
    const entity = byIri.get(old.iri)!;
    const isDecided = decisions.some(
      (one) => one.kind !== 'EDIT' && anchorsOf(one).some((anchor) => entityFor(anchor, [old])),
    );
    const hasTurned = Boolean(entity.isHidden) !== Boolean(old.isHidden);
    if (
      entities.includes(entity)
        ? hasTurned && (isDecided || (old.serial === 0 && withdrawn.length > 0))
        : entity.degree > 0
    )
      throw new TooWide();
  }

  const ofWithdrawn = <Row extends { key: string }>(rows: Row[]): Row[] =>
    rows.filter((row) => withdrawn.some(({ key }) => key === row.key));
  const records = made.flatMap((decision) => recordOf(decision, (anchor) => entityFor(anchor, entities), ontology));
  const memberships = await lookups.rows(
    'Membership',
    gone.map(({ name }) => name),
  );
  const decided = withdrawn.length > 0 ? ofWithdrawn(await lookups.decisions()) : [];
  const hashChange = await stage(
    [
      { table: 'Membership', stored: memberships, wanted: come.map(membershipRow) },
      { table: 'Decision', stored: decided, wanted: made.map(decisionRow) },
      { table: 'Entity', stored, wanted: entities.map(entityRow) },
      { table: 'Triple', stored: before, wanted: after },
      { table: 'Quote', stored: quotes.filter(isGone), wanted: quotesOf(gained) },
      { table: 'Correction', stored: plan.reverted, wanted: records.map(correctionRow) },
    ],
    host,
  );
  return { consistency, minted: region.minted, hashChange };
}
