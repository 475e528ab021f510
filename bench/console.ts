import { execFileSync } from 'node:child_process';
import { loadavg } from 'node:os';
import type { Locator, Page } from 'playwright-core';
import { launchChromium } from './browser.js';
import { buildLargeGraphs } from './console-graphs.js';
import { ServerProcess } from './server.js';

const HUB = 'United States of America';
const VIEWS = ['ask', 'build', 'explore', 'audit', 'ontology', 'api'];

/** Records how long each task of over 50 ms held the page's thread. */
const WATCH = `window.stalls = [];
  new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });`;

/**
 * What the console loads, and how it responds at Wikidata's largest hub and with 100,000 corrections. It needs
 * Chromium. CONSOLE_BENCH_DATA names a data folder in which the two graphs are kept.
 */
export async function webConsole(): Promise<void> {
  execFileSync('npm', ['run', '-s', 'build'], { stdio: 'inherit' });
  const kept = process.env.CONSOLE_BENCH_DATA;
  const browser = await launchChromium();
  const server = await ServerProcess.start({}, kept);
  try {
    await buildLargeGraphs(server);
    const { token } = (await (await server.fetch('/session', { method: 'POST' })).json()) as { token: string };
    async function newPage(): Promise<Page> {
      const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1280, height: 860 } });
      page.setDefaultTimeout(180_000);
      await page.addInitScript(`localStorage.setItem('vouchgraph-session', ${JSON.stringify(token)}); ${WATCH}`);
      return page;
    }
    for (const view of VIEWS) console.log(`  first load of /${view}: ${await kilobytesOf(view, await newPage())} kB`);
    // The first pass also loads each graph into the server's memory.
    for (const pass of ['cold', 'warm']) {
      console.log(`  ${pass} server, load average ${loadavg()[0].toFixed(1)}: time to the result, longest stall`);
      const page = await newPage();
      await atTheHub(page);
      await inTheTrail(page);
      await page.close();
    }
  } finally {
    await browser.close();
    await (kept ? server.stop() : server.remove());
  }
}

/** All that crosses the wire until the view is idle, with an empty cache. */
async function kilobytesOf(view: string, page: Page): Promise<number> {
  await page.goto(`/${view}?graph=sample`, { waitUntil: 'networkidle' });
  await page.getByRole('heading', { level: 1 }).waitFor();
  const bytes = await page.evaluate<number>(
    'performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)',
  );
  await page.close();
  return Math.round(bytes / 1000);
}

async function time(name: string, act: () => Promise<unknown>, result: Locator): Promise<void> {
  const began = performance.now();
  await act();
  await result.first().waitFor();
  const ms = performance.now() - began;
  await result.page().waitForTimeout(300);
  const stall = await result.page().evaluate<number>('Math.max(0, ...stalls.splice(0))');
  console.log(`    ${name}: ${ms.toFixed(0)} ms, ${stall ? `${stall} ms` : 'under 50 ms'}`);
  if (process.env.SCREENSHOTS)
    await result.page().screenshot({ path: `${process.env.SCREENSHOTS}/${name.replace(/\W+/g, '-')}.png` });
}

async function atTheHub(page: Page): Promise<void> {
  const [entities, facts] = ['Entities', 'Facts'].map((name) => page.locator(`section[aria-label=${name}]`));
  const hub = entities.getByText(HUB, { exact: true });
  const dots = page.locator('.dot');
  await time('open Explore', () => page.goto('/explore?graph=wikidata'), facts.locator('blockquote'));
  await time('search', () => entities.locator('input').fill(HUB), entities.getByText(`President of the ${HUB}`));
  await time('open the hub', () => hub.click(), dots);
  console.log(`    (it has ${await facts.locator('h3').textContent()})`);
  const expand = page.locator(`[aria-label^="Expand ${HUB}"]`);
  await time('expand it', async () => expand.click(), dots.nth(14));
  await time(
    'next page of facts',
    () => facts.getByLabel('Next page').click(),
    facts.locator('[aria-busy=false]').getByText('21–40'),
  );
  await time(
    'its largest predicate',
    () => page.locator('select[aria-label=Predicate]').selectOption({ index: 1 }),
    facts.locator('[aria-busy=false]').getByText('1–20'),
  );
  await time('a quote in its source', () => facts.locator('blockquote a').first().click(), page.locator('mark'));
}

async function inTheTrail(page: Page): Promise<void> {
  const second = page.locator('[aria-busy=false]').getByText('21–40 of 100,000');
  const tab = (name: string) => () => page.locator('[role=tab]', { hasText: name }).click();
  await time('open Audit', () => page.goto('/audit?graph=reversed'), page.getByText('1–20 of 100,000'));
  await time('next page of corrections', () => page.getByLabel('Next page').click(), second);
  await time(
    'filter by entity',
    () => page.locator('input[type=search]').fill('Person 7'),
    page.getByText('250 corrections'),
  );
  await time('review queue', tab('Review queue'), page.getByText('Nothing needs a person'));
  await time('diff', tab('Diff'), page.getByText('1–20 of 100,000'));
  await time('its corrections', () => page.getByText('Corrections made').click(), page.locator('article'));
}
