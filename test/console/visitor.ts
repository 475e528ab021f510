import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { launchChromium } from '../../bench/browser.js';
import { until } from '../support/api.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const browser = await launchChromium();
afterAll(() => browser.close());

const visitors = [];
afterEach(async () => {
  const faults = visitors.flatMap((visitor) => visitor.faults);
  for (const [at, visitor] of visitors.splice(0).entries()) {
    await visitor.photograph(`last-${expect.getState().currentTestName.split(' ')[1]}-${at}`);
    await visitor.page.context().close();
  }
  expect(faults).toEqual([]);
});

/** A person at a browser of their own. Any error that it logs fails the test. */
export class Visitor {
  readonly faults = [];
  /** What the browser may log just now. */
  tolerated?: RegExp;

  private constructor(
    readonly page,
    readonly origin,
  ) {
    page.setDefaultTimeout(45_000);
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on('console', (line) => {
      if (line.type() === 'error' && !this.tolerated?.test(line.text())) this.faults.push(line.text());
    });
    page.on('request', (request) => {
      if (!/^(data|blob):/.test(request.url()) && new URL(request.url()).origin !== origin)
        this.faults.push(request.url());
    });
  }

  static async at(url, colorScheme = 'light') {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 860 },
      colorScheme,
      reducedMotion: 'reduce',
    });
    const visitor = new Visitor(page, new URL(url).origin);
    visitors.push(visitor);
    await page.goto(String(url));
    return visitor;
  }

  async signIn(key) {
    await this.page.locator('input[type=password]').fill(key);
    await this.page.keyboard.press('Enter');
    await this.find('button', 'Sign out').waitFor();
    return this;
  }

  find(role, name?, within = this.page) {
    return within.getByRole(role, { name, exact: typeof name === 'string' });
  }

  click(role, name, within?) {
    return this.find(role, name, within).first().click();
  }

  /** Waits for the text, or for each of several. */
  async sees(texts, within = this.page) {
    for (const text of [texts].flat()) await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async ask(question) {
    await this.find('textbox', 'Question').fill(question);
    await this.page.keyboard.press('Enter');
    const answer = this.find('region', 'Answer');
    await this.sees(question, answer);
    return answer;
  }

  /** Fills in the open dialog's reason, if it has one, and waits for it to close. */
  async confirm(verb, reason?) {
    const dialog = this.find('dialog');
    if (reason) await this.find('textbox', /^Reason/, dialog).fill(reason);
    await this.click('button', verb, dialog);
    await dialog.waitFor({ state: 'detached' });
  }

  /** Fails on a serious finding of axe. SCREENSHOTS names a folder for a picture of each page that is checked. */
  async check(name) {
    await until(() =>
      this.page.evaluate(
        `!document.querySelector('[aria-busy=true]') && document.getAnimations().every((one) => one.playState !== 'running' || one.effect.getTiming().iterations > 1)`,
      ),
    );
    await this.photograph(name);
    if (!(await this.page.evaluate('"axe" in window'))) await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
    for (const { id, impact, nodes } of violations)
      if (['serious', 'critical'].includes(impact))
        this.faults.push(`${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }

  async photograph(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  }
}
