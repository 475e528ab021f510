import { Args, Ctx, Field, ObjectType } from 'type-graphql';
import type { Entity, Triple as StoredTriple } from '../../graph/terms.js';
import { ontologyChanges, type TermChange } from '../../ontology/changes.js';
import type { StoredCorrection } from '../../store/corrections.js';
import { Difference } from '../../store/diff.js';
import type { Version } from '../../store/graphs.js';
import type { Listing } from '../../store/listing.js';
import type { GraphRef } from '../../store/states.js';
import type { Store } from '../../store/store.js';
import { connectionType, listOf, PageArgs, pageOfBatch, pageOfVersion, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';
import { GraphCorrection, GraphCorrectionConnection } from './correction.js';
import { entityOf, GraphEntity, GraphEntityConnection, Triple, TripleConnection } from './facts.js';
import { GraphSource, GraphSourceConnection } from './source.js';
import { TermKind } from './unmapped.js';

interface Pair<Node> {
  before: Node;
  after: Node;
}

function changeConnection(node: new (...parts: never[]) => object): ReturnType<typeof connectionType> {
  @ObjectType(`${node.name}Change`)
  class Change {
    @Field(() => node) before!: unknown;
    @Field(() => node) after!: unknown;
  }
  return connectionType(`${node.name}Change`, () => Change);
}

const [TripleChanges, EntityChanges, SourceChanges] = [Triple, GraphEntity, GraphSource].map(changeConnection);
const ChangeKind = enumType('OntologyTermChangeKind', ['ADDED', 'REMOVED', 'CHANGED']);

@ObjectType()
class OntologyTermChange {
  @Field(() => TermKind) kind!: string;
  @Field(() => String, { nullable: true, description: "Null for a person's mapping of a label." }) iri?: string;
  @Field(() => String) label!: string;
  @Field(() => ChangeKind) change!: string;
  @Field(() => [String], { description: 'What differs, such as "domain" or "parents".' }) aspects!: string[];
}

const TermChanges = connectionType('OntologyTermChange', () => OntologyTermChange);

/** Turns rows of a version into nodes, loading no more of the version than they need. */
type Present<Row, Node> = (rows: Row[], version: Version) => Promise<Node[]>;

@ObjectType({ description: 'What `to` has and `from` lacks is added. Either may be the later version.' })
export class GraphDiff {
  private readonly difference: Difference;

  constructor(
    private readonly store: Store,
    private readonly graph: GraphRef,
    private readonly from: Version,
    private readonly to: Version,
  ) {
    this.difference = new Difference(store.database, graph.id, from.number, to.number);
  }

  @Field(() => TripleConnection)
  addedTriples(@Args(() => PageArgs) args: PageArgs): Promise<Page<Triple>> {
    return this.page(this.difference.added<StoredTriple>('Triple'), args, this.triples, this.to);
  }

  @Field(() => TripleConnection)
  removedTriples(@Args(() => PageArgs) args: PageArgs): Promise<Page<Triple>> {
    return this.page(this.difference.reversed.added<StoredTriple>('Triple'), args, this.triples, this.from);
  }

  @Field(() => TripleChanges, { description: 'The added and removed triples that differ in their qualifiers alone.' })
  changedQualifiers(@Args(() => PageArgs) args: PageArgs): Promise<Page<Pair<Triple>>> {
    return this.pairs(this.difference.requalified<StoredTriple>(), args, this.triples);
  }

  @Field(() => GraphEntityConnection)
  addedEntities(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphEntity>> {
    return this.page(this.difference.added<Entity>('Entity'), args, this.entities, this.to);
  }

  @Field(() => GraphEntityConnection, { description: 'With those that were merged into another.' })
  removedEntities(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphEntity>> {
    return this.page(this.difference.reversed.added<Entity>('Entity'), args, this.entities, this.from);
  }

  @Field(() => EntityChanges, { description: 'Those whose types, label, aliases or former IRIs differ.' })
  changedEntities(@Args(() => PageArgs) args: PageArgs): Promise<Page<Pair<GraphEntity>>> {
    return this.pairs(
      this.difference.changed<Entity>('Entity', ['types', 'label', 'aliases', 'formerIris']),
      args,
      this.entities,
    );
  }

  @Field(() => GraphCorrectionConnection, { description: 'Merges, splits, repairs and edits that hold in `to` alone.' })
  addedCorrections(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphCorrection>> {
    return this.page(this.difference.added<StoredCorrection>('Correction'), args, this.corrections, this.to);
  }

  @Field(() => GraphCorrectionConnection)
  removedCorrections(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphCorrection>> {
    return this.page(this.difference.reversed.added<StoredCorrection>('Correction'), args, this.corrections, this.from);
  }

  @Field(() => GraphSourceConnection)
  addedSources(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphSource>> {
    return this.page(this.difference.added<{ sourceId: string }>('Membership'), args, this.sources, this.to);
  }

  @Field(() => GraphSourceConnection)
  removedSources(@Args(() => PageArgs) args: PageArgs): Promise<Page<GraphSource>> {
    return this.page(this.difference.reversed.added<{ sourceId: string }>('Membership'), args, this.sources, this.from);
  }

  @Field(() => SourceChanges)
  changedSources(@Args(() => PageArgs) args: PageArgs): Promise<Page<Pair<GraphSource>>> {
    return this.pairs(this.difference.changed<{ sourceId: string }>('Membership', ['sourceId']), args, this.sources);
  }

  @Field(() => TermChanges)
  ontologyChanges(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<TermChange>> {
    return pageOfVersion(args, this.to.number, async () => {
      const [before, after] = await Promise.all(
        [this.from, this.to].map((version) => store.states.ontologyOf(version)),
      );
      return listOf(before === after ? [] : ontologyChanges(before.definition, after.definition), (change) => change);
    });
  }

  private readonly triples: Present<StoredTriple, Triple> = async (rows, version) => {
    const state = await this.store.states.part(this.graph, version, [
      ...new Map(rows.map((row) => [row.key, row])).values(),
    ]);
    return rows.map(({ key }) => new Triple(state, state.snapshot.findTriple(key)!));
  };

  private readonly entities: Present<Entity, GraphEntity> = async (rows, version) => {
    const iris = rows.map(({ iri }) => iri);
    const state = await this.store.states.part(this.graph, version, [], iris);
    return iris.map((iri) => entityOf(state, iri));
  };

  private readonly corrections: Present<StoredCorrection, GraphCorrection> = (rows) =>
    Promise.resolve(rows.map((row) => new GraphCorrection(row)));

  private readonly sources: Present<{ sourceId: string }, GraphSource> = async (rows) =>
    (await this.store.sources.find(rows.map(({ sourceId }) => sourceId))).map((source) => new GraphSource(source));

  private page<Row, Node>(
    listing: Listing<Row, string>,
    args: PageArgs,
    present: Present<Row, Node>,
    version: Version,
  ): Promise<Page<Node>> {
    return pageOfBatch(listing, 'string', args, (rows) => present(rows, version));
  }

  private pairs<Row, Node>(
    listing: Listing<Row & { earlier: Row }, string>,
    args: PageArgs,
    present: Present<Row, Node>,
  ): Promise<Page<Pair<Node>>> {
    return pageOfBatch(listing, 'string', args, async (rows) => {
      const before = await present(
        rows.map(({ earlier }) => earlier),
        this.from,
      );
      return (await present(rows, this.to)).map((after, at) => ({ before: before[at], after }));
    });
  }
}
