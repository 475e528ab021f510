import type { Client } from '../client/client.js';
import { graphql, type FragmentOf } from '../client/graphql.js';
import { allNodes } from '../client/pages.js';
import { quoted } from '../runtime/user-error.js';
import { onInterrupt } from './interrupt.js';
import { say, warn, type Outcome } from './output.js';
import { progressBar } from './progress.js';

const SAMPLE = graphql(`
  fragment Sample on TripleCopySample {
    totalCount
    nodes {
      subject
      predicate
      object
    }
  }
`);

const PREVIEW = graphql(
  `
    fragment Preview on GraphBuildPreview {
      addedTriples {
        ...Sample
      }
      removedTriples {
        ...Sample
      }
      newViolations {
        totalCount
      }
      changedEntities {
        totalCount
      }
    }
  `,
  [SAMPLE],
);

const REPORT = graphql(
  `
    query ($id: ID!) {
      graphBuild(id: $id) {
        id
        status
        heldOutFacts
        version {
          number
          consistency {
            triples
            validTriples
          }
        }
        preview {
          ...Preview
        }
        usage {
          llmCalls
          promptTokens
          completionTokens
        }
        problems(first: 1000) {
          totalCount
          nodes {
            source
            code
            message
          }
        }
      }
    }
  `,
  [PREVIEW],
);

const PROGRESS = graphql(`
  subscription ($id: ID!) {
    event: graphBuildProgress(id: $id) {
      stage
      done
      total
    }
  }
`);

const CODES = graphql(`
  query ($id: ID!, $after: String) {
    graphBuild(id: $id) {
      problems(first: 1000, after: $after) {
        nodes {
          code
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const PROBLEMS_SHOWN = 50;

/** A file was left out, or some passages, which may be all that it has. */
const UNDONE =
  /^(?:UNSUPPORTED_FORMAT|UNREADABLE_SOURCE|LIMIT_EXCEEDED|NO_CHAT_MODEL|DOWNLOAD_FAILED|CHAT_MODEL_FAILED|TOKENS_SPENT)$/;

export const printProblem = ({ source, message }: { source: string | null; message: string }): void =>
  warn(source && !message.startsWith(quoted(source)) ? `${source}: ${message}` : message);

/** Shows a build's progress, and then its outcome. */
export async function followBuild(client: Client, id: string, { strict = false } = {}): Promise<Outcome> {
  await showProgress(client, id);
  const data = (await client.request(REPORT, { id })).graphBuild!;
  const { status, version, preview, usage, problems, heldOutFacts } = data;
  problems.nodes
    .slice(0, PROBLEMS_SHOWN)
    .filter(({ code }) => code !== 'BUDGET_SPENT')
    .forEach(printProblem);
  if (problems.totalCount > PROBLEMS_SHOWN) warn(`There are ${problems.totalCount - PROBLEMS_SHOWN} more problems.`);
  if (usage.llmCalls > 0)
    say(
      `Chat model calls: ${usage.llmCalls}. Prompt tokens: ${usage.promptTokens}. Completion tokens: ${usage.completionTokens}.`,
    );
  if (heldOutFacts > 0) say(`Facts held out, since their text does not support them: ${heldOutFacts}.`);
  if (status === 'PAUSED') {
    warn(`The build paused at its budget. What was paid for is kept. Go on with: vouchgraph resume ${id}`);
    return { data, exit: 'buildPaused' };
  }
  if (preview) sayPreview(preview);
  else if (version)
    say(
      `Version ${version.number}. Triples: ${version.consistency.triples}. Obeying the ontology: ${version.consistency.validTriples}.`,
    );
  if (status !== 'SUCCEEDED') warn(`The build ${status === 'CANCELLED' ? 'was cancelled' : 'failed'}.`);
  if (problems.nodes.some(({ code }) => code === 'CHAT_MODEL_FAILED' || code === 'PARTIAL_EXTRACTION'))
    warn(`Try the failed passages again with: vouchgraph retry ${id}`);
  const all =
    problems.totalCount > problems.nodes.length
      ? await allNodes(async (after) => (await client.request(CODES, { id, after })).graphBuild!.problems)
      : problems.nodes;
  const hasFailed = status !== 'SUCCEEDED' || all.some(({ code }) => strict || UNDONE.test(code));
  return { data, exit: hasFailed ? 'buildFailed' : 'success' };
}

function sayPreview({
  addedTriples,
  removedTriples,
  changedEntities,
  newViolations,
}: FragmentOf<typeof PREVIEW>): void {
  for (const [sign, { nodes }] of [
    ['-', removedTriples],
    ['+', addedTriples],
  ] as const)
    for (const { subject, predicate, object } of nodes) say(`${sign} ${subject} | ${predicate} | ${object}`);
  say(
    `Nothing was changed. Triples to add: ${addedTriples.totalCount}. To remove: ${removedTriples.totalCount}. ` +
      `Entities to change: ${changedEntities.totalCount}. New violations: ${newViolations.totalCount}.`,
  );
}

async function showProgress(client: Client, id: string): Promise<void> {
  const [bar, interrupted] = [progressBar(''), new AbortController()];
  const done = onInterrupt(() => {
    interrupted.abort();
    bar.stop();
    warn(`The build is kept. Go on with: vouchgraph resume ${id}`);
    warn(`Or end it with: vouchgraph cancel ${id}`);
  });
  bar.start(1, 0, { label: 'queued'.padEnd(11) });
  try {
    for await (const { event } of client.subscribe(PROGRESS, { id }, interrupted.signal)) {
      bar.setTotal(Math.max(1, event.total));
      bar.update(event.done, { label: event.stage.toLowerCase().padEnd(11) });
    }
    interrupted.signal.throwIfAborted();
  } finally {
    bar.stop();
    done();
  }
}
