import 'reflect-metadata';
import { buildSubgraphSchema } from '@apollo/subgraph';
import { printSchemaWithDirectives } from '@graphql-tools/utils';
import { assertUnionType, parse, print, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, createResolversMap } from 'type-graphql';
import { guard, tagged } from './access/guard.js';
import { AnswerResolver } from './resolvers/answer.resolver.js';
import { BuildResolver } from './resolvers/build.resolver.js';
import { EditResolver } from './resolvers/edit.resolver.js';
import { GraphResolver } from './resolvers/graph.resolver.js';
import { HistoryResolver } from './resolvers/history.resolver.js';
import { KeyResolver } from './resolvers/key.resolver.js';
import { resolveReferences } from './resolvers/references.js';
import { ReviewResolver } from './resolvers/review.resolver.js';
import { SourceResolver } from './resolvers/source.resolver.js';
import { TermResolver } from './resolvers/term.resolver.js';
import { VerifyResolver } from './resolvers/verify.resolver.js';
import { typeOfTerm } from './types/facts.js';

const LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.9", import: ["@key", "@shareable", "@tag"])';

/** The executable Federation 2 subgraph, and the SDL that a gateway composes. */
export function buildSubgraph(): { schema: GraphQLSchema; sdl: string } {
  const plain = buildSchemaSync({
    resolvers: [
      GraphResolver,
      BuildResolver,
      TermResolver,
      SourceResolver,
      EditResolver,
      HistoryResolver,
      ReviewResolver,
      AnswerResolver,
      VerifyResolver,
      KeyResolver,
    ],
    // type-graphql insists on one. Our subscriptions read stored events, and never use it.
    pubSub: { publish: () => {}, subscribe: async function* () {} },
    skipCheck: true,
  });
  const resolvers = createResolversMap(plain) as Record<string, Record<string, unknown>>;
  // type-graphql wraps it in a promise, which a compiled operation cannot wait for.
  resolvers.GraphTerm.__resolveType = typeOfTerm;
  const sdl = `${LINK}\n\n${print(tagged(parse(printSchemaWithDirectives(plain))))}\n`;
  const schema = buildSubgraphSchema({ typeDefs: parse(sdl), resolvers: resolvers as never });
  schema.getQueryType()!.getFields()._entities.resolve = resolveReferences;
  assertUnionType(schema.getType('_Entity')).resolveType = (found: object) => found.constructor.name;
  return { schema: guard(schema), sdl };
}
