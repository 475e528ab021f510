export const EXIT = { success: 0, failure: 1, wrongCall: 2, notVerified: 3, buildFailed: 4, buildPaused: 5 };

export interface Outcome {
  /** What `--json` prints. */
  data: unknown;
  exit?: keyof typeof EXIT;
}

/** Known before the arguments are parsed, so that a wrong call is reported as JSON too. */
export const isJson = process.argv.find((word) => word === '--json' || word === '--') === '--json';

/** A document's control characters must not steer the terminal, or turn its text around. */
const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

const printable = (line: string): string => line.replace(CONTROLS, ' ');

/** A line of the result, for people. */
export function say(line = ''): void {
  if (!isJson) console.log(printable(line));
}

/** A line that is no part of the result. */
export const warn = (line = ''): void => console.error(printable(line));

export function printJson(data: unknown): void {
  const escaped = (text: string): string =>
    [...text].map((character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`).join('');
  console.log(JSON.stringify(data).replace(CONTROLS, escaped));
}

/** The keys are the header. */
export function sayTable(rows: Record<string, string | number | null | undefined>[], ifEmpty = ''): void {
  if (rows.length === 0) return say(ifEmpty);
  const lines = [
    Object.keys(rows[0]).map((name) => name.toUpperCase()),
    ...rows.map((row) => Object.values(row).map((cell) => printable(String(cell ?? '')))),
  ];
  const widths = lines[0].map((_, at) => lines.reduce((most, cells) => Math.max(most, cells[at].length), 0));
  for (const cells of lines)
    say(
      cells
        .map((cell, at) => cell.padEnd(widths[at]))
        .join('  ')
        .trimEnd(),
    );
}

/** In UTC, to the minute. */
export const when = (moment: string): string => `${moment.slice(0, 16).replace('T', ' ')}Z`;

export function sayRest(shown: number, total: number): void {
  if (total > shown) say(`… and ${total - shown} more. Show them with --limit ${total}.`);
}

export const percent = (share: number | null): string =>
  share === null ? 'n/a' : `${Number((share * 100).toFixed(1))}%`;
