import { Arg, Args, Ctx, Field, Int, ObjectType } from 'type-graphql';
import { search } from '../../graph/search.js';
import { usesIn } from '../../graph/uses.js';
import { RULE_NAMES } from '../../ontology/check.js';
import {
  BUILT_IN_ONTOLOGIES,
  type BuiltInOntology as OntologyName,
  type Ontology as Definition,
  type Predicate,
  type Type,
} from '../../ontology/ontology.js';
import { unique, upsert } from '../../runtime/collections.js';
import type { GraphState } from '../../store/states.js';
import { connectionType, listOf, PageArgs, pageOfVersion, SearchArgs, type List, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';

export const BuiltInOntology = enumType('BuiltInOntology', BUILT_IN_ONTOLOGIES);

@ObjectType({ description: 'A type that the ontology lacks keeps the label its source gave it, and has no parents.' })
export class OntologyType {
  @Field(() => String) readonly iri: string;
  @Field(() => String) readonly label: string;
  @Field(() => [String]) readonly aliases: string[];
  private readonly type: Type;

  constructor(
    private readonly ontology: Definition,
    iri: string,
  ) {
    this.type = ontology.type(iri);
    ({ iri: this.iri, label: this.label, aliases: this.aliases } = this.type);
  }

  @Field(() => [OntologyType])
  get parents(): OntologyType[] {
    return typesOf(this.ontology, this.type.parents);
  }
}

export const typesOf = (ontology: Definition, iris: string[]): OntologyType[] =>
  iris.map((iri) => new OntologyType(ontology, iri));

const shared = new WeakMap<Definition, Map<string, OntologyPredicate>>();

@ObjectType({ simpleResolvers: true, description: 'An empty domain or range allows every type.' })
export class OntologyPredicate {
  @Field(() => String) readonly iri: string;
  @Field(() => String) readonly label: string;
  @Field(() => [String]) readonly aliases: string[];
  private readonly predicate: Predicate;

  constructor(
    private readonly ontology: Definition,
    iri: string,
  ) {
    this.predicate = ontology.predicate(iri);
    ({ iri: this.iri, label: this.label, aliases: this.aliases } = this.predicate);
  }

  /** One for all the triples that have it. */
  static of(ontology: Definition, iri: string): OntologyPredicate {
    return upsert(
      upsert(shared, ontology, () => new Map()),
      iri,
      () => new OntologyPredicate(ontology, iri),
    );
  }

  @Field(() => [OntologyType])
  get domain(): OntologyType[] {
    return typesOf(this.ontology, this.predicate.domain);
  }

  @Field(() => [OntologyType])
  get range(): OntologyType[] {
    return typesOf(this.ontology, this.predicate.range);
  }

  @Field(() => [OntologyPredicate], { nullable: true, description: 'Null when every qualifier is allowed.' })
  get allowedQualifiers(): OntologyPredicate[] | undefined {
    return this.predicate.allowedQualifiers?.map((iri) => new OntologyPredicate(this.ontology, iri));
  }
}

export const OntologyRule = enumType('OntologyRule', RULE_NAMES);

@ObjectType()
export class OntologyViolation {
  @Field(() => OntologyRule) rule!: string;
  @Field(() => String) message!: string;
}

@ObjectType({
  description: "An axiom of the ontology's files that no rule checks in full, or an import that was not fetched.",
})
class UnenforcedAxiom {
  @Field(() => String, { description: 'Such as "owl:disjointWith".' }) kind!: string;
  @Field(() => String, { nullable: true, description: 'The IRI of the term that it is about, if there is one.' })
  term?: string;
  @Field(() => String) message!: string;
}

@ObjectType()
class OntologyTypeUse {
  @Field(() => OntologyType) type!: OntologyType;
  @Field(() => Int, { description: 'Those that have this very type, and not only a subtype.' }) entities!: number;
}

@ObjectType()
class OntologyPredicateUse {
  @Field(() => OntologyPredicate) predicate!: OntologyPredicate;
  @Field(() => Int) triples!: number;
  @Field(() => Int) qualifiers!: number;
}

const OntologyTypeUseConnection = connectionType('OntologyTypeUse', () => OntologyTypeUse);
const OntologyPredicateUseConnection = connectionType('OntologyPredicateUse', () => OntologyPredicateUse);
const UnenforcedAxiomConnection = connectionType('UnenforcedAxiom', () => UnenforcedAxiom);
const OntologyTypeConnection = connectionType('OntologyType', () => OntologyType);
const OntologyPredicateConnection = connectionType('OntologyPredicate', () => OntologyPredicate);

@ObjectType({ description: 'With the ontology NONE, it lists the types and predicates that are in use.' })
export class Ontology {
  constructor(
    private readonly version: number,
    private readonly stateAt: (version: number) => Promise<GraphState>,
  ) {}

  @Field(() => Boolean, { description: 'Terms that people have mapped or added make no difference.' })
  async isBuiltIn(
    @Arg('name', () => BuiltInOntology) name: OntologyName,
    @Ctx() { builder }: Context,
  ): Promise<boolean> {
    return builder.isBuiltIn((await this.stateAt(this.version)).ontology, name);
  }

  @Field(() => UnenforcedAxiomConnection, { description: 'Imports come first.' })
  unenforcedAxioms(@Args(() => PageArgs) args: PageArgs): Promise<Page<UnenforcedAxiom>> {
    return pageOfVersion(args, this.version, async (version) =>
      listOf((await this.stateAt(version)).ontology.unenforced, (axiom) => axiom),
    );
  }

  @Field(() => OntologyTypeConnection)
  types(@Args(() => SearchArgs) args: SearchArgs): Promise<Page<OntologyType>> {
    return pageOfVersion(args, this.version, async (version) => {
      const { ontology, snapshot } = await this.stateAt(version);
      const iris = ontology.open ? unique(snapshot.entities.flatMap(({ types }) => types)) : [...ontology.types.keys()];
      return listOf(await search(typesOf(ontology, iris), args.search), (type) => type);
    });
  }

  @Field(() => OntologyPredicateConnection)
  predicates(@Args(() => SearchArgs) args: SearchArgs): Promise<Page<OntologyPredicate>> {
    return pageOfVersion(args, this.version, async (version) => {
      const { ontology, snapshot } = await this.stateAt(version);
      const iris = ontology.open ? snapshot.predicateIris.values : [...ontology.predicates.keys()];
      return listOf(
        await search(
          iris.map((iri) => new OntologyPredicate(ontology, iri)),
          args.search,
        ),
        (predicate) => predicate,
      );
    });
  }

  @Field(() => OntologyTypeUseConnection, { description: 'Its types and the unmapped ones, the most used first.' })
  typeUses(@Args(() => SearchArgs) args: SearchArgs): Promise<Page<OntologyTypeUse>> {
    return pageOfVersion(args, this.version, async (version) => {
      const { ontology, snapshot } = await this.stateAt(version);
      const { entities } = await usesIn(snapshot);
      const types = typesOf(ontology, unique([...entities.keys(), ...ontology.types.keys()]));
      const uses = (await search(types, args.search)).map((type) => ({ type, entities: entities.get(type.iri) ?? 0 }));
      return uses.sort((a, b) => b.entities - a.entities) as List<OntologyTypeUse>;
    });
  }

  @Field(() => OntologyPredicateUseConnection, {
    description: 'Its predicates and the unmapped ones, the most used first.',
  })
  predicateUses(@Args(() => SearchArgs) args: SearchArgs): Promise<Page<OntologyPredicateUse>> {
    return pageOfVersion(args, this.version, async (version) => {
      const { ontology, snapshot } = await this.stateAt(version);
      const { triples, qualifiers } = await usesIn(snapshot);
      const predicates = unique([...triples.keys(), ...qualifiers.keys(), ...ontology.predicates.keys()]).map(
        (iri) => new OntologyPredicate(ontology, iri),
      );
      const uses = (await search(predicates, args.search)).map((predicate) => ({
        predicate,
        triples: triples.get(predicate.iri) ?? 0,
        qualifiers: qualifiers.get(predicate.iri) ?? 0,
      }));
      return uses.sort((a, b) => b.triples + b.qualifiers - a.triples - a.qualifiers) as List<OntologyPredicateUse>;
    });
  }
}
