import { irisIn } from '../../construct/assemble.js';
import type { KnownEntity, KnownTriple } from '../../construct/draft.js';
import { factKey } from '../../construct/people/fact-key.js';
import type { Anchor, Decision } from '../../graph/decision.js';
import { cleanLabel } from '../../graph/extraction.js';
import type { Ontology } from '../../ontology/ontology.js';
import { unique, upsert } from '../../runtime/collections.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import { Lookups } from '../../store/lookups.js';
import type { StoredQuote } from '../../store/provenance.js';
import { rawIn, type Extraction } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import type { Occasion } from './change.js';

/** By the mention that a person named, or else the first that a source has, since that is the one its IRI follows. */
export function anchorOf({ iri, mentions, tallies }: KnownEntity, name = ''): Anchor {
  const named = mentions.findIndex(([label]) => label === cleanLabel(name));
  const at =
    named >= 0
      ? named
      : Math.max(
          0,
          tallies.findIndex(([count]) => count > 0),
        );
  return { iri, mention: mentions[at], type: tallies[at]?.[1] };
}

/** Finds what a person names at the head, without loading the graph. */
export class Finder {
  readonly lookups: Lookups;
  private readonly found = new Map<string, KnownEntity>();

  private constructor(
    private readonly store: Store,
    readonly ontology: Ontology,
    { head }: Occasion,
  ) {
    this.lookups = new Lookups(store.database, head);
  }

  static async at(occasion: Occasion): Promise<Finder> {
    return new Finder(occasion.store, await occasion.store.states.ontologyOf(occasion.head), occasion);
  }

  /** One that has been found already. */
  readonly known = (iri: string): KnownEntity => this.found.get(iri)!;

  /** By IRI, present or former, or by label or alias. The exact spelling wins, and namesakes are refused. */
  async find(given: string): Promise<KnownEntity | undefined> {
    const name = cleanLabel(given);
    const near = [
      ...(await this.lookups.rows<KnownEntity>('Entity', [name])),
      ...(await this.lookups.entitiesLike<KnownEntity>([name])),
    ];
    const isCalled = (same: (known: string) => boolean) => (one: KnownEntity) => [one.label, ...one.aliases].some(same);
    const tests = [
      ({ iri, formerIris }: KnownEntity) => iri === name || formerIris.includes(name),
      isCalled((known) => known === name),
      isCalled((known) => known.toLowerCase() === name.toLowerCase()),
    ];
    const fitting = tests.map((test) => near.filter(test)).find(({ length }) => length > 0) ?? [];
    const shown = fitting.filter(({ isHidden }) => !isHidden);
    const [entity, ...others] = shown.length > 0 ? shown : fitting.slice(0, 1);
    if (others.some(({ iri }) => iri !== entity.iri))
      throw new UserError(
        'BAD_USER_INPUT',
        `Several entities are called ${quoted(name)}. Give one of ${shown
          .slice(0, 5)
          .map(({ iri }) => iri)
          .join(', ')}.`,
      );
    return entity && upsert(this.found, entity.iri, () => entity);
  }

  async entity(name: string): Promise<KnownEntity> {
    const entity = await this.find(name);
    if (entity && !entity.isHidden) return entity;
    throw new UserError(
      'ENTITY_NOT_FOUND',
      `The head has no entity ${quoted(name)}. Search its entities, and give an IRI.`,
    );
  }

  /** Its entities are then known. */
  async triple(key: string): Promise<KnownTriple> {
    const [triple] = await this.lookups.rows<KnownTriple>('Triple', [key]);
    if (!triple || triple.isHidden)
      throw new UserError(
        'TRIPLE_NOT_FOUND',
        'The head does not have that triple. It may have been changed or retracted since; read the head again.',
      );
    for (const entity of await this.lookups.rows<KnownEntity>('Entity', irisIn(triple)))
      this.found.set(entity.iri, entity);
    return triple;
  }

  /** The raw facts behind triples or corrections. */
  async factsOf(owners: string[]): Promise<Pick<Decision, 'facts' | 'sources'>> {
    const quotes = await this.lookups.rows<StoredQuote>('Quote', owners);
    const sources = new Map(
      (await this.store.sources.find(unique(quotes.map(({ sourceId }) => sourceId)))).map(({ id, name }) => [id, name]),
    );
    const extractions = new Map<string, Promise<ReturnType<typeof rawIn>>>();
    const facts: string[] = [];
    for (const { sourceId, extraction, item } of quotes) {
      const load = (): Promise<ReturnType<typeof rawIn>> =>
        this.store.sources.extraction(sourceId, extraction).then((row) => rawIn(row as Extraction));
      facts.push(factKey(sources.get(sourceId)!, (await upsert(extractions, `${sourceId} ${extraction}`, load))[item]));
    }
    return { facts: unique(facts), sources: unique(sources.values()) };
  }
}
