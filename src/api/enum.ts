import { registerEnumType } from 'type-graphql';

/** A GraphQL enum whose values are their own names, as the domain's string unions are. */
export function enumType(name: string, values: readonly string[], description?: string): object {
  const type = Object.fromEntries(values.map((value) => [value, value]));
  registerEnumType(type, { name, description });
  return type;
}
