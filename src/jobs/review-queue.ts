import { copyOfTriple } from '../construct/corrections.js';
import { sayTriple } from '../graph/correction.js';
import { surveyOf } from '../ontology/contradictions.js';
import { violationsOfQualifier, violationsOfTriple } from '../ontology/check-stored.js';
import { upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import { paced } from '../runtime/pace.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { StoredCorrection } from '../store/corrections.js';
import { Lookups } from '../store/lookups.js';
import { pagesOf, RANGED, readPage, STORED } from '../store/ranged.js';
import type { GraphState } from '../store/states.js';
import type { Graph } from '../store/graphs.js';
import type { Store } from '../store/store.js';
import type { Change } from './changes/change.js';

/** How likely each kind is to hide a wrong fact. */
const WEIGHTS = { CONTRADICTION: 8, UNSURE_MERGE: 4, VIOLATION: 2, UNSURE_REPAIR: 1 };

export const REVIEW_KINDS = Object.keys(WEIGHTS);

export interface ReviewItem {
  /** The same in every version that has the item. */
  key: string;
  kind: keyof typeof WEIGHTS;
  summary: string;
  priority: number;
  /** Numbers in the snapshot. */
  triples: number[];
  correction?: StoredCorrection;
}

/** The rules that go by likelihood. The others follow from what a source or the ontology says. */
const UNSURE_RULES = ['short-form', 'alias', 'legal-form', 'type-from-use'];

const queues = new WeakMap<GraphState, Promise<ReviewItem[]>>();

/** What needs a person in a version, the most pressing first. */
export const reviewQueue = (state: GraphState, store: Store): Promise<ReviewItem[]> =>
  upsert(queues, state, () => itemsOf(state, store).catch((error) => (queues.delete(state), Promise.reject(error))));

async function itemsOf(state: GraphState, { database }: Store): Promise<ReviewItem[]> {
  const { snapshot, version } = state;
  const accepted = new Set(
    (await new Lookups(database, version).decisions()).flatMap(({ body }) => (body.kind === 'ACCEPT' ? body.item : [])),
  );
  const items: ReviewItem[] = [];
  function add(
    kind: ReviewItem['kind'],
    about: unknown,
    summary: string,
    node: number | undefined,
    more: Pick<ReviewItem, 'triples' | 'correction'>,
  ): void {
    const key = digest([kind, about]);
    // A fault at a well-connected entity spoils more answers.
    const priority = WEIGHTS[kind] * Math.log2(2 + (node === undefined ? 0 : snapshot.links.degree(node)));
    if (!accepted.has(key)) items.push({ key, kind, summary, priority, ...more });
  }

  const shaped = new Map<string, number[]>();
  await paced(snapshot.tripleCount, (at) => {
    const triple = snapshot.triple(at);
    for (const key of triple.corrections) upsert(shaped, key, () => []).push(at);
    const violations = [
      ...violationsOfTriple(triple, state),
      ...triple.qualifiers.flatMap((one) => violationsOfQualifier(one, triple, state)),
    ];
    const broken = violations.filter(({ rule }) => rule !== 'UNKNOWN_PREDICATE');
    if (broken.length > 0)
      add(
        'VIOLATION',
        [triple.key, broken.map(({ rule }) => rule)],
        broken.map(({ message }) => message).join(' '),
        snapshot.subjects[at],
        { triples: [at] },
      );
  });
  for (const triples of (await surveyOf(state)).contradictions) {
    const { subject, predicate } = snapshot.triple(triples[0]);
    const values = triples
      .map((at) => quoted(snapshot.nodes[snapshot.objects[at]].label))
      .slice(0, 5)
      .join(' and ');
    const summary = `${quoted(snapshot.labelOfTerm(subject))} should have one ${quoted(snapshot.labelOf(predicate))}, and has ${values}.`;
    add('CONTRADICTION', triples.map((at) => snapshot.keys[at]).sort(), summary, snapshot.subjects[triples[0]], {
      triples,
    });
  }
  const columns = ['graphId', 'reversal', ...STORED, ...RANGED.Correction];
  for await (const page of pagesOf<StoredCorrection>((after) =>
    readPage(database.pool, 'Correction', columns, version, after),
  )) {
    for (const row of page) {
      const { key, action, decidedBy, actor, summary, entities } = row;
      const [isMerge, triples] = [action === 'MERGE_ENTITIES', shaped.get(key) ?? []];
      if (
        summary &&
        (isMerge || triples.length > 0) &&
        (decidedBy === 'MODEL' || (decidedBy === 'RULE' && UNSURE_RULES.includes(actor)))
      )
        add(isMerge ? 'UNSURE_MERGE' : 'UNSURE_REPAIR', key, summary, snapshot.nodeOf(entities[0]), {
          triples,
          correction: { ...row, createdAt: new Date(row.createdAt) },
        });
    }
  }
  return items.sort((a, b) => b.priority - a.priority);
}

/** What a person's word on an item of the head comes to. `triples` are the keys of those that they reject. */
export async function decisionOnItem(
  graph: Graph,
  key: string,
  { accept, triples, reason }: { accept: boolean; triples: string[]; reason: string },
  store: Store,
): Promise<Change> {
  const state = await store.states.at(graph, graph.head);
  const item = (await reviewQueue(state, store)).find((one) => one.key === key);
  if (!item)
    throw new UserError(
      'REVIEW_ITEM_NOT_FOUND',
      "The head's review queue does not have that item. It may have been decided, or its facts may have changed.",
    );
  const { snapshot, ontology } = state;
  const [{ kind, correction, summary }, own] = [item, item.triples.map((at) => snapshot.triple(at))];
  const needsTriples = !accept && kind === 'CONTRADICTION';
  if (needsTriples !== triples.length > 0 || triples.some((wrong) => !own.some((triple) => triple.key === wrong)))
    throw new UserError(
      'BAD_USER_INPUT',
      'To reject a contradiction, give as triples those of its own that are wrong. Otherwise give none.',
    );
  if (!accept)
    return correction
      ? { kind: 'REVERT', corrections: [correction.id], reason }
      : { kind: 'RETRACT', triples: needsTriples ? triples : [own[0].key], reason };
  const copies = own.map((triple) => copyOfTriple(triple, (iri) => snapshot.entity(iri), ontology));
  const said = correction ? summary : `${copies.slice(0, 5).map(sayTriple).join(' and ')}.`;
  return {
    kind: 'ACCEPT',
    item: key,
    reason,
    summary: `Accepted in review: ${said}`,
    state: correction?.after ?? { triples: copies, entities: [] },
  };
}
