import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';

export class JsonSyntaxError extends Error {}

const MAX_NESTING = 64;

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** JSON with the place of every value, so that a message can name the line. */
export function parseLocated(text: string, firstLine = 1): Node {
  const errors: ParseError[] = [];
  // The parser recurses, and no file that we read nests deeply.
  if (new RegExp(`(?:[[{]\\s*(?:"[^"]*"\\s*:\\s*)?){${MAX_NESTING}}`).test(text)) {
    throw new JsonSyntaxError(`values are nested more than ${MAX_NESTING} deep`);
  }
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return tree;
  const what = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new JsonSyntaxError(`line ${firstLine - 1 + lineAt(text, errors[0].offset)} is not valid JSON (${what})`);
}

/** The line of the value at a path, or of the nearest value around it that exists. */
export function lineOfPath(text: string, tree: Node, path: (string | number)[]): number {
  const node = findNodeAtLocation(tree, path);
  return node ? lineAt(text, node.offset) : lineOfPath(text, tree, path.slice(0, -1));
}
