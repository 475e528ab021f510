import {
  getNamedType,
  isObjectType,
  Kind,
  parse,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../runtime/user-error.js';
import { DEFAULT_PAGE, MAX_PAGE } from '../connection.js';

const MAX = { depth: 25, aliases: 500, fields: 1500, cost: 2_000_000 };
const MAX_TOKENS = 100_000;

/** These run a model or walk a whole graph, as does any mutation. */
const HEAVY = new Set([
  'askGraph',
  'verifyAnswers',
  'verifyText',
  'estimateGraphBuild',
  'checkGraphs',
  'sparql',
  'patternScore',
]);
const HEAVY_COST = 10_000;

type Size = typeof MAX;

const NOTHING: Size = { depth: 0, aliases: 0, fields: 0, cost: 0 };

const documents = new LRUCache<string, DocumentNode>({
  maxSize: 2_000_000,
  sizeCalculation: (_, query) => query.length + 1,
});

function sizeOf(document: DocumentNode, variables: Record<string, unknown>, schema: GraphQLSchema): Size[] {
  const fragments = new Map(
    document.definitions.flatMap((one) => (one.kind === Kind.FRAGMENT_DEFINITION ? [[one.name.value, one]] : [])),
  );
  let [values, sizes] = [variables, new Map<FragmentDefinitionNode, Size>()];

  function ofFragment(fragment?: FragmentDefinitionNode): Size {
    // A cycle counts for nothing here, and validation then refuses it.
    if (fragment && !sizes.has(fragment))
      sizes
        .set(fragment, NOTHING)
        .set(fragment, ofSelections(fragment.selectionSet, schema.getType(fragment.typeCondition.name.value)));
    return sizes.get(fragment!) ?? NOTHING;
  }

  function ofField(
    { name, alias, arguments: given = [], selectionSet }: FieldNode,
    parent?: GraphQLNamedType | null,
  ): Size {
    const field = isObjectType(parent) ? parent.getFields()[name.value] : undefined;
    const count = field?.args.find((one) => one.name === 'first' || one.name === 'representations');
    const node = given.find((one) => one.name.value === count?.name);
    const value = node ? (valueFromASTUntyped(node.value, values) ?? DEFAULT_PAGE) : count?.defaultValue;
    const times = Array.isArray(value) ? value.length : Math.min(MAX_PAGE, Math.max(1, Number(value) || 1));
    const inner = selectionSet ? ofSelections(selectionSet, field && getNamedType(field.type)) : NOTHING;
    const own = HEAVY.has(name.value) || parent === schema.getMutationType() ? HEAVY_COST : 1;
    return {
      depth: inner.depth + 1,
      aliases: inner.aliases + (alias ? 1 : 0),
      fields: inner.fields + 1,
      cost: own + times * inner.cost,
    };
  }

  function ofSelections({ selections }: SelectionSetNode, parent?: GraphQLNamedType | null): Size {
    return selections
      .map((one) => {
        if (one.kind === Kind.FIELD) return ofField(one, parent);
        const size =
          one.kind === Kind.FRAGMENT_SPREAD
            ? ofFragment(fragments.get(one.name.value))
            : ofSelections(one.selectionSet, one.typeCondition ? schema.getType(one.typeCondition.name.value) : parent);
        return { ...size, fields: size.fields + 1 };
      })
      .reduce((a, b) => ({
        depth: Math.max(a.depth, b.depth),
        aliases: a.aliases + b.aliases,
        fields: a.fields + b.fields,
        cost: a.cost + b.cost,
      }));
  }

  // Validation reads every definition, whichever is run.
  return document.definitions.map((one) => {
    if (one.kind !== Kind.OPERATION_DEFINITION)
      return one.kind === Kind.FRAGMENT_DEFINITION ? { ...ofFragment(one), cost: 0 } : NOTHING;
    const defaults = (one.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
      variable.name.value,
      defaultValue && valueFromASTUntyped(defaultValue),
    ]);
    [values, sizes] = [{ ...Object.fromEntries(defaults), ...variables }, new Map()];
    return ofSelections(one.selectionSet, schema.getRootType(one.operation));
  });
}

const MAX_DEFINITIONS = 200;

const tooLarge = (what: string): UserError => new UserError('LIMIT_EXCEEDED', `The operation is too large: ${what}.`);

/** Refuses an operation that is too large, ahead of validation, whose time can grow with the square of its size. */
export function checkOperation(
  { query, variables }: { query?: unknown; variables?: unknown },
  schema: GraphQLSchema,
): void {
  if (typeof query !== 'string') return;
  let sizes: Size[];
  try {
    const document = documents.get(query) ?? parse(query, { noLocation: true, maxTokens: MAX_TOKENS });
    if (document.definitions.length > MAX_DEFINITIONS)
      throw tooLarge(`it has over ${MAX_DEFINITIONS} operations and fragments. Send only those that it needs`);
    documents.set(query, document);
    sizes = sizeOf(
      document,
      Object(typeof variables === 'string' ? JSON.parse(variables) : variables) as Record<string, unknown>,
      schema,
    );
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (error instanceof RangeError) throw tooLarge('it is nested too deeply');
    if ((error as Error).message.includes(`${MAX_TOKENS} tokens`))
      throw tooLarge(`it has over ${MAX_TOKENS} tokens. Send large inputs as variables`);
    // The transport words a syntax error.
    return;
  }
  for (const [name, most] of Object.entries(MAX)) {
    const found = Math.max(...sizes.map((size) => size[name as keyof Size]));
    if (found > most) throw tooLarge(`its ${name} may be ${most}, not ${found}. Split it, or ask for smaller pages`);
  }
}
