import { needsChatModel } from '../construct/extract/problems.js';
import { converse } from '../construct/extract/converse.js';
import { NO_FACTS } from '../construct/extract/fact-lines.js';
import type { Passage } from '../graph/extraction.js';
import { isNamedSmall, type ChatProfile, type Usage } from '../inference/chat.js';
import { UserError } from '../runtime/user-error.js';
import type { NewBuild, Problem } from '../store/builds.js';
import { digestOf, type GivenFile } from '../store/files.js';
import { ModelMemory } from '../store/model-memory.js';
import type { Services } from './build-run.js';
import { FileReader } from './file-reader.js';
import { Rates, sizeOf, type Size } from './rates.js';
import { unchangedIn } from './read-sources.js';
import { replyKey } from './replies.js';

export interface Estimate {
  passages: number;
  newPassages: number;
  usage: Usage;
  seconds: number;
  isMeasured: boolean;
  problems: Problem[];
}

/** A reply stays in view of a small model's later turns, and is about this many times as long as its sentence. */
const REPLY_LENGTH = 1.4;

/**
 * What a build would spend on the chat model. It makes every request that the build would, and sends none.
 * The id of a graph that is still to be made is empty.
 */
export async function estimate(build: NewBuild, services: Services): Promise<Estimate> {
  const { store, chat } = services;
  const { graphId, guidance } = build;
  const names = build.sources.map(({ name }) => name);
  const isUnchanged = graphId ? await unchangedIn(store, build, names) : () => false;
  const changed = build.sources.filter((file) => !isUnchanged({ ...file, digest: digestOf(file) }));
  const { passages, problems } = await FileReader.use(services, (reader) =>
    passagesOf(changed, reader, chat !== undefined),
  );
  const usage = { llmCalls: 0, promptTokens: 0, completionTokens: 0 };
  if (!chat) return { passages: 0, newPassages: 0, usage, seconds: 0, isMeasured: false, problems };

  // An estimate must not start a download, so the local model's size is read from its name.
  const { name, local } = chat.backend;
  const model: ChatProfile = { name, local, small: isNamedSmall(name) };
  const memory = new ModelMemory(store.database, graphId);
  const calls = new Map<string, Size>();
  let [newPassages, longest] = [0, { promptSize: 0, textSize: 0 }];
  for (const passage of passages) {
    const own: Size[] = [];
    await converse(passage, {
      small: model.small,
      guidance,
      async ask(request) {
        const key = replyKey(name, request);
        const [known, size] = [
          await memory.reply(key),
          sizeOf(request, calls.size > 0 ? local : chat.isPrimed(request)),
        ];
        if (!known && !calls.has(key)) own.push(size);
        if (!known) calls.set(key, size);
        return known ?? { text: NO_FACTS.padEnd(size.textSize * REPLY_LENGTH), cutOff: false };
      },
    });
    newPassages += Number(own.length > 0);
    if (sum(own).textSize > longest.textSize) longest = sum(own);
  }

  const rates = new Rates(model, await store.spending.recent(name));
  const expected = { ...rates.expect(sum([...calls.values()])), llmCalls: calls.size };
  const whole = (amount: keyof typeof expected): number => expected[amount] * (1 + rates.judgingShare(amount));
  for (const amount of ['llmCalls', 'promptTokens', 'completionTokens'] as const)
    usage[amount] = Math.round(whole(amount));
  const seconds = Math.max(whole('seconds') / chat.concurrency, rates.expect(longest).seconds);
  return { passages: passages.length, newPassages, usage, seconds, isMeasured: rates.isMeasured, problems };
}

const sum = (sizes: Size[]): Size =>
  sizes.reduce((a, b) => ({ promptSize: a.promptSize + b.promptSize, textSize: a.textSize + b.textSize }), {
    promptSize: 0,
    textSize: 0,
  });

async function passagesOf(
  files: GivenFile[],
  reader: FileReader,
  hasChat: boolean,
): Promise<{ passages: Passage[]; problems: Problem[] }> {
  const [passages, problems]: [Passage[][], Problem[]] = [[], []];
  for (const file of files) {
    try {
      const read = await reader.read(file);
      if (read.passages.length > 0 && !hasChat) throw needsChatModel(file.name);
      passages.push(read.passages);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push({ source: file.name, code: error.code, message: error.message });
    }
  }
  return { passages: passages.flat(), problems };
}
