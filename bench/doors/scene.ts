import { Random } from '../../models/dataset/random.js';
import { groupBy } from '../../src/runtime/collections.js';
import { commit, ended, send } from '../commit.js';
import { ask, type File } from '../operations.js';
import { nameOf, prose } from '../production/cluster.js';
import type { ServerProcess } from '../server.js';
import { q, valuesOf } from './operation.js';

export interface Fact {
  subject: string;
  predicate: string;
  object: string;
  /** Which the object answers. */
  question: string;
  claim: string;
}

export const reason = 'Measured.';

/** Neither a value nor a label that needs escapes. */
const NAME = /^\p{Lu}[^"\\]+$/u;

let names = 0;

export const newName = (): string => nameOf(names++);

/** A graph on a server, with the inputs that are drawn from it. */
export class Scene {
  readonly random: Random;
  readonly rowsOf: Map<string, string[][]>;
  /** Run after the round, untimed. */
  readonly cleanups: (() => unknown)[] = [];
  private undrawn: string[][] = [];
  /** The subjects whose triples may have changed. */
  private readonly touched = new Set<string>();

  constructor(
    public server: ServerProcess,
    readonly graph: string,
    readonly rows: string[][],
    seed: number,
    /** For what needs an ontology or a chat model: the sample graph, on a server with a stand-in for one. */
    readonly side: Scene = this,
  ) {
    this.random = new Random(seed);
    this.rowsOf = groupBy(rows, ([subject]) => subject);
  }

  /** None comes again until all have been drawn. */
  fact(): Fact {
    if (this.undrawn.length === 0)
      this.undrawn = this.rows.filter(
        ([subject, , object]) => NAME.test(subject) && NAME.test(object) && !this.touched.has(subject),
      );
    const [[subject, predicate, object]] = this.undrawn.splice(this.random.between(0, this.undrawn.length - 1), 1);
    const about = `the ${predicate} of ${subject}`;
    return { subject, predicate, object, question: `What is ${about}?`, claim: `T${about.slice(1)} is ${object}.` };
  }

  read(selection: string): Promise<unknown> {
    return this.server.client.request(`{ graph(name: "${this.graph}") { ${selection} } }`);
  }

  /** A field's first value in a selection. */
  async find<Value = string>(field: string, selection: string): Promise<Value> {
    return valuesOf<Value>(await this.read(selection), field)[0];
  }

  head(): Promise<number> {
    return this.find('number', 'head { number }');
  }

  /** Loads the head into memory. */
  size(): Promise<number> {
    return this.find('totalCount', 'head { triples(first: 1) { totalCount } }');
  }

  /** For changing it. */
  tripleId({ subject, predicate, object }: Fact): Promise<string> {
    this.touched.add(subject);
    const filter = `subject: ${q(subject)}, predicate: ${q(predicate)}, object: ${q(object)}`;
    return this.find('id', `head { triples(filter: { ${filter} }) { nodes { id } } }`);
  }

  /** The input that adds a fact between known entities. */
  addition({ subject, predicate } = this.fact()): object {
    return { graph: this.graph, subject, predicate, object: this.fact().subject, reason };
  }

  /** Adds a triple, and returns the id of that correction. */
  async edit(input = this.addition()): Promise<string> {
    await commit(this.server, 'addTriple', input);
    return this.find('id', 'corrections(first: 1, newestFirst: true) { nodes { id } }');
  }

  /** A table of one new fact. */
  file({ subject, predicate } = this.fact()): File {
    return { name: `${newName()}.tsv`, text: `subject\tpredicate\tobject\n${subject}\t${predicate}\t${newName()}` };
  }

  /** Returns the build's id. */
  add(file = this.file()): Promise<string> {
    return commit(this.server, 'startGraphBuild', { graph: this.graph, sources: [file] });
  }

  /** A stored answer that has a verdict. */
  async answer(): Promise<{ id: string; answer: string }> {
    const { accepted } = await ask(this.server, { graph: this.graph, question: this.fact().question });
    if (accepted.length === 0) return this.answer();
    return { id: await this.find('id', 'answers(first: 1) { nodes { id } }'), answer: accepted[0].answer };
  }

  /** Makes a draft, and returns its number. Review ends with the round. */
  async draft(): Promise<number> {
    const review = (isOn: boolean): Promise<unknown> =>
      send(this.server, 'setGraphReview', { graph: this.graph, review: isOn });
    await review(true);
    this.cleanups.push(() => review(false));
    await this.edit();
    return this.head();
  }

  /** A build of prose that has spent its budget, or was then cancelled. */
  async halted(status: 'PAUSED' | 'CANCELLED'): Promise<string> {
    const input = { graph: this.graph, sources: [prose(`${newName()}.md`, [newName()])], tokenBudget: 1 };
    const id = await ended(this.server, (await send(this.server, 'startGraphBuild', input)).id, 'PAUSED');
    if (status === 'CANCELLED') await this.server.client.request(`mutation { cancelGraphBuild(id: "${id}") { id } }`);
    return id;
  }

  /** Returns the name of a new key, or of a new and empty graph. */
  async create(what: 'ApiKey' | 'Graph'): Promise<string> {
    const name = newName().toLowerCase();
    const more = what === 'Graph' ? { ontology: 'NONE' } : { grants: [{ graph: this.graph, role: 'READER' }] };
    await send(this.server, `create${what}`, { name, ...more }, '__typename');
    return name;
  }
}
