import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { SETTING_NAMES } from '../../src/runtime/settings.js';
import { faultsAmong, nodes } from './manual.js';

const namesIn = (text) => text.match(/\bVOUCHGRAPH_[A-Z_]+/g) ?? [];

it('names only settings that something reads', () => {
  // The benchmarks, the trainers and the guard have a few of their own.
  const tools = globSync(['bench/**/*.ts', 'models/dataset/**/*.ts', 'examples/guard/*.ts']);
  const known = new Set([...SETTING_NAMES, ...tools.flatMap((file) => namesIn(readFileSync(file, 'utf8')))]);
  const named = nodes('text', 'inlineCode', 'code').flatMap(({ place, value }) =>
    namesIn(value).map((name) => ({ place, name })),
  );
  expect(named.length).toBeGreaterThan(SETTING_NAMES.length);
  expect(faultsAmong(named, ({ name }) => !known.has(name) && name)).toEqual([]);
});

it('has exactly the settings in their table', () => {
  const { children: rows } = nodes('table').find(({ page }) => page === 'docs/settings.md');
  const listed = rows.flatMap((row) => row.children[0].children).filter(({ type }) => type === 'inlineCode');
  expect(listed.map(({ value }) => value).sort()).toEqual(SETTING_NAMES.toSorted());
});
