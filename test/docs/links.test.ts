import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { faultsAmong, flattened, nodes, PAGES } from './manual.js';

/** As GitHub makes it from a heading. */
const anchorOf = (heading) =>
  flattened(heading)
    .map(({ value }) => value ?? '')
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

const anchors = new Set(nodes('heading').map((heading) => `${heading.page}#${anchorOf(heading)}`));

const links = nodes('link', 'image', 'definition').filter(({ url }) => !/^[a-z]+:/.test(url));

function faultOf({ page, url }) {
  const [path, anchor] = url.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(target)) return `no file ${target}`;
  return anchor && !anchors.has(`${target}#${anchor}`) && `no heading #${anchor} in ${target}`;
}

it('resolves every relative link and anchor', () => {
  expect(links.length).toBeGreaterThan(100);
  expect(faultsAmong(links, faultOf)).toEqual([]);
});

it('leads from the README to every page of docs/', () => {
  const linked = links.filter(({ page }) => page === 'README.md').map(({ url }) => url);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
});

it.each([
  ['gone.md', /no file/],
  ['cli.md#gone', /no heading/],
  ['#gone', /no heading/],
])('would notice the fault in %s', (url, fault) => {
  expect(faultOf({ page: 'docs/api.md', url })).toMatch(fault);
});
