import type { Command } from 'commander';
import { readSettings } from '../../runtime/settings.js';
import { conclude, withClient } from '../run.js';
import { collect, command, jsonCommand, moment, wholeNumber } from './options.js';

// The settings are read first, since the server's code takes a second to load.
const serve: typeof import('../../serve.js').serve = async (...given) =>
  (await import('../../serve.js')).serve(...given);

function addKeyCommands(program: Command): void {
  const keys = command(program, 'keys', 'list, create and revoke API keys', [
    '',
    'create shop --reader staff',
    'revoke shop',
  ]);

  jsonCommand(keys, 'list', 'list the keys, with those that have ended', [''], { isDefault: true }).action(
    withClient(async () => (await import('../keys.js')).listKeys),
  );

  jsonCommand(keys, 'create <name>', 'create a key, and print its secret this once', [
    'shop --reader staff --expires 2040-01-01',
    'ida --editor staff --reader "*"',
  ])
    .option('--reader <graph>', 'let it read and ask this graph, or "*" for all (repeatable)', collect)
    .option('--editor <graph>', 'let it also build and edit (repeatable)', collect)
    .option('--admin <graph>', 'let it also create, publish and delete (repeatable)', collect)
    .option('--expires <date>', 'when it ends', moment)
    .option('--daily-tokens <tokens>', "the chat model's tokens that it may spend in a day", wholeNumber)
    .action(withClient(async () => (await import('../keys.js')).createKey));

  jsonCommand(keys, 'revoke <name>', 'end a key', ['shop']).action(
    withClient(async () => (await import('../keys.js')).revokeKey),
  );
}

export function addOperatingCommands(program: Command): void {
  program.commandsGroup('Running:');

  command(program, 'serve', 'start the server', ['', '--no-jobs'])
    .option('--no-jobs', 'leave builds and refinements to workers')
    .action(({ jobs }: { jobs: boolean }) => serve(readSettings(), { api: true, jobs }));

  command(program, 'worker', 'run builds and refinements from VOUCHGRAPH_DATABASE_URL', ['']).action(() =>
    serve(readSettings(), { api: false, jobs: true }),
  );

  command(program, 'mcp', 'serve the Model Context Protocol on standard input and output', ['']).action(
    // A host keeps it running for hours, and must not keep the data folder from others.
    withClient(async () => (await import('../../mcp/stdio.js')).serveMcp, { runsBuilds: true, idleSeconds: 15 }),
  );

  jsonCommand(program, 'doctor', 'check the settings, the database, the models and the chat model', [
    '',
    '--json',
  ]).action(async () => conclude(await (await import('../doctor.js')).doctor()));

  addKeyCommands(program);

  jsonCommand(program, 'backup <file>', 'write all graphs to a file, with their history, sources and answers', [
    'all.backup',
  ]).action(withClient(async () => (await import('../upkeep.js')).backup));

  jsonCommand(program, 'restore <file>', 'put a backup in the place of all graphs', ['all.backup --replace'])
    .option('--replace', 'go on although there are graphs, which are lost')
    .action(withClient(async () => (await import('../upkeep.js')).restore, { mayCreate: true }));

  jsonCommand(program, 'check [graph]', "compute each version's content hash anew", ['', 'staff']).action(
    withClient(async () => (await import('../upkeep.js')).check),
  );

  command(program, 'move', "copy a stopped server's data folder to VOUCHGRAPH_DATABASE_URL", [''])
    .option('--replace', 'go on although the database has graphs, which are lost')
    .action(async (options: object) => (await import('../../move.js')).move(readSettings(), options));

  command(program, 'fetch-models', 'download the models that the settings name', ['']).action(async () =>
    (await import('../../fetch-models.js')).fetchModels(readSettings()),
  );
}
