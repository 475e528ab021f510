import { DomHandler, type Document } from 'domhandler';
import { Parser } from 'htmlparser2';
import { Unreadable } from '../../runtime/text-file.js';

const MAX_DEPTH = 1000;

/** The readers recurse, so they are given no tree that would overflow the stack. */
class ShallowHandler extends DomHandler {
  override onopentag(name: string, attribs: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH) throw new Unreadable(`its elements are nested more than ${MAX_DEPTH} deep`);
    super.onopentag(name, attribs);
  }
}

export function parseMarkup(text: string, xmlMode = false): Document {
  const handler = new ShallowHandler(null, { xmlMode });
  new Parser(handler, { xmlMode }).end(text);
  return handler.root;
}
