import { z } from 'zod';
import { graphql, type ResultOf } from '../../client/graphql.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import { clip, counted, defineTool, graphName, sentences, summary, type Api, type Call } from '../tool.js';
import { MAX_REASON } from '../verdicts.js';
import { requireGraph } from '../versions.js';

const PROGRESS = graphql(`
  subscription Progress($id: ID!) {
    event: graphBuildProgress(id: $id) {
      stage
      done
      total
    }
  }
`);

const REPORT = graphql(`
  query Report($id: ID!, $graph: String!) {
    graph(name: $graph) {
      published {
        number
      }
    }
    graphBuild(id: $id) {
      status
      version {
        number
        consistency {
          triples
        }
      }
      problems(first: 20) {
        totalCount
        nodes {
          code
          message
        }
      }
    }
  }
`);

type Build = NonNullable<ResultOf<typeof REPORT>['graphBuild']>;

const STAGES = ['READ', 'EXTRACT', 'ALIGN', 'DEDUPLICATE', 'MEND', 'COMMIT'];

const WAITING = 'NOT DONE YET: nothing of it can be asked about. Call `wait_for_build` with `buildId`.';

const OPENINGS: Record<Build['status'], string> = {
  QUEUED: WAITING,
  RUNNING: WAITING,
  PAUSED: 'PAUSED at its token budget: nothing was added, and a person must resume it.',
  SUCCEEDED: 'BUILT.',
  FAILED: 'FAILED: nothing was added. `problems` says why.',
  CANCELLED: 'CANCELLED: nothing was added.',
};

/** Returns when the build ends or the signal fires. The build goes on in any case. */
async function follow(api: Api, id: string, signal: AbortSignal, { onProgress }: Call): Promise<void> {
  let reported = -1;
  for await (const { event } of api.subscribe(PROGRESS, { id }, signal)) {
    const { stage, done, total } = event;
    const progress = STAGES.indexOf(stage) + (total > 0 ? done / total : 0);
    if (progress <= reported) continue;
    reported = progress;
    const message = `Build ${id}: ${stage.toLowerCase()}${total > 0 ? ` ${done} of ${total}` : ''}`;
    await onProgress?.({ progress, total: STAGES.length, message });
  }
}

export const waitForBuild = defineTool({
  name: 'wait_for_build',
  title: 'Wait for a build',
  description: 'Waits for a build that `add_document` left running, and reports on it. Needs the role EDITOR.',
  input: z.strictObject({
    graph: graphName,
    buildId: z.string().min(1),
    // Hosts commonly give a call a minute.
    waitSeconds: z.number().min(0).max(600).default(45).describe('After this long it returns, and the build goes on.'),
  }),
  output: z.object({
    summary,
    status: z.enum(['QUEUED', 'RUNNING', 'PAUSED', 'SUCCEEDED', 'FAILED', 'CANCELLED']),
    buildId: z.string(),
    version: z.int().optional().describe('The version that holds the result.'),
    totalFacts: z.int().optional().describe('In that version, from all sources.'),
    problems: z.array(z.object({ code: z.string(), message: z.string() })).describe('What was left out, and why.'),
  }),
  hasFailed: ({ status }) => status === 'FAILED' || status === 'CANCELLED',
  async run(api, { graph, buildId: id, waitSeconds }, call) {
    // Node 20 may collect a signal of AbortSignal.timeout that only AbortSignal.any holds, and then it never fires.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), waitSeconds * 1000);
    const signal = AbortSignal.any([patience.signal, ...(call.signal ? [call.signal] : [])]);
    await follow(api, id, signal, call).finally(() => clearTimeout(timer));

    const report = await api.request(REPORT, { id, graph });
    if (!report.graphBuild)
      throw new UserError(
        'BUILD_NOT_FOUND',
        `There is no build ${quoted(id)}. Give the id that add_document returned.`,
      );
    const { status, version, problems } = report.graphBuild;
    const isDraft = (version?.number ?? 0) > requireGraph(report.graph, graph).published.number;
    return {
      summary: sentences(
        status === 'SUCCEEDED' && problems.totalCount > 0
          ? `BUILT WITH ${counted(problems.totalCount, 'PROBLEM', 'PROBLEMS')}: part of the document may be missing. Report \`problems\`.`
          : OPENINGS[status],
        isDraft && 'It is a DRAFT until an admin publishes it: the other tools see it only if you give its `version`.',
      ),
      status,
      buildId: id,
      ...(version && { version: version.number, totalFacts: version.consistency.triples }),
      problems: problems.nodes.map(({ code, message }) => ({ code, message: clip(message, MAX_REASON) })),
    };
  },
});
