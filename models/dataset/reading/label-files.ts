import { readFileSync } from 'node:fs';

export interface Block {
  head: string;
  lines: string[];
}

export const linesOf = (name: string): string[] =>
  readFileSync(new URL(`labels/${name}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line.trim());

/** A file in which a line with "#" heads the lines below it. */
export function blocksOf(name: string): Block[] {
  const blocks: Block[] = [];
  for (const line of linesOf(name)) {
    if (line.startsWith('# ')) blocks.push({ head: line.slice(2).trim(), lines: [] });
    else blocks.at(-1)!.lines.push(line);
  }
  return blocks;
}

export const fieldsOf = (line: string): string[] => line.split('|').map((field) => field.trim());

export const itemsOf = (field = ''): string[] =>
  field
    .split(';')
    .map((item) => item.trim())
    .filter((item) => item && item !== '-');
