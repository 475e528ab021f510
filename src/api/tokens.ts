import { UserError } from '../runtime/user-error.js';

type Part = string | number;

/** Ids and cursors are opaque to clients. The first part says what kind of thing it names. */
export const tokenOf = (kind: string, ...parts: Part[]): string =>
  Buffer.from(JSON.stringify([kind, ...parts])).toString('base64url');

const isPart = (part: unknown, type: 'string' | 'number'): boolean =>
  type === 'string'
    ? typeof part === 'string' && !/[\0\p{Cs}]/u.test(part)
    : Number.isInteger(part) && (part as number) >= 0 && (part as number) < 2 ** 31;

type Parts<Types extends ('string' | 'number')[]> = {
  [At in keyof Types]: Types[At] extends 'string' ? string : number;
};

/** Undefined unless the token is of this kind and has parts of these types. */
export function partsOf<const Types extends ('string' | 'number')[]>(
  token: unknown,
  kind: string,
  ...types: Types
): Parts<Types> | undefined {
  if (typeof token !== 'string') return undefined;
  try {
    const [found, ...parts] = JSON.parse(Buffer.from(token, 'base64url').toString()) as unknown[];
    const fits = found === kind && parts.length === types.length && parts.every((part, at) => isPart(part, types[at]));
    return fits ? (parts as Parts<Types>) : undefined;
  } catch {
    return undefined;
  }
}

export function cursorParts<const Types extends ('string' | 'number')[]>(
  cursor: string,
  kind: string,
  ...types: Types
): Parts<Types> {
  const parts = partsOf(cursor, kind, ...types);
  if (!parts)
    throw new UserError('BAD_USER_INPUT', 'The cursor is not from this list. Give one that it returned, or none.');
  return parts;
}

export const correctionId = ({ graphId, id }: { graphId: string; id: number }): string =>
  tokenOf('correction', graphId, id);

/** Of a triple's, a correction's or a review item's id. */
export const graphIdIn = (id: unknown): string | undefined =>
  (partsOf(id, 'triple', 'string', 'number', 'string') ??
    partsOf(id, 'correction', 'string', 'number') ??
    partsOf(id, 'review', 'string', 'string'))?.[0];
