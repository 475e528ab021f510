// Downloads 270 MB, so it is not part of `npm test`. Run it with `npm run test:local-model`.
import { Api } from '../support/api.js';

const api = await Api.start({ VOUCHGRAPH_LLM: 'local:HuggingFaceTB/SmolLM2-135M-Instruct' });

it('extracts a fact from prose with the smallest real chat model, and verifies what that model proposes', async () => {
  const graph = await api.createGraph();
  const text = 'Night Ferry is a 1994 film directed by Lena Voss and starring Omar Haddad.';
  const build = await api.build(graph, { sources: [{ name: 'film.txt', text }] });
  expect([build.status, build.usage.completionTokens > 0]).toEqual(['SUCCEEDED', true]);
  expect(await api.triples(graph)).toContain('Night Ferry | director | Lena Voss');

  const { accepted, usage } = await api.ask(
    { graph, question: 'Who directed Night Ferry?', proposer: 'LLM' },
    'accepted { answer } usage { llmCalls }',
  );
  expect(usage.llmCalls).toBeGreaterThan(0);
  expect(accepted.filter(({ answer }) => answer !== 'Lena Voss')).toEqual([]);
  expect(await api.server.stop()).toBe(0);
}, 600_000);
