import { showDownloads } from '../../dist/cli/progress.js';
import { Hub } from '../../dist/inference/hub.js';
import { Onnx } from '../../dist/inference/onnx.js';
import { readSettings } from '../../dist/runtime/settings.js';

/** Downloads the encoder once, before the tests that need it run side by side. */
export default async function fetchEncoder() {
  await (await Onnx.start(new Hub(readSettings().hub, showDownloads()))).stop();
}
