import { existsSync } from 'node:fs';
import { Network } from '../answer/network.js';
import { Hub, type HubFile } from '../inference/hub.js';
import { ENCODER_NAME, Onnx, Priority } from '../inference/onnx.js';
import { openChat } from '../inference/open-chat.js';
import { Part, type Piece } from '../inference/pieces.js';
import { openReaders } from '../inference/readers.js';
import type { Settings } from '../runtime/settings.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import { fault, note, ok, type Finding } from './finding.js';

const HUB_MS = 15_000;
const CALL_SECONDS = 60;

const PIECES: Piece[] = [
  [Part.Subject, 'Ann'],
  [Part.Label, 'founded'],
  [Part.Object, 'Orvane'],
];

class NotDownloaded extends UserError {
  constructor(readonly file: HubFile) {
    super('DOWNLOAD_FAILED', `${file.repository} is not downloaded`);
  }
}

/** Gives only the files that are here already. */
class OfflineHub extends Hub {
  override async fetch(file: HubFile): Promise<string> {
    if (!existsSync(this.pathOf(file))) throw new NotDownloaded(file);
    return this.pathOf(file);
  }
}

/** Asks the hub whether it would give the file, and takes none of it. */
async function awaited({ file, message }: NotDownloaded, { hub }: Settings, when: string): Promise<Finding> {
  const url = `${hub.endpoint}/${file.repository}/resolve/${file.revision}/${file.path}`;
  const headers = hub.token ? { authorization: `Bearer ${hub.token}` } : undefined;
  const obstacle = await fetch(url, { method: 'HEAD', headers, signal: AbortSignal.timeout(HUB_MS) }).then(
    (response) => !response.ok && `HTTP ${response.status}`,
    (error: Error) => messageOf(error.cause ?? error),
  );
  if (!obstacle)
    return note(`${message}, and was not tried. ${when} fetches it, or run "vouchgraph fetch-models" now.`);
  return fault(
    `${message}, and the hub does not give it (${obstacle}). Check the name, the connection, HF_ENDPOINT and HF_TOKEN, ` +
      `or run "vouchgraph fetch-models" elsewhere and copy its files to ${hub.folder}.`,
  );
}

/** The text encoder, and the verifier that runs on it. */
export async function checkVerifier(settings: Settings): Promise<Finding> {
  let onnx: Onnx | undefined;
  try {
    onnx = await Onnx.start(new OfflineHub(settings.hub));
    await onnx.embed(['Who founded it?'], Priority.Question);
    const { card } = await Network.load(onnx, settings.verifierFolder);
    return ok(`${card.name} loads, and its encoder ${ENCODER_NAME} runs.`);
  } catch (error) {
    if (error instanceof NotDownloaded) return await awaited(error, settings, 'The first start');
    if (error instanceof UserError) throw error;
    return fault(
      `The encoder does not run (${messageOf(error)}). Delete ${settings.hub.folder}/${ENCODER_NAME.split('@')[0]}, and run "vouchgraph fetch-models".`,
    );
  } finally {
    await onnx?.stop();
  }
}

export async function checkReaders(): Promise<Finding> {
  const { readers, stop } = openReaders();
  try {
    await readers.check([PIECES]);
    await readers.queries([PIECES]);
    return ok('The aligner and the checker run.');
  } catch (error) {
    return fault(`The aligner or the checker does not run (${messageOf(error)}). Install Vouchgraph again.`);
  } finally {
    await stop();
  }
}

export async function checkChat(settings: Settings): Promise<Finding> {
  if (!settings.chat)
    return note('There is none, so tables and RDF can be built, and prose cannot. For prose, set VOUCHGRAPH_LLM.');
  const chat = await openChat(settings.chat, new OfflineHub(settings.hub));
  const { name, local } = chat.backend;
  // Retries after a rate limit may otherwise go on for minutes.
  const timeout = local ? undefined : AbortSignal.timeout(CALL_SECONDS * 1000);
  try {
    const { small } = await chat.profile();
    const { text, seconds } = await chat.asker(
      0,
      timeout,
    )({ messages: [['human', 'Say OK.']], grammar: 'root ::= "OK"' });
    if (!text) return fault(`${name} gave an empty reply. Check that VOUCHGRAPH_LLM names a chat model.`);
    return ok(
      `${name} replied in ${seconds.toFixed(1)} s.${small ? ' It is small, and so makes no choices in a build.' : ''}`,
    );
  } catch (error) {
    if (error instanceof NotDownloaded)
      return await awaited(error, settings, 'It may take gigabytes. The first build of prose');
    if (!timeout?.aborted) throw error;
    return fault(
      `${name} gave no reply in ${CALL_SECONDS} s. Check VOUCHGRAPH_LLM_URL, and the provider's rate limit.`,
    );
  } finally {
    await chat.backend.stop();
  }
}
