import { replyTo } from '../../src/cli/eval/reply.js';
import { gradeOf } from '../../src/evaluate/score.js';
import { build } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';
import { median } from '../statistics.js';
import { computationOf } from './computation.js';
import { asTables } from './files.js';
import { Gold } from './gold.js';
import { Maker, type Thing } from './things.js';

const MEMBERS = 100_000;
const ROUNDS = 7;

/** Each round has a bound of its own, so that no stored answer can serve it. */
const QUESTIONS: Record<string, (bound: number) => [string, string]> = {
  count: (bound) => [`How many parcels have a weight above ${bound} kg?`, `?x :weight ?v FILTER(?v > ${bound})`],
  sum: (bound) => [
    `What is the total price of the parcels with a weight above ${bound} kg?`,
    `?x :price ?v ; :weight ?w FILTER(?w > ${bound})`,
  ],
  most: (bound) => [
    `Which parcel with a weight above ${bound} kg has the highest price?`,
    `?x :price ?v ; :weight ?w FILTER(?w > ${bound})`,
  ],
  list: (bound) => [
    `Which parcels have a weight above ${9950 + bound} kg?`,
    `?x :weight ?v FILTER(?v > ${9950 + bound})`,
  ],
};

/** What an answer over a type of 100,000 members costs, beside its own SPARQL sent to the endpoint. They take turns. */
export function computedCost(_split: string, limit: number): Promise<void> {
  const make = new Maker(1);
  const things: Thing[] = Array.from({ length: Math.min(MEMBERS, limit) }, (_, at) => ({
    name: `P-${at}`,
    type: 'Parcel',
    facts: { 'Weight (kg)': make.number(1, 9999), Price: make.number(1, 5_000_000, 1, '€#') },
  }));
  const world = { things, sources: asTables(things), ontology: { ontology: 'NONE' } };
  const gold = new Gold(world);
  return withServer(async (server) => {
    await build(server, { name: 'parcels', ...world.ontology }, world.sources);
    const table: Record<string, object> = {};
    for (const [form, questionOf] of Object.entries(QUESTIONS)) {
      const rounds: { answer: number; alone: number; operands: number }[] = [];
      for (let bound = 0; bound <= ROUNDS; bound++) {
        const [question, pattern] = questionOf(bound + 10);
        const reply = await replyTo(server.client, { graph: 'parcels', question });
        const computation = await computationOf(server.client, reply);
        if (!computation) throw new Error(`"${question}" was not computed: ${reply.reason}`);
        const alone = await timeQuery(server, computation.sparql);
        // The first round warms up, and checks the answer.
        if (bound > 0) rounds.push({ answer: reply.milliseconds, alone, operands: computation.operands.totalCount });
        else if (gradeOf({ expected: gold.answer(form, pattern), reply }) !== 'RIGHT')
          throw new Error(`"${question}" was answered wrongly: ${reply.reason}`);
      }
      const [answer, alone] = (['answer', 'alone'] as const).map((key) => median(rounds.map((round) => round[key])));
      table[form] = {
        operands: rounds[0].operands,
        'answer, ms': Math.round(answer),
        'SPARQL alone, ms': Math.round(alone),
        ratio: (answer / alone).toFixed(2),
      };
    }
    console.log(`  ${things.length} members; medians of ${ROUNDS}`);
    console.table(table);
  });
}

async function timeQuery(server: ServerProcess, query: string): Promise<number> {
  const began = performance.now();
  const response = await server.fetch('/graphs/parcels/sparql', {
    method: 'POST',
    body: new URLSearchParams({ query }),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`The endpoint refused the answer's SPARQL: ${text}`);
  return performance.now() - began;
}
