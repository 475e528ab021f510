import { parseLiteral } from '../../graph/literal.js';

export interface Column {
  /** As the header writes it. */
  title: string;
  /** In lower case, with spaces between its words. */
  name: string;
  values: string[];
}

/** What the rows of an ordinary table are about. */
export interface Key {
  /** Each row's thing. Empty if the row names none. */
  labels: string[];
  type?: string;
  /** The column that gives the labels, and so states no fact. */
  column?: Column;
  /** Tells namesakes apart. */
  id?: Column;
}

const ID = /^(?:(.+) )?(?:id|no\.?|nr\.?|number|code|ref|key|#|sku|index)$/;
const NAME = /^(?:(?!(?:first|last|middle|given|family|user|file|nick|short|job) )(.+) )?(?:name|title|label)$/;

const isDistinct = ({ values }: Column): boolean => {
  const filled = values.filter(Boolean);
  return new Set(filled).size >= 0.9 * filled.length && filled.length >= 0.5 * values.length;
};

const isWords = ({ values }: Column): boolean =>
  values.slice(0, 20).some((value) => value && !parseLiteral(value) && /\p{L}/u.test(value));

/** Undefined when no column can name the rows. */
export function keyOf(columns: Column[]): Key | undefined {
  const called = (form: RegExp): Column | undefined => columns.find(({ name }) => form.test(name));
  const id = columns
    .slice(0, 2)
    .find((column) => ID.test(column.name) && isDistinct(column) && !/phone|fax|post|zip/.test(column.name));
  // "Order ID" says that the rows are orders, whatever names they hold.
  const noun = id && ID.exec(id.name)![1];
  const by = (column: Column, type = noun): Key => ({ labels: column.values, type, column, id });

  const plain = called(/^(?:full )?name$/);
  if (plain) return by(plain);
  const [first, last] = [called(/^(?:first|given|fore) ?name$/), called(/^(?:last|family|sur) ?name$/)];
  if (first && last)
    return { labels: first.values.map((name, at) => `${name} ${last.values[at]}`.trim()), type: noun ?? 'person', id };
  if (noun) {
    const named = columns.find(({ name }) => [noun, `${noun} name`, `${noun} title`, 'title'].includes(name));
    if (named) return by(named);
    if (columns[0] === id)
      return { ...by(id), labels: id.values.map((value) => (/^\d+$/.test(value) ? `${noun} ${value}` : value)) };
  }
  const leading = columns.find((column) => !ID.test(column.name) && isWords(column));
  const named = [leading, called(/^(?:title|label)$/)].find(
    (column) => column && (isDistinct(column) || NAME.test(column.name)),
  );
  const column = named ?? leading ?? id;
  return (
    column && by(column, column === id ? undefined : NAME.test(column.name) ? NAME.exec(column.name)![1] : column.name)
  );
}
