import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parityInputs } from '../../models/dataset/parity-cases.js';
import { realEncoder } from '../support/encoder.js';

const { onnx, encoder } = await realEncoder();

// parity.json holds what PyTorch computed from the trained weights. The trainer writes it when it exports.
it("gives the trainer's scores, from the server's own features", async () => {
  const expected = JSON.parse(readFileSync('test/answer/parity.json', 'utf8'));
  const run = await onnx.open('models/verifier.onnx');
  const scores = await Promise.all((await parityInputs(encoder)).map(run));
  const close = (values) => values.map((value) => expect.closeTo(value, 2));
  expect(scores.map(({ routes, candidates }) => ({ routes: [...routes], candidates: [...candidates] }))).toEqual(
    expected.map(({ routes, candidates }) => ({ routes: close(routes), candidates: close(candidates) })),
  );
});

it('is the model that its card names', () => {
  const version = createHash('sha256').update(readFileSync('models/verifier.onnx')).digest('hex').slice(0, 8);
  expect(JSON.parse(readFileSync('models/verifier.json', 'utf8')).name).toBe(`vouchgraph-verifier@${version}`);
});
