import { quoted } from '../runtime/user-error.js';
import type { Client } from '../client/client.js';
import { progressBar } from './progress.js';

export interface Usage {
  llmCalls: number;
  promptTokens: number;
  completionTokens: number;
}

export interface Problem {
  source: string | null;
  message: string;
}

interface Report {
  status: string;
  version: { number: number; consistency: { triples: number; validTriples: number } } | null;
  usage: Usage;
  problems: { totalCount: number; nodes: (Problem & { code: string })[] };
}

const REPORT = `query ($id: ID!) { graphBuild(id: $id) {
  status version { number consistency { triples validTriples } }
  usage { llmCalls promptTokens completionTokens } problems { totalCount nodes { source code message } } } }`;

export const printProblem = ({ source, message }: Problem): void =>
  console.error(source && !message.startsWith(quoted(source)) ? `${source}: ${message}` : message);

/** Shows a build's progress, and then its outcome. */
export async function followBuild(client: Client, id: string): Promise<void> {
  await showProgress(client, id);
  const { status, version, usage, problems } = (await client.request<{ graphBuild: Report }>(REPORT, { id }))
    .graphBuild;
  problems.nodes.filter(({ code }) => code !== 'BUDGET_SPENT').forEach(printProblem);
  if (problems.totalCount > problems.nodes.length)
    console.error(`There are ${problems.totalCount - problems.nodes.length} more problems.`);
  if (usage.llmCalls > 0)
    console.log(
      `Chat model calls: ${usage.llmCalls}. Prompt tokens: ${usage.promptTokens}. Completion tokens: ${usage.completionTokens}.`,
    );
  if (version) {
    console.log(
      `Version ${version.number}. Triples: ${version.consistency.triples}. Obeying the ontology: ${version.consistency.validTriples}.`,
    );
  } else if (status === 'PAUSED') {
    console.error(`The build paused at its budget. What was paid for is kept. Go on with: vouchgraph resume ${id}`);
    process.exitCode = 2;
  } else {
    console.error(`The build ${status === 'CANCELLED' ? 'was cancelled' : 'failed'}.`);
    process.exitCode = 1;
  }
  if (
    problems.nodes.some(({ code }) => code === 'CHAT_MODEL_FAILED' || code === 'PARTIAL_EXTRACTION') &&
    status !== 'PAUSED'
  )
    console.error(`Try the failed passages again with: vouchgraph retry ${id}`);
}

async function showProgress(client: Client, id: string): Promise<void> {
  const events = client.subscribe<{ event: { stage: string; done: number; total: number } }>(
    'subscription ($id: ID!) { event: graphBuildProgress(id: $id) { stage done total } }',
    { id },
  );
  const bar = progressBar('');
  bar.start(1, 0, { label: 'queued'.padEnd(11) });
  try {
    for await (const { event } of events) {
      bar.setTotal(Math.max(1, event.total));
      bar.update(event.done, { label: event.stage.toLowerCase().padEnd(11) });
    }
  } finally {
    bar.stop();
  }
}
