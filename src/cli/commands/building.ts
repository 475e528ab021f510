import { Option, type Command } from 'commander';
import { withClient } from '../run.js';
import { collect, jsonCommand, limit, wholeNumber } from './options.js';

const budget = (): Option =>
  new Option('--budget <tokens>', 'pause before the build passes this many tokens').argParser(wholeNumber);

const runsBuilds = true;

export function addBuildingCommands(program: Command): void {
  program.commandsGroup('Building:');

  jsonCommand(program, 'build', 'add files to a graph, and create the graph if it is new', [
    'staff people.xlsx "reports/**/*.pdf" --ontology company.owl',
    'staff reports --sync',
    'staff reports --estimate',
  ])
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
    .option('--estimate', 'print the tokens and time that the build would take, and change nothing')
    .option('--strict', 'exit with 4 on any problem, such as a bad row, and not only on a file that was left out')
    .addOption(budget())
    .action(withClient(async () => (await import('../build.js')).build, { runsBuilds, mayCreate: true }));

  jsonCommand(program, 'builds <graph>', "list a graph's builds, newest first", ['staff'])
    .addOption(limit(20))
    .action(withClient(async () => (await import('../builds.js')).listBuilds));

  jsonCommand(program, 'resume <id>', 'let a paused or interrupted build go on', ['BUILD_ID --budget 400000'])
    .addOption(budget())
    .action(withClient(async () => (await import('../builds.js')).resume, { runsBuilds }));

  jsonCommand(program, 'retry <id>', 'extract the passages that a build failed on', ['BUILD_ID']).action(
    withClient(async () => (await import('../builds.js')).retry, { runsBuilds }),
  );

  jsonCommand(program, 'cancel <id>', 'end a build, which then changes nothing', ['BUILD_ID']).action(
    withClient(async () => (await import('../builds.js')).cancel),
  );
}
