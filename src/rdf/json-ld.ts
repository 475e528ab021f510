import jsonld from 'jsonld';
import { DataFactory, termFromId, termToId, type Quad, type Term } from 'n3';
import { parseLocated } from '../runtime/json.js';
import { Unreadable } from '../runtime/text-file.js';
import { messageOf, quoted } from '../runtime/user-error.js';
import type { Parsed } from './parse.js';
import { SCHEMA } from './vocabulary.js';

const SCHEMA_CONTEXT = /^https?:\/\/schema\.org\/?(?:docs\/jsonldcontext\.json(?:ld)?)?$/;
/** These lose nothing that was stated. */
const HARMLESS = ['empty object', 'object with only @id', 'null @value value', 'free-floating scalar'];

export async function parseJsonLd(text: string, base: string): Promise<Parsed> {
  const leftOut = new Set<string>();
  let refused: string | undefined;
  try {
    const quads = await jsonld.toRDF(JSON.parse(text), {
      base,
      documentLoader(url) {
        if (SCHEMA_CONTEXT.test(url))
          return Promise.resolve({
            documentUrl: url,
            document: { '@context': { '@vocab': SCHEMA, schema: SCHEMA, id: '@id', type: '@type' } },
          });
        refused = url;
        return Promise.reject(new Error('not fetched'));
      },
      eventHandler({ event: { code, level, details } }) {
        const what = quoted(String(Object.values(details).find((detail) => typeof detail === 'string') ?? ''));
        if (code === 'invalid property')
          leftOut.add(`The key ${what} was left out, since the context does not define it.`);
        else if (level === 'warning' && !HARMLESS.includes(code))
          leftOut.add(`JSON-LD gives no meaning to ${what} (${code}).`);
      },
    });
    const own = (term: unknown): Term => termFromId(termToId(term as Term), DataFactory) as Term;
    const quadOf = DataFactory.quad as (...terms: Term[]) => Quad;
    return {
      quads: quads.map(({ subject, predicate, object, graph }) =>
        quadOf(own(subject), own(predicate), own(object), own(graph)),
      ),
      leftOut: [...leftOut],
    };
  } catch (error) {
    if (error instanceof SyntaxError) parseLocated(text);
    throw new Unreadable(
      refused
        ? `its context ${quoted(refused)} was not fetched. Put the context itself under "@context" in place of its URL`
        : `it is not valid JSON-LD (${messageOf(error).slice(0, 200).replace(/\.$/, '')})`,
    );
  }
}
