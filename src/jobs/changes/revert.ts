import type { KnownEntity } from '../../construct/draft.js';
import type { Decision } from '../../graph/decision.js';
import { unique } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import { statusOf, type StoredCorrection } from '../../store/corrections.js';
import { allOf } from '../../store/listing.js';
import type { ChangeOf, Decided, Occasion } from './change.js';
import { anchorOf, type Finder } from './finder.js';
import { decisionOf } from './recorded.js';

/** A person's decision is withdrawn. What a rule or a model did is vetoed, so that no later build does it again. */
export async function revert(
  { corrections: ids }: ChangeOf<'REVERT'>,
  finder: Finder,
  occasion: Occasion,
): Promise<Decided> {
  const reverted = await Promise.all(unique(ids).map((id) => active(id, occasion)));
  const made: Decision[] = [];
  for (const correction of reverted.filter(({ decidedBy }) => decidedBy !== 'PERSON'))
    made.push(await vetoOf(correction, reverted, finder, occasion));
  return {
    made,
    reverted,
    withdrawn: reverted.filter(({ decidedBy }) => decidedBy === 'PERSON').map(({ key }) => key),
  };
}

async function active(id: number, { store, graph }: Occasion): Promise<StoredCorrection> {
  const correction = await store.corrections.find(graph, id);
  if (!correction)
    throw new UserError(
      'CORRECTION_NOT_FOUND',
      "One of the ids names no correction of this graph. The graph's field corrections lists them.",
    );
  const status = statusOf(correction, graph.head);
  if (status === 'ACTIVE') return correction;
  const what = status === 'REVERTED' ? 'was reverted already' : 'lapsed';
  throw new UserError(
    'CORRECTION_ENDED',
    `Nothing was changed: a correction ${what}, in version ${correction.removedIn}. ${correction.summary ?? ''}`.trim(),
  );
}

async function vetoOf(
  { key, action, basis, sources, entities }: StoredCorrection,
  reverted: StoredCorrection[],
  finder: Finder,
  { store, graph }: Occasion,
): Promise<Decision> {
  const entity: KnownEntity | undefined = basis ? await finder.find(basis.iri) : undefined;
  if (action === 'MERGE_ENTITIES') {
    const [label, , scope] = basis?.mention ?? [];
    const at = entity?.mentions.findIndex((one) => one[0] !== label || one[2] !== scope) ?? -1;
    if (!entity || label === undefined || at < 0)
      throw new UserError(
        'BAD_USER_INPUT',
        'What that merge joined is no longer known, since its source was erased. Use splitGraphEntity.',
      );
    const host = { iri: entity.iri, mention: entity.mentions[at], type: entity.tallies[at][1] };
    return decisionOf({ kind: 'SPLIT', entity: host, names: [[label, scope!]], labels: [] }, undefined);
  }
  const about = await finder.factsOf([key]);
  // The same facts' other repairs share a source and an entity with this one.
  const near = await allOf(store.corrections.list(graph, { status: 'ACTIVE', source: sources[0], entities }));
  const quotes = await finder.lookups.rows<{ owner: string; sourceId: string; extraction: number; item: number }>(
    'Quote',
    near.map((one) => one.key),
  );
  const placeOf = ({ sourceId, extraction, item }: (typeof quotes)[number]): string =>
    `${sourceId} ${extraction} ${item}`;
  const places = new Set(quotes.filter(({ owner }) => owner === key).map(placeOf));
  const others = quotes.filter(
    (quote) => places.has(placeOf(quote)) && !reverted.some((one) => one.key === quote.owner),
  );
  return decisionOf(
    {
      kind: 'VETO',
      allowed: unique(others.map(({ owner }) => owner)),
      entity: entity && anchorOf(entity),
      type: basis?.type,
    },
    about,
  );
}
