import { access, constants } from 'node:fs/promises';
import { basename, dirname, extname } from 'node:path';
import type { Client } from '../../client/client.js';
import { graphql } from '../../client/graphql.js';
import { decidingVerdict } from '../../evaluate/evidence.js';
import { gradeOf } from '../../evaluate/score.js';
import { cannotOpen } from '../../runtime/local-files.js';
import { UserError } from '../../runtime/user-error.js';
import { counted, inWords } from '../../runtime/wording.js';
import type { Asking } from '../ask.js';
import { graphsOf, versionNumber } from '../graphs.js';
import { percent, say, sayTable, warn, type Outcome } from '../output.js';
import { withProgress } from '../progress.js';
import { save } from '../save.js';
import { describeThreshold, recalibrate, type Verifier } from '../threshold.js';
import { readQuestions } from './questions.js';
import { replyTo } from './reply.js';
import {
  describeChanges,
  differencesOf,
  expectedOf,
  faultsOf,
  MEASURES,
  runOf,
  type Asked,
  type Evaluation,
} from './results.js';

interface Options extends Pick<Asking, 'proposer'> {
  version?: number;
  against?: number;
  report?: string | false;
  minAccuracy?: number;
  precision?: number;
}

const MARK = graphql(`
  mutation ($input: MarkVerdictInput!) {
    markVerdict(input: $input) {
      id
    }
  }
`);

const FAULTS_SHOWN = 10;

export async function evaluate(
  client: Client,
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<Outcome> {
  const file = second ?? first;
  if (!file) throw new UserError('BAD_USER_INPUT', 'Give a file of questions, with the columns question and answer.');
  const { proposer, precision, minAccuracy = 0, report = `${basename(file, extname(file))}.report.html` } = options;
  if (report && !/\.html?$/i.test(report))
    throw new UserError('BAD_USER_INPUT', 'The report is a web page. End its name with .html.');
  if (report)
    await access(dirname(report), constants.W_OK).catch((error) =>
      Promise.reject(cannotOpen(dirname(report), error, 'Give --report a path in a folder that you may write to.')),
    );
  const questions = await readQuestions(file);
  const graph = second ? first! : await onlyGraph(client);
  const version = await versionNumber(client, graph, options.version);
  const other = options.against === undefined ? undefined : await versionNumber(client, graph, options.against);
  const askAll = (number: number): Promise<Asked[]> =>
    withProgress(`version ${number}`, questions, async ({ expected, ...asked }) => ({
      ...asked,
      expected,
      reply: await replyTo(client, { graph, version: number, proposer, ...asked }),
    }));

  const against = other === undefined ? undefined : runOf(other, await askAll(other));
  const asked = await askAll(version);
  const evaluation = { graph, file, ...runOf(version, asked), against };
  sayEvaluation(evaluation);
  if (report) {
    await save('report', [(await import('./report.js')).reportOf(evaluation)], report);
    say(`The report is in ${report}.`);
  }
  const verifier = precision ? await calibrate(client, graph, asked, precision) : undefined;
  const { accuracy, failed } = evaluation.summary;
  if (accuracy < minAccuracy) warn(`The accuracy is below ${percent(minAccuracy)}.`);
  const isShort = accuracy < minAccuracy || verifier === null;
  return {
    data: { ...evaluation, report: report || null, verifier },
    exit: failed > 0 ? 'failure' : isShort ? 'notVerified' : 'success',
  };
}

async function onlyGraph(client: Client): Promise<string> {
  const all = (await graphsOf(client)).map(({ name }) => name);
  const names = all.length > 1 ? all.filter((name) => name !== 'sample') : all;
  if (names.length === 1) return names[0];
  throw new UserError(
    'BAD_USER_INPUT',
    `There are ${all.length} graphs. Name one before the file, as in: vouchgraph eval GRAPH FILE`,
  );
}

function sayEvaluation(evaluation: Evaluation): void {
  const { graph, results, against } = evaluation;
  const faults = faultsOf(results);
  for (const fault of faults.slice(0, FAULTS_SHOWN)) {
    say(`${inWords(fault.grade).toUpperCase()} ${fault.question}`);
    for (const line of [
      `Expected: ${expectedOf(fault)}`,
      `Got: ${fault.text ?? fault.reason}`,
      ...differencesOf(fault),
    ])
      say(`  ${line}`);
  }
  if (faults.length > FAULTS_SHOWN) say(`… and ${faults.length - FAULTS_SHOWN} more.`);
  if (faults.length > 0) say();
  const toRefuse = results.filter(({ expected }) => expected.length === 0).length;
  say(`${counted(results.length, 'question')} to the graph "${graph}", of which ${toRefuse} should be refused.`);
  const runs = against ? [against, evaluation] : [evaluation];
  sayTable(
    Object.entries(MEASURES).map(([name, measure]) => ({
      '': name,
      ...Object.fromEntries(runs.map(({ version, summary }) => [`version ${version}`, measure(summary)])),
    })),
  );
  say();
  if (against) say(describeChanges(evaluation));
}

/** Null if the marks cannot vouch for that precision. The server counts a question that is marked again only once. */
async function calibrate(client: Client, graph: string, asked: Asked[], precision: number): Promise<Verifier | null> {
  const marks = asked.flatMap(({ expected, reply: { id, candidates } }) => {
    const deciding = decidingVerdict(expected, candidates);
    return deciding ? { id: id!, answer: deciding.verdict.handle, answerIsRight: deciding.isRight } : [];
  });
  const marked = new Set(marks.map(({ id }) => id));
  const unmarked = asked.filter((one) => gradeOf(one) === 'WRONG' && !marked.has(one.reply.id!)).length;
  if (unmarked > 0)
    warn(
      `Wrong answers that no threshold would mend, such as a computed one or a short list, and that do not count for it: ${unmarked}.`,
    );
  await withProgress('mark', marks, (input) => client.request(MARK, { input }));
  try {
    const verifier = await recalibrate(client, graph, precision);
    say(describeThreshold(verifier));
    say('The figures above are from before this change. Judge it on other questions.');
    return verifier;
  } catch (error) {
    if (!(error instanceof UserError && error.code === 'BAD_USER_INPUT')) throw error;
    warn(`The threshold stays as it is. ${error.message}`);
    return null;
  }
}
