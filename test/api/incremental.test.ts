import fc from 'fast-check';
import { Api } from '../support/api.js';
import { chatServer } from '../support/chat-server.js';

const chat = await chatServer();
const api = await Api.start({ VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` });

/** Sentences with what a model makes of them. Between them they need merges, added types, a swap and the model's help. */
const FACTS = {
  'Mira Halvorsen founded Orvane Ltd.': 'Mira Halvorsen [person] | founded | Orvane Ltd [company]',
  'Halvorsen was born in Oslo.': 'Halvorsen [person] | born in | Oslo',
  'Per Halvorsen works for ORVANE LTD.': 'Per Halvorsen | works for | ORVANE LTD',
  'Orvane has its head office in Oslo.': 'Orvane [company] | has head office in | Oslo [city]',
  'The ship Oslo was made by Kestrel Marine.': 'Oslo [ship] | made by | Kestrel Marine [company]',
  'Kestrel Marine Group bought Telmar in 2016.': 'Kestrel Marine Group [company] | bought | Telmar {year: 2016}',
  'Rome ist eine Stadt und arbeitet für Telmar.': 'Rome | employer | Telmar',
};
const NAMES = ['a.txt', 'b.txt', 'c.txt', 'd.json'];

function fileOf(name, sentences) {
  const rowOf = (text) => {
    const [, subject, predicate, object] = /^(.*?)(?: \[\w+\])? \| (.*) \| ([^[{]*)/.exec(FACTS[text]);
    return { subject: object, predicate, object: subject, text };
  };
  return { name, text: name.endsWith('.json') ? JSON.stringify(sentences.map(rowOf)) : sentences.join(' ') };
}

const ENTITY = '{ label aliases types { label } }';
const TERM = `{ ... on GraphEntity ${ENTITY} ... on GraphLiteral { value } }`;
// A correction's actor is left out: it is whoever made the correction first.
const CONTENT = `head { triples(first: 1000) { nodes { subject ${ENTITY} predicate { label } object ${TERM} qualifiers { predicate { label } object ${TERM} }
  violations { rule } corrections { action } evidence { nodes { text start source { name } } } } } }`;

/** Without IRIs, which tell the order in which entities came, and without the order of lists. */
const canonical = (value) =>
  Array.isArray(value)
    ? value.map((item) => JSON.stringify(canonical(item))).sort()
    : value && typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, canonical(part)]))
      : value;

it('gives the graph of a single build of the same sources, whatever was added, replaced and removed on the way', async () => {
  chat.script = (prompt) =>
    prompt.startsWith('Text:')
      ? [...prompt.matchAll(/^(\d+)\. .*\n- (.*)/gm)].map(([, number, first]) => `${number}: ${first}`).join('\n')
      : Object.keys(FACTS)
          .flatMap((text) => (prompt.includes(text) ? FACTS[text] : []))
          .join('\n');
  const sentences = fc.shuffledSubarray(Object.keys(FACTS), { minLength: 1, maxLength: 4 });
  const step = fc.tuple(fc.constantFrom(...NAMES), fc.option(sentences, { freq: 4 }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 7 }), async (steps) => {
      const [stepwise, whole, files] = [await api.createGraph(), await api.createGraph(), new Map()];
      for (const [name, some] of [['a.txt', Object.keys(FACTS)], ...steps, ['e.txt', Object.keys(FACTS).slice(0, 1)]]) {
        if (some) files.set(name, fileOf(name, some));
        else if (!files.delete(name)) continue;
        const { status } = await api.build(stepwise, some ? { sources: [files.get(name)] } : { removeSources: [name] });
        expect(status).toBe('SUCCEEDED');
      }
      await api.build(whole, { sources: [...files.values()] });
      expect(canonical(await api.graph(stepwise, CONTENT))).toEqual(canonical(await api.graph(whole, CONTENT)));
    }),
    { seed: 1, numRuns: 5, endOnFailure: true },
  );
}, 240_000);
