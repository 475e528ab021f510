import { once } from 'node:events';
import { createServer } from 'node:http';
import { readSource } from '../../src/formats/read-source.js';

const read = (name, text) => readSource({ name, bytes: Buffer.from(text) });
const XSD = 'http://www.w3.org/2001/XMLSchema#';
const xml = (body, doctype = '') =>
  `<?xml version="1.0"?>${doctype}\n<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://e/">\n${body}</rdf:RDF>`;

const NT = `<http://e/a> <http://e/n> "01"^^<${XSD}int> .\n<http://e/a> <http://e/t> "Zoë"@de .\n`;
const XML = xml(
  `<rdf:Description rdf:about="&a;"><e:n rdf:datatype="${XSD}int">01</e:n><e:t xml:lang="de">Zoë</e:t></rdf:Description>`,
  '<!DOCTYPE r [<!ENTITY e "http://e/"><!ENTITY a "&e;a">]>',
);
const JSON_LD = JSON.stringify({
  '@context': { '@vocab': 'http://e/' },
  '@id': 'http://e/a',
  n: { '@value': '01', '@type': `${XSD}int` },
  t: { '@value': 'Zoë', '@language': 'de' },
});

it.each([
  ...['ttl', 'TTL', 'n3', 'nt', 'nq', 'trig', 'owl', 'rdf'].map((extension) => [extension, NT]),
  ['nquads', NT.replaceAll(' .', ' <http://e/g> .')],
  ['trig', `<http://e/g> { ${NT} }`],
  ...['rdf', 'owl', 'xml', 'rdfs'].map((extension) => [extension, XML]),
  ...['jsonld', 'json', 'owl'].map((extension) => [extension, JSON_LD]),
])('keeps IRIs, datatypes and languages in a .%s file, case %#', async (extension, text) => {
  expect(await read(`a.${extension}`, text)).toMatchObject({
    problems: [],
    assertions: [
      { subject: 'http://e/a', predicate: 'http://e/n', object: { value: '01', datatype: `${XSD}int` } },
      { subject: 'http://e/a', predicate: 'http://e/t', object: { value: 'Zoë', language: 'de' } },
    ],
  });
});

it('reads each annotation as a triple with qualifiers, and asserts nothing that is only spoken of', async () => {
  const { assertions, problems } = await read(
    'a.ttl',
    '<e:ann> <e:held> <e:chair> {| <e:from> 1990 |} {| <e:from> 2004 |} . << <e:ann> <e:owns> <e:mill> >> <e:deniedBy> <e:bo> .',
  );
  expect(assertions).toMatchObject(
    ['1990', '2004'].map((value) => ({ object: 'e:chair', qualifiers: [{ predicate: 'e:from', object: { value } }] })),
  );
  expect(problems).toEqual([
    {
      code: 'LEFT_OUT',
      message: 'The file speaks of "e:ann e:owns e:mill" and does not assert it, so that was left out.',
    },
  ]);
});

it("knows schema.org's context, and names a key that no context defines", async () => {
  expect((await read('a.json', '{"@context":"https://schema.org","@id":"e:a","name":"Ann"}')).assertions).toMatchObject(
    [{ predicate: 'https://schema.org/name' }],
  );
  expect((await read('a.jsonld', '{"@id":"e:a","e:p":1,"name":"Ann"}')).problems[0].message).toMatch(
    /"name" was left out/,
  );
});

it.each([
  ['a.ttl', '<e:a> <e:b> <e:c> .\n<e:a> <e:b> .', /line 2: /],
  ['a.ttl', '<e:a> <e:b> <e:c> <e:d> .', /line 1: /],
  ['a.rdf', xml('<e:A>\n<e:p>a</e:q></e:A>'), /line 4: /],
  ['a.rdf', xml('<e:A><e:p>a</e:p></e:A>').slice(0, -10), /line 3: unclosed tag/],
  [
    'a.rdf',
    xml('', `<!DOCTYPE r [<!ENTITY a "${'x'.repeat(99)}"><!ENTITY b "${'&a;'.repeat(99)}">]>`),
    /expands to more than/,
  ],
  ['a.xml', '<?xml version="1.0"?><orders/>', /not RDF.XML/],
  ['a.jsonld', '{"@id":\n}', /line 2 is not valid JSON/],
])('refuses a broken %s with its place, case %#', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

it('fetches nothing, and says how to supply it', async () => {
  let requests = 0;
  const server = createServer((_request, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/x`;
  await expect(read('a.jsonld', JSON.stringify({ '@context': url, a: 1 }))).rejects.toThrow(
    /was not fetched. Put the context itself/,
  );
  await expect(
    read('a.rdf', xml('<e:A><e:p>&x;</e:p></e:A>', `<!DOCTYPE r [<!ENTITY x SYSTEM "${url}">]>`)),
  ).rejects.toThrow(/was not fetched. Write its value/);
  expect((await read('a.ttl', `<e:a> <http://www.w3.org/2002/07/owl#imports> <${url}> .`)).problems).toMatchObject([
    { code: 'NOT_FETCHED' },
  ]);
  server.close();
  expect(requests).toBe(0);
});
