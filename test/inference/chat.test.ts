import { isNamedSmall } from '../../src/inference/chat.js';
import { openChat } from '../../src/inference/open-chat.js';
import { chatServer } from '../support/chat-server.js';

const server = await chatServer();

it.each([
  ['openai', '/v1'],
  ['anthropic', ''],
  ['ollama', ''],
])('speaks to %s', async (provider, path) => {
  const ask = (
    await openChat({ provider, model: 'some:model', url: server.url + path, timeoutSeconds: 60, concurrency: 1 })
  ).asker(0);
  const request = {
    messages: [
      ['system', 'Be brief.'],
      ['human', 'Hello'],
    ],
    grammar: '',
  };
  server.script = (prompt) => `<think>hm</think> ${prompt} to you`;
  expect(await ask(request)).toMatchObject({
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

it.each([
  ['qwen3:1.7b', true],
  ['SmolLM2-360M-Instruct', true],
  ['Qwen3-30B-A3B', false],
  ['mixtral-8x7b', false],
  ['Qwen2.5-7B-Instruct-1M', false],
  ['gpt-4o-mini', false],
])('tells from the name %s whether a model is small', (name, isSmall) => {
  expect(isNamedSmall(name)).toBe(isSmall);
});

it('sends a grammar to llama.cpp alone', async () => {
  server.script = (_prompt, { grammar }) => String(grammar);
  const replyOf = async (model) => {
    const chat = await openChat({
      provider: 'openai',
      model,
      url: `${server.url}/v1`,
      timeoutSeconds: 60,
      concurrency: 1,
    });
    return (await chat.asker(0)({ messages: [['human', 'Hello']], grammar: 'root ::= "a"' })).text;
  };
  expect([await replyOf('big.gguf'), await replyOf('big')]).toEqual(['root ::= "a"', 'undefined']);
});
