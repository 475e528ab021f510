// Entities and triples refer to each other, so they share a file.
import { Arg, Args, createUnionType, Ctx, Directive, Field, ID, Int, ObjectType } from 'type-graphql';
import type { Violation } from '../../graph/correction.js';
import { precisionOf } from '../../graph/literal.js';
import {
  tripleIri,
  type Entity,
  type Qualifier as StoredQualifier,
  type Term,
  type Triple as StoredTriple,
} from '../../graph/terms.js';
import { violationsOfQualifier, violationsOfTriple } from '../../ontology/check-stored.js';
import type { GraphState } from '../../store/states.js';
import {
  connectionType,
  listOf,
  PageArgs,
  pageOfRows,
  pageOfVersion,
  ShortPageArgs,
  type Page,
} from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { tokenOf } from '../tokens.js';
import { tripleCountsOf, triplesOfEntity, type Direction } from '../triple-search.js';
import { GraphCorrection, GraphCorrectionConnection } from './correction.js';
import { GraphEntityMention } from './origin.js';
import { OntologyPredicate, OntologyType, OntologyViolation, typesOf } from './ontology.js';
import { pageOfQuotes, SourceQuoteConnection, type SourceQuote } from './source.js';

const TripleDirection = enumType('TripleDirection', ['OUTGOING', 'INCOMING', 'BOTH']);

export const GraphEntityConnection = connectionType('GraphEntity', () => GraphEntity);
export const TripleConnection = connectionType('Triple', () => Triple);

@ObjectType()
class TripleCount {
  @Field(() => OntologyPredicate) predicate!: OntologyPredicate;
  @Field(() => TripleDirection, { description: 'Never BOTH.' }) direction!: Direction;
  @Field(() => Int) count!: number;
}

@ObjectType({
  simpleResolvers: true,
  description: 'Other subgraphs link by `graphName iri`, which resolves at the published version and follows merges.',
})
@Directive('@key(fields: "graphName iri")')
@Directive('@key(fields: "id")')
export class GraphEntity {
  @Field(() => String) readonly graphName: string;
  @Field(() => String, { description: 'The same in every version, and never reused.' }) readonly iri: string;
  @Field(() => Int) readonly version: number;
  @Field(() => String) readonly label: string;
  @Field(() => [String]) readonly aliases: string[];
  @Field(() => [String], { description: 'Those of the entities that were merged into it. They keep resolving.' })
  readonly formerIris: string[];

  constructor(
    private readonly state: GraphState,
    private readonly entity: Entity,
  ) {
    ({ iri: this.iri, label: this.label, aliases: this.aliases, formerIris: this.formerIris } = entity);
    this.graphName = state.graph.name;
    this.version = state.version.number;
  }

  @Field(() => ID, { description: "Names this entity at this version, so that a client's cache never mixes versions." })
  get id(): string {
    return tokenOf('entity', this.state.graph.id, this.version, this.iri);
  }

  get graphId(): string {
    return this.state.graph.id;
  }

  @Field(() => [OntologyType])
  get types(): OntologyType[] {
    return typesOf(this.state.ontology, this.entity.types);
  }

  @Field(() => TripleConnection)
  triples(
    @Arg('direction', () => TripleDirection, { nullable: true, defaultValue: 'OUTGOING' }) direction: Direction | null,
    @Arg('predicate', () => String, { nullable: true, description: 'An IRI or a label.' })
    predicate: string | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<Triple>> {
    return pageOfVersion(args, this.version, async (version) => {
      const state = await store.states.whole(this.state, version);
      return listOf(
        triplesOfEntity(state, this.iri, direction ?? 'OUTGOING', predicate),
        (triple) => new Triple(state, triple),
      );
    });
  }

  @Field(() => [TripleCount], { description: 'Its triples by predicate and direction, the most frequent first.' })
  async tripleCounts(@Ctx() { store }: Context): Promise<TripleCount[]> {
    const state = await store.states.whole(this.state);
    return tripleCountsOf(state, this.iri).map((one) => ({
      ...one,
      predicate: new OntologyPredicate(state.ontology, one.predicate),
    }));
  }

  @Field(() => [GraphEntityMention], { description: 'Empty for an entity from RDF.' })
  async mentions(@Ctx() { loaders }: Context): Promise<GraphEntityMention[]> {
    const { mentions = [], tallies = [] } = (await loaders.entity(this.state.version, this.iri)) ?? {};
    return mentions.map(([label, type], at) => ({
      label,
      type: type || undefined,
      count: tallies[at][0],
      alignedType: tallies[at][1],
    }));
  }

  @Field(() => GraphCorrectionConnection, {
    description: 'Those made for it or its triples up to this version, oldest first.',
  })
  corrections(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<GraphCorrection>> {
    const listing = store.corrections.list(
      { id: this.state.graph.id, head: this.version },
      { entities: [this.iri, ...this.formerIris] },
    );
    return pageOfRows(listing, 'number', args, (correction) => new GraphCorrection(correction));
  }
}

@ObjectType({ simpleResolvers: true })
class GraphLiteral {
  @Field(() => String, { description: 'As the source wrote it.' }) label!: string;
  @Field(() => String, { description: "In the datatype's canonical form. A literal from RDF keeps its own." })
  value!: string;
  @Field(() => String) datatype!: string;
  @Field(() => String, { nullable: true }) language?: string;
  @Field(() => String, { nullable: true, description: 'In its usual symbol: km, USD, %.' }) unit?: string;
  @Field(() => String, {
    nullable: true,
    description:
      'For a date, DAY, MONTH, YEAR, DECADE or CENTURY. For a number, the value of its last digit: 100000 for "2.5 million".',
  })
  precision?: string;
}

export type GraphTerm = GraphEntity | GraphLiteral;

export const typeOfTerm = (term: GraphTerm): string => (term instanceof GraphEntity ? 'GraphEntity' : 'GraphLiteral');

export const GraphTerm = createUnionType({
  name: 'GraphTerm',
  types: () => [GraphEntity, GraphLiteral] as const,
  resolveType: typeOfTerm,
});

export const entityOf = (state: GraphState, iri: string): GraphEntity =>
  new GraphEntity(state, state.snapshot.entity(iri));

export const termOf = (state: GraphState, term: Term): GraphTerm =>
  typeof term === 'string' ? entityOf(state, term) : { ...term, precision: precisionOf(term) };

@ObjectType()
export class Qualifier {
  constructor(
    private readonly state: GraphState,
    private readonly on: StoredTriple,
    private readonly qualifier: StoredQualifier,
  ) {}

  @Field(() => OntologyPredicate)
  get predicate(): OntologyPredicate {
    return new OntologyPredicate(this.state.ontology, this.qualifier.predicate);
  }

  @Field(() => GraphTerm)
  get object(): GraphTerm {
    return termOf(this.state, this.qualifier.object);
  }

  @Field(() => [OntologyViolation])
  get violations(): Violation[] {
    return violationsOfQualifier(this.qualifier, this.on, this.state);
  }
}

@ObjectType({
  description:
    'The same subject, predicate and object may stand twice with other qualifiers: two terms of office, say.',
})
@Directive('@key(fields: "id")')
export class Triple {
  @Field(() => Int) readonly version: number;

  constructor(
    private readonly state: GraphState,
    private readonly index: number,
  ) {
    this.version = state.version.number;
  }

  private get triple(): StoredTriple {
    return this.state.snapshot.triple(this.index);
  }

  get graphId(): string {
    return this.state.graph.id;
  }

  @Field(() => ID)
  get id(): string {
    return tokenOf('triple', this.state.graph.id, this.version, this.triple.key);
  }

  @Field(() => String)
  get iri(): string {
    return tripleIri(this.state.graph.id, this.triple);
  }

  @Field(() => GraphEntity)
  get subject(): GraphEntity {
    const { entities, subjects } = this.state.snapshot;
    return new GraphEntity(this.state, entities[subjects[this.index]]);
  }

  @Field(() => OntologyPredicate)
  get predicate(): OntologyPredicate {
    const { snapshot, ontology } = this.state;
    return OntologyPredicate.of(ontology, snapshot.predicateIris.values[snapshot.predicates[this.index]]);
  }

  @Field(() => GraphTerm)
  get object(): GraphTerm {
    const { entities, objects } = this.state.snapshot;
    const node = objects[this.index];
    return node < entities.length
      ? new GraphEntity(this.state, entities[node])
      : termOf(this.state, this.triple.object);
  }

  @Field(() => [Qualifier])
  get qualifiers(): Qualifier[] {
    return this.triple.qualifiers.map((qualifier) => new Qualifier(this.state, this.triple, qualifier));
  }

  @Field(() => [OntologyViolation], {
    description: 'Empty when the triple obeys the ontology. A triple that cannot be mended is kept, and says so here.',
  })
  get violations(): Violation[] {
    return violationsOfTriple(this.triple, this.state);
  }

  @Field(() => SourceQuoteConnection)
  evidence(@Args(() => ShortPageArgs) args: ShortPageArgs, @Ctx() context: Context): Promise<Page<SourceQuote>> {
    return pageOfQuotes(this.state.version, this.triple.key, args, context);
  }

  @Field(() => [GraphCorrection], { description: 'The repairs and edits that were made for it.' })
  async corrections(@Ctx() { loaders }: Context): Promise<GraphCorrection[]> {
    const found = await Promise.all(this.triple.corrections.map((key) => loaders.correction(this.state.version, key)));
    return found.flatMap((correction) => (correction ? new GraphCorrection(correction) : []));
  }
}
