import { initGraphQLTada } from 'gql.tada';
import type { introspection } from '../../schema/introspection.js';

/** Parses an operation, and types its variables and result from the schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { ID: string; DateTime: string; JSON: unknown };
  disableMasking: true;
}>();

export type { FragmentOf, ResultOf, TadaDocumentNode, VariablesOf } from 'gql.tada';
