import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { lineAt, Unreadable } from './text-file.js';

/** JSON with the place of every value, so that a message can name the line. */
export function parseLocated(text: string): Node {
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // The parser recurses.
    throw new Unreadable('its values are nested thousands deep');
  }
  if (tree && errors.length === 0) return tree;
  const what = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new Unreadable(`line ${lineAt(text, errors[0].offset)} is not valid JSON (${what})`);
}

/** The line of the value at a path, or of the nearest value around it that exists. */
export function lineOfPath(text: string, tree: Node, path: (string | number)[]): number {
  const node = findNodeAtLocation(tree, path);
  return node ? lineAt(text, node.offset) : lineOfPath(text, tree, path.slice(0, -1));
}
