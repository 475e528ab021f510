import { during, isWithin } from '../../graph/interval.js';
import type { GraphNode } from '../../graph/snapshot.js';
import type { Literal } from '../../graph/terms.js';
import { factorBetween, rounded } from '../../graph/units.js';
import type { LoadedGraph } from '../../ontology/load-graph.js';
import { upsert } from '../../runtime/collections.js';
import type { Hop } from '../paths.js';
import { datesOf, heldDuring, holdsOn } from '../period.js';
import { kindOf, typesOf, type Census } from './census.js';
import { meets, type Link, type Qualified, type Things } from './plan.js';

/**
 * From best to worst for a filter. `Missing`: the graph lacks the fact, or has it in a form that does not compare.
 * `Other`: it has other values, and there may be more. `No`: it has the one value that there is, and that fails.
 */
export enum Truth {
  Yes,
  Missing,
  Other,
  No,
}

/** A measured thing or value, with the fact that leads to it. */
export interface Measured extends Hop {
  node: number;
}

export interface Finding {
  truth: Truth;
  /** How many rows a query would join here. */
  rows: number;
  measured: Measured[];
  /** The facts that decided it. Empty unless they were asked for. */
  paths: Hop[][];
}

const PATHS_KEPT = 10;
const NONE: never[] = [];
const PLAIN = [Truth.Yes, Truth.Missing, Truth.Other, Truth.No].map((truth) => ({
  truth,
  rows: 1,
  measured: NONE,
  paths: NONE,
}));

/** Undefined for what is no number, or does not convert. */
export function numberIn(node: GraphNode, unit: string | undefined): number | undefined {
  const kind = kindOf(node);
  const factor = kind === 'number' || kind === 'year' ? factorBetween((node as Literal).unit, unit) : undefined;
  const number = Number((node as Literal).value);
  return factor && (factor === 1 ? number : rounded(number * factor));
}

/** Finds the facts by which a node meets a plan or fails it. A query's result says neither which they are, nor what is missing. */
export class Trace {
  /** The triples whose values did not compare. */
  readonly incomparable = new Set<number>();
  /** One of several numbers that a thing has for different dates, where the plan names no date. */
  series?: number;
  private readonly findings = new Map<Things, Map<number, Finding>>();
  private readonly listed = new Map<Things, Set<number | undefined>>();

  constructor(
    private readonly graph: LoadedGraph & { census: Census },
    /** The links whose one value rules out others. */
    private readonly closed: Set<Qualified>,
    private readonly keepsPaths = false,
  ) {}

  withPaths(): Trace {
    return new Trace(this.graph, this.closed, true);
  }

  of(things: Things, node: number): Finding {
    const own = this.test(things, node);
    if (own !== Truth.Yes || things.links.length === 0) return PLAIN[own];
    return this.all(things.links.map((link) => this.along(link, node)));
  }

  private test(things: Things, node: number): Truth {
    const { snapshot } = this.graph;
    const { types, oneOf, dates, numbers, isOutside = false } = things;
    if (types && !typesOf(snapshot.nodes[node]).some((type) => types.includes(type))) return Truth.Other;
    if (oneOf && !upsert(this.listed, things, () => new Set(oneOf.map((term) => snapshot.nodeOf(term)))).has(node))
      return Truth.No;
    if (!dates && !numbers) return Truth.Yes;
    const value = snapshot.nodes[node];
    const number = numbers && numberIn(value, numbers.unit);
    const isDate = dates && ['date', 'year'].includes(kindOf(value));
    if (isDate && things.unsure && isWithin((value as Literal).value, things.unsure)) return Truth.Missing;
    const passes = isDate
      ? isWithin((value as Literal).value, dates)
      : number === undefined
        ? undefined
        : meets(number, numbers!.bounds);
    return passes === undefined ? Truth.Missing : passes === isOutside ? Truth.No : Truth.Yes;
  }

  private all(parts: Finding[]): Finding {
    if (parts.length === 1) return parts[0];
    const truth: Truth = parts.reduce((worst, part) => Math.max(worst, part.truth), Truth.Yes);
    return {
      truth,
      rows: parts.reduce((product, { rows }) => product * Math.max(1, rows), 1),
      measured: parts.find(({ measured }) => measured.length > 0)?.measured ?? NONE,
      paths: this.keepsPaths ? parts.filter((part) => part.truth === truth).flatMap(({ paths }) => paths) : NONE,
    };
  }

  private along(link: Link, from: number): Finding {
    const { snapshot, census } = this.graph;
    const options: Finding[] = [];
    let [isOver, dated] = [false, 0];
    for (const triple of link.isBackward ? snapshot.incoming(from) : snapshot.outgoing(from)) {
      if (census.predicateOf(triple) !== link.predicate) continue;
      const end = this.reach(link, { triple, from }, (link.isBackward ? snapshot.subjects : snapshot.objects)[triple]);
      const held = this.held(link, triple);
      isOver ||= held === Truth.No && end.truth === Truth.Yes && link.to.oneOf !== undefined;
      if (
        link.to.numbers &&
        !link.held &&
        link.qualifiers.length === 0 &&
        held === Truth.Yes &&
        datesOf(snapshot, triple) &&
        ++dated > 1
      )
        this.series = triple;
      const details = link.qualifiers.map((qualified) => this.qualifying(qualified, { triple, from }));
      // A value that did not hold then says nothing against another.
      const timed = held === Truth.No && end.truth !== Truth.Yes ? Truth.Other : held;
      const whole = this.all(held === Truth.Yes ? [end, ...details] : [end, ...details, PLAIN[timed]]);
      options.push(this.keepsPaths && whole.paths.length === 0 ? { ...whole, paths: end.paths } : whole);
    }
    const found = this.any(options);
    if (link.isAbsent) return PLAIN[found.truth === Truth.Yes ? Truth.Other : Truth.Yes];
    if (found.truth === Truth.No && !isOver && !this.closed.has(link)) return { ...found, truth: Truth.Other };
    if (!link.count || found.truth !== Truth.Yes) return found;
    const passes = meets(new Set(found.measured.map(({ node }) => node)).size, link.count);
    return { ...found, truth: passes ? Truth.Yes : Truth.Other, measured: NONE };
  }

  private any(options: Finding[]): Finding {
    if (options.length <= 1) return options[0] ?? PLAIN[Truth.Missing];
    const truth: Truth = options.reduce((best, option) => Math.min(best, option.truth), Truth.No);
    const deciding = options.filter((option) => option.truth === truth);
    const measured = deciding.flatMap((option) => option.measured);
    return {
      truth,
      rows: options.reduce((sum, { rows }) => sum + rows, 0),
      measured,
      paths: deciding
        .slice(0, measured.length > 0 || truth !== Truth.Yes ? PATHS_KEPT : 1)
        .flatMap(({ paths }) => paths),
    };
  }

  private qualifying(qualified: Qualified, hop: Hop): Finding {
    const { snapshot } = this.graph;
    return this.any(
      snapshot
        .detailsOf(hop.triple)
        .qualifiers.flatMap(({ predicate, object }, qualifier) =>
          predicate === qualified.predicate
            ? this.reach(qualified, { ...hop, qualifier }, snapshot.nodeOf(object)!)
            : [],
        ),
    );
  }

  private reach({ to }: Qualified, hop: Hop, node: number): Finding {
    const found =
      to.links.length === 0
        ? this.of(to, node)
        : upsert(
            upsert(this.findings, to, () => new Map<number, Finding>()),
            node,
            () => this.of(to, node),
          );
    if (found.truth === Truth.Missing && (to.numbers || to.dates)) this.incomparable.add(hop.triple);
    const isMeasured = to.isMeasured && found.truth === Truth.Yes;
    if (!isMeasured && !this.keepsPaths) return found;
    const paths = found.paths.length > 0 ? found.paths.map((path) => [hop, ...path]) : [[hop]];
    return {
      ...found,
      measured: isMeasured ? [{ ...hop, node }] : found.measured,
      paths: this.keepsPaths ? paths : NONE,
    };
  }

  private held({ held, heldOn }: Link, triple: number): Truth {
    if (!held && !heldOn) return Truth.Yes;
    const dates = datesOf(this.graph.snapshot, triple);
    const holds = held ? dates && heldDuring(dates, held) : holdsOn(dates, during(heldOn!));
    return holds === undefined ? Truth.Missing : holds ? Truth.Yes : Truth.No;
  }
}
