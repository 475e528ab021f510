import { follow, stepTest, type Generated } from './gold.js';
import { Grammar } from './grammar.js';
import { Hop } from './hop.js';
import { isValue, type Kind } from './lexicon.js';
import { Unsayable, type NounPhrase } from './phrasing.js';
import type { Random } from './random.js';
import type { World } from './world.js';

/** Draws walks through a world and the things to start them from, and works out where they lead. */
export class Walks {
  protected readonly grammar: Grammar;
  protected readonly hops: Hop[];

  constructor(
    protected readonly world: World,
    protected readonly random: Random,
  ) {
    this.grammar = new Grammar(random);
    this.hops = world.relations.flatMap((relation) => [new Hop(relation, false), new Hop(relation, true)]);
  }

  protected pickHop(fits: (hop: Hop) => boolean): Hop {
    const { random } = this;
    const stored = random.chance(0.85);
    const fitting = this.hops.filter((hop) => fits(hop) && !(isValue(hop.near) && random.chance(0.6)));
    const preferred = fitting.filter((hop) => hop.relation.predicates.length > 0 === stored);
    if (fitting.length === 0) throw new Unsayable();
    return random.pick(preferred.length > 0 ? preferred : fitting);
  }

  protected walk(length: number): Hop[] {
    const hops = [this.pickHop(({ far }) => length === 1 || !isValue(far))];
    while (hops.length < length) {
      const last = hops.length === length - 1;
      hops.push(this.pickHop(({ near, far }) => near === hops.at(-1)!.far && (last || !isValue(far))));
    }
    return hops;
  }

  /** Mostly a thing from which the walk leads somewhere, and sometimes one whose fact is missing. */
  protected start(hops: Hop[]): string {
    const members = this.world.members.get(hops[0].near)!;
    const leading = members.filter((name) => follow(name, hops, false).length > 0);
    return this.random.pick(leading.length > 0 && this.random.chance(0.8) ? leading : members);
  }

  protected about(name: string, hops: Hop[], question: string): Generated {
    return { question, topics: [{ name, steps: hops.map(stepTest) }], answers: follow(name, hops) };
  }

  protected phrase(name: string, kind: Kind, hops: Hop[]): NounPhrase {
    return hops.reduce((near, hop) => this.grammar.describe(hop, near), this.grammar.name(name, kind));
  }

  protected meetingStarts(walks: Hop[][]): string[] {
    const a = this.start(walks[0]);
    const ends = follow(a, walks[0], false);
    const members = this.world.members.get(walks[1][0].near)!.filter((name) => name !== a);
    const meeting = members.filter((name) => follow(name, walks[1], false).some((end) => ends.includes(end)));
    return [a, this.random.pick(meeting.length > 0 && this.random.chance(0.9) ? meeting : members)];
  }

  protected aboutBoth([a, b]: string[], walks: Hop[][], question: string): Generated {
    // The graph may not know one of the names. Then its condition cannot be checked.
    if (this.random.chance(0.12)) return { question, topics: [{ name: this.random.pick([a, b]) }], answers: [] };
    const topics = [a, b].map((name, index) => ({ name, steps: walks[index].map(stepTest) }));
    return { question, topics, answers: follow(a, walks[0]).filter((end) => follow(b, walks[1]).includes(end)) };
  }
}
