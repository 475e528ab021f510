import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const BODIES = {
  '/v1/chat/completions': (content, cutOff) => ({
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: cutOff ? 'length' : 'stop' }],
    usage: { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 },
  }),
  '/v1/messages': (text, cutOff) => ({
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text }],
    stop_reason: cutOff ? 'max_tokens' : 'end_turn',
    usage: { input_tokens: 11, output_tokens: 7 },
  }),
  '/api/chat': (content, cutOff) => ({
    message: { role: 'assistant', content },
    done: true,
    done_reason: cutOff ? 'length' : 'stop',
    prompt_eval_count: 11,
    eval_count: 7,
  }),
};

/** A scripted chat model on loopback, which speaks the protocols of OpenAI, Anthropic and Ollama. */
export async function chatServer() {
  const chat = {
    url: '',
    /** The last message of each request. */
    prompts: [],
    /** Gives the reply's text, or an object with `text`, `cutOff` or an HTTP `status`. */
    script: (_prompt): unknown => 'none',
  };
  const server = createServer(async (request, response) => {
    const { content } = (await json(request)).messages.at(-1);
    const prompt = typeof content === 'string' ? content : content[0].text;
    chat.prompts.push(prompt);
    const scripted = await chat.script(prompt);
    const { text, cutOff, status = 200 } = typeof scripted === 'string' ? { text: scripted } : scripted;
    const body = status === 200 ? BODIES[request.url](text, cutOff) : { error: { message: 'the model is not loaded' } };
    response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  chat.url = `http://127.0.0.1:${server.address().port}`;
  afterAll(() => void server.close().closeAllConnections());
  beforeEach(() => void (chat.prompts.length = 0));
  return chat;
}
