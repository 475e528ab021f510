import type { Derived, Stated } from '../../construct/assemble.js';
import { derive, type Inputs } from '../../construct/derive.js';
import type { KnownEntity, SourcedFact } from '../../construct/draft.js';
import type { Identities } from '../../construct/entities/identify.js';
import { anchorsOf, type Anchor } from '../../graph/decision.js';
import { parseLiteral } from '../../graph/literal.js';
import type { Mention } from '../../graph/terms.js';
import { nameKey } from '../../graph/words.js';
import type { Ontology } from '../../ontology/ontology.js';
import { unique, uniqueBy } from '../../runtime/collections.js';
import type { Lookups } from '../../store/lookups.js';
import type { Stored } from '../../store/ranged.js';
import type { Source } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import { toolsOf, type DeriveHost } from './host.js';
import type { Plan } from './plan.js';
import { statedIn } from './stated.js';

/** A change may reach further than the rows at hand, so the whole graph must be derived. */
export class TooWide extends Error {}

interface Setting {
  ontology: Ontology;
  lookups: Lookups;
  identities: Omit<Identities, 'previous'>;
  store: Store;
  host: DeriveHost;
}

/** More would hold up the main thread. An extraction has up to 1,000 facts. */
const MAX_EXTRACTIONS = 2;

const keyOf = (mention: Mention): string => mention.join('\n');

export const entityFor = ({ iri, mention }: Anchor, among: KnownEntity[]): KnownEntity | undefined =>
  among.find((entity) => (mention ? entity.mentions.some((own) => keyOf(own) === keyOf(mention)) : entity.iri === iri));

/** The entities that a small change touches, as they are stored and as they become, and the triples of its sources. */
export class Region {
  private constructor(
    readonly stored: (KnownEntity & Stored)[],
    /** With their stored degrees. */
    readonly entities: KnownEntity[],
    readonly minted: number,
    readonly lost: Stated[] = [],
    readonly gained: Stated[] = [],
  ) {}

  /** Throws `TooWide`. */
  static async of(plan: Plan, setting: Setting): Promise<Region> {
    const { ontology, lookups, identities, host } = setting;
    const [lost, gained] = [await factsOf(plan.gone, setting), await factsOf(plan.come, setting)];
    const facts = [...lost, ...gained];
    const anchors = [...plan.made, ...plan.withdrawn].flatMap(anchorsOf);
    const labels = unique([
      ...facts.flatMap(({ subject, object, qualifiers = [] }) => [
        subject,
        object,
        ...qualifiers.map((one) => one.object),
      ]),
      ...anchors.flatMap(({ mention }) => mention?.[0] ?? []),
    ]);
    const curated = await lookups.rows<KnownEntity>(
      'Entity',
      anchors.flatMap(({ iri, mention }) => (mention ? [] : iri)),
    );
    const named = (await lookups.entitiesLike<KnownEntity>(labels)).filter(({ serial }) => serial > 0);
    const stored = uniqueBy([...curated, ...named], ({ iri }) => iri);

    const pins = plan.decisions.flatMap(anchorsOf).filter(({ mention }) => mention);
    const pinned = new Set(pins.map(({ mention }) => keyOf(mention!)));
    const stays = (anchor: Anchor): boolean => {
      const entity = entityFor(anchor, stored);
      const at = entity?.mentions.findIndex((own) => keyOf(own) === keyOf(anchor.mention ?? own)) ?? -1;
      return !!entity && (!anchor.mention || entity.tallies[at][0] > 0 || pinned.has(keyOf(anchor.mention)));
    };
    if (facts.length === 0 && anchors.every(stays))
      return new Region(stored, structuredClone(stored), identities.minted);

    // Only with no ontology does a mention bear on nothing but its own entity.
    if (!ontology.open || curated.length > 0) throw new TooWide();
    checkAlone(facts, named, labels, plan);
    const tallies = named.flatMap(({ mentions, tallies: own }) =>
      mentions.map((mention, at) => ({ mention, count: own[at][0], type: own[at][1] })),
    );
    const run = (some: SourcedFact[], elsewhere: Inputs['elsewhere']): Promise<Derived> =>
      derive(
        { facts: some, elsewhere },
        ontology,
        { ...identities, previous: named },
        { ...toolsOf(host), report: async () => {} },
      );
    const before = await run(
      lost,
      tallies.map((tally) => ({ ...tally, count: 0 })),
    );
    const taken = new Map(
      before.entities.flatMap(({ mentions, tallies: own }) =>
        mentions.map((mention, at) => [keyOf(mention), own[at][0]]),
      ),
    );
    const left = tallies.map((tally) => ({ ...tally, count: tally.count - taken.get(keyOf(tally.mention))! }));
    const brought = plan.made.flatMap(anchorsOf).map(({ mention, type }) => ({ mention: mention!, type, count: 0 }));
    const after = await run(gained, [
      ...left.filter(({ mention, count }) => count > 0 || pinned.has(keyOf(mention))),
      ...brought,
    ]);
    if (after.entities.some(({ formerIris }) => formerIris.length > 0)) throw new TooWide();
    const degrees = new Map(named.map(({ iri, degree }) => [iri, degree]));
    const entities = after.entities.map((entity) => Object.assign(entity, { degree: degrees.get(entity.iri) ?? 0 }));
    return new Region(stored, entities, after.minted, before.triples, after.triples);
  }
}

async function factsOf(sources: Source[], { ontology, store, host }: Setting): Promise<SourcedFact[]> {
  if (sources.length === 0) return [];
  if (!ontology.open || (await store.sources.countExtractions(sources.map(({ id }) => id))) > MAX_EXTRACTIONS)
    throw new TooWide();
  const { facts, assertions } = await statedIn(sources, ontology, host.extractions);
  if (assertions.length > 0 || facts.length === 0 || facts.some(({ source }) => source.isProse)) throw new TooWide();
  return facts;
}

/** Throws unless the entities are made of their mentions alone, and no decision is about the facts. */
function checkAlone(facts: SourcedFact[], entities: KnownEntity[], labels: string[], { decisions, made }: Plan): void {
  const isComposite = ({ aliases, formerIris, isDescribed, mentions }: KnownEntity): boolean =>
    aliases.length + formerIris.length > 0 ||
    isDescribed === true ||
    mentions.some(([, , scope, part]) => scope || part);
  const subjects = new Set(facts.map(({ subject }) => subject));
  // "1917" is a thing only while something is said of it.
  const mayBeValue = (label: string): boolean =>
    !!parseLiteral(label) && (subjects.has(label) || entities.some((entity) => entity.label === label));
  const [sources, names] = [new Set(facts.map(({ source }) => source.name)), new Set(labels.map(nameKey))];
  const isAbout = decisions.some(
    (decision) =>
      !made.includes(decision) &&
      (decision.sources.some((name) => sources.has(name)) ||
        (decision.kind === 'EDIT'
          ? subjects.has(decision.retract?.subject.mention?.[0] ?? '')
          : anchorsOf(decision).some(({ mention }) => mention && names.has(nameKey(mention[0]))))),
  );
  if (isAbout || entities.some(isComposite) || labels.some(mayBeValue)) throw new TooWide();
}
