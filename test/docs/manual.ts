import { readFileSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { globSync } from 'tinyglobby';

export const PAGES = globSync(['README.md', 'docs/*.md', 'models/**/README.md']).sort();

export const flattened = (node) => [node, ...(node.children ?? []).flatMap(flattened)];

/** Every node of a page's syntax tree, with the page and line that a failure should name. */
export function nodesOf(page) {
  const options = { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] };
  return flattened(fromMarkdown(readFileSync(page, 'utf8'), options)).map((node) => ({
    ...node,
    page,
    place: `${page}:${node.position.start.line}`,
  }));
}

const NODES = PAGES.flatMap(nodesOf);

export const nodes = (...types) => NODES.filter(({ type }) => types.includes(type));

export const blocks = (...languages) => nodes('code').filter(({ lang }) => languages.includes(lang));

/** One line for each example that `faultOf` finds wrong. */
export const faultsAmong = (examples, faultOf) =>
  examples.flatMap((example) => {
    const fault = faultOf(example);
    return fault ? [`${example.place}: ${fault}`] : [];
  });
