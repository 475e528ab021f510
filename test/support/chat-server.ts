import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const BODIES = {
  '/v1/chat/completions': (content, cutOff, [input, output]) => ({
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: cutOff ? 'length' : 'stop' }],
    usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  }),
  '/v1/messages': (text, cutOff, [input, output]) => ({
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text }],
    stop_reason: cutOff ? 'max_tokens' : 'end_turn',
    usage: { input_tokens: input, output_tokens: output },
  }),
  '/api/chat': (content, cutOff, [input, output]) => ({
    message: { role: 'assistant', content },
    done: true,
    done_reason: cutOff ? 'length' : 'stop',
    prompt_eval_count: input,
    eval_count: output,
  }),
};

/** A scripted chat model on loopback, which speaks the protocols of OpenAI, Anthropic and Ollama. */
export async function chatServer() {
  const chat = {
    url: '',
    /** The last message of each request. */
    prompts: [],
    /** The first message of each request. */
    instructions: [],
    /** Calls that have had no reply yet and are still connected, and the most there have been. */
    open: 0,
    mostOpen: 0,
    /** Gives the reply's text, or an object with `text`, `cutOff`, `usage`, or an HTTP `status` and `headers`. */
    script: (_prompt, _body?): unknown => 'none',
  };
  const textOf = (content) => (typeof content === 'string' ? content : content[0].text);
  const server = createServer(async (request, response) => {
    const asked = await json(request);
    const prompt = textOf(asked.messages.at(-1).content);
    chat.prompts.push(prompt);
    chat.instructions.push(textOf(asked.system ?? asked.messages[0].content));
    chat.mostOpen = Math.max(chat.mostOpen, ++chat.open);
    response.on('close', () => chat.open--);
    const scripted = await chat.script(prompt, asked);
    const {
      text,
      cutOff,
      usage = [11, 7],
      status = 200,
      headers,
    } = typeof scripted === 'string' ? { text: scripted } : scripted;
    const body =
      status === 200 ? BODIES[request.url](text, cutOff, usage) : { error: { message: 'the model is not loaded' } };
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(`${JSON.stringify(body)}\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  chat.url = `http://127.0.0.1:${server.address().port}`;
  afterAll(() => void server.close().closeAllConnections());
  beforeEach(() => void (chat.prompts.length = chat.instructions.length = chat.mostOpen = 0));
  return chat;
}

export const never = () => new Promise(() => {});

/** One passage for each name, in which that person founds a company. */
export const document = (...names) => ({
  name: 'a.md',
  text: names.map((name) => `# Part\n\n${name} founded ${name}co.`).join('\n\n'),
});

export const faithful = (prompt) =>
  [...prompt.matchAll(/(\w+) founded (\w+)\.(?!\))/g)]
    .map(([, who, what]) => `${who} [person] | founded | ${what} [company]`)
    .join('\n') || 'none';
