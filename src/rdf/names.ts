import { textLiteral } from '../graph/literal.js';
import type { Entity, Qualifier } from '../graph/terms.js';
import { ALT_LABEL, LABEL } from './vocabulary.js';

/** The statements that name an entity in RDF. One that came from RDF has those that its files gave, perhaps none. */
export const namesInRdf = ({ label, aliases, names }: Pick<Entity, 'label' | 'aliases' | 'names'>): Qualifier[] =>
  names ??
  [label, ...aliases].map((name, at) => ({ predicate: at === 0 ? LABEL : ALT_LABEL, object: textLiteral(name) }));
