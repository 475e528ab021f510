import type { Settings } from '../runtime/settings.js';
import { Client } from '../client/client.js';

interface Step {
  subject: string;
  predicate: string;
  object: string;
  triple: { evidence: { nodes: { text: string; source: { name: string } }[] } };
}

interface Verdict {
  answer: string;
  status: string;
  hallucinationRisk: number | null;
  paths: { steps: Step[] }[];
}

interface Answer {
  outcome: string;
  text: string | null;
  reason: string | null;
  accepted: Verdict[];
  rejected: Omit<Verdict, 'paths'>[];
}

const ASK = `query ($input: AskGraphInput!) { askGraph(input: $input) {
  outcome text reason
  rejected { answer status hallucinationRisk }
  accepted { answer status hallucinationRisk paths { steps {
    subject predicate object triple { evidence(first: 1) { nodes { text source { name } } } } } } } } }`;

const REJECTED_SHOWN = 5;

export async function ask(
  settings: Settings,
  graph: string,
  question: string,
  options: { topic?: string[]; proposer: string },
): Promise<void> {
  const input = { graph, question, topics: options.topic, proposer: options.proposer.toUpperCase() };
  const { askGraph: answer } = await new Client(settings).request<{ askGraph: Answer }>(ASK, { input });
  const lines = [answer.text ?? 'No answer.', ...(answer.reason ? [answer.reason] : [])];
  for (const verdict of answer.accepted) {
    const evidence = verdict.paths
      .flatMap(({ steps }) => steps)
      .flatMap(({ subject, predicate, object, triple }) => [
        `  ${subject} | ${predicate} | ${object}`,
        ...triple.evidence.nodes.map(({ text, source }) => `    "${text}" (${source.name})`),
      ]);
    lines.push('', heading(verdict), ...evidence);
  }
  if (answer.rejected.length > 0) lines.push('', ...answer.rejected.slice(0, REJECTED_SHOWN).map(heading));
  // A document's control characters must not reach the terminal.
  console.log(lines.map((line) => line.replace(/\p{Cc}+/gu, ' ')).join('\n'));
  process.exitCode = { ANSWERED: 0, NO_ANSWER: 2 }[answer.outcome] ?? 1;
}

const heading = ({ answer, status, hallucinationRisk: risk }: Omit<Verdict, 'paths'>): string =>
  `${status} ${answer}${risk === null ? '' : ` (risk ${risk.toFixed(2)})`}`;
