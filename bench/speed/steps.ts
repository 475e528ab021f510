import type { Random } from '../../models/dataset/random.js';
import { extend, verify } from '../operations.js';
import type { ServerProcess } from '../server.js';
import type { SizedGraph } from './graphs.js';
import { READS, type Material } from './reads.js';
import { timeOf } from './timing.js';

const [WARM_ROUNDS, ROUNDS, COMMITS] = [100, 200, 20];

/** One caller's times for the work that should cost the same on any graph. */
export async function timeSteps(
  server: ServerProcess,
  { name: graph, rows }: SizedGraph,
  material: Material,
  random: Random,
): Promise<Record<string, number[]>> {
  const read = (): Promise<unknown> => {
    const { query, variables } = READS['an entity with its facts'](material, random).ours;
    return server.client.request(query, variables);
  };
  const verdict = (): Promise<unknown> => {
    const [subject, predicate, object] = random.pick(rows);
    const question = `What is the ${predicate} of ${subject}?`;
    return verify(server, { graph, question, topics: [subject], answers: [object] });
  };
  const commit = (): Promise<unknown> => {
    const text = `subject\tpredicate\tobject\n${random.pick(rows).slice(0, 2).join('\t')}\t${random.pick(rows)[0]}`;
    return extend(server, graph, [{ name: `${random.next()}.tsv`, text }]);
  };
  const times: Record<string, number[]> = {};
  const note = async (name: string, work: () => Promise<unknown>): Promise<unknown> =>
    (times[name] ??= []).push(await timeOf(work));

  for (let round = 0; round < WARM_ROUNDS; round++) await Promise.all([read(), verdict()]);
  for (let round = 0; round < ROUNDS; round++) await note('a read', read);
  for (let round = 0; round < ROUNDS; round++) await note('a verdict', verdict);
  for (let round = 0; round < COMMITS; round++) {
    await note('a one-fact commit', commit);
    await note('the first read after it', read);
  }
  return times;
}
