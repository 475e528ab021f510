import type { Reply } from '../../src/evaluate/score.js';
import type { ServerProcess } from '../server.js';

export interface ComputedAnswer {
  outcome: string;
  reason: string | null;
  accepted: { answer: string }[];
  computation: {
    kind: string;
    reading: string;
    sparql: string;
    value: string | null;
    unit: string | null;
    operands: { nodes: { answer: string }[]; totalCount: number };
  } | null;
  milliseconds: number;
}

const ASK = `query ($input: AskGraphInput!, $first: Int!) { askGraph(input: $input) { outcome reason accepted { answer }
  computation { kind reading sparql value unit operands(first: $first) { totalCount nodes { answer } } } } }`;

export async function askToCompute(
  server: ServerProcess,
  graph: string,
  question: string,
  first = 1000,
): Promise<ComputedAnswer> {
  const began = performance.now();
  const { askGraph } = await server.client.request<{ askGraph: ComputedAnswer }>(ASK, {
    input: { graph, question },
    first,
  });
  return { ...askGraph, milliseconds: performance.now() - began };
}

export function replyOf({ outcome, accepted, computation, milliseconds }: ComputedAnswer): Reply {
  if (outcome === 'FAILED') return { outcome, answers: [], milliseconds };
  if (outcome === 'NO_ANSWER') return { outcome: 'REFUSED', answers: [], milliseconds };
  const answers = computation?.value
    ? [
        {
          names: [computation.value],
          value: { value: computation.value, unit: computation.unit },
          isInexact: computation.kind === 'AVERAGE',
        },
      ]
    : (computation?.operands.nodes ?? accepted).map(({ answer }) => ({ names: [answer] }));
  return { outcome: 'ANSWERED', answers, milliseconds };
}
