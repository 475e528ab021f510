import { Hub } from '../../src/inference/hub.js';
import { Onnx, Priority } from '../../src/inference/onnx.js';
import { readSettings } from '../../src/runtime/settings.js';

it('gives each text its own vector, in order, also once a second thread shares the work', async () => {
  const onnx = await Onnx.start(new Hub(readSettings().hub));
  try {
    const texts = Array.from({ length: 40 }, (_, at) => `harbour ${at}`);
    const alone = [];
    for (const text of texts) alone.push((await onnx.embed([text], Priority.Question))[0].join());
    for (let round = 0; round < 50; round++)
      expect((await onnx.embed(texts, Priority.Build)).map((vector) => vector.join())).toEqual(alone);
  } finally {
    await onnx.stop();
  }
});
