#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { addAskingCommands } from './cli/commands/asking.js';
import { addBuildingCommands } from './cli/commands/building.js';
import { addHistoryCommands } from './cli/commands/history.js';
import { addOperatingCommands } from './cli/commands/operating.js';
import { run } from './cli/run.js';
import { packagePath } from './runtime/package-path.js';

const HELP = `
Examples:
  vouchgraph ask sample "Who founded Orvane Robotics?"
  vouchgraph build staff people.xlsx reports
  vouchgraph help build

A command uses the server at VOUCHGRAPH_URL, or the one that has the data folder open.
With no server, it opens the folder itself.

Exit codes:
  0  success                                3  refused, flagged or disputed
  1  a failure of server, settings or key   4  the build failed
  2  a wrong call                           5  the build paused at its budget`;

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };

const program = new Command('vouchgraph')
  .description('Knowledge graphs that obey an ontology, with every answer verified.')
  .version(version)
  // After a command, --version is a graph's.
  .enablePositionalOptions()
  .addOption(new Option('--json').hideHelp())
  .addHelpText('after', HELP)
  .exitOverride();

// Each command loads only its own code, so that it starts at once.
for (const add of [addBuildingCommands, addAskingCommands, addHistoryCommands, addOperatingCommands]) add(program);

await run(program.helpCommand(true));
