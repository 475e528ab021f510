import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import {
  buildClientSchema,
  extendSchema,
  getIntrospectionQuery,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  parse,
} from 'graphql';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { guard } from '../../src/api/access/guard.js';
import { RULES } from '../../src/api/access/rules.js';
import { issueTicket, Sessions, spendTicket } from '../../src/api/access/sessions.js';
import { tokenOf } from '../../src/api/tokens.js';
import { Api, csv } from '../support/api.js';
import { allOf, as, codeOf, newKey } from '../support/callers.js';
import { correctionsOf, staffGraph, tripleId, worksFor } from '../support/staff.js';

const [signer, stranger] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
const jwks = JSON.stringify({ keys: [await exportJWK(signer.publicKey)] });
const issuer = createServer((_request, response) => response.end(jwks)).listen(0, '127.0.0.1');
await once(issuer, 'listening');
afterAll(() => void issuer.close().closeAllConnections());
const api = await Api.start({
  VOUCHGRAPH_JWKS_URL: `http://127.0.0.1:${issuer.address().port}/jwks`,
  VOUCHGRAPH_JWT_ISSUER: 'us',
  VOUCHGRAPH_JWT_AUDIENCE: 'vouchgraph',
});

// Version 1 is published, and version 2 is a draft.
const graph = await staffGraph(api, { review: true }, csv('more.csv', 'Ann,person,born in,Bergen,city'));
await api.mutate('publishGraphVersion', { graph, number: 1 });
const build = await api.startBuild(graph, { sources: [csv('draft.csv', worksFor('Secret', 'Orvane'))] });
await api.finished(build);
await api.createGraph({ name: 'theirs' });

const QUESTION = `graph: "${graph}", question: "Who does Bo work for?"`;
const { id: answer } = await api.ask({ graph, question: 'Who does Bo work for?' }, 'id');
const [triple, [{ id: correction }]] = [
  await tripleId(api, graph, 'Ann', 'works for'),
  await correctionsOf(api, graph),
];
const { head, published } = await api.graph(
  graph,
  'head { entity(label: "Secret") { id iri } sources { nodes { id downloadPath } } reviewQueue { nodes { id } } } published { entity(label: "Ann") { id iri } }',
);
const callers = { nobody: as(api), outsider: as(api, (await newKey(api, { theirs: 'ADMIN' })).secret) };
for (const role of ['READER', 'EDITOR', 'ADMIN'])
  callers[role] = as(api, (await newKey(api, { [graph]: role })).secret);
const schema = buildClientSchema(await api.request(getIntrospectionQuery()));

describe('every field', () => {
  // What the manual promises, written apart from the rules.
  const FOR_READERS = 'graph askGraph verifyAnswers verifyText startRefinement'.split(' ');
  const FOR_ADMINS =
    'checkGraphs createGraph deleteGraph eraseGraphSource setGraphReview publishGraphVersion discardGraphDrafts recalibrateGraphVerifier'.split(
      ' ',
    );
  const FOR_THE_SERVERS_ADMINS = 'apiKeys createApiKey revokeApiKey'.split(' ');
  const FOR_ALL = 'viewer graphs graphSourceExtensions _entities _service'.split(' ');
  const IDS = {
    revertCorrections: correction,
    graphSource: head.sources.nodes[0].id,
    changeTriple: triple,
    retractTriples: triple,
    decideGraphReviewItem: head.reviewQueue.nodes[0].id,
  };

  /** Values that name our graph, and that the field then refuses or that change nothing. */
  function valueOf(type, name, field) {
    if (isNonNullType(type)) return valueOf(type.ofType, name, field);
    if (isListType(type)) return `[${valueOf(type.ofType, name, field)}]`;
    if (isInputObjectType(type)) return `{${valuesOf(Object.values(type.getFields()), field)}}`;
    if (isEnumType(type)) return type.getValues()[0].name;
    if (type.name === 'ID') return `"${IDS[field] ?? (/Build/.test(field) ? build : answer)}"`;
    return { Int: '1', Boolean: 'true' }[type.name] ?? `"${['graph', 'name'].includes(name) ? graph : ''}"`;
  }
  const valuesOf = (inputs, field) =>
    inputs
      .filter(({ type, name }) => isNonNullType(type) || name === 'graph')
      .map(({ type, name }) => `${name}: ${valueOf(type, name, field)}`)
      .join(' ');
  const selectionOf = ({ name, args, type }) =>
    `${name}${valuesOf(args, name) && `(${valuesOf(args, name)})`}${isLeafType(getNamedType(type)) ? '' : ' { __typename }'}`;

  const roots = ['query', 'mutation', 'subscription'].flatMap((operation) =>
    Object.values(schema.getRootType(operation).getFields()).flatMap((field) =>
      FOR_ALL.includes(field.name) ? [] : [[field.name, `${operation} { ${selectionOf(field)} }`]],
    ),
  );

  it.each(roots)('at the root refuses no key, another team and too weak a role: %s', async (name, query) => {
    const weak = FOR_READERS.includes(name)
      ? 0
      : FOR_ADMINS.includes(name)
        ? 2
        : FOR_THE_SERVERS_ADMINS.includes(name)
          ? 3
          : 1;
    const [refused, allowed] = [
      ['outsider', 'READER', 'EDITOR', 'ADMIN'].slice(0, weak + 1),
      ['READER', 'EDITOR', 'ADMIN'][weak],
    ];
    async function overSocket(caller) {
      for await (const result of callers[caller].socket().iterate({ query })) return result;
    }
    expect((await callers.nobody.post(query)).status).toBe(401);
    for (const caller of refused) {
      expect(codeOf(await overSocket(caller))).toBe('FORBIDDEN');
      expect(await (await callers[caller].post(query, {}, { accept: 'text/event-stream' })).text()).toContain(
        '"FORBIDDEN"',
      );
      if (!query.startsWith('subscription')) expect(codeOf(await callers[caller].request(query))).toBe('FORBIDDEN');
    }
    if (allowed && !/deleteGraph|discardGraphDrafts/.test(name))
      expect(codeOf(await overSocket(allowed))).not.toBe('FORBIDDEN');
  });

  const inTriple = (selection) =>
    `graph(name: "${graph}") { published { triples(first: 1) { nodes { ${selection} } } } }`;
  const PATHS = {
    KnowledgeGraph: (field) => `graph(name: "${graph}") { ${field} }`,
    GraphVersion: (field) => `graph(name: "${graph}") { published { ${field} } }`,
    Triple: inTriple,
    GraphEntity: (field) => inTriple(`subject { ${field} }`),
    SourceQuote: (field) => inTriple(`evidence { nodes { ${field} } }`),
    GraphSource: (field) => inTriple(`evidence { nodes { source { ${field} } } }`),
    GraphAnswer: (field) => `askGraph(input: {${QUESTION}}) { ${field} }`,
  };
  const FOR_EDITORS =
    /^(head|guidance|builds|corrections?(Counts)?|diff|erasures|author|publisher|sources|heldOutFacts|reviewQueue|mentions|extraction|downloadPath|marks)$/;

  it.each(Object.keys(RULES).slice(3))('of %s keeps whole sources and the audit trail from readers', async (type) => {
    for (const field of Object.values(schema.getType(type).getFields())) {
      const query = `{ ${PATHS[type](selectionOf(field))} }`;
      const isKept =
        (FOR_EDITORS.test(field.name) && `${type}.${field.name}` !== 'GraphAnswer.sources') ||
        ['GraphSource.text', 'KnowledgeGraph.verifier'].includes(`${type}.${field.name}`);
      const refused = await Promise.all(
        ['READER', 'EDITOR'].map(async (role) => codeOf(await callers[role].request(query)) === 'FORBIDDEN'),
      );
      expect([field.name, ...refused]).toEqual([field.name, isKept, false]);
    }
  });

  it.each([
    'extend type Query { more: Int }',
    'extend type Triple { more: Int }',
    'type More { more: Int }',
    'extend type Verdict { more: GraphCorrection }',
  ])('needs a rule: %s', (addition) =>
    expect(() => guard(extendSchema(schema, parse(addition)))).toThrow('.more has no rule'),
  );

  it('above a reader is tagged', () => {
    expect(readFileSync('schema/subgraph.graphql', 'utf8')).toMatch(
      /deleteGraph\(name: String!\): Boolean! @tag\(name: "admin"\)/,
    );
  });
});

it('resolves a reference only for those who may see it', async () => {
  const references = [
    { __typename: 'KnowledgeGraph', name: graph },
    { __typename: 'GraphEntity', graphName: graph, iri: published.entity.iri },
    { __typename: 'GraphEntity', id: published.entity.id },
    { __typename: 'GraphEntity', id: head.entity.id },
    ...Object.entries({ Triple: triple, GraphCorrection: correction, GraphBuild: build, GraphAnswer: answer }).map(
      ([__typename, id]) => ({ __typename, id }),
    ),
  ];
  expect(new Set(references.map(({ __typename }) => __typename)).size).toBe(
    schema.getType('_Entity').getTypes().length,
  );
  const found = async (caller) =>
    (
      await callers[caller].request(
        'query ($references: [_Any!]!) { _entities(representations: $references) { __typename } }',
        { references },
      )
    ).data._entities.filter(Boolean).length;
  expect([await found('outsider'), await found('READER'), await found('EDITOR')]).toEqual([0, 3, 8]);
});

it.each([
  [`/graphs/${graph}/sparql?query=ASK{}`, 'READER'],
  [`/graphs/${graph}/sparql?query=ASK{}&version=2`, 'EDITOR'],
  [`/graphs/${graph}/exports/turtle`, 'READER'],
  [`/graphs/${graph}/exports/csv?version=2`, 'EDITOR'],
  [`/graphs/${graph}/exports/provenance`, 'EDITOR'],
  [`/graphs/${graph}/exports/corrections`, 'EDITOR'],
  [head.sources.nodes[0].downloadPath, 'EDITOR'],
  ['/backup', 'none'],
  ['/metrics', 'none'],
])('guards the path %#', async (path, least) => {
  const names = Object.keys(callers);
  const statuses = await Promise.all(names.map(async (name) => (await callers[name].fetch(path)).status));
  expect(statuses).toEqual(
    names.map((_, at) => (at === 0 ? 401 : least !== 'none' && at >= names.indexOf(least) ? 200 : 403)),
  );
});

it('guards uploads and restores', async () => {
  const post = (caller, path) => callers[caller].fetch(path, { method: 'POST', body: 'a' });
  expect(
    [await post('nobody', '/uploads'), await post('READER', '/uploads'), await post('ADMIN', '/restore')].map(
      ({ status }) => status,
    ),
  ).toEqual([401, 403, 403]);
  const { id } = await (await post('EDITOR', '/uploads')).json();
  expect(
    codeOf(
      await callers.outsider.request(
        `mutation { startGraphBuild(input: {graph: "theirs", sources: [{name: "a.txt", uploadId: "${id}"}]}) { id } }`,
      ),
    ),
  ).toBe('UPLOAD_NOT_FOUND');
});

it("shows a reader no draft, no other graph and nobody else's answers", async () => {
  const { READER: reader } = callers;
  const { id } = (await reader.request(`mutation { startRefinement(input: {${QUESTION}}) { id } }`)).data
    .startRefinement;
  expect(
    (
      await allOf(
        reader.socket().iterate({ query: `subscription { refinementProgress(id: "${id}") { answer { text } } }` }),
      )
    ).at(-1).data.refinementProgress.answer.text,
  ).toBe('Tessel');
  const { data } = await reader.request(
    `{ graphs { totalCount nodes { name version(number: 2) { id } versions { totalCount } answers { nodes { id } } } } }`,
  );
  expect(data.graphs).toMatchObject({
    totalCount: 1,
    nodes: [{ name: graph, version: null, versions: { totalCount: 2 } }],
  });
  expect(data.graphs.nodes[0].answers.nodes).toContainEqual({ id });
  expect(data.graphs.nodes[0].answers.nodes).not.toContainEqual({ id: answer });
  for (const field of [
    `askGraph(input: {${QUESTION}, version: 2}) { id }`,
    `verifyAnswers(input: {${QUESTION}, version: 2, answers: []}) { verifier }`,
  ])
    expect(codeOf(await reader.request(`{ ${field} }`))).toBe('FORBIDDEN');
  expect(
    codeOf(
      await reader.request(
        `{ graph(name: "${graph}") { published { triples(after: "${tokenOf('item', 2, 0)}") { totalCount } } } }`,
      ),
    ),
  ).toBe('BAD_USER_INPUT');
});

it('refuses the ids of two graphs in one change', async () => {
  const theirs = tokenOf('triple', (await api.graph('theirs', 'id')).id, 0, 'k');
  expect(
    codeOf(
      await callers.outsider.request(
        `mutation { retractTriples(input: {ids: ["${theirs}", "${triple}"], reason: "r"}) { id } }`,
      ),
    ),
  ).toBe('BAD_USER_INPUT');
});

describe('a key', () => {
  const FOLLOW = `subscription { graphCorrections(graph: "${graph}") { kind } }`;

  it('is stored hashed, and named once', async () => {
    const { name, secret } = await newKey(api, {});
    expect(String(gunzipSync(await (await api.fetch('/backup')).arrayBuffer()))).not.toContain(secret);
    await expect(newKey(api, {}, { name })).rejects.toMatchObject({ code: 'KEY_EXISTS' });
  });

  it('ends its subscriptions when it is revoked', async () => {
    const { name, secret } = await newKey(api, { [graph]: 'EDITOR' });
    const caller = as(api, secret);
    const [socket, events] = [
      caller.socket().iterate({ query: FOLLOW }),
      await caller.post(FOLLOW, {}, { accept: 'text/event-stream' }),
    ];
    await socket.next();
    await api.request(`mutation { revokeApiKey(name: "${name}") { name } }`);
    expect(codeOf((await allOf(socket)).at(-1))).toBe('UNAUTHENTICATED');
    expect(await events.text()).toMatch(/been revoked[^]*event: complete/);
    expect((await caller.post('{ __typename }')).status).toBe(401);
  });

  it('ends its subscriptions when it expires', async () => {
    const caller = as(
      api,
      (await newKey(api, { [graph]: 'EDITOR' }, { expiresAt: new Date(Date.now() + 3000) })).secret,
    );
    expect(codeOf((await allOf(caller.socket().iterate({ query: FOLLOW }))).at(-1))).toBe('UNAUTHENTICATED');
    expect((await caller.post('{ __typename }')).status).toBe(401);
  });

  it("loses its grant with the graph, so that it cannot read the name's next owner", async () => {
    const caller = as(api, (await newKey(api, { brief: 'ADMIN' })).secret);
    await caller.request(
      'mutation { createGraph(input: {name: "brief", ontology: NONE}) { id } deleteGraph(name: "brief") }',
    );
    expect((await caller.request('{ viewer { grants { graph } } }')).data.viewer.grants).toEqual([]);
  });
});

describe('a session', () => {
  const start = (secret) => as(api, secret).fetch('/session', { method: 'POST' });
  const actorOf = async (token) => (await as(api, token).request('{ viewer { actor } }')).data?.viewer.actor;

  it('comes once from the ticket of the start-up link, which opens nothing else', async () => {
    const [, ticket] = /#ticket=(\S+)/.exec(api.server.output);
    expect(await actorOf(ticket)).toBeUndefined();
    expect(await actorOf((await (await start(ticket)).json()).token)).toBe('admin');
    expect((await start(ticket)).status).toBe(401);
  });

  it('has the roles and the life of its key, which it does not show', async () => {
    const expiresAt = new Date(Date.now() + 600_000).toISOString();
    const { name, secret } = await newKey(api, { [graph]: 'READER' }, { expiresAt });
    const session = await (await start(secret)).json();
    expect(session.expiresAt).toBe(expiresAt);
    const parts = session.token.split('.');
    expect([...parts, ...parts.map((part) => Buffer.from(part, 'base64url'))].join()).not.toContain(secret);
    expect(await actorOf(session.token)).toBe(`key:${name}`);
    expect(codeOf(await as(api, session.token).request(`{ graph(name: "${graph}") { head { id } } }`))).toBe(
      'FORBIDDEN',
    );
    await api.request(`mutation { revokeApiKey(name: "${name}") { name } }`);
    expect(await actorOf(session.token)).toBeUndefined();
  });

  it('holds wherever the admin key is the same, until it ends, and cannot be renewed', async () => {
    const sealed = async (adminKey, end = Infinity) => (await new Sessions(adminKey).seal(api.key, end)).token;
    expect(await actorOf(await sealed(api.key))).toBe('admin');
    expect(await actorOf(await sealed('another'))).toBeUndefined();
    expect(await actorOf(await sealed(api.key, Date.now() - 1000))).toBeUndefined();
    expect((await start(await sealed(api.key))).status).toBe(401);
  });

  it('is not had for a ticket after 15 minutes', () => {
    const [ticket, now] = [issueTicket(), Date.now];
    Date.now = () => now() + 15 * 60_000;
    try {
      expect(() => spendTicket(ticket)).toThrow('has expired');
    } finally {
      Date.now = now;
    }
  });
});

it('counts the uses of terms, and gives parts of a source, a build’s sources and the newest corrections', async () => {
  const source = head.sources.nodes[0].id;
  expect(
    await api.request(`{
    graphSource(id: "${source}") { name text(start: 8, end: 19) }
    graphBuild(id: "${build}") { kind sources { nodes { name isRemoved passages } } }
    graph(name: "${graph}") { published {
      entity(label: "Ann") { tripleCounts { predicate { label } direction count } }
      ontology {
        typeUses(search: "er", first: 2) { nodes { type { label } entities } }
        predicateUses(search: "in") { nodes { predicate { label } triples qualifiers } }
      }
    } }
  }`),
  ).toEqual({
    graphSource: { name: 'draft.csv', text: 'subjectType' },
    graphBuild: { kind: 'SOURCES', sources: { nodes: [{ name: 'draft.csv', isRemoved: false, passages: null }] } },
    graph: {
      published: {
        entity: {
          tripleCounts: [
            { predicate: { label: 'born in' }, direction: 'OUTGOING', count: 2 },
            { predicate: { label: 'works for' }, direction: 'OUTGOING', count: 1 },
          ],
        },
        ontology: {
          typeUses: {
            nodes: [
              { type: { label: 'person' }, entities: 2 },
              { type: { label: 'engineer' }, entities: 0 },
            ],
          },
          predicateUses: {
            nodes: [
              { predicate: { label: 'born in' }, triples: 2, qualifiers: 0 },
              { predicate: { label: 'since' }, triples: 0, qualifiers: 0 },
            ],
          },
        },
      },
    },
  });
  const page = async (args) =>
    (await api.graph('sample', `corrections(${args}) { nodes { id } pageInfo { endCursor } }`)).corrections;
  const first = await page('newestFirst: true, first: 2');
  const rest = await page(`newestFirst: true, after: "${first.pageInfo.endCursor}"`);
  expect([...first.nodes, ...rest.nodes]).toEqual((await page('first: 50')).nodes.reverse());
});

describe('a JWT', () => {
  const token = (claims = {}, key = signer.privateKey) =>
    new SignJWT({
      iss: 'us',
      aud: 'vouchgraph',
      sub: 'admin',
      exp: Date.now() / 1000 + 600,
      vouchgraph_roles: { [graph]: 'reader' },
      ...claims,
    })
      .setProtectedHeader({ alg: 'ES256' })
      .sign(key);

  it('gives its roles, under a name of its own', async () => {
    const user = as(api, await token());
    expect((await user.request(`{ viewer { actor } askGraph(input: {${QUESTION}}) { text } }`)).data).toEqual({
      viewer: { actor: 'user:admin' },
      askGraph: { text: 'Tessel' },
    });
    expect(codeOf(await user.request('{ graph(name: "theirs") { id } }'))).toBe('FORBIDDEN');
  });

  it.each([
    [{ iss: 'them' }],
    [{ aud: 'other' }],
    [{ exp: 1 }],
    [{ exp: undefined }],
    [{ sub: undefined }],
    [{ vouchgraph_roles: { a: 'owner' } }],
    [{}, stranger.privateKey],
  ])('is refused with fault %#', async (claims, ...[key]) =>
    expect(
      (await as(api, await token(claims, typeof key === 'object' ? key : undefined)).post('{ __typename }')).status,
    ).toBe(401),
  );

  it('is refused unsigned', async () => {
    const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${(await token()).split('.')[1]}.`;
    expect((await as(api, unsigned).post('{ __typename }')).status).toBe(401);
  });
});
