import type { Command } from 'commander';
import { withClient } from '../run.js';
import { choice, jsonCommand, limit, moment, version, wholeNumber } from './options.js';

const DRY_RUN = ['--dry-run', 'show what would change, and change nothing'] as const;

export function addHistoryCommands(program: Command): void {
  program.commandsGroup('Graphs and their history:');

  jsonCommand(program, 'graphs', 'list the graphs', ['', '--json']).action(
    withClient(async () => (await import('../graphs.js')).listGraphs),
  );

  jsonCommand(program, 'sources <graph>', "list a graph's sources", ['sample']).action(
    withClient(async () => (await import('../graphs.js')).listSources),
  );

  jsonCommand(program, 'versions <graph>', "list a graph's versions, newest first", ['sample'])
    .addOption(limit(20))
    .action(withClient(async () => (await import('../versions.js')).listVersions));

  jsonCommand(program, 'diff <graph>', 'show what changed between two versions', ['sample', 'staff 3 5 --limit 200'])
    .argument(
      '[from]',
      'the published version if there are drafts, and otherwise the one before the newest',
      wholeNumber,
    )
    .argument('[to]', 'the newest when absent', wholeNumber)
    .addOption(limit(50))
    .action(withClient(async () => (await import('../diff.js')).diff));

  jsonCommand(program, 'corrections <graph>', 'list the repairs, merges and edits, oldest first', [
    'sample',
    'staff --entity "Ann Lee" --status active',
  ])
    .option('--version <number>', 'those made in this version', wholeNumber)
    .option('--entity <name>', 'those of this entity')
    .option('--source <name>', 'those of this source')
    .option('--actor <name>', 'those by this rule, model or person')
    .option('--since <date>', 'those made since then', moment)
    .addOption(choice('--status <status>', 'those that stand so', ['ACTIVE', 'REVERTED', 'LAPSED']))
    .addOption(choice('--decided-by <kind>', 'those decided so', ['RULE', 'MODEL', 'PERSON']))
    .addOption(limit(50))
    .action(withClient(async () => (await import('../corrections.js')).listCorrections));

  jsonCommand(program, 'revert <ids...>', 'undo corrections, and keep later work', [
    'CORRECTION_ID --reason "Two different people."',
  ])
    .requiredOption('-r, --reason <text>', 'why, for the audit trail')
    .option(...DRY_RUN)
    .action(withClient(async () => (await import('../corrections.js')).revert, { runsBuilds: true }));

  jsonCommand(program, 'rollback <graph>', 'make a new version that is like an old one', ['staff 3'])
    .argument('<version>', "the old version's number", wholeNumber)
    .option(...DRY_RUN)
    .action(withClient(async () => (await import('../versions.js')).rollBack, { runsBuilds: true }));

  jsonCommand(program, 'drafts <graph>', 'keep new versions as drafts until they are published', [
    'staff on',
    'staff discard --yes',
  ])
    .addArgument(program.createArgument('<action>', '"discard" deletes the drafts').choices(['on', 'off', 'discard']))
    .option('--yes', '"discard" needs it, since it cannot be undone')
    .action(withClient(async () => (await import('../versions.js')).drafts));

  jsonCommand(program, 'publish <graph>', 'give readers a draft', ['staff', 'staff 4'])
    .argument('[version]', 'the newest when absent', wholeNumber)
    .action(withClient(async () => (await import('../versions.js')).publish));

  jsonCommand(program, 'export <graph>', 'write a graph in another format', ['sample turtle -o sample.ttl'])
    .argument(
      '<format>',
      'turtle, nquads, jsonld, jsonl, csv, graphml, neo4j-nodes, neo4j-relationships, provenance, shacl or corrections',
    )
    .option('-o, --output <file>', 'standard output when absent')
    .addOption(version())
    .action(withClient(async () => (await import('../export.js')).exportGraph));

  jsonCommand(program, 'patterns <graph>', "score how many graph patterns a graph's valid triples match", ['sample'])
    .argument('[files...]', 'JSON Lines of {"triples": [["?a", "P39", "?b"]]}; drawn from the ontology when absent')
    .addOption(version())
    .action(withClient(async () => (await import('../patterns.js')).scorePatterns));

  jsonCommand(program, 'delete <graph>', 'delete a graph with all its versions, sources and answers', ['staff --yes'])
    .requiredOption('--yes', 'it cannot be undone')
    .action(withClient(async () => (await import('../graphs.js')).deleteGraph));
}
