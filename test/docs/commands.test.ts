import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addAskingCommands } from '../../src/cli/commands/asking.js';
import { addBuildingCommands } from '../../src/cli/commands/building.js';
import { addHistoryCommands } from '../../src/cli/commands/history.js';
import { addOperatingCommands } from '../../src/cli/commands/operating.js';
import { blocks, faultsAmong, nodes } from './manual.js';

const below = (parent) => parent.commands.flatMap((command) => [command, ...below(command)]);

/** The real commands, which here only parse their arguments. */
function program() {
  const root = new Command('vouchgraph')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeErr() {} });
  for (const add of [addBuildingCommands, addAskingCommands, addHistoryCommands, addOperatingCommands]) add(root);
  for (const command of below(root)) if (command.commands.length === 0) command.action(() => {});
  return root;
}

/** As a shell splits them, up to a comment, a pipe or a redirection. */
function wordsOf(line) {
  const words = line.match(/"[^"]*"|'[^']*'|[#|<>&;)]|[^\s|<>&;)]+/g) ?? [];
  const end = words.findIndex((word) => /^[#|<>&;)]/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
}

function faultOfLine({ value }) {
  try {
    program().parse(wordsOf(value), { from: 'user' });
  } catch (error) {
    return error.message;
  }
}

/** Prose names a command and some options, and leaves out the arguments. */
function faultOfMention({ value }) {
  const [name, ...rest] = wordsOf(value);
  if (name === 'help') return undefined;
  const parent = program().commands.find((command) => command.name() === name);
  if (!parent) return `unknown command ${name}`;
  const { options } = parent.commands.find((command) => command.name() === rest[0]) ?? parent;
  const unknown = rest.find(
    (word) => /^-/.test(word) && !options.some(({ long, short }) => [long, short].includes(word)),
  );
  return unknown && `unknown option ${unknown}`;
}

const after = (pattern, among) =>
  among.flatMap(({ place, value }) =>
    [...value.replaceAll('\\\n', ' ').matchAll(pattern)].map(([, rest]) => ({ place, value: rest })),
  );

const spans = nodes('inlineCode');
const reference = nodes('inlineCode', 'code').filter(({ page }) => page === 'docs/cli.md');

it('parses every command line', () => {
  const lines = after(/(?:^|^\$ |npx |\| )vouchgraph (.+)/gm, blocks('sh', 'console'));
  expect(lines.length).toBeGreaterThan(30);
  expect(faultsAmong(lines, faultOfLine)).toEqual([]);
});

it('names only real commands and options in prose and tables', () => {
  const rows = nodes('table')
    .filter(({ page, children: [head] }) => page === 'docs/cli.md' && head.children[0].children[0]?.value === 'Command')
    .flatMap(({ place, children }) =>
      children.flatMap((row) => row.children[0].children.map((one) => ({ ...one, place }))),
    )
    .filter(({ type }) => type === 'inlineCode');
  const mentions = after(/^(?:npx )?vouchgraph (.+)/g, spans);
  expect(Math.min(rows.length, mentions.length)).toBeGreaterThan(5);
  expect(faultsAmong([...rows, ...mentions], faultOfMention)).toEqual([]);
});

it('has all commands, and only real options, on the page of the command line', () => {
  const commands = below(program());
  const words = new Set(reference.flatMap(({ value }) => value.split(/\s+/)));
  const options = commands.flatMap((command) => command.options.map(({ long }) => long));
  expect(commands.map((command) => command.name()).filter((name) => !words.has(name))).toEqual([]);
  expect([...words].filter((word) => word.startsWith('--') && !options.includes(word))).toEqual([]);
});

it("runs only the package's own scripts", () => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = after(/npm run (?:-s )?([\w:-]+)/g, nodes('inlineCode', 'code'));
  expect(named.length).toBeGreaterThan(5);
  expect(faultsAmong(named, ({ value }) => !(value in scripts) && value)).toEqual([]);
});

it.each([
  ['asq sample "Who?"', /unknown command/],
  ['ask sample "Who?" --sources a.csv # a comment', /unknown option/],
  ['export sample', /missing required argument/],
])('would notice the fault in %s', (value, fault) => {
  expect(faultOfLine({ value })).toMatch(fault);
});
