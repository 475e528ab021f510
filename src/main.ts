#!/usr/bin/env node
import { Command, Option } from 'commander';
import { readSettings } from './runtime/settings.js';
import { UserError } from './runtime/user-error.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Each command loads only its own code, so that the client commands start at once.
const program = new Command('vouchgraph').description(
  'Knowledge graphs that obey an ontology, with every answer verified.',
);

program
  .command('serve')
  .description('start the GraphQL server')
  .action(async () => (await import('./serve.js')).serve(readSettings()));

program
  .command('build')
  .description('add files to a graph on the running server, and create the graph if it is new')
  .argument('<graph>', "the graph's name")
  .argument('[files...]', 'text, Markdown, or triples as CSV, TSV, JSON or JSON Lines')
  .option(
    '-o, --ontology <file>',
    'a .ttl or .json file (repeatable), or for a new graph "general" (the default) or "none"',
    collect,
  )
  .option('--remove <name>', 'remove a source from the graph (repeatable)', collect)
  .addHelpText('after', '\nExample:\n  vouchgraph build staff people.csv notes.md --ontology company.ttl')
  .action(async (graph: string, files: string[], options: object) =>
    (await import('./cli/build.js')).build(readSettings(), graph, files, options),
  );

program
  .command('ask')
  .description('ask a graph on the running server a question; exits with 2 when there is no verified answer')
  .argument('<graph>', "the graph's name")
  .argument('<question...>')
  .option('-t, --topic <name>', 'an entity that the question is about (repeatable)', collect)
  .addOption(
    new Option('--proposer <name>', 'what proposes the answers').choices(['auto', 'network', 'llm']).default('auto'),
  )
  .addHelpText('after', '\nExample:\n  vouchgraph ask sample "Who founded Orvane Robotics?"')
  .action(async (graph: string, words: string[], options: { proposer: string }) =>
    (await import('./cli/ask.js')).ask(readSettings(), graph, words.join(' '), options),
  );

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
