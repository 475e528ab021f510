import { cpSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { newFolder, ServerProcess } from '../../bench/server.js';
import { databaseSettings } from './database.js';

export const HEADER = 'subject,subjectType,predicate,object,objectType';

export const csv = (name, ...rows) => ({ name, text: [HEADER, ...rows].join('\n') });

const BUILD = `status heldOutFacts usage { llmCalls promptTokens completionTokens } version { number }
  problems { nodes { source code message } }`;

export async function until(check) {
  while (!(await check())) await setTimeout(25);
}

/** A running server, driven only through its public API. */
export class Api {
  private graphs = 0;

  constructor(public server) {}

  /** Stopped and removed after the file's tests. */
  static async start(settings = {}, { isFirstStart = false } = {}) {
    const [database, folder] = [await databaseSettings(), newFolder()];
    // A first start takes three times as long.
    if (!database.VOUCHGRAPH_DATABASE_URL && !isFirstStart)
      cpSync(`${process.env.TEST_DATA_DIR}/database`, `${folder}/database`, { recursive: true });
    const api = new Api(await ServerProcess.start({ ...database, ...settings }, folder));
    afterAll(() => api.server.remove());
    return api;
  }

  get key() {
    return this.server.key;
  }

  request(query, variables = {}) {
    return this.server.client.request(query, variables);
  }

  fetch(path, options?) {
    return this.server.fetch(path, options);
  }

  async createGraph(input = {}) {
    const name = `graph-${++this.graphs}`;
    await this.request('mutation ($input: CreateGraphInput!) { createGraph(input: $input) { id } }', {
      input: { name, ...input },
    });
    return name;
  }

  async startBuild(graph, input) {
    const mutation = 'mutation ($input: StartGraphBuildInput!) { startGraphBuild(input: $input) { id } }';
    return (await this.request(mutation, { input: { graph, ...input } })).startGraphBuild.id;
  }

  async events(id, after?) {
    const events = [];
    const subscription =
      'subscription ($id: ID!, $after: String) { event: graphBuildProgress(id: $id, after: $after) { cursor status stage } }';
    for await (const { event } of this.server.client.subscribe(subscription, { id, after })) events.push(event);
    return events;
  }

  async finished(id) {
    await this.events(id);
    const { graphBuild } = await this.request(`query ($id: ID!) { graphBuild(id: $id) { ${BUILD} } }`, { id });
    return { ...graphBuild, problems: graphBuild.problems.nodes, version: graphBuild.version?.number };
  }

  async build(graph, input) {
    return this.finished(await this.startBuild(graph, input));
  }

  /** Sends a mutation that takes one input, and returns a selection of its result. */
  async mutate(name, input, selection = 'id') {
    const type = /^(restore|publish)GraphVersion$/.test(name) ? 'GraphVersion' : name[0].toUpperCase() + name.slice(1);
    return (
      await this.request(`mutation ($input: ${type}Input!) { result: ${name}(input: $input) { ${selection} } }`, {
        input,
      })
    ).result;
  }

  /** Waits for the build of a person's change. */
  async change(name, input) {
    const { id } = await this.mutate(name, name === 'restoreGraphVersion' ? input : { reason: 'Checked.', ...input });
    return { id, ...(await this.finished(id)) };
  }

  async faults(graph?) {
    const { checkGraphs } = await this.request('query ($graph: String) { checkGraphs(graph: $graph) { faults } }', {
      graph,
    });
    return checkGraphs.flatMap(({ faults }) => faults);
  }

  async graph(name, selection) {
    return (await this.request(`query ($name: String!) { graph(name: $name) { ${selection} } }`, { name })).graph;
  }

  /** As sorted lines of labels. */
  async triples(name, version = 'head', args = 'first: 1000') {
    const term = '{ ... on GraphEntity { label } ... on GraphLiteral { label } }';
    const { at } = await this.graph(
      name,
      `at: ${version} { triples(${args}) { nodes { subject { label } predicate { label } object ${term} } } }`,
    );
    return at.triples.nodes
      .map(({ subject, predicate, object }) => `${subject.label} | ${predicate.label} | ${object.label}`)
      .sort();
  }

  async ask(input, selection = 'outcome text') {
    return (
      await this.request(`query ($input: AskGraphInput!) { askGraph(input: $input) { ${selection} } }`, { input })
    ).askGraph;
  }
}
