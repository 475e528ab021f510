import { GraphQLDateTime } from 'graphql-scalars';
import { Arg, Args, Ctx, Field, Float, InputType, Mutation, ObjectType, Query, Resolver } from 'type-graphql';
import { cleanLabel } from '../../graph/extraction.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import { isName } from '../../store/graphs.js';
import type { ApiKey as StoredKey } from '../../store/keys.js';
import { ALL, ROLES, type Role } from '../access/caller.js';
import { connectionType, PageArgs, pageOfRows, type Page } from '../connection.js';
import type { Context } from '../context.js';
import { enumType } from '../enum.js';

const GraphRole = enumType('GraphRole', ROLES, 'Each may do what those before it may.');

@ObjectType()
@InputType('GraphGrantInput')
class GraphGrant {
  @Field(() => String, { description: 'A graph\'s name, or "*" for all. The graph need not exist yet.' })
  graph!: string;
  @Field(() => GraphRole) role!: Role;
}

const grantsOf = (entries: Iterable<[string, Role]>): GraphGrant[] =>
  [...entries].map(([graph, role]) => ({ graph, role }));

@ObjectType()
class Viewer {
  @Field(() => String, { description: 'As the audit trail names the caller.' }) actor!: string;
  @Field(() => [GraphGrant]) grants!: GraphGrant[];
}

@ObjectType()
class ApiKey {
  @Field(() => String) name!: string;
  @Field(() => [GraphGrant]) grants!: GraphGrant[];
  @Field(() => GraphQLDateTime) createdAt!: Date;
  @Field(() => String) createdBy!: string;
  @Field(() => GraphQLDateTime, { nullable: true }) expiresAt!: Date | null;
  @Field(() => GraphQLDateTime, { nullable: true }) revokedAt!: Date | null;
  @Field(() => Float, { nullable: true, description: "Null for the server's limit." }) dailyTokens!: number | null;
}

const ApiKeyConnection = connectionType('ApiKey', () => ApiKey);

const keyOf = (key: StoredKey): ApiKey => ({
  ...key,
  grants: grantsOf(Object.entries(key.grants as Record<string, Role>)),
});

@ObjectType()
class CreatedApiKey {
  @Field(() => String, { description: 'It is shown this once.' }) secret!: string;
  @Field(() => ApiKey) key!: ApiKey;
}

@InputType()
class CreateApiKeyInput {
  @Field(() => String) name!: string;
  @Field(() => [GraphGrant]) grants!: GraphGrant[];
  @Field(() => GraphQLDateTime, { nullable: true }) expiresAt?: Date | null;
  @Field(() => Float, { nullable: true, description: "The chat model's tokens that it may spend in a day." })
  dailyTokens?: number | null;
}

function check({ name, grants, expiresAt, dailyTokens }: CreateApiKeyInput): void {
  const wrong = [name, ...grants.map(({ graph }) => graph).filter((graph) => graph !== ALL)].find(
    (one) => !isName(one),
  );
  const fault =
    (wrong !== undefined &&
      `${quoted(wrong)} cannot name a key or a graph. Use up to 100 letters, digits, "-", "_" and ".".`) ||
    (new Set(grants.map(({ graph }) => cleanLabel(graph))).size < grants.length &&
      'A graph is named twice. Give one role for each.') ||
    (expiresAt && expiresAt.getTime() <= Date.now() && 'expiresAt has passed. Give a later time, or none.') ||
    ((dailyTokens ?? 0) < 0 && 'dailyTokens is negative. Give 0 or more, or none.');
  if (fault) throw new UserError('BAD_USER_INPUT', fault);
}

@Resolver()
export class KeyResolver {
  @Query(() => Viewer)
  viewer(@Ctx() { caller }: Context): Viewer {
    return { actor: caller.actor, grants: grantsOf(caller.grants) };
  }

  @Query(() => ApiKeyConnection, { description: 'By name, with those that have ended.' })
  apiKeys(@Args(() => PageArgs) args: PageArgs, @Ctx() { store }: Context): Promise<Page<ApiKey>> {
    return pageOfRows(store.keys.list(), 'string', args, keyOf);
  }

  @Mutation(() => CreatedApiKey)
  async createApiKey(
    @Arg('input', () => CreateApiKeyInput) input: CreateApiKeyInput,
    @Ctx() { store, actor }: Context,
  ): Promise<CreatedApiKey> {
    check(input);
    const grants = Object.fromEntries(input.grants.map(({ graph, role }) => [cleanLabel(graph), role]));
    const { key, secret } = await store.keys.create({
      ...input,
      name: cleanLabel(input.name),
      grants,
      createdBy: actor,
    });
    return { key: keyOf(key), secret };
  }

  @Mutation(() => ApiKey, { description: 'Its subscriptions end. Its builds go on.' })
  async revokeApiKey(@Arg('name', () => String) name: string, @Ctx() { store }: Context): Promise<ApiKey> {
    return keyOf(await store.keys.revoke(cleanLabel(name)));
  }
}
