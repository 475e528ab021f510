import { comparable, RECORDED_SETS, type Split } from '../models/dataset/shared-data.js';
import { groupBy } from '../src/runtime/collections.js';
import { runPaper } from './baselines/paper.js';
import { readProposals, verify, type Judged, type Proposal } from './baselines/proposals.js';
import { withServer } from './server.js';
import { auroc, calibrationError, f1, formatInterval, mean, meanInterval, questionOf } from './statistics.js';

/** Risks are listed by set and row id. */
type Scores = Record<string, { threshold: number; risks: Record<string, Record<string, number[]>> }>;

const ABLATION = /^no-/;

/** The product and the baselines on the six recorded sets. "Wrong" is the positive class. */
export async function verdicts(split: Split): Promise<void> {
  const sets = RECORDED_SETS.map((set) => readProposals(set, split));
  const scores = await runPaper<Scores>('score', split);
  const product = sets.map((): Awaited<ReturnType<typeof verify>> => []);
  await withServer(async (server) => {
    for (const [at, rows] of sets.entries()) for (const row of rows) product[at].push(...(await verify(server, row)));
  });

  const systems: [name: string, sets: Judged[][]][] = [
    ['product', product],
    ['flag-all', sets.map((rows) => rows.flat().map((one) => ({ ...one, risk: 1, isAccepted: false })))],
    ...Object.entries(scores).map(([name, { threshold, risks }]): [string, Judged[][]] => [
      name,
      sets.map((rows, at) => rows.flatMap((row) => scored(row, risks[RECORDED_SETS[at]], threshold))),
    ]),
  ];
  const compared = systems.filter(([name]) => !ABLATION.test(name));
  for (const [title, measure, digits] of [
    ['AUROC', auroc, 3],
    ['F1', f1, 1],
  ] as const) {
    console.log(`  ${title}, with 95% intervals over questions`);
    printBySet((pick) => compared.map(([name, all]) => [name, measured(pick(all), measure, digits)]));
  }

  console.log('  the graph transformer with a part taken out, mean over sets');
  const ablations = systems.filter(([name]) => ABLATION.test(name));
  console.table(
    Object.fromEntries(
      ablations.map(([name, all]) => [name, { AUROC: measured(all, auroc), F1: measured(all, f1, 1) }]),
    ),
  );

  console.log('  the product; calibration is of the verdicts that have a risk');
  const risked = product.map((set) => set.filter(({ hasRisk }) => hasRisk));
  printBySet((pick) => [
    ['answers (last line: total)', pick(product).flat().length],
    ['of them with no risk', pick(product).flat().length - pick(risked).flat().length],
    ['wrong %', measured(pick(product), (set) => 100 * mean(set.map(({ isWrong }) => Number(isWrong))), 1)],
    ['calibration error', measured(pick(risked), calibrationError)],
  ]);
  console.log(`  calibration error, pooled: ${measured([risked.flat()], calibrationError)}`);
  const undoubted = product[RECORDED_SETS.indexOf('metaqa-gpt35')].filter(
    ({ row, answer }) => !row.doubtful?.map(comparable).includes(comparable(answer)),
  );
  console.log(`  F1 on metaqa-gpt35 without doubtful answers: ${measured([undoubted], f1, 1)}`);
}

function scored(proposals: Proposal[], risksByRow: Record<string, number[]>, threshold: number): Judged[] {
  const { id } = proposals[0].row;
  const risks = risksByRow[id];
  if (risks?.length !== proposals.length) throw new Error(`The baselines judged other answers of ${id} than we did.`);
  return proposals.map((one, at) => ({ ...one, risk: risks[at], isAccepted: risks[at] <= threshold }));
}

function measured(sets: Judged[][], measure: (judged: Judged[]) => number, digits?: number): string {
  const questions = sets.map((set) => groupBy(set, ({ row }) => questionOf(row)).values());
  return formatInterval(meanInterval(questions, measure), digits);
}

/** Prints a line for each set and one for their mean. `pick` gives the sets of the line. */
function printBySet(cellsOf: (pick: (sets: Judged[][]) => Judged[][]) => [string, string | number][]): void {
  const lines = RECORDED_SETS.map((set, at) => [set, Object.fromEntries(cellsOf((sets) => [sets[at]]))]);
  console.table({ ...Object.fromEntries(lines), mean: Object.fromEntries(cellsOf((sets) => sets)) });
}
