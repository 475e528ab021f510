import {
  defaultFieldResolver,
  getNamedType,
  isObjectType,
  Kind,
  parse,
  visit,
  type ConstDirectiveNode,
  type DocumentNode,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  type ScalarTypeDefinitionNode,
} from 'graphql';
import type { Context } from '../context.js';
import { ALL, ROLES, type Role } from './caller.js';
import { PLAIN_TYPES, RULES, type Rule } from './rules.js';
import { SCOPES, type Arguments } from './scopes.js';

type Resolver = GraphQLFieldResolver<object, Context, Arguments & { input?: Arguments }>;

/** The least role that reaches a type. */
function roleOf(type: string): Role | undefined {
  const node = /^(\w+)(?:Connection|Edge|Sample|Change)$/.exec(type)?.[1];
  return type in RULES
    ? 'READER'
    : (ROLES.find((role) => PLAIN_TYPES[role].has(type)) ?? (node ? roleOf(node) : undefined));
}

const guarded = (resolve: Resolver, [role, scope]: Exclude<Rule, 'OPEN'>): Resolver =>
  function (parent, args, context, info) {
    if (context.caller.may(role === 'READER' ? 'EDITOR' : role, ALL)) return resolve(parent, args, context, info);
    return Promise.resolve(SCOPES[scope](role, context, { ...args, ...args.input }, parent)).then(() =>
      resolve(parent, args, context, info),
    );
  };

/** Puts each field behind its rule. Throws for one that has none, or that would lead a caller past their role. */
export function guard(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    if (type.name.startsWith('__')) continue;
    for (const field of Object.values(type.getFields())) {
      const [reached, result] = [roleOf(type.name), getNamedType(field.type)];
      const rule = type.name in RULES ? RULES[type.name][field.name] : reached && 'OPEN';
      const needed = isObjectType(result) ? roleOf(result.name) : undefined;
      if (!rule || ROLES.indexOf(needed!) > ROLES.indexOf(rule === 'OPEN' ? reached! : rule[0]))
        throw new Error(`${type.name}.${field.name} has no rule, or too weak a one, in src/api/access/rules.ts.`);
      if (rule === 'OPEN') continue;
      if (type.name === 'Subscription') field.subscribe = guarded(field.subscribe!, rule);
      else field.resolve = guarded(field.resolve ?? defaultFieldResolver, rule);
    }
  }
  return schema;
}

const tagOf = (role: Role): ConstDirectiveNode =>
  (parse(`scalar S @tag(name: "${role.toLowerCase()}")`).definitions[0] as ScalarTypeDefinitionNode).directives![0];

/** Tags the types and fields that need more than a reader, so that a public contract can leave them out. */
export function tagged(document: DocumentNode): DocumentNode {
  const withTag = <Node extends { directives?: readonly ConstDirectiveNode[] }>(
    node: Node,
    role: Role = 'READER',
  ): Node => (role === 'READER' ? node : { ...node, directives: [...(node.directives ?? []), tagOf(role)] });
  return visit(document, {
    [Kind.OBJECT_TYPE_DEFINITION]: {
      leave(type) {
        const ruleOf = (field: string): Rule | undefined => RULES[type.name.value]?.[field];
        const fields = type.fields?.map((field) =>
          withTag(field, [ruleOf(field.name.value)].find((rule) => typeof rule === 'object')?.[0]),
        );
        return withTag({ ...type, fields }, roleOf(type.name.value));
      },
    },
  });
}
