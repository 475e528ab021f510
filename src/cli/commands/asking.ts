import { InvalidArgumentError, Option, type Command } from 'commander';
import { withClient } from '../run.js';
import { choice, collect, jsonCommand, limit, share, version, wholeNumber } from './options.js';

const proposer = (): Option => choice('--proposer <name>', 'what proposes the answers', ['AUTO', 'NETWORK', 'LLM']);

const source = (): Option =>
  new Option('-s, --source <name>', "use only this source's facts (repeatable)").argParser(collect);

function precision(text: string): number {
  const value = share(text);
  if (value < 0.5 || value === 1) throw new InvalidArgumentError('Give a precision from 0.5 to below 1.');
  return value;
}

export function addAskingCommands(program: Command): void {
  program.commandsGroup('Asking:');

  jsonCommand(program, 'ask <graph> <question...>', 'answer a question, with its evidence', [
    'sample "Who founded Orvane Robotics?"',
    'sample "How many companies are there?" --source companies.csv --json',
  ])
    .option('-t, --topic <name>', 'an entity that the question is about (repeatable)', collect)
    .addOption(source())
    .addOption(version())
    .addOption(proposer())
    .addOption(limit(20).default(undefined, '20, or all with --json'))
    .action(withClient(async () => (await import('../ask.js')).ask));

  jsonCommand(program, 'verify', 'check a reply claim by claim, or given answers to a question', [
    'sample "Mira Halvorsen founded Orvane Robotics in 2011."',
    'sample --question "Who is the CEO of Orvane Robotics?" < reply.txt',
    'sample --question "Who founded Orvane Robotics?" --answer "Daniel Okafor"',
  ])
    .argument('<graph>')
    .argument('[reply...]', 'read from standard input when absent, or "-"')
    .option('-f, --file <path>', 'read the reply from a file')
    .option('-q, --question <text>', 'what was asked')
    .option('-a, --answer <name>', 'an answer to check in place of a reply (repeatable)', collect)
    .option('-t, --topic <name>', 'with --answer, an entity that the question is about (repeatable)', collect)
    .addOption(source())
    .option('--allow-unchecked', 'let a reply pass although some of its text could not be checked')
    .addOption(version())
    .action(withClient(async () => (await import('../verify.js')).verify));

  jsonCommand(program, 'eval', 'score a graph on your own questions, and write a report page', [
    'questions.csv',
    'staff questions.xlsx --against 3 --min-accuracy 90%',
    'staff questions.jsonl --precision 95%',
  ])
    .usage('[options] [graph] <file>')
    .argument('[graph]', 'needed if there are several beside the sample')
    .argument('[file]', 'CSV, TSV, XLSX or JSON Lines, with the columns question and answer')
    .addOption(version())
    .option('--against <number>', 'compare with this version', wholeNumber)
    .option('-o, --report <file>', "where to write the page; by the questions' name when absent")
    .option('--no-report', 'write no page')
    .option('--min-accuracy <share>', 'exit with 3 below it', share)
    .option('--precision <share>', "mark the answers, and set the graph's threshold for this precision", precision)
    .addOption(proposer())
    .action(withClient(async () => (await import('../eval/eval.js')).evaluate));

  jsonCommand(program, 'threshold <graph>', 'show the risk above which answers are flagged', ['staff', 'staff --reset'])
    .option('--precision <share>', 'set it for this precision, from the marks so far', precision)
    .option('--reset', "go back to the verifier's own")
    .action(withClient(async () => (await import('../threshold.js')).threshold));
}
