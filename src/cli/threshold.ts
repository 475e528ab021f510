import type { Client } from '../client/client.js';
import { graphql, type FragmentOf } from '../client/graphql.js';
import { UserError } from '../runtime/user-error.js';
import { found } from './graphs.js';
import { percent, say, type Outcome } from './output.js';

const VERIFIER = graphql(`
  fragment Verifier on GraphVerifier {
    name
    threshold
    targetPrecision
    calibratedBy
    marks
    supportedMarks
    precision
    leastPrecision
  }
`);

const READ = graphql(
  `
    query ($graph: String!) {
      graph(name: $graph) {
        verifier {
          ...Verifier
        }
      }
    }
  `,
  [VERIFIER],
);

const RECALIBRATE = graphql(
  `
    mutation ($input: RecalibrateGraphVerifierInput!) {
      recalibrateGraphVerifier(input: $input) {
        ...Verifier
      }
    }
  `,
  [VERIFIER],
);

export type Verifier = FragmentOf<typeof VERIFIER>;

export const recalibrate = async (client: Client, graph: string, precision: number | null): Promise<Verifier> =>
  (await client.request(RECALIBRATE, { input: { graph, precision } })).recalibrateGraphVerifier;

export function describeThreshold({
  threshold,
  targetPrecision,
  supportedMarks,
  precision,
  leastPrecision,
}: Verifier): string {
  const origin = targetPrecision ? `set for a precision of ${percent(targetPrecision)}` : "the verifier's own";
  const marks =
    precision === null
      ? 'No marked answer passes it.'
      : `Marked answers that pass it: ${supportedMarks}. Right: ${percent(precision)}, and at least ${percent(leastPrecision)} with 90% confidence.`;
  return `The threshold is ${Number(threshold.toPrecision(3))}, ${origin}. ${marks}`;
}

export async function threshold(
  client: Client,
  graph: string,
  { precision, reset }: { precision?: number; reset?: boolean },
): Promise<Outcome> {
  if (precision && reset) throw new UserError('BAD_USER_INPUT', 'Give --precision or --reset, and not both.');
  const data =
    precision || reset
      ? await recalibrate(client, graph, precision ?? null)
      : found(await client.request(READ, { graph }), graph).verifier;
  say(describeThreshold(data));
  return { data };
}
