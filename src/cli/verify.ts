import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Client } from '../client/client.js';
import { CLAIM } from '../client/fragments.js';
import { graphql } from '../client/graphql.js';
import { groupBy } from '../runtime/collections.js';
import { cannotOpen } from '../runtime/local-files.js';
import { decodeText } from '../runtime/text-file.js';
import { UserError } from '../runtime/user-error.js';
import { inWords } from '../runtime/wording.js';
import { headingOf, sayPaths, STEP, VERDICT } from './evidence.js';
import { reading } from './files.js';
import { say, type Outcome } from './output.js';

const ANSWERS = graphql(
  `
    query ($input: VerifyAnswersInput!) {
      verifyAnswers(input: $input) {
        threshold
        verdicts {
          ...Judged
        }
      }
    }
  `,
  [VERDICT],
);

const TEXT = graphql(
  `
    query ($input: VerifyTextInput!) {
      verifyText(input: $input) {
        claims {
          ...Claim
          paths {
            steps {
              ...Step
            }
          }
        }
      }
    }
  `,
  [CLAIM, STEP],
);

interface Options {
  file?: string;
  question?: string;
  answer?: string[];
  topic?: string[];
  source?: string[];
  version?: number;
  allowUnchecked?: boolean;
}

const wrongCall = (message: string): UserError => new UserError('BAD_USER_INPUT', message);

export async function verify(client: Client, graph: string, words: string[], options: Options): Promise<Outcome> {
  const { file, question, answer: answers, topic: topics, source: sources, version } = options;
  if ([words.length > 0, file, answers].filter(Boolean).length > 1)
    throw wrongCall(
      'Give one of a reply, --file and --answer. Put a question or an answer of several words in quotes.',
    );
  if (topics && !answers) throw wrongCall('--topic goes with --answer.');
  if (!answers) return verifyReply(client, graph, await replyOf(words, file), options);
  if (!question) throw wrongCall('--answer needs the --question that it answers.');
  const { verifyAnswers: data } = await client.request(ANSWERS, {
    input: { graph, version, sources, question, topics, answers },
  });
  for (const verdict of data.verdicts) {
    say(headingOf(verdict));
    if (verdict.reason) say(`  ${verdict.reason}`);
    // A flagged answer's paths would read as support.
    if (verdict.status === 'SUPPORTED') sayPaths(verdict.paths);
  }
  return { data, exit: data.verdicts.every(({ status }) => status === 'SUPPORTED') ? 'success' : 'notVerified' };
}

async function replyOf(words: string[], file?: string): Promise<string> {
  const given = words.join(' ');
  if (given && given !== '-') return given;
  if (!file && !given && process.stdin.isTTY)
    throw wrongCall('There is nothing to verify. Give a reply, --file or --answer, or pipe a reply in.');
  const bytes = await (file && file !== '-'
    ? readFile(file).catch((error) => Promise.reject(cannotOpen(file, error, 'Give a text file.')))
    : buffer(process.stdin));
  const text = await reading(file ?? 'standard input', () => decodeText(bytes));
  if (!text.trim()) throw wrongCall('The reply is empty.');
  return text;
}

async function verifyReply(client: Client, graph: string, text: string, options: Options): Promise<Outcome> {
  const { question, version, source: sources, allowUnchecked } = options;
  const { claims } = (await client.request(TEXT, { input: { graph, version, sources, question, text } })).verifyText;
  for (const claim of claims) {
    say(`${claim.status} "${claim.text}"`);
    if (claim.reason) say(`  ${claim.reason}`);
    sayPaths(claim.paths);
    say();
  }
  const weighed = claims.filter(({ status }) => !(allowUnchecked && status === 'UNCHECKED'));
  const isVerified = weighed.length > 0 && weighed.every(({ status }) => status === 'SUPPORTED');
  const counts = [...groupBy(claims, ({ status }) => status)].map(
    ([status, { length }]) => `${length} ${inWords(status)}`,
  );
  say(`${isVerified ? 'Verified' : 'Not verified'}: ${counts.join(', ') || 'no claim was found'}.`);
  return { data: { isVerified, claims }, exit: isVerified ? 'success' : 'notVerified' };
}
