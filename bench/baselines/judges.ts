import { RECORDED_SETS, type Split } from '../../models/dataset/shared-data.js';
import { compareText, groupBy } from '../../src/runtime/collections.js';
import { digest } from '../../src/runtime/digest.js';
import { withServer } from '../server.js';
import { auroc, f1, formatInterval, interval, questionOf } from '../statistics.js';
import { asJudge, asSampler, SAMPLES } from './llm-verdicts.js';
import { LocalModel } from './local-model.js';
import { proposalsOf, readProposals, verify, type Judged, type Proposal } from './proposals.js';

const OF_EACH_SET = 9;
const MAX_TRIPLES = 20;

/** The local LLM as judge and as repeated sampler, beside the product. It is slow, so they get a fixed sample. */
export async function judges(split: Split, limit: number): Promise<void> {
  const sample = sampleOf(split, limit);
  const systems = await llmVerdicts(sample);
  const product: Judged[] = [];
  await withServer(async (server) => {
    for (const { row, answer } of sample) {
      // The product gets the row's whole proposal in one call, as in the benchmark `verdicts`.
      product.push((await verify(server, proposalsOf(row))).find((one) => one.answer === answer)!);
    }
  });
  printVerdicts({ ...systems, product });
}

function sampleOf(split: Split, limit: number): Proposal[] {
  return RECORDED_SETS.flatMap((set) =>
    readProposals(set, split)
      .flat()
      .filter(({ row }) => row.triples.length <= MAX_TRIPLES)
      .map((proposal) => ({ proposal, hash: digest([proposal.row.id, proposal.answer]) }))
      .sort((a, b) => compareText(a.hash, b.hash))
      .slice(0, Math.min(OF_EACH_SET, limit))
      .map(({ proposal }) => proposal),
  );
}

async function llmVerdicts(sample: Proposal[]): Promise<Record<string, Judged[]>> {
  const model = new LocalModel();
  const [judge, sampler]: Judged[][] = [[], []];
  try {
    for (const proposal of sample) {
      judge.push(await asJudge(model, proposal));
      sampler.push(await asSampler(model, proposal));
    }
  } finally {
    await model.close();
  }
  return {
    'flag-all': sample.map((proposal) => ({ ...proposal, risk: 1, isAccepted: false })),
    'local LLM as judge': judge,
    [`local LLM sampled ${SAMPLES} times`]: sampler,
  };
}

function printVerdicts(systems: Record<string, Judged[]>): void {
  const [sample] = Object.values(systems);
  const wrong = sample.filter(({ isWrong }) => isWrong).length;
  console.log(
    `  ${sample.length} answers, ${wrong} of them wrong, from rows of at most ${MAX_TRIPLES} triples; pooled`,
  );
  const lines = Object.entries(systems).map(([name, judged]) => {
    const questions = [...groupBy(judged, ({ row }) => questionOf(row)).values()];
    const flagged = judged.filter(({ isAccepted }) => !isAccepted).length;
    const [AUROC, F1] = [formatInterval(interval(questions, auroc)), formatInterval(interval(questions, f1), 1)];
    return [name, { AUROC, F1, flagged }];
  });
  console.table(Object.fromEntries(lines));
}
