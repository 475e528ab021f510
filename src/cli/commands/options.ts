import { InvalidArgumentError, Option, type Command } from 'commander';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(text: string): number {
  if (!/^\d[\d,_]*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text.replace(/\D/g, ''));
}

/** "0.95" and "95%" alike. */
export function share(text: string): number {
  const value = Number(text.replace(/%$/, 'e-2'));
  if (!text.trim() || !(value >= 0 && value <= 1)) throw new InvalidArgumentError('Give a share, such as 0.95 or 95%.');
  return value;
}

/** A date alone is midnight in UTC. */
export function moment(text: string): string {
  const parsed = /^\d{4}-\d\d-\d\d(?:T.+)?$/.test(text) && new Date(text).toJSON();
  if (!parsed || new Date(text.slice(0, 10)).toJSON().slice(0, 10) !== text.slice(0, 10))
    throw new InvalidArgumentError('Give a date as YYYY-MM-DD, or a time as YYYY-MM-DDTHH:MMZ.');
  return parsed;
}

/** One of the API's enums, which may be typed in any letter case and with hyphens. */
export function choice(flags: string, description: string, values: string[]): Option {
  const typed = values.map((value) => value.toLowerCase().replaceAll('_', '-'));
  return new Option(flags, description).choices(typed).argParser((text) => {
    const value = text.toUpperCase().replaceAll('-', '_');
    if (!values.includes(value)) throw new InvalidArgumentError(`Give one of ${typed.join(', ')}.`);
    return value;
  });
}

export const version = (): Option =>
  new Option('--version <number>', 'the published version when absent').argParser(wholeNumber);

export const limit = (rows: number): Option =>
  new Option('--limit <rows>', 'the most to show').argParser(wholeNumber).default(rows);

/** Adds a command whose help ends with examples of its arguments. */
export function command(parent: Command, usage: string, description: string, examples: string[], config = {}): Command {
  const added = parent.command(usage, config).description(description);
  const words = [parent.parent?.name(), parent.name(), added.name()].filter(Boolean).join(' ');
  const lines = examples.map((example) => `  ${words} ${example}`.trimEnd());
  return added.addHelpText('after', `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.join('\n')}`);
}

/** The same, for one that has a result for scripts. */
export const jsonCommand: typeof command = (...given) =>
  command(...given).option('--json', 'print the result, or the error, as one line of JSON');
