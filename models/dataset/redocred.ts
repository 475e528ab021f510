import { readRecords } from './shared-data.js';

export interface AnnotatedDocument {
  text: string;
  entities: { names: string[]; type: 'PER' | 'ORG' | 'LOC' | 'TIME' | 'NUM' | 'MISC' }[];
  gold: [subject: number, property: string, object: number][];
}

export const readRedocred = (): AnnotatedDocument[] => readRecords('build/hyperred/redocred.jsonl.gz');

/** Some sets have spaces around their punctuation, which no user's text has. */
export const detokenised = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/" (.*?) "/g, '"$1"')
    .replace(/ ([,.;:!?%)\]]|' ?s\b|n't)/g, (_, mark: string) => mark.replace(' ', ''))
    .replace(/([([$]) /g, '$1')
    .replace(/(?<=[\p{L}\d]) - (?=[\p{L}\d])/gu, '-');
