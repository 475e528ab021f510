import { DataFactory, type Quad } from 'n3';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { lineAt, Unreadable } from '../runtime/text-file.js';
import { quoted } from '../runtime/user-error.js';
import { RDF } from './vocabulary.js';

const MAX_ENTITY = 2000;

export async function parseRdfXml(text: string, baseIRI: string): Promise<Quad[]> {
  if (!text.includes(RDF)) throw new Unreadable('it is XML, but not RDF/XML. Convert it to RDF, CSV or JSON');
  const parser = new RdfXmlParser({
    baseIRI,
    dataFactory: DataFactory,
    trackPosition: true,
    allowDuplicateRdfIds: true,
  });
  const quads: Quad[] = [];
  const expanded = withEntitiesExpanded(text);
  await new Promise((resolve, reject) => {
    parser.on('data', (quad: Quad) => quads.push(quad)).on('end', resolve);
    parser.on('error', ({ message }: Error) =>
      reject(
        new Unreadable(
          message.replace(/^(?:Line )?(\d+)(?: column |:)\d+: (.{0,200}?)\.?$/, 'line $1: $2').slice(0, 300),
        ),
      ),
    );
    parser.write(expanded, () => {
      // The library never closes its XML parser, and would take a file that was cut short for whole.
      (parser as unknown as { saxParser: { close(): void } }).saxParser.close();
      parser.end();
    });
  });
  return quads;
}

/** The library leaves an entity within another's value as it stands, which would change IRIs in silence. */
function withEntitiesExpanded(text: string): string {
  const values = new Map<string, string>();
  return text.replace(
    /<!ENTITY\s+(?:%\s+)?(\S+)\s+(?:(SYSTEM|PUBLIC)\b|(["'])(.*?)\3)/g,
    (_all, name: string, external, mark, given: string, at) => {
      const refuse = (cause: string): never => {
        throw new Unreadable(`line ${lineAt(text, at)}: the entity ${quoted(name)} ${cause}`);
      };
      if (external) refuse('names another file, which was not fetched. Write its value into this one');
      const value = given.replace(/&([^;&]+);/g, (reference, other: string) => values.get(other) ?? reference);
      if (value.length > MAX_ENTITY) refuse(`expands to more than ${MAX_ENTITY} characters`);
      values.set(name, value);
      return `<!ENTITY ${name} ${mark}${value}${mark}`;
    },
  );
}
