import { today } from '../../../graph/interval.js';
import { isEntity, type Term } from '../../../graph/terms.js';
import { unique } from '../../../runtime/collections.js';
import { dateRoleOf } from '../../period.js';
import { covers } from '../../question.js';
import type { Link, Qualified, Things } from '../plan.js';
import { NotComputed } from '../refusal.js';
import type { Option } from './options.js';
import { isFlag, YES } from './properties.js';
import type { Schema } from './schema.js';
import type { Draft } from './search.js';
import type { Sketch } from './sketch.js';
import { isNow } from './tense.js';
import { endsOf, type Step } from './ways.js';

const isStep = (link: Link, { predicate, isBackward }: Step): boolean =>
  link.predicate === predicate && Boolean(link.isBackward) === isBackward;

/** With only what any member would have: the link's first triple. */
const stripped = ({ predicate, isBackward, to }: Link): Link => ({
  predicate,
  isBackward,
  qualifiers: [],
  to: { links: to.oneOf || to.links.length !== 1 ? [] : to.links.map(stripped) },
});

/** Builds a draft's filters. Ways that start alike pass through the same facts, unless both end in names. */
export class Filters {
  readonly things: Things;
  private readonly denied = new Map<Link, { isAbsence: boolean }>();

  constructor(
    private readonly draft: Draft,
    private readonly sketch: Sketch,
    private readonly schema: Schema,
  ) {
    const { types, slot, named } = draft.head;
    this.things = { types, oneOf: named && this.termsOf(named.names!), links: [] };
    if (draft.kind === 'YES_NO' && named && (named.joined || draft.options.some(({ given }) => given.joined === 'or')))
      throw new NotComputed('It asks several things in one. Ask of each name by itself.');
    if (draft.kind === 'YES_NO' && named && sketch.negations.length > 0)
      throw new NotComputed('A yes or a no to a negated question could mean either. Ask it without the negation.');
    const open = sketch.negations.filter((negation) => negation !== draft.head.negation);
    const negations = new Map(open.map((negation) => [this.negatedBy(negation.at), negation]));
    if (negations.size < open.length) throw new NotComputed('It is negated twice over.');
    const rank = ({ given }: Option): number => (given.names ? 0 : given.measure ? 1 : 2);
    for (const option of draft.options.toSorted((a, b) => rank(a) - rank(b))) {
      const { given, way } = option;
      if (!way) continue;
      const isEach =
        given.joined === 'both' || (given.joined === 'and' && !negations.has(option) && this.isMany(option));
      for (const names of isEach ? given.names!.map((one) => [one]) : [given.names])
        this.add(option, names, negations.get(option));
    }
    const { links } = this.things;
    if (slot && !links.some((link) => isStep(link, slot) && !this.denied.get(link)?.isAbsence))
      links.unshift({ ...slot, qualifiers: [], to: { links: [] } });
    for (const [link, { isAbsence }] of this.denied) {
      // A missing fact is no denial: "not in Oslo" is somewhere else.
      if (!isAbsence) links.push(stripped(link));
      link.isAbsent = true;
    }
  }

  private termsOf(names: (readonly number[])[], ends?: number[]): Term[] {
    const { nodes } = this.schema.snapshot;
    return names.flatMap((namesakes) => {
      const fitting = namesakes.filter((node) => !ends || ends.includes(node) || this.schema.arePeers(ends, [node]));
      const meant = (fitting.length > 0 ? fitting : namesakes).map((node) => nodes[node]);
      const entities = meant.filter(isEntity);
      if (
        entities.length > 1 &&
        unique(entities.map(({ label }) => label.toLowerCase())).length +
          unique(entities.map(({ label }) => label)).length !==
          1 + entities.length
      )
        throw new NotComputed(
          `The name may be ${entities
            .slice(0, 5)
            .map(({ label, iri }) => `${label} <${iri}>`)
            .join(' or ')}. Give one in topics.`,
        );
      return meant.map((node) => (isEntity(node) ? node.iri : node));
    });
  }

  /** "In Norway and Sweden" is either, where nothing can be in two. */
  private isMany({ way }: Option): boolean {
    return way!.steps.some(({ predicate, isBackward }) => {
      const { triples, ends } = this.schema.census.uses.get(predicate)!;
      return triples > 1.05 * ends[Number(isBackward)].length;
    });
  }

  /** The option that the next word or given belongs to. */
  private negatedBy(position: number): Option {
    const { options, owners, kind } = this.draft;
    for (let at = position; at < this.sketch.words.length; at++) {
      const option = options.find(({ given, way }) => way && covers(given.span, at)) ?? owners.get(at)?.option;
      if (option?.way && !option.given.measure && kind !== 'YES_NO') return option;
      if (option || owners.has(at)) break;
    }
    throw new NotComputed(`What "${this.sketch.words[position - 1].raw}" denies was not understood.`);
  }

  private add(option: Option, names: (readonly number[])[] | undefined, negation?: { isAbsence: boolean }): void {
    const { given, dates, numbers, held, count } = option;
    const way = option.way!;
    const isProperty = !names && !given.test && !given.measure;
    const flags = isProperty && isFlag(way, { schema: this.schema }) ? this.flagsOf(option, !negation) : undefined;
    const isTurned =
      negation &&
      !(negation.isAbsence && (isProperty || this.isMany(option))) &&
      way.steps.length === 1 &&
      !way.qualifier &&
      Boolean(dates ?? numbers);
    const isDenied = negation && !flags && !isTurned;
    const path: Link[] = [];
    let things = this.things;
    for (const [at, step] of way.steps.entries()) {
      const isLast = at === way.steps.length - 1 && !way.qualifier;
      const canShare = (link: Link): boolean =>
        isStep(link, step) &&
        !(isDenied && at === 0) &&
        !(this.denied.has(link) && (given.measure || !way.qualifier) && (given.names || at === way.steps.length - 1)) &&
        !(
          names &&
          way.steps.length > 1 &&
          link.to.links.some((next) => isStep(next, way.steps[at + 1] ?? step) && next.to.oneOf)
        ) &&
        !(link.to.oneOf && !way.qualifier && !given.measure) &&
        !(isLast && (link.to.dates || link.to.numbers) && !link.to.isMeasured);
      const link =
        things.links.find(canShare) ??
        things.links[things.links.push({ ...step, qualifiers: [], to: { links: [] } }) - 1];
      path.push(link);
      things = link.to;
    }
    const last = path.at(-1)!;
    const stops: Qualified[] = [...path];
    if (way.qualifier && !way.isHeld) {
      const shared = last.qualifiers.find(({ predicate, to }) => predicate === way.qualifier && to.isMeasured);
      stops.push(shared ?? last.qualifiers[last.qualifiers.push({ predicate: way.qualifier, to: { links: [] } }) - 1]);
    }
    for (const { step, types, option: owner } of this.draft.owners.values())
      if (owner === option && types && !(names && step === stops.length - 1)) stops[step!].to.types = types;
    const { to } = stops.at(-1)!;
    const ends = {
      unsure: option.unsure,
      oneOf: names ? this.termsOf(names, endsOf(way)) : flags,
      dates,
      numbers,
      isOutside: isTurned || undefined,
      isMeasured: given.measure || count ? true : undefined,
    };
    Object.assign(to, Object.fromEntries(Object.entries(ends).filter(([, value]) => value !== undefined)));
    if (held) last.held = held;
    if (count && !given.measure) path[0].count = count;
    if (isDenied)
      this.denied.set(path[0], {
        isAbsence: isProperty ? negation.isAbsence || !dates : negation.isAbsence && this.isMany(option),
      });
    if (isNow(given, this.draft.head, this.sketch))
      for (const link of path) if (this.hasTerms(link)) link.heldOn = today();
  }

  private flagsOf({ way }: Option, isYes: boolean): Term[] {
    const { snapshot, census } = this.schema;
    const all = way!.qualifier ? endsOf(way!) : census.uses.get(way!.steps[0].predicate)!.ends[1].slice(0, 20);
    const flags = all
      .map((node) => snapshot.nodes[node])
      .filter(({ label }) => (isYes ? YES : /^(?:no|false|n)$/i).test(label));
    if (flags.length === 0) throw new NotComputed(`The graph has no "${isYes ? 'yes' : 'no'}" for it.`);
    return flags.map((node) => (isEntity(node) ? node.iri : node));
  }

  private hasTerms({ predicate }: Link): boolean {
    const { snapshot, census } = this.schema;
    return [...census.uses.get(predicate)!.qualifiers].some(
      ([iri, { kinds }]) => (kinds.has('date') || kinds.has('year')) && dateRoleOf(snapshot.labelOf(iri)) === 'end',
    );
  }
}
