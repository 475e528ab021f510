import { readdirSync, readFileSync } from 'node:fs';
import type { Expected } from '../../src/evaluate/match.js';
import { messageOf } from '../../src/runtime/user-error.js';
import { Gold } from './gold.js';
import type { World } from './things.js';

export interface Question {
  graph: string;
  form: string;
  text: string;
  expected: Expected;
}

export type QuestionSet = World & { name: string; questions: Question[] };

const FORMS: Record<string, string> = {
  maximum: 'extreme value',
  minimum: 'extreme value',
  most: 'superlative',
  least: 'superlative',
  more: 'comparison',
  less: 'comparison',
  top: 'top N',
  bottom: 'top N',
};

/** Each graph of a split has a generator, `NAME.ts`, and `NAME.txt`, whose lines are `form | question | SPARQL pattern`. */
export async function readQuestionSets(split: string): Promise<QuestionSet[]> {
  const folder = new URL(`${split}/`, import.meta.url);
  const sets: QuestionSet[] = [];
  for (const file of readdirSync(folder).filter((one) => one.endsWith('.txt'))) {
    const name = file.replace('.txt', '');
    const { generate } = (await import(new URL(`${name}.js`, folder).href)) as { generate(): World };
    const world = generate();
    const gold = new Gold(world);
    const lines = readFileSync(new URL(file, folder), 'utf8').split('\n');
    const questions = lines
      .filter((line) => line && !line.startsWith('#'))
      .map((line) => {
        const [form, text, pattern] = line.split(' | ');
        try {
          return { graph: name, form: FORMS[form.split(' ')[0]] ?? form, text, expected: gold.answer(form, pattern) };
        } catch (error) {
          throw new Error(`${file}, "${text}": ${messageOf(error)}`, { cause: error });
        }
      });
    sets.push({ ...world, name, questions });
  }
  return sets;
}
