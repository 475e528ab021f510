import {
  getVariableValues,
  GraphQLError,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';

interface Request {
  document: DocumentNode;
  /** Absent when the request does not say which of the document's is meant. */
  operation?: OperationDefinitionNode;
  queryHash: string;
  context: unknown;
  request: { operationName?: string; variables?: Record<string, unknown> };
}

const KEPT_OPERATIONS = 500;
const MAX_ERRORS = 50;

/** Runs validated operations as compiled functions. */
export function compilingExecutor(schema: GraphQLSchema): (request: Request) => Promise<ExecutionResult> {
  const compiled = new LRUCache<string, CompiledQuery | ExecutionResult>({ max: KEPT_OPERATIONS });
  return async ({ document, operation, queryHash, context, request: { operationName, variables = {} } }) => {
    // The compiler's own check would word an error for every bad item of a list, however long.
    const { errors } = getVariableValues(schema, operation?.variableDefinitions ?? [], variables, {
      maxErrors: MAX_ERRORS,
    });
    if (errors) return { errors };
    const key = `${queryHash} ${operationName ?? ''}`;
    let made = compiled.get(key);
    if (!made) compiled.set(key, (made = compileQuery(schema, document, operationName)));
    const result = isCompiledQuery(made) ? await made.query(undefined, context, variables) : made;
    return result.errors ? { ...result, errors: result.errors.map(completed) } : result;
  };
}

/** Its errors lack fields that Apollo relies on. */
const completed = ({ message, path, originalError, locations }: GraphQLError): GraphQLError =>
  Object.assign(new GraphQLError(message, { path, originalError }), { locations });
