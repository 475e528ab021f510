import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parityCases } from '../../models/dataset/parity-cases.js';
import { Network } from '../../src/answer/network.js';
import { realEncoder } from '../support/encoder.js';

const { onnx, encoder } = await realEncoder();
const network = await Network.load(onnx, 'models');

// parity.json holds what PyTorch computed from the trained weights. The trainer writes it when it exports.
it("gives the trainer's scores, from the server's own features", async () => {
  const expected = JSON.parse(readFileSync('test/answer/parity.json', 'utf8'));
  const gaps = [];
  for (const [at, { snapshot, question }] of (await parityCases()).entries()) {
    const { subgraph, logits, risksOf } = await network.score(snapshot, question, encoder);
    const candidates = [...snapshot.nodes.keys()].map((node) => ({
      node,
      routes: subgraph.routes.filter((route) => route.reaches(node)),
    }));
    const judged = (await risksOf(candidates)).map((risk) => Math.log((1 - risk) / risk));
    expect([logits.length, judged.length]).toEqual([expected[at].routes.length, expected[at].candidates.length]);
    const wanted = [...expected[at].routes, ...expected[at].candidates];
    gaps.push(...[...logits, ...judged].map((logit, index) => Math.abs(logit - wanted[index])));
  }
  // The int8 encoder rounds a little differently on each kind of processor. A changed feature moves logits by far more.
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.1);
});

it('is the model that its card names', () => {
  const hash = ['routes', 'candidates'].reduce(
    (sum, half) => sum.update(readFileSync(`models/${half}.onnx`)),
    createHash('sha256'),
  );
  expect(network.card.name).toBe(`vouchgraph-verifier@${hash.digest('hex').slice(0, 8)}`);
});
