// SEEDS=20 STEPS=300 runs it for longer.
import { Random } from '../../models/dataset/random.js';
import { Api, csv } from '../support/api.js';
import { naiveGraph, typeOf } from '../support/naive-graph.js';
import { correctionsOf, ONTOLOGY } from '../support/staff.js';

const [SEEDS, STEPS] = [Number(process.env.SEEDS ?? 2), Number(process.env.STEPS ?? 50)];
const PEOPLE = ['Pax', 'Penny', 'Piet', 'Polly', 'Prue', 'Ptolemy'];
const FIRMS = ['Acme', 'Bolt', 'Crux', 'Dyna'];

const api = await Api.start();

const ENTITY = 'iri label types { label } mentions { label count }';
const VERSION = `number consistency { triples validTriples } triples(first: 1000) { nodes { id predicate { label } violations { rule }
  subject { ${ENTITY} } object { ... on GraphEntity { ${ENTITY} } } evidence { nodes { text source { name } } } } }`;

const nameOf = ({ mentions }) => mentions.map(({ label }) => label).sort()[0];
const anchorOf = ({ mentions }) => (mentions.find(({ count }) => count > 0) ?? mentions[0]).label;
const lineOf = ({ subject, predicate, object }) => `${nameOf(subject)} | ${predicate.label} | ${nameOf(object)}`;
const fileOf = (name, facts) => csv(name, ...facts.map(([s, p, o]) => [s, typeOf(s), p, o, typeOf(o)].join()));

/** One graph, and beside it what each of its versions should be. */
class Run {
  log = [];
  versions = new Map([[0, { sources: {}, decisions: [] }]]);
  reads = new Map();
  head = 0;
  published = 0;
  count = 0;

  constructor(
    readonly graph,
    readonly random,
    readonly hasOntology,
  ) {}

  get state() {
    return structuredClone(this.versions.get(this.head));
  }

  get triples() {
    return this.reads.get(this.head).triples.nodes.filter((triple) => !lineOf(triple).includes('Secret'));
  }

  get entities() {
    return this.triples.flatMap(({ subject, object }) => [subject, object]);
  }

  fact(mayRunBackwards) {
    const { random } = this;
    const fact = random.pick([
      [random.pick(PEOPLE), 'knows', random.pick(PEOPLE)],
      [random.pick(PEOPLE), 'works for', random.pick(FIRMS)],
    ]);
    return mayRunBackwards && fact[1] === 'works for' && random.pick([true, false]) ? fact.reverse() : fact;
  }

  async read(number) {
    return (await api.graph(this.graph, `version(number: ${number}) { ${VERSION} }`)).version;
  }

  async landed({ status, problems, version }, state) {
    expect({ status, problems }).toMatchObject({ status: 'SUCCEEDED' });
    const before = this.head;
    this.versions.set((this.head = version), state);
    this.reads.set(version, await this.read(version));
    this.agrees(version);
    if (!this.reads.has(before)) return;
    const { diff } = await api.graph(
      this.graph,
      `diff(from: ${before}, to: ${version}) { addedTriples { totalCount } removedTriples { totalCount } }`,
    );
    expect(diff.addedTriples.totalCount - diff.removedTriples.totalCount).toBe(
      this.reads.get(version).consistency.triples - this.reads.get(before).consistency.triples,
    );
  }

  agrees(number) {
    const [model, { consistency, triples }] = [
      naiveGraph(this.versions.get(number), this.hasOntology),
      this.reads.get(number),
    ];
    expect(triples.nodes.map(lineOf).sort()).toEqual(model.lines);
    expect(consistency).toEqual({
      triples: model.lines.length,
      validTriples: triples.nodes.filter(({ violations }) => violations.length === 0).length,
    });
    for (const entity of triples.nodes.flatMap(({ subject, object }) => [subject, object])) {
      const name = nameOf(entity);
      expect(model.labelOf(name) ? [model.labelOf(name)] : entity.mentions.map(({ label }) => label)).toContain(
        entity.label,
      );
      expect(entity.types).toEqual([{ label: model.typeOf(name) ?? typeOf(name) }]);
    }
  }

  async decide(mutation, input, decision) {
    const reason = `Decision ${++this.count}`;
    this.log.push([mutation, reason, decision]);
    const { state } = this;
    await this.landed(await api.change(mutation, { ...input, reason }), {
      ...state,
      decisions: [...state.decisions, { ...decision, reason }],
    });
  }

  retraction(triple) {
    const facts = naiveGraph(this.state, this.hasOntology).stated.filter(({ line }) => line === lineOf(triple));
    return {
      kind: 'EDIT',
      retract: [anchorOf(triple.subject), triple.predicate.label, anchorOf(triple.object)],
      facts: facts.map(({ id }) => id),
    };
  }

  async put(name, facts) {
    const { state } = this;
    this.log.push(['put', name, facts]);
    state.sources[name] = facts;
    await this.landed(await api.build(this.graph, { sources: [fileOf(name, facts)] }), state);
  }
}

const OPERATIONS = {
  put: (run) =>
    run.put(
      run.random.pick(['a.csv', 'b.csv', 'c.csv']),
      Array.from({ length: run.random.pick([1, 2, 5]) }, () => run.fact(true)),
    ),
  secret: (run) => run.put('secret.csv', [[run.random.pick(PEOPLE), 'works for', `Secret ${++run.count}x`]]),
  async remove(run) {
    const { state } = run;
    const name = run.random.pick(Object.keys(state.sources));
    if (!name) return;
    run.log.push(name);
    delete state.sources[name];
    await run.landed(await api.build(run.graph, { removeSources: [name] }), state);
  },
  add(run) {
    const [subject, predicate, object] = run.fact(false);
    const input = { graph: run.graph, subject, subjectType: 'person', predicate, object, objectType: typeOf(object) };
    return run.decide('addTriple', input, { kind: 'EDIT', add: [subject, predicate, object], facts: [] });
  },
  retract(run, triple = run.random.pick(run.triples)) {
    return triple && run.decide('retractTriples', { ids: [triple.id] }, run.retraction(triple));
  },
  change(run, triple = run.random.pick(run.triples), subject = run.random.pick(PEOPLE)) {
    if (
      !triple ||
      typeOf(nameOf(triple.subject)) !== 'person' ||
      triple.subject.mentions.some(({ label }) => label === subject)
    )
      return;
    const decision = run.retraction(triple);
    return run.decide(
      'changeTriple',
      { id: triple.id, subject, subjectType: 'person' },
      { ...decision, add: decision.retract.with(0, subject) },
    );
  },
  rename(run, entity = run.random.pick(run.entities), label = `Name ${++run.count}x`) {
    return (
      entity &&
      run.decide(
        'renameGraphEntity',
        { graph: run.graph, entity: entity.iri, label },
        { kind: 'RENAME', names: [anchorOf(entity)], label },
      )
    );
  },
  retype(run, entity = run.random.pick(run.entities)) {
    if (!entity || typeOf(nameOf(entity)) !== 'person') return;
    const type = run.random.pick(['person', 'engineer']);
    return run.decide(
      'setGraphEntityTypes',
      { graph: run.graph, entity: entity.iri, types: [type] },
      { kind: 'TYPES', names: [anchorOf(entity)], type },
    );
  },
  merge(run, pair = [run.random.pick(run.entities), run.random.pick(run.entities)]) {
    if (!pair[0] || pair[0].iri === pair[1].iri || typeOf(nameOf(pair[0])) !== typeOf(nameOf(pair[1]))) return;
    return run.decide(
      'mergeGraphEntities',
      { graph: run.graph, entities: pair.map(({ iri }) => iri) },
      { kind: 'MERGE', names: pair.map(anchorOf) },
    );
  },
  split(run, entity = run.random.pick(run.entities.filter(({ mentions }) => mentions.length > 1))) {
    const name = entity && run.random.pick(entity.mentions).label;
    const names = [entity?.mentions.find(({ label }) => label !== name).label, name];
    return (
      entity &&
      run.decide('splitGraphEntity', { graph: run.graph, entity: entity.iri, names: [name] }, { kind: 'SPLIT', names })
    );
  },
  async revert(run) {
    const correction = run.random.pick(
      await correctionsOf(
        api,
        run.graph,
        'status: ACTIVE',
        'id action reason evidence(first: 100) { nodes { source { name } extraction { fact { subject predicate object } } } }',
      ),
    );
    if (!correction) return;
    const facts = correction.evidence.nodes.map(
      ({ source, extraction }) => `${source.name} ${Object.values(extraction.fact)}`,
    );
    if (correction.action === 'SWAP')
      return run.decide('revertCorrections', { ids: [correction.id] }, { kind: 'VETO', facts });
    const { state } = run;
    run.log.push(correction.reason);
    await run.landed(await api.change('revertCorrections', { ids: [correction.id] }), {
      ...state,
      decisions: state.decisions.filter(({ reason }) => reason !== correction.reason),
    });
  },
  async restore(run, number = run.random.pick([...run.versions.keys()].slice(-8))) {
    run.log.push(number);
    await run.landed(await api.change('restoreGraphVersion', { graph: run.graph, number }), run.versions.get(number));
  },
  /** A restore of the head derives it in full. Whatever shortcuts made it, nothing may come of that. */
  async replay(run) {
    expect((await api.change('restoreGraphVersion', { graph: run.graph, number: run.head })).version).toBe(run.head);
  },
  async publish(run) {
    await api.mutate('publishGraphVersion', { graph: run.graph, number: (run.published = run.head) });
  },
  async discard(run) {
    if (run.head > run.published + 5) return OPERATIONS.publish(run);
    await api.mutate('discardGraphDrafts', { graph: run.graph });
    for (const number of run.versions.keys())
      if (number > run.published) [run.versions, run.reads].forEach((known) => known.delete(number));
    run.head = run.published;
  },
  async erase(run) {
    if (![...run.versions.values()].some(({ sources }) => sources['secret.csv'])) return;
    const build = await api.change('eraseGraphSource', { graph: run.graph, source: 'secret.csv' });
    for (const [number, { sources }] of run.versions) {
      delete sources['secret.csv'];
      run.reads.set(number, await run.read(number));
      run.agrees(number);
    }
    await run.landed(build, run.state);
  },
  async move() {
    const body = await (await api.fetch('/backup')).arrayBuffer();
    expect((await api.fetch('/restore?replace=true', { method: 'POST', body })).status).toBe(200);
  },
};
const CHOICES = [
  ...Object.keys(OPERATIONS),
  'put',
  'put',
  'put',
  'add',
  'retract',
  'revert',
  'revert',
  'merge',
  'replay',
];

it.each([...Array(SEEDS).keys()])(
  'agrees with a naive model, and keeps every old version, from seed %i',
  async (seed) => {
    const hasOntology = seed % 2 === 1;
    const graph = await api.createGraph({
      review: true,
      ...(hasOntology ? { ontologyFiles: [ONTOLOGY] } : { ontology: 'NONE' }),
    });
    const run = new Run(graph, new Random(seed + 1), hasOntology);
    run.reads.set(0, await run.read(0));
    await run.put(
      'a.csv',
      PEOPLE.map((name, at) => [name, 'works for', FIRMS[at % FIRMS.length]]),
    );
    await OPERATIONS.publish(run);
    try {
      for (let step = 0; step < STEPS; step++) {
        run.log.push(`\n${run.head}`, run.random.pick(CHOICES));
        await OPERATIONS[run.log.at(-1)](run);
      }
      await OPERATIONS.replay(run);
    } catch (error) {
      throw new Error(
        `${error.message}\nafter ${run.log.map((entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry))).join(' ')}`,
        { cause: error },
      );
    }
    for (const [number, read] of run.reads) expect(await run.read(number)).toEqual(read);
    expect(await api.faults(graph)).toEqual([]);
  },
  STEPS * 3000,
);
