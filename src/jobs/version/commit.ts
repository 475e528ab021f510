import { totalmem } from 'node:os';
import type { Consistency } from '../../construct/assemble.js';
import { startThread } from '../../runtime/threads.js';
import { changedHash } from '../../store/content-hash.js';
import { allOf } from '../../store/listing.js';
import type { Source } from '../../store/sources.js';
import { Turn, TurnLost } from '../../store/turn.js';
import type { BuildRun } from '../build-run.js';
import type { BuildFunctions } from '../build.worker.js';
import type { DeriveRequest, Outcome } from './derive.js';
import { hostOf, type DeriveHost } from './host.js';
import { patchVersion } from './patch.js';
import { planOf, type Plan } from './plan.js';
import type { SourceInput } from './stated.js';

export class Cancelled extends Error {}

/** Node's own limit stops at 4 GB on any machine. Half leaves room for the database and for readers. */
const HEAP = {
  maxOldGenerationSizeMb: Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20 / 2,
  maxYoungGenerationSizeMb: 192,
};

/** Takes the graph's turn, works out the graph that the build's changes lead to, and commits it with the final event. */
export async function commitVersion(run: BuildRun, read: Source[]): Promise<void> {
  const {
    build,
    services: { store },
  } = run;
  run.signal.throwIfAborted();
  const plan = await planOf(run, read);
  const { head, base, change, ontology } = plan;
  const turn = await Turn.take(store.database, build.graphId);
  if (turn.graph.head !== head.number) throw new TurnLost();

  const host = hostOf(run, turn);
  const identities = { minted: turn.graph.minted, iriPrefix: `urn:vouchgraph:${build.graphId}:entity:` };
  const isIdle = !change && !build.dryRun && plan.come.length + plan.gone.length === 0 && ontology === head.ontology;
  const patched = isIdle || build.dryRun ? undefined : await patchVersion(plan, identities, store, host);
  const outcome: Outcome | undefined = isIdle
    ? undefined
    : patched
      ? { ...patched, lapsed: [] }
      : await deriveAll(plan, identities, run, host, turn.number);
  if (outcome) await noteEffects(run, plan, outcome);

  const { hashChange, preview, purge } = outcome ?? {};
  const made =
    outcome && !preview && (hashChange || purge || ontology !== head.ontology || base !== head)
      ? {
          minted: outcome.minted,
          version: {
            author: build.actor,
            ontology,
            contentHash: changedHash(head.contentHash, [hashChange ?? '0', ontology], [head.ontology]),
            isPatch: patched !== undefined,
            restoredFrom: change?.kind === 'RESTORE' ? change.number : undefined,
            ...outcome.consistency,
          },
        }
      : undefined;
  const version = { graphId: build.graphId, number: made ? turn.number : head.number };
  await turn.commit(made, async (transaction) => {
    if (
      !(await store.builds.finish(transaction, build.id, 'SUCCEEDED', {
        attempts: build.attempts + 1,
        ...(preview ? { preview } : { version: version.number }),
      }))
    )
      throw new Cancelled();
    if (made && change?.kind === 'REVERT')
      await store.corrections.markReverted(
        transaction,
        version,
        plan.reverted.map(({ id }) => id),
        { actor: build.actor, reason: change.reason },
      );
    if (purge && change?.kind === 'ERASE')
      await store.erasures.eraseSource(transaction, build, { ...change, version: version.number }, purge);
  });
  if (purge) store.forget(build.graphId);
  for (const id of [build.id, build.graphId]) store.signals.raise(id);
}

/** On a thread of its own, which takes its memory with it when it ends. */
async function deriveAll(
  plan: Plan,
  identities: Pick<DeriveRequest, 'minted' | 'iriPrefix'>,
  run: BuildRun,
  host: DeriveHost,
  number: number,
): Promise<Outcome> {
  const {
    build,
    services: { store },
  } = run;
  const thread = startThread<BuildFunctions>('jobs/build.worker.js', host, HEAP);
  const stop = (): void => void thread.stop();
  run.signal.addEventListener('abort', stop);
  try {
    run.signal.throwIfAborted();
    const { head, base, change, decisions, ontology } = plan;
    const inputs = (sources: Source[]): SourceInput[] =>
      sources.map(({ id, name, terms, mendRdf }) => ({ id, name, terms, mendRdf }));
    const gone = new Set(plan.gone.map(({ id }) => id));
    const request: DeriveRequest = {
      ...identities,
      sources: inputs([...(await store.sources.all(base)).filter(({ id }) => !gone.has(id)), ...plan.come]),
      decisions,
      ontology,
      head,
      base: base.number,
      dryRun: build.dryRun,
      // A build with no prose in it does not load the local model, and a dry run pays for no call.
      model: build.dryRun ? undefined : run.chat?.backend.local === false ? await run.chatProfile() : run.model,
    };
    if (change?.kind === 'ERASE') {
      const all = await store.sources.revisions(build.graphId, build.serial);
      const those = (isErased: boolean): SourceInput[] =>
        inputs(all.filter(({ name }) => (name === change.source) === isErased));
      const versions = [...(await allOf(store.graphs.versions(build.graphId))).reverse(), { number, ontology }];
      request.erase = { name: change.source, erased: those(true), others: those(false), versions };
    }
    return await thread.call.derive(request);
  } finally {
    run.signal.removeEventListener('abort', stop);
    await thread.stop();
  }
}

const violationsIn = ({ triples, validTriples, qualifiers, validQualifiers }: Consistency): number =>
  triples - validTriples + qualifiers - validQualifiers;

async function noteEffects(run: BuildRun, { change, head }: Plan, { lapsed, consistency }: Outcome): Promise<void> {
  const message = (summary: string): string =>
    `A person's decision no longer applies, and will again if its facts return: ${summary}`;
  await run.note(...lapsed.map((summary) => ({ code: 'DECISION_LAPSED', message: message(summary) })));
  const more = violationsIn(consistency) - violationsIn(head);
  if (more > 0 && change && ['TYPES', 'MERGE', 'SPLIT', 'REVERT'].includes(change.kind))
    await run.note({
      code: 'VIOLATION',
      message: `The change leaves more triples or qualifiers in violation: ${more}. The review queue lists them.`,
    });
}
