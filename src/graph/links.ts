import { Numbering, unique, upsert } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import { Buckets } from './buckets.js';
import { IntList } from './int-list.js';
import type { Snapshot } from './snapshot.js';
import { identifierWords } from './words.js';

/** What a link means: a predicate, or the way from one end of a statement to a qualifier's value. */
export interface Relation {
  label: string;
  qualifier?: { label: string; from: 'subject' | 'object' };
}

/** A relation and a direction in one integer: twice the relation's number, plus 1 when walked backwards. */
export type Step = number;

export const EXAMPLES = 3;

export const reverse = (step: Step): Step => step ^ 1;

export const isBackward = (step: Step): boolean => (step & 1) === 1;

/**
 * The graph as questions walk it: each triple both ways, once more for each wording, and from both its ends to
 * each qualifier's value. A node's links are sorted by step, so a hub's thousands of links are skipped in one search.
 */
export class Links {
  /** Every word of a relation's label. */
  readonly vocabulary = new Set<string>();
  private readonly relations = new Numbering<Relation>();
  // Link 2n and link 2n + 1 are each other's reverse.
  private sources!: Int32Array;
  private steps!: Int32Array;
  private triples!: Int32Array;
  private readonly qualifiers = new Map<number, number>();
  private readonly sharedLists = new Map<string, Step[]>();
  private stepLists!: (Step[] | undefined)[];
  private examples!: number[][];
  private bySource!: Buckets;

  static async of(snapshot: Snapshot): Promise<Links> {
    const links = new Links();
    const predicates = snapshot.predicateIris.values.map((iri) => links.relation({ label: snapshot.labelOf(iri) }));
    await links.addTriples(snapshot, predicates);
    const byStep = new Buckets(links.steps, links.relations.values.length * 2);
    links.bySource = new Buckets(links.sources, snapshot.nodes.length, byStep.items);
    links.stepLists = new Array(snapshot.nodes.length);
    links.examples = Array.from({ length: links.relations.values.length * 2 }, (_, step) => {
      const all = byStep.of(step);
      const spread = Array.from({ length: EXAMPLES }, (_, at) => all[Math.floor((at * all.length) / EXAMPLES)]);
      return unique(spread.map((link) => links.target(link)));
    });
    return links;
  }

  relationOf(step: Step): Relation {
    return this.relations.values[step >> 1];
  }

  target(link: number): number {
    return this.sources[link ^ 1];
  }

  /** The triple behind a link, and the position of the qualifier if it leads to one. */
  origin(link: number): { triple: number; qualifier?: number } {
    return { triple: this.triples[link >> 1], qualifier: this.qualifiers.get(link >> 1) };
  }

  degree(node: number): number {
    return this.bySource.of(node).length;
  }

  /** The distinct steps that leave a node, in order. Nodes with the same steps share one list. */
  stepsFrom(node: number): readonly Step[] {
    if (!this.stepLists[node]) {
      const steps: Step[] = [];
      for (let at = this.firstFrom(node, 0); at < this.bySource.starts[node + 1];) {
        steps.push(this.steps[this.bySource.items[at]]);
        at = this.firstFrom(node, steps.at(-1)! + 1);
      }
      this.stepLists[node] = upsert(this.sharedLists, String(steps), () => steps);
    }
    return this.stepLists[node];
  }

  along(node: number, step: Step): Int32Array {
    return this.bySource.items.subarray(this.firstFrom(node, step), this.firstFrom(node, step + 1));
  }

  /** A few nodes that a step leads to, from anywhere in the graph. They tell what kind of thing it leads to. */
  examplesOf(step: Step): number[] {
    return this.examples[step];
  }

  private firstFrom(node: number, step: Step): number {
    const { starts, items } = this.bySource;
    let low = starts[node];
    for (let high = starts[node + 1]; low < high;) {
      const middle = (low + high) >> 1;
      if (this.steps[items[middle]] < step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** `relations` has that of each predicate. */
  private async addTriples(snapshot: Snapshot, relations: number[]): Promise<void> {
    const [sources, steps, triples] = [2, 2, 1].map((each) => new IntList(each * snapshot.tripleCount));
    function add(from: number, relation: number, to: number, triple: number): void {
      sources.push(from);
      sources.push(to);
      steps.push(relation * 2);
      steps.push(relation * 2 + 1);
      triples.push(triple);
    }
    await paced(snapshot.tripleCount, (triple) => {
      const [subject, object] = [snapshot.subjects[triple], snapshot.objects[triple]];
      const relation = relations[snapshot.predicates[triple]];
      const { wordings, qualifiers } = snapshot.detailsOf(triple);
      add(subject, relation, object, triple);
      if (wordings.length + qualifiers.length === 0) return;
      for (const { label, reversed } of wordings)
        add(reversed ? object : subject, this.relation({ label }), reversed ? subject : object, triple);
      for (const [position, { predicate, object: value }] of qualifiers.entries()) {
        for (const from of ['subject', 'object'] as const) {
          const qualifier = { label: snapshot.labelOf(predicate), from };
          const toValue = this.relation({ label: this.relations.values[relation].label, qualifier });
          this.qualifiers.set(triples.length, position);
          add(from === 'subject' ? subject : object, toValue, snapshot.nodeOf(value)!, triple);
        }
      }
    });
    [this.sources, this.steps, this.triples] = [sources.finish(), steps.finish(), triples.finish()];
  }

  private relation(relation: Relation): number {
    const key = JSON.stringify(relation);
    if (this.relations.find(key) === undefined) {
      for (const word of identifierWords(`${relation.label} ${relation.qualifier?.label ?? ''}`)) {
        this.vocabulary.add(word);
      }
    }
    return this.relations.add(key, relation);
  }
}
