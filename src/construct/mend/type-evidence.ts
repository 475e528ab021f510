import { isEntity } from '../../graph/terms.js';
import type { Ontology } from '../../ontology/ontology.js';
import { chunks, maxBy, unique, upsert } from '../../runtime/collections.js';
import type { Draft, DraftTerm, KnownEntity } from '../draft.js';
import { everydayKinds } from '../everyday-kinds.js';
import { pooled } from '../reading/pooled.js';
import { evidenceOf, type FactReader, type Guess, type Use } from '../reading/reader.js';
import type { TypeGap } from './repairs.js';

/** In log odds: what a type needs to be added, and to be preferred to a wider one. */
const TYPING = { likely: 0.5, specific: 1 };

const SAMPLES = 6;
const BATCH = 256;

/** What the sentences say that each entity is. The aligner reads that with the predicates out of sight, so no fact vouches for itself. */
export class TypeEvidence {
  private readonly samples = new Map<KnownEntity, { use: Use; end: number }[]>();
  private readonly guesses = new Map<KnownEntity, Guess<string>[]>();

  constructor(
    drafts: Draft[],
    private readonly ontology: Ontology,
    private readonly reader: FactReader,
  ) {
    for (const { fact, subject, object, isTurned, qualifiers } of drafts) {
      if (!evidenceOf(fact)) continue;
      this.note(subject, { fact }, Number(isTurned));
      this.note(object, { fact }, Number(!isTurned));
      for (const { raw, object: value } of qualifiers) this.note(value, { fact, qualifier: raw }, 1);
    }
  }

  async gather(terms: DraftTerm[]): Promise<void> {
    const fresh = unique(terms as KnownEntity[]).filter(
      (entity) => this.samples.has(entity) && !this.guesses.has(entity),
    );
    for (const batch of chunks(fresh, BATCH)) {
      const read = await this.reader.read(batch.flatMap((entity) => this.samples.get(entity)!.map(({ use }) => use)));
      for (const entity of batch) {
        const lists = this.samples.get(entity)!.map(({ end }) => read.shift()!.types[end]);
        this.guesses.set(
          entity,
          pooled(lists).filter(({ value }) => !this.contradicts(entity, value)),
        );
      }
    }
  }

  /** Best first. Empty until the entity's evidence is gathered. */
  of(entity: KnownEntity): Guess<string>[] {
    return this.guesses.get(entity) ?? [];
  }

  readonly likely = (entity: KnownEntity): string[] =>
    this.of(entity).flatMap(({ value, odds }) => (odds >= TYPING.likely ? [value] : []));

  /** The likely types that would close a gap. The first is the narrowest of those that are sure. */
  closing({ entity, allowed }: TypeGap): string[] {
    const { ontology } = this;
    const fitting = this.of(entity).filter(
      ({ value, odds }) => odds >= TYPING.likely && allowed.length > 0 && ontology.admits(allowed, [value]),
    );
    if (fitting.length === 0) return [];
    const narrower = fitting.filter(
      ({ value, odds }) => odds >= TYPING.specific && ontology.lineage(value).has(fitting[0].value),
    );
    const best = maxBy(narrower, ({ value }) => ontology.lineage(value).size) ?? fitting[0];
    return unique([best, ...fitting].map(({ value }) => value));
  }

  /** It has no type, or none that the ontology knows and some sentence that can vouch for one. */
  isUntyped(entity: KnownEntity): boolean {
    return (
      entity.types.length === 0 ||
      (this.samples.has(entity) && !entity.types.some((type) => this.ontology.types.has(type)))
    );
  }

  /** The sources call the entity a kind of thing that this type is not. */
  contradicts({ mentions }: KnownEntity, type: string): boolean {
    const [stated, kinds] = [
      mentions.flatMap(([, label]) => (label ? everydayKinds(label) : [])),
      everydayKinds(this.ontology.labelOf(type)),
    ];
    return (
      stated.length > 0 &&
      kinds.length > 0 &&
      !stated.includes('concept') &&
      !kinds.some((kind) => stated.includes(kind))
    );
  }

  private note(term: DraftTerm, use: Use, end: number): void {
    const some = isEntity(term) ? upsert(this.samples, term as KnownEntity, () => []) : undefined;
    if (some && some.length < SAMPLES) some.push({ use, end });
  }
}
