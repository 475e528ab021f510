import { UserError } from '../runtime/user-error.js';

/** `solutions` for SELECT and ASK, `graph` for CONSTRUCT and DESCRIBE. */
export type Form = 'solutions' | 'graph';

const MAX_QUERY = 1_000_000;

/** Strings, IRIs, comments, variables and prefixed names, in none of which a keyword counts. */
const NO_KEYWORD =
  /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^<>"{}|^`\\\s]*>|#.*|[?$@][\p{L}\d_-]+|(?<![\p{L}\d_-])[\p{L}\d_-]*:(?:[\p{L}\d_%:-]|\\.|\.(?=[\p{L}\d_]))*/gu;

export const NO_UPDATES = new UserError(
  'BAD_USER_INPUT',
  'SPARQL is read-only here. Change a graph with startGraphBuild.',
);

export const notFetched = (what: string): UserError =>
  new UserError(
    'BAD_USER_INPUT',
    `${what} names other data, which was not fetched. A query sees one version of one graph, so add that data to the graph as a source.`,
  );

/** Refuses what would change the graph or reach beyond it, which the engine would in part pass over in silence. */
export function formOf(query: string): Form {
  if (query.length > MAX_QUERY)
    throw new UserError('LIMIT_EXCEEDED', `A SPARQL query may have ${MAX_QUERY} characters. Split it.`);
  const keywords: string[] =
    query
      .replace(NO_KEYWORD, ' ')
      .toUpperCase()
      .match(/[A-Z_]+/g) ?? [];
  const first = keywords.find((word) => !['PREFIX', 'BASE', 'VERSION'].includes(word)) ?? '';
  if (/^(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)$/.test(first)) throw NO_UPDATES;
  const reaching = keywords.find((word) => word === 'SERVICE' || word === 'FROM');
  if (reaching) throw notFetched(reaching);
  return first === 'CONSTRUCT' || first === 'DESCRIBE' ? 'graph' : 'solutions';
}
