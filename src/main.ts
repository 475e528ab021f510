#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { readSettings } from './runtime/settings.js';
import { UserError } from './runtime/user-error.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function wholeNumber(text: string): number {
  if (!/^\d[\d,_]*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text.replace(/\D/g, ''));
}

const budget = (): Option =>
  new Option('--budget <tokens>', 'pause before the build passes this many tokens; exits with 2 if it does').argParser(
    wholeNumber,
  );

const version = (): Option =>
  new Option('--version <number>', 'the published version when absent').argParser(wholeNumber);

// Each command loads only its own code, so that the client commands start at once.
const program = new Command('vouchgraph').description(
  'Knowledge graphs that obey an ontology, with every answer verified.',
);

program
  .command('serve')
  .description('start the GraphQL server')
  .option('--no-jobs', 'leave builds and refinements to workers')
  .action(async ({ jobs }: { jobs: boolean }) =>
    (await import('./serve.js')).serve(readSettings(), { api: true, jobs }),
  );

program
  .command('worker')
  .description('run builds and refinements from the database at VOUCHGRAPH_DATABASE_URL')
  .action(async () => (await import('./serve.js')).serve(readSettings(), { api: false, jobs: true }));

program
  .command('move')
  .description("copy a stopped server's data folder to the database at VOUCHGRAPH_DATABASE_URL")
  .option('--replace', 'go on although the database has graphs, which are lost')
  .action(async (options: object) => (await import('./move.js')).move(readSettings(), options));

program
  .command('fetch-models')
  .description('download the models that the settings name, for use with no network')
  .action(async () => (await import('./fetch-models.js')).fetchModels(readSettings()));

program
  .command('build')
  .description('add files to a graph on the running server, and create the graph if it is new')
  .argument('<graph>', "the graph's name")
  .argument('[paths...]', 'files, folders or globs: documents, tables or RDF')
  .option(
    '-o, --ontology <file>',
    'an OWL, RDFS, SHACL or YAML file or folder (repeatable), or for a new graph "general" (the default), "schema.org" or "none"',
    collect,
  )
  .option('--sync', 'make the graph mirror the paths: send what changed, and remove every other source')
  .option('--mend-rdf', 'take RDF by its labels, to be merged and mended; its entities get new IRIs')
  .option('--remove <name>', 'remove a source from the graph (repeatable)', collect)
  .option('--again <name>', "extract a stored source again, with today's model and guidance (repeatable)", collect)
  .option('--guidance <text>', 'tell the chat model what to extract, in this and later builds')
  .option('--estimate', 'print the tokens and time that the build would take, and do not start it')
  .addOption(budget())
  .addHelpText(
    'after',
    '\nExamples:\n  vouchgraph build staff people.xlsx "reports/**/*.pdf" --ontology company.owl\n  vouchgraph build staff reports --sync',
  )
  .action(async (graph: string, files: string[], options: object) =>
    (await import('./cli/build.js')).build(readSettings(), graph, files, options),
  );

program
  .command('resume')
  .description('let a paused build go on')
  .argument('<id>', "the build's id")
  .addOption(budget())
  .action(async (id: string, options: object) => (await import('./cli/build.js')).resume(readSettings(), id, options));

program
  .command('retry')
  .description('extract the passages that a build failed on')
  .argument('<id>', "the build's id")
  .action(async (id: string) => (await import('./cli/build.js')).retry(readSettings(), id));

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

program
  .command('export')
  .description('write a graph in another format')
  .argument('<graph>', "the graph's name")
  .argument(
    '<format>',
    'turtle, nquads, jsonld, jsonl, csv, graphml, neo4j-nodes, neo4j-relationships, provenance, shacl or corrections',
  )
  .option('-o, --output <file>', 'standard output when absent')
  .addOption(version())
  .addHelpText('after', '\nExample:\n  vouchgraph export sample turtle -o sample.ttl')
  .action(async (graph: string, format: string, options: object) =>
    (await import('./cli/export.js')).exportGraph(readSettings(), graph, format, options),
  );

program
  .command('patterns')
  .description("score how many graph patterns a graph's valid triples match: h-index, i10 and i100")
  .argument('<graph>', "the graph's name")
  .argument('[files...]', 'JSON Lines of {"triples": [["?a", "P39", "?b"]]}; drawn from the ontology when absent')
  .addOption(version())
  .action(async (graph: string, files: string[], options: object) =>
    (await import('./cli/patterns.js')).scorePatterns(readSettings(), graph, files, options),
  );

program
  .command('backup')
  .description("write all of the running server's graphs to a file, with their history, sources and answers")
  .argument('<file>')
  .action(async (file: string) => (await import('./cli/upkeep.js')).backup(readSettings(), file));

program
  .command('restore')
  .description('put a backup in the place of all that the running server has')
  .argument('<file>')
  .option('--replace', 'go on although the server has graphs, which are lost')
  .action(async (file: string, options: object) =>
    (await import('./cli/upkeep.js')).restore(readSettings(), file, options),
  );

program
  .command('check')
  .description("compute each version's content hash anew; exits with 2 when one differs")
  .argument('[graph]', 'all when absent')
  .action(async (graph?: string) => (await import('./cli/upkeep.js')).check(readSettings(), graph));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  // A start that lost its database halfway may have left the queue's timers running.
  process.exit(1);
}
