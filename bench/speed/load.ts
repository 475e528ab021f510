import { Client } from 'undici';
import { quantile } from '../../src/evaluate/score.js';
import { figure, medianAndP99 } from './timing.js';

/** A GraphQL endpoint. */
export interface Target {
  url: string;
  key?: string;
}

export interface Operation {
  query: string;
  variables: object;
}

export class Loaded {
  constructor(
    readonly times: number[],
    readonly rate: number,
  ) {}

  get p99(): number {
    return quantile(this.times, 0.99);
  }

  toString(): string {
    return `${figure(this.rate)} a second, ${medianAndP99(this.times)}`;
  }
}

/** The connections are spread over replicas. Each sends its next operation when the last is answered. `fetch` would take more of the cores than a server does. */
export async function load(
  targets: Target[],
  operations: Operation[],
  connections: number,
  until: Promise<unknown>,
): Promise<Loaded> {
  const [{ key }, path] = [targets[0], '/graphql'];
  const clients = Array.from(
    { length: connections },
    (_, at) => new Client(new URL(targets[at % targets.length].url).origin),
  );
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const bodies = operations.map((operation) => Buffer.from(JSON.stringify(operation)));
  const [times, began]: [number[], number] = [[], performance.now()];
  let [sent, isOver] = [0, false];
  async function connection(client: Client): Promise<void> {
    while (!isOver) {
      const since = performance.now();
      const reply = await client.request({ path, method: 'POST', headers, body: bodies[sent++ % bodies.length] });
      const text = await reply.body.text();
      if (!text.startsWith('{"data":{') || text.includes('"errors":[')) throw new Error(text);
      times.push(performance.now() - since);
    }
  }
  await Promise.all([until.finally(() => (isOver = true)), ...clients.map(connection)]);
  const rate = (1000 * times.length) / (performance.now() - began);
  await Promise.all(clients.map((client) => client.close()));
  return new Loaded(times, rate);
}
