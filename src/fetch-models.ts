import { showDownloads } from './cli/progress.js';
import { Hub } from './inference/hub.js';
import { Onnx } from './inference/onnx.js';
import { openChat } from './inference/open-chat.js';
import type { Settings } from './runtime/settings.js';

/** Loads each model that the settings name, which downloads it and shows that it works. */
export async function fetchModels(settings: Settings): Promise<void> {
  const hub = new Hub(settings.hub, showDownloads());
  await (await Onnx.start(hub)).stop();
  const chat = settings.chat?.provider === 'local' ? await openChat(settings.chat, hub) : undefined;
  try {
    await chat?.profile();
  } finally {
    await chat?.backend.stop();
  }
  console.log(`The models are in ${settings.hub.folder}. A machine with a copy of that folder needs no network.`);
}
