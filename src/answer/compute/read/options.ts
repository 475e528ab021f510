import type { Embed } from '../../../inference/onnx.js';
import { unique, upsert } from '../../../runtime/collections.js';
import { retrieve } from '../../retrieve.js';
import type { Route } from '../../route.js';
import { kindOf, typesOf } from '../census.js';
import { conditionsOfMeasure, conditionsOfTest, type Condition } from './conditions.js';
import type { Explainer, Meaning, Meanings } from './explain.js';
import type { Head } from './heads.js';
import { hinted } from './hints.js';
import type { Given } from './sketch.js';
import { NAMED, SHARED, TYPED, UNNAMED } from './step-costs.js';
import { endsOf, isSensible, merged, wayKey, wayOf, type Way } from './ways.js';

/** One way to account for a given. */
export interface Option extends Condition {
  given: Given;
  /** Absent when a doubtful name is taken for ordinary words, and for the names that are the head. */
  way?: Way;
  meanings: Meanings;
  /** For each step, and then the qualifier: what it costs that no word names it. A step is paid for once. */
  stepCosts: number[];
  /** The way leads to things of the name's kind, and never to the name. */
  hasOnlyPeers?: boolean;
  /** Another predicate leads to things of the name's kind, as "treats" does beside "causes". */
  hasRivals?: boolean;
  cost: number;
}
const FURTHER = 0.04;
/** The graph has such facts, though none of this very name. */
const ONLY_PEERS = 0.35;

/** Lists the options for each given, from the routes around the head and around each name. */
export class Options {
  private readonly routes = new Map<string, Promise<Route[]>>();
  private readonly waysTowards = new Map<Route, Way | null>();

  constructor(
    private readonly explainer: Explainer,
    private readonly embed: Embed,
  ) {}

  async waysFrom(head: Head): Promise<Way[]> {
    const { schema } = this.explainer;
    const { census, snapshot } = schema;
    // A named thing may lack the very fact that is asked about.
    const types = head.named ? unique(head.members.flatMap((node) => typesOf(snapshot.nodes[node]))) : [];
    const peers = types.length > 0 ? schema.examplesOf(census.membersOf(types)) : [];
    const origins = head.named ? [head.members, peers] : [schema.examplesOf(head.members)];
    const routes = (await Promise.all(origins.map((nodes) => this.around(nodes)))).flat();
    return merged(routes.map((route) => wayOf(route, schema, false))).filter((way) => isSensible(way, schema));
  }

  async of(given: Given, head: Head, ways: Way[]): Promise<Option[]> {
    const { from, to } = given.span;
    const own: Meanings = new Map(
      Array.from({ length: given.names ? to - from : 0 }, (_, at) => [from + at, { score: 0.95 }]),
    );
    const bare = { given, stepCosts: [], cost: 0 };
    if (given === head.named) return [{ ...bare, meanings: own }];
    if (!given.names) return this.ofValue(given, head, ways);
    const all = await this.ofName(given, head, ways);
    // Where the words spell a way out, no other stands in for it, even if that one then fails.
    const isSaid = ({ meanings }: Option, step: number): boolean =>
      [...meanings.values()].some((one) => one.step === step && one.isName);
    const isSpelled = all.some((option) => option.way!.steps.every((_, step) => isSaid(option, step)));
    const options = all.filter(
      (option) => !isSpelled || option.stepCosts.some((_, step) => isSaid(option, step)) || this.isBeside(given, head),
    );
    for (const { meanings } of options) own.forEach((meaning, at) => meanings.set(at, meaning));
    return given.isDoubtful ? [...options, { ...bare, meanings: new Map() }] : options;
  }

  /** As in "the Finance contracts", where the name is no verb's object. */
  private isBeside({ span }: Given, head: Head): boolean {
    return (
      span.from < Math.max(-1, ...head.meanings.keys()) ||
      this.explainer.sketch.givens.filter(({ names }) => names).length > 1
    );
  }

  private around(nodes: readonly number[]): Promise<Route[]> {
    const { sketch, schema } = this.explainer;
    const find = async (): Promise<Route[]> =>
      (await retrieve(schema.snapshot, { words: sketch.words, topics: [{ nodes }] }, this.embed)).routes;
    return upsert(this.routes, String(nodes), find);
  }

  private start(given: Given, way: Way, head: Head): Option {
    const meanings = this.explainer.along(way, given);
    const costOf = ([at, { isName }]: [number, Meaning]): number =>
      head.meanings.has(at) ? SHARED : isName ? NAMED : TYPED;
    const stepCosts = way.stops.map((_, step) =>
      Math.min(UNNAMED, ...[...meanings].filter(([, one]) => one.step === step).map(costOf)),
    );
    return { given, way, meanings, stepCosts, cost: FURTHER * (way.steps.length - 1) };
  }

  private async ofName(given: Given, head: Head, ways: Way[]): Promise<Option[]> {
    const { schema } = this.explainer;
    const nodes = given.names!.flat();
    const leadsToHead = (route: Route): boolean => {
      for (const node of route.sample) if (this.isMember(node, head)) return true;
      return false;
    };
    const routes = (await this.around(nodes)).filter(leadsToHead);
    const exact = merged(
      routes.map((route) => upsert(this.waysTowards, route, () => wayOf(route, schema, true) ?? null) ?? undefined),
    ).filter((way) => isSensible(way, schema));
    const known = new Set(exact.map(wayKey));
    const alike = ways.filter(
      (way) => !known.has(wayKey(way)) && way.steps.length < 3 && schema.arePeers(endsOf(way), nodes),
    );
    // Of a named head the question is whether the fact is there, so its being there must not choose the predicate.
    const peerCost = head.named && this.explainer.sketch.asks === 'whether' ? 0.02 : ONLY_PEERS;
    const hasRivals = alike.some(({ stops }) => stops.length === 1) && !this.isBeside(given, head);
    return [
      ...exact.map((way) => ({ ...this.start(given, way, head), hasRivals })),
      ...alike.map((way) => ({
        ...this.start(given, way, head),
        hasOnlyPeers: !head.named,
        cost: peerCost + FURTHER * (way.steps.length - 1),
      })),
    ];
  }

  private isMember(node: number, { named, members }: Head): boolean {
    const { schema } = this.explainer;
    const { snapshot } = schema;
    if (named)
      return members.includes(node) || (typesOf(snapshot.nodes[node]).length > 0 && schema.arePeers([node], members));
    return schema.isAmong(node, members);
  }

  private ofValue(given: Given, head: Head, ways: Way[]): Option[] {
    const { schema } = this.explainer;
    const isDated = (way: Way): boolean =>
      Boolean(way.qualifier) && ['date', 'year'].includes(kindOf(schema.snapshot.nodes[endsOf(way)[0]]));
    const held = given.test ? merged(ways.filter(isDated).map((way) => ({ ...way, isHeld: true }))) : [];
    const options = [...ways, ...held].flatMap((way) => {
      const conditions = given.test
        ? conditionsOfTest(given.test, way, schema)
        : conditionsOfMeasure(given.measure!, way, schema);
      return conditions.flatMap(
        (condition) => hinted({ ...this.start(given, way, head), ...condition }, head, this.explainer) ?? [],
      );
    });
    // Where the graph states a number, the few things that it also lists are not counted in its place.
    const noun = this.explainer.sketch.free.find((at) => at >= given.span.to)!;
    const isStated = options.some(
      ({ numbers, way, meanings }) => numbers && way!.stops.length === 1 && (meanings.get(noun)?.score ?? 0) > 0.8,
    );
    return options.filter(({ count }) => !(count && isStated));
  }
}
