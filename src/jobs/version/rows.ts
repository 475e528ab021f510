import type { Stated } from '../../construct/assemble.js';
import type { Recorded } from '../../construct/corrections.js';
import type { KnownEntity, Origin } from '../../construct/draft.js';
import type { Decision } from '../../graph/decision.js';
import { unique } from '../../runtime/collections.js';
import { lookupKeys } from '../../store/lookups.js';

export const entityRow = (entity: KnownEntity): object =>
  Object.assign(entity, { keys: lookupKeys([entity.label, ...entity.aliases, ...entity.formerIris]) });

export const decisionRow = (body: Decision): object => ({ key: body.key, body });

export const membershipRow = ({ id, name }: { id: string; name: string }): object => ({ sourceId: id, name });

function* quoteRows(owner: string, facts: Origin[]): Generator<object> {
  for (const { source, extraction, item, alignment, quote } of facts) {
    const { text, start, end, page } = quote;
    yield { owner, sourceId: source.id, extraction, item, alignment, text, start, end, page };
  }
}

export function* quotesOf(triples: Stated[], corrections: Recorded[] = []): Generator<object> {
  for (const { triple, facts } of triples) yield* quoteRows(triple.key, facts);
  for (const { correction, facts } of corrections) yield* quoteRows(correction.key, facts);
}

export const correctionRow = ({ correction, facts, sources }: Recorded): object => ({
  ...correction,
  createdAt: new Date(),
  entities: unique(
    [correction.before, correction.after].flatMap((state) => state?.entities.map(({ iri }) => iri) ?? []),
  ),
  sources: sources ?? unique(facts.map(({ source }) => source.name)),
  rules: unique(correction.violations.map(({ rule }) => rule)),
});
