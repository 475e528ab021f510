// Writes the tensors of the parity test's questions, which the trainer then scores: parity.ts FOLDER
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hub } from '../../src/inference/hub.js';
import { Onnx } from '../../src/inference/onnx.js';
import { questionEncoders } from '../../src/inference/question-encoder.js';
import { readSettings } from '../../src/runtime/settings.js';
import { parityInputs } from './parity-cases.js';

const onnx = await Onnx.start(new Hub(readSettings().hub));
const cases = await parityInputs(questionEncoders(onnx)('parity'));
const plain = cases.map((tensors) =>
  Object.fromEntries(Object.entries(tensors).map(([name, { data, dims }]) => [name, { data: [...data], dims }])),
);
writeFileSync(join(process.argv[2], 'parity.json'), JSON.stringify(plain));
await onnx.stop();
