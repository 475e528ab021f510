import type { Passage, Quote, Statement } from '../../graph/extraction.js';
import type { ChatReply, ChatRequest } from '../../inference/chat.js';
import { UserError } from '../../runtime/user-error.js';
import { parseFactJson } from './fact-json.js';
import { factGrammar, NO_FACTS, parseFactLines } from './fact-lines.js';
import { promptOf } from './prompt.js';

export type Reply = Pick<ChatReply, 'text' | 'cutOff'>;

export interface Extractor {
  ask(request: ChatRequest): Promise<Reply>;
  small: boolean;
  guidance: string;
}

/** What the model said of some sentences. */
export interface Turn {
  sentences: Quote[];
  statements: Statement[];
  /** It ran out of tokens, so there may be more facts than these. */
  isPartial: boolean;
}

/** How often a passage is halved when the reply does not fit. */
const MAX_HALVINGS = 2;

/** A small model reads one sentence a turn, with the passage's earlier turns in view. Others read the whole passage. */
export async function converse(passage: Passage, { ask, small, guidance }: Extractor): Promise<Turn[]> {
  const prompt = promptOf(small, guidance);
  const history: ChatRequest['messages'] = [];

  async function read(sentences: Quote[], halvings: number): Promise<Turn[]> {
    const before = passage.sentences[passage.sentences.indexOf(sentences[0]) - 1]?.text ?? passage.context;
    const lead = history.length > 0 ? [] : [passage.headings.join(' > '), before && `(Earlier: ${before})`];
    const body = sentences === passage.sentences ? passage.text : sentences.map(({ text }) => text).join(' ');
    const text = [...lead, body.replace(/[^\S\n]+/g, ' ')].filter(Boolean).join('\n');
    const reply = await ask({ messages: [...prompt, ...history, ['human', text]], grammar: factGrammar(small) });
    if (small) history.push(['human', text], ['ai', reply.text]);

    // An empty reply went on reasoning, which a shorter text would not cure.
    if (reply.cutOff && reply.text && sentences.length > 1 && halvings < MAX_HALVINGS) {
      const middle = Math.ceil(sentences.length / 2);
      const first = await read(sentences.slice(0, middle), halvings + 1);
      return [...first, ...(await read(sentences.slice(middle), halvings + 1))];
    }
    return [{ sentences, statements: statementsIn(reply) ?? refuse(reply), isPartial: reply.cutOff }];
  }

  const turns: Turn[] = [];
  for (const sentences of small ? passage.sentences.map((one) => [one]) : [passage.sentences])
    turns.push(...(await read(sentences, 0)));
  return turns;
}

export const isWhole = ({ subject, predicate, object }: Statement): boolean =>
  [subject, predicate, object].every((label) => /[^\s:-]/.test(label));

/** Undefined for a reply that is in no known form, which must not pass for "no facts here". */
export function statementsIn({ text, cutOff }: Reply): Statement[] | undefined {
  const json = parseFactJson(text);
  const listed = json?.some(isWhole) ? json : parseFactLines(text);
  // The last fact of a reply that was cut off may end in the middle of a name.
  const statements = cutOff ? listed.slice(0, -1) : listed;
  if (statements.some(isWhole)) return statements;
  const saysNone = json?.length === 0 || new RegExp(`^\\W*${NO_FACTS}\\b`, 'i').test(text);
  return saysNone && !cutOff ? [] : undefined;
}

function refuse({ cutOff }: Reply): never {
  throw new UserError(
    'CHAT_MODEL_FAILED',
    cutOff
      ? 'The chat model ran out of tokens before it gave a fact. Raise its limit, or use another model.'
      : 'The chat model did not reply in the form asked for. Retry the build, or use another model.',
  );
}
