import { CLAIM } from '../../src/client/fragments.js';
import { graphql, type ResultOf } from '../../src/client/graphql.js';
import { groupBy, unique } from '../../src/runtime/collections.js';
import type { Timed } from '../baselines/replies.js';
import { percent, share } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';
import { auroc, formatInterval, mean, meanInterval, median } from '../statistics.js';
import { bartRisks, llmRisks } from './baselines.js';
import { changeHalf, type Item } from './changes.js';
import { overlap } from './mentions.js';
import { readTexts } from './texts.js';

const VERIFY = graphql(
  `
    query ($input: VerifyTextInput!) {
      verifyText(input: $input) {
        claims {
          ...Claim
        }
      }
    }
  `,
  [CLAIM],
);

type Claim = ResultOf<typeof VERIFY>['verifyText']['claims'][number];

type Checked = Item & Timed<Claim[]>;

/** The baselines are slow, so each gets the first texts of the seeded order. */
const BASELINES = [
  { name: 'local LLM as judge', size: 300, risksOf: llmRisks },
  { name: 'bart-large-mnli', size: 600, risksOf: bartRisks },
];

const isSupported = ({ status }: Claim): boolean => status === 'SUPPORTED';

const passes = ({ reply }: Checked): boolean =>
  reply.some(isSupported) && reply.every((claim) => isSupported(claim) || claim.status === 'UNCHECKED');

const passesStrictly = ({ reply }: Checked): boolean => reply.length > 0 && reply.every(isSupported);

/** `verifyText` on texts against their own triples, half of them changed. The baselines run on `test` alone. */
export async function claims(split: string, limit: number): Promise<void> {
  const items = changeHalf(readTexts(split)).slice(0, limit);
  const checked: Checked[] = [];
  await withServer(async (server) => {
    // The first call loads the models.
    await check(server, items.at(-1)!);
    for (const item of items) checked.push(await check(server, item));
  });
  if (process.env.VERBOSE && split !== 'test') checked.filter((one) => passes(one) === !!one.change).forEach(printMiss);

  const changed = checked.filter(({ change }) => change);
  for (const [style, group] of groupBy(checked, ({ style }) => style))
    console.log(
      `  unchanged ${style} that passes: ${share(
        group.filter(({ change }) => !change),
        passes,
      )}`,
    );
  for (const [kind, group] of groupBy(changed, ({ change }) => change!.kind))
    console.log(`  caught, ${kind}: ${share(group, (one) => !passes(one))}`);
  const vouched = changed.filter(({ reply, change }) => reply.some((one) => isSupported(one) && overlap(one, change!)));
  console.log(`  changes that lie in a SUPPORTED claim: ${percent(vouched.length, changed.length)}`);
  const table = { product: scores(checked, passes), 'product, strict': scores(checked, passesStrictly) };
  console.table(split === 'test' ? { ...table, ...(await baselineScores(items, checked)) } : table);
}

/** The baselines alone, whose replies `claims` then finds on disk. */
export async function claimBaselines(split: string, limit: number): Promise<void> {
  console.table(await baselineScores(changeHalf(readTexts(split)).slice(0, limit), []));
}

async function check(server: ServerProcess, item: Item): Promise<Checked> {
  const [used, began] = [server.cpuSeconds(), performance.now()];
  const input = { text: item.text, triples: item.triples };
  const { verifyText } = await server.client.request(VERIFY, { input });
  const seconds = (performance.now() - began) / 1000;
  return { ...item, reply: verifyText.claims, seconds, cpuSeconds: server.cpuSeconds() - used };
}

async function baselineScores(items: Item[], checked: Checked[]): Promise<Record<string, object>> {
  const table: Record<string, object> = {};
  for (const { name, size, risksOf } of BASELINES) {
    const risked = (await risksOf(items.slice(0, size))).map((timed, at) => ({ ...items[at], ...timed }));
    const AUROC = auroc(risked.map(({ change, reply }) => ({ isWrong: !!change, risk: reply }))).toFixed(3);
    table[name] = { ...scores(risked, ({ reply }) => reply <= 0.5), AUROC };
    // A threshold that is chosen on the very texts flatters the baseline.
    const accuracyAt = (threshold: number): number =>
      mean(sidesOf(risked, ({ reply }) => reply <= threshold).map(mean));
    const [best] = unique(risked.map(({ reply }) => reply)).sort((a, b) => accuracyAt(b) - accuracyAt(a));
    table[`${name}, at its best threshold`] = scores(risked, ({ reply }) => reply <= best);
    if (checked.length > 0) table[`product, on the texts of ${name}`] = scores(checked.slice(0, size), passes);
  }
  return table;
}

/** 100 for each right decision and 0 for each wrong one, on the unchanged texts and on the changed. */
const sidesOf = <Row extends Item>(rows: Row[], isPassed: (row: Row) => boolean): number[][] =>
  [true, false].map((isTrue) =>
    rows.filter(({ change }) => !change === isTrue).map((row) => 100 * Number(isPassed(row) === isTrue)),
  );

function scores<Row extends Item & Timed<unknown>>(rows: Row[], isPassed: (row: Row) => boolean): object {
  const sides = sidesOf(rows, isPassed);
  const groups = sides.map((side) => side.map((score) => [score]));
  return {
    texts: rows.length,
    'balanced accuracy': formatInterval(meanInterval(groups, mean), 1),
    'passed / caught': sides.map((side) => mean(side).toFixed(1)).join(' / '),
    errors: sides.flat().filter((score) => score === 0).length,
    'median ms': Math.round(1000 * median(rows.map(({ seconds }) => seconds))),
    'mean CPU ms': Math.round(1000 * mean(rows.map(({ cpuSeconds }) => cpuSeconds))),
  };
}

function printMiss({ text, triples, change, reply }: Checked): void {
  const what = change ? `PASSED (${change.kind}: ${change.was} -> ${change.written})` : 'FAILED, unchanged';
  console.log(`  ${what}: ${JSON.stringify(text)}`);
  console.log(
    `    ${triples.map(({ subject, predicate, object }) => `${subject} | ${predicate} | ${object}`).join('; ')}`,
  );
  for (const claim of reply) console.log(`      ${claim.status} ${JSON.stringify(claim.text)} ${claim.reason ?? ''}`);
}
