import type { Decision } from '../../graph/decision.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Build } from '../../store/builds.js';
import type { StoredCorrection } from '../../store/corrections.js';
import type { Graph, Version } from '../../store/graphs.js';
import { Lookups } from '../../store/lookups.js';
import type { Source } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import type { BuildRun } from '../build-run.js';
import type { Change } from '../changes/change.js';
import { decide } from '../changes/decide.js';
import { nextOntology } from '../changes/terms.js';

/** The inputs of a new version, as changes to those of an earlier one. */
export interface Plan {
  head: Version;
  /** The head, or the version that is restored. */
  base: Version;
  change?: Change;
  /** A digest. */
  ontology: string;
  come: Source[];
  gone: Source[];
  /** All that the new version has, in their order. */
  decisions: Decision[];
  made: Decision[];
  withdrawn: Decision[];
  reverted: StoredCorrection[];
}

export const noSuchSource = (name: string): string =>
  `The graph has no source called ${quoted(name)}. The field sources of its head lists them.`;

/** Returns the head, if a change may land on it. */
export async function checkedHead(
  { graphs }: Store,
  graph: Graph,
  { expectedHead, actor }: Pick<Build, 'actor'> & { expectedHead?: number | null },
): Promise<Version> {
  const head = (await graphs.version(graph.id, graph.head))!;
  if (typeof expectedHead === 'number') {
    if (expectedHead === head.number) return head;
    throw new UserError(
      'STALE_VERSION',
      `Nothing was saved: the graph's head is version ${head.number}, not ${expectedHead}. Review the diff, then retry from ${head.number}.`,
    );
  }
  if (head.number === graph.published || head.author === actor) return head;
  throw new UserError(
    'STALE_VERSION',
    `Nothing was saved: the head is a draft by ${quoted(head.author)}. To build on it, give expectedHead: ${head.number}.`,
  );
}

export async function planOf(run: BuildRun, come: Source[]): Promise<Plan> {
  const {
    build,
    services: { store },
  } = run;
  const graph = await store.graphs.requireById(build.graphId);
  const head = await checkedHead(store, graph, build);
  const change = build.change ? (JSON.parse(build.change) as Change) : undefined;
  const {
    base = head,
    made = [],
    withdrawn = [],
    reverted = [],
    problems = [],
  } = change ? await decide(change, { store, graph, head, actor: build.actor }) : {};
  await run.note(...problems);

  const erased = change?.kind === 'ERASE' ? [change.source] : [];
  const gone = await store.sources.named(head, [...come.map(({ name }) => name), ...build.removeSources, ...erased]);
  await checkRemovals(run, gone);
  const earlier = (await new Lookups(store.database, base).decisions()).map(({ body }) => body);
  const last = earlier.at(-1)?.serial ?? 0;
  const numbered = made.map((decision, at) => ({ ...decision, serial: last + at + 1 }));
  const isWithdrawn = ({ key }: Decision): boolean => withdrawn.includes(key);
  return {
    head,
    base,
    change,
    ontology: await nextOntology(run, base),
    come,
    gone,
    decisions: [...earlier.filter((decision) => !isWithdrawn(decision)), ...numbered],
    made: numbered,
    withdrawn: earlier.filter(isWithdrawn),
    reverted,
  };
}

async function checkRemovals(run: BuildRun, sources: Source[]): Promise<void> {
  const { removeSources, touches, ontology } = run.build;
  const known = new Set(sources.map(({ name }) => name));
  const unknown = removeSources.filter((name) => !known.has(name));
  const isAllItAsks = unknown.length === touches.length && !ontology;
  if (unknown.length > 0 && isAllItAsks) throw new UserError('SOURCE_NOT_FOUND', noSuchSource(unknown[0]));
  await run.note(...unknown.map((source) => ({ source, code: 'SOURCE_NOT_FOUND', message: noSuchSource(source) })));
}
