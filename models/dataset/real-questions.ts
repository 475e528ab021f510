import { isBackward } from '../../src/graph/links.js';
import type { Snapshot } from '../../src/graph/snapshot.js';
import { stepTest, type Generated } from './gold.js';
import { Grammar } from './grammar.js';
import { Hop } from './hop.js';
import { Unsayable, type NounPhrase } from './phrasing.js';
import type { Random } from './random.js';
import { kindOfType, type RealGraph } from './real-graphs.js';

/** Makes questions of random walks through a real graph. Their answers are whatever the walks' steps reach. */
export class RealQuestions {
  private readonly grammar: Grammar;

  constructor(
    private readonly graph: RealGraph,
    private readonly snapshot: Snapshot,
    private readonly random: Random,
  ) {
    this.grammar = new Grammar(random);
  }

  next(): Generated {
    const { random, grammar, snapshot } = this;
    const start = random.between(0, snapshot.nodes.length - 1);
    if (random.chance(0.15)) {
      const ends = [this.leave(start), this.leave(start)];
      const hops = ends.map(({ hop }) => hop.reversed);
      return {
        question: grammar.finish(
          grammar.askBoth(
            hops,
            ends.map(({ node }) => this.name(node)),
          ),
        ),
        topics: ends.map(({ node }, at) => ({ name: snapshot.nodes[node].label, steps: [stepTest(hops[at])] })),
      };
    }
    const walk = [this.leave(start)];
    for (let more = random.pick([0, 0, 1, 1, 1, 2]); more > 0; more--) walk.push(this.leave(walk.at(-1)!.node));
    const hops = walk.map(({ hop }) => hop);
    const near = hops.slice(0, -1).reduce((phrase, hop) => grammar.describe(hop, phrase), this.name(start));
    return {
      question: grammar.finish(grammar.ask(hops.at(-1)!, near)),
      topics: [{ name: snapshot.nodes[start].label, steps: hops.map(stepTest) }],
    };
  }

  private name(node: number): NounPhrase {
    return { text: this.snapshot.nodes[node].label, plural: false, simple: true };
  }

  private leave(from: number): { hop: Hop; node: number } {
    const { random, graph } = this;
    const { links, nodes } = this.snapshot;
    const step = random.pick(links.stepsFrom(from));
    const along = links.along(from, step);
    const node = links.target(along[random.between(0, along.length - 1)]);
    if (node === from) throw new Unsayable();
    const { entry, name } = graph.relations.get(links.relationOf(step).label)!;
    const backward = isBackward(step) !== name.reversed;
    const [subject, object] = (backward ? [node, from] : [from, node]).map((end) =>
      kindOfType(graph.types.get(nodes[end].label)),
    );
    return { hop: new Hop({ subject, object, entry, facts: [], predicates: [name] }, backward), node };
  }
}
