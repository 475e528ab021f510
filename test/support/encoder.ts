import { Hub } from '../../src/inference/hub.js';
import { Onnx } from '../../src/inference/onnx.js';
import { QuestionEncoders } from '../../src/inference/question-encoder.js';
import { openReaders } from '../../src/inference/readers.js';
import { readSettings } from '../../src/runtime/settings.js';

/** The real encoder, for the tests of one file. */
export async function realEncoder() {
  const onnx = await Onnx.start(new Hub(readSettings().hub));
  afterAll(() => onnx.stop());
  return { onnx, encoder: new QuestionEncoders(onnx).of('test') };
}

/** The real aligner and checker, for the tests of one file. */
export function realReaders() {
  const { readers, stop } = openReaders();
  afterAll(stop);
  return readers;
}
