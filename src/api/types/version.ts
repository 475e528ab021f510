import { GraphQLDateTime, GraphQLJSON } from 'graphql-scalars';
import { Arg, Args, Ctx, Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { entitiesCalled, search } from '../../graph/search.js';
import type { Entity } from '../../graph/terms.js';
import { unmappedIn, type Unmapped } from '../../graph/unmapped.js';
import { usesIn } from '../../graph/uses.js';
import { nameKey } from '../../graph/words.js';
import { unique } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import { patternScore } from '../../sparql/patterns.js';
import { JSON_RESULTS, runQuery } from '../../sparql/query.js';
import type { Graph, Version } from '../../store/graphs.js';
import type { GraphRef, GraphState } from '../../store/states.js';
import { connectionType, listOf, PageArgs, pageOfRows, pageOfVersion, SearchArgs, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { tokenOf } from '../tokens.js';
import { findTriples } from '../triple-search.js';
import { reviewQueue } from '../../jobs/review-queue.js';
import { OntologyConsistency } from './copies.js';
import { GraphReviewItem, GraphReviewItemConnection, ReviewKind } from './review.js';
import { GraphEntity, GraphEntityConnection, Triple, TripleConnection } from './facts.js';
import { HeldOutFact, HeldOutFactConnection } from './held-out.js';
import { Ontology } from './ontology.js';
import { GraphPatternScore } from './pattern-score.js';
import { GraphSource, GraphSourceConnection } from './source.js';
import { TermKind, UnmappedTerm, UnmappedTermConnection } from './unmapped.js';

/** The result is parsed on the main thread. The protocol endpoint passes it on unparsed, and allows more. */
const MAX_SPARQL_MB = 20;

@InputType({ description: 'Entities and predicates are named by IRI or label, and a source by its name.' })
class TripleFilter {
  @Field(() => String, { nullable: true }) subject?: string | null;
  @Field(() => String, { nullable: true }) predicate?: string | null;
  @Field(() => String, { nullable: true }) object?: string | null;
  @Field(() => String, { nullable: true }) source?: string | null;
  @Field(() => Boolean, { nullable: true }) valid?: boolean | null;
}

@ObjectType({ description: 'An immutable state of a graph. Whatever is reached through it is read at this version.' })
export class GraphVersion {
  @Field(() => ID) readonly id: string;
  @Field(() => Int) readonly number: number;
  @Field(() => GraphQLDateTime) readonly createdAt: Date;
  @Field(() => String) readonly author: string;
  @Field(() => String, { nullable: true, description: 'Who published it, under review.' }) readonly publisher:
    string | null;
  @Field(() => Int, { nullable: true }) readonly restoredFrom: number | null;
  @Field(() => String, { description: 'Of all that it holds. Only an erasure changes it.' })
  readonly contentHash: string;
  @Field(() => OntologyConsistency) readonly consistency: OntologyConsistency;

  constructor(
    private readonly graph: GraphRef,
    version: Version,
  ) {
    ({ number: this.number, createdAt: this.createdAt, author: this.author } = version);
    ({ publisher: this.publisher, restoredFrom: this.restoredFrom, contentHash: this.contentHash } = version);
    this.id = tokenOf('version', graph.id, version.number);
    this.consistency = version;
  }

  static async find(graph: Graph, number: number, { store }: Context): Promise<GraphVersion | undefined> {
    const version = await store.graphs.versionOf(graph, number);
    return version ? new GraphVersion(graph, version) : undefined;
  }

  get graphId(): string {
    return this.graph.id;
  }

  @Field(() => Ontology)
  ontology(@Ctx() { store }: Context): Ontology {
    return new Ontology(this.number, (number) => store.states.at(this.graph, number));
  }

  @Field(() => GraphEntity, {
    nullable: true,
    description: 'By IRI, or by exact label or alias in any letter case. Among namesakes, the best connected.',
  })
  async entity(
    @Arg('iri', () => String, { nullable: true }) iri: string | null | undefined,
    @Arg('label', () => String, { nullable: true }) label: string | null | undefined,
    @Ctx() { store }: Context,
  ): Promise<GraphEntity | undefined> {
    if ((typeof iri === 'string') === (typeof label === 'string'))
      throw new UserError('BAD_USER_INPUT', 'An entity is found by one name. Give either iri or label.');
    const state = await store.states.at(this.graph, this.number);
    const entity =
      state.snapshot.entities[
        (typeof iri === 'string' ? state.snapshot.nodeOf(iri) : entitiesCalled(state.snapshot, label!)[0]) ?? -1
      ];
    return entity && new GraphEntity(state, entity);
  }

  @Field(() => GraphEntityConnection, { description: 'With `search`, the closest matches come first.' })
  entities(
    @Args(() => SearchArgs) args: SearchArgs,
    @Arg('type', () => String, { nullable: true, description: 'An IRI or a label. Its subtypes count.' })
    type: string | null | undefined,
    @Ctx() { store }: Context,
  ): Promise<Page<GraphEntity>> {
    return pageOfVersion(args, this.number, async (number) => {
      const state = await store.states.at(this.graph, number);
      const { entities } = state.snapshot;
      const found =
        args.search || type
          ? await search(entities, args.search, type ? await hasType(state, type) : undefined)
          : entities;
      return listOf(found, (entity) => new GraphEntity(state, entity));
    });
  }

  @Field(() => TripleConnection)
  triples(
    @Arg('filter', () => TripleFilter, { nullable: true }) filter: TripleFilter | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<Triple>> {
    return pageOfVersion(args, this.number, async (number) => {
      const state = await store.states.at(this.graph, number);
      const at = (index: number): Triple => new Triple(state, index);
      return filter ? listOf(await findTriples(state, filter, store), at) : { length: state.snapshot.tripleCount, at };
    });
  }

  @Field(() => UnmappedTermConnection, {
    description: 'The labels that no term of the ontology fits, the most used first.',
  })
  unmappedTerms(
    @Arg('kind', () => TermKind, { nullable: true }) kind: Unmapped['kind'] | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<UnmappedTerm>> {
    return pageOfVersion(args, this.number, async (number) => {
      const state = await store.states.at(this.graph, number);
      const terms = state.ontology.open ? [] : await unmappedIn(state.snapshot);
      return listOf(
        terms.filter((term) => !kind || term.kind === kind),
        (term) => new UnmappedTerm(state, term),
      );
    });
  }

  @Field(() => GraphReviewItemConnection, {
    description: 'What needs a person, the most pressing first. Items are decided at the head.',
  })
  reviewQueue(
    @Arg('kind', () => ReviewKind, { nullable: true }) kind: string | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<GraphReviewItem>> {
    return pageOfVersion(args, this.number, async (number) => {
      const state = await store.states.at(this.graph, number);
      const items = (await reviewQueue(state, store)).filter((item) => !kind || item.kind === kind);
      return listOf(items, (item) => new GraphReviewItem(state, item));
    });
  }

  @Field(() => HeldOutFactConnection, {
    description: 'What the chat model said and its source does not bear out. No answer rests on these.',
  })
  heldOutFacts(
    @Arg('source', () => String, { nullable: true, description: "A source's name." }) source: string | null | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<HeldOutFact>> {
    const listing = store.sources.heldOut(
      { graphId: this.graph.id, number: this.number },
      source ? cleanLabel(source) : null,
    );
    return pageOfRows(listing, 'number', args, (held) => new HeldOutFact(held, this.graph.id));
  }

  @Field(() => GraphQLJSON, {
    description:
      'A read-only SPARQL query. The result has the W3C JSON results format. That of CONSTRUCT or DESCRIBE binds subject, predicate and object.',
  })
  async sparql(@Arg('query', () => String) query: string, @Ctx() { store, sparql }: Context): Promise<unknown> {
    const state = await store.states.at(this.graph, this.number);
    return JSON.parse(
      new TextDecoder().decode(
        await runQuery(sparql, state, { query, mediaType: JSON_RESULTS, maxMegabytes: MAX_SPARQL_MB }),
      ),
    );
  }

  @Field(() => GraphPatternScore)
  async patternScore(
    @Arg('patterns', () => [[[String]]], {
      nullable: true,
      description:
        'Each is a list of triples such as ["?a", "P39", "?b"], with a predicate\'s IRI, Wikidata id or label. Absent, they are drawn from the ontology.',
    })
    patterns: string[][][] | null | undefined,
    @Ctx() { store, sparql }: Context,
  ): Promise<GraphPatternScore> {
    return patternScore(sparql, await store.states.at(this.graph, this.number), patterns ?? undefined);
  }

  @Field(() => GraphSourceConnection, { description: 'By name.' })
  sources(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<GraphSource>> {
    return pageOfRows(
      store.sources.of({ graphId: this.graph.id, number: this.number }),
      'string',
      args,
      (source) => new GraphSource(source),
    );
  }
}

export const GraphVersionConnection = connectionType('GraphVersion', () => GraphVersion);

async function hasType({ ontology, snapshot }: GraphState, name: string): Promise<(entity: Entity) => boolean> {
  const key = nameKey(name);
  const known = unique([...ontology.types.keys(), ...(await usesIn(snapshot)).entities.keys()]).map((iri) =>
    ontology.type(iri),
  );
  const labelled = known.filter(({ iri, label }) => iri === name || nameKey(label) === key);
  const wanted =
    labelled.length > 0 ? labelled : known.filter(({ aliases }) => aliases.some((alias) => nameKey(alias) === key));
  const iris = wanted.map(({ iri }) => iri);
  return ({ types }) => iris.length > 0 && ontology.admits(iris, types);
}
