import { openChat } from '../../src/inference/open-chat.js';
import { chatServer } from '../support/chat-server.js';

const server = await chatServer();

it.each([
  ['openai', '/v1'],
  ['anthropic', ''],
  ['ollama', ''],
])('speaks to %s', async (provider, path) => {
  const ask = (await openChat({ provider, model: 'some:model', url: server.url + path, timeoutSeconds: 60 })).asker(0);
  const request = {
    messages: [
      ['system', 'Be brief.'],
      ['human', 'Hello'],
    ],
    grammar: '',
  };
  server.script = (prompt) => `<think>hm</think> ${prompt} to you`;
  expect(await ask(request)).toEqual({
    text: 'Hello to you',
    cutOff: false,
    usage: { llmCalls: 1, promptTokens: 11, completionTokens: 7 },
  });
  server.script = () => ({ text: '<think>hm', cutOff: true });
  expect(await ask(request)).toMatchObject({ text: '', cutOff: true });
});

it.each([
  ['nobody', 'x', /Supported model providers are/],
  ['local', 'missing.gguf', /no GGUF file and no hub name/],
])('says in one line why %s:%s cannot be used', async (provider, model, message) => {
  await expect(openChat({ provider, model })).rejects.toMatchObject({
    code: 'BAD_SETTING',
    message: expect.stringMatching(message),
  });
});
