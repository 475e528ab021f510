import { escapeUTF8 } from 'entities';
import type { CurvePoint } from '../../evaluate/score.js';
import { unique } from '../../runtime/collections.js';
import { counted, inWords } from '../../runtime/wording.js';
import { percent } from '../output.js';
import { plotOf } from './plot.js';
import {
  changeOf,
  describeChanges,
  differencesOf,
  expectedOf,
  faultsOf,
  MEASURES,
  type Evaluation,
  type Result,
  type Run,
} from './results.js';

class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | Part[];

const markupOf = (part: Part): string =>
  Array.isArray(part)
    ? part.map(markupOf).join('')
    : part instanceof Markup
      ? part.text
      : escapeUTF8(String(part === 0 ? 0 : part || ''));

/** Whatever is put into it stays text, unless it is markup already. */
const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...parts.map(markupOf)));

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; --line: #8884; --soft: #5b6472; --good: #15803d; --bad: #b91c1c; --warn: #a16207 }
@media (prefers-color-scheme: dark) { :root { --soft: #a3abb8; --good: #4ade80; --bad: #f87171; --warn: #facc15 } }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2.2rem; font-size: 1.15rem }
p, small, thead { color: var(--soft) } small { display: block }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35rem .9rem .35rem 0; border-bottom: 1px solid var(--line); overflow-wrap: break-word; max-width: 24rem }
tbody th { font-weight: normal }
.figures :is(td, th):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.overview { display: flex; flex-wrap: wrap; gap: 0 3rem } .overview > * { flex: 1 1 18rem } .overview > :last-child { flex: 2 1 30rem }
svg { width: 100%; height: auto }
b { white-space: nowrap; color: var(--warn) } .RIGHT, .RIGHTLY_REFUSED { color: var(--good) } .WRONG, .FAILED { color: var(--bad) }`;

const table = (header: Part[], rows: Part[][], kind = ''): Markup =>
  markup`<table class="${kind}"><thead><tr>${header.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>
${rows.map(([first, ...cells]) => markup`<tr><th scope="row">${first}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;

const graded = ({ grade }: Result): Markup => markup`<b class="${grade}">${inWords(grade)}</b>`;

const said = (result: Result): Part => [
  result.text,
  [...differencesOf(result), result.reason].map((note) => note && markup`<small>${note}</small>`),
];

function questionTable(title: string, results: Result[]): Part {
  const rows = results.map((result) => [
    result.question,
    graded(result),
    expectedOf(result),
    said(result),
    result.risk?.toFixed(3),
    result.milliseconds,
  ]);
  return (
    rows.length > 0 &&
    markup`<h2>${title}: ${rows.length}</h2>${table(['Question', 'Result', 'Expected', 'Got', 'Risk', 'ms'], rows)}`
  );
}

function changeTable(evaluation: Evaluation, against: Run): Part {
  const rows = evaluation.results
    .map((now, at) => [now, against.results[at]] as const)
    .filter((pair) => changeOf(...pair) !== 0)
    .sort((a, b) => changeOf(...a) - changeOf(...b))
    .map(([now, before]) => [
      now.question,
      expectedOf(now),
      ...[before, now].map((one) => [graded(one), ' ', said(one)]),
    ]);
  const header = ['Question', 'Expected', `Version ${against.version}`, `Version ${evaluation.version}`];
  return markup`<h2>What changed</h2><p>${describeChanges(evaluation)}</p>${rows.length > 0 && table(header, rows)}`;
}

const STEPS = 5;

/** Some points of the curve, spread over its coverage. */
function thresholdTable({ curve }: Run): Part {
  const at = (step: number): CurvePoint => curve[Math.ceil((step * curve.length) / STEPS) - 1];
  const points = unique(Array.from({ length: STEPS }, (_, step) => at(step + 1)));
  const rows = points.map(({ threshold, precision, coverage }) => [
    Number(threshold.toPrecision(2)),
    percent(precision),
    percent(coverage),
  ]);
  return table(['Risk up to', 'Precision', 'Coverage'], rows, 'figures');
}

/** One page that needs no script and no network. */
export function reportOf(evaluation: Evaluation): string {
  const { graph, file, version, threshold, results, against } = evaluation;
  const runs = against ? [against, evaluation] : [evaluation];
  const faults = new Set(faultsOf(results));
  const figures = table(
    ['Measure', ...runs.map((run) => `Version ${run.version}`)],
    Object.entries(MEASURES).map(([name, measure]) => [name, ...runs.map(({ summary }) => measure(summary))]),
    'figures',
  );
  const plot = runs.some(({ curve }) => curve.length > 0)
    ? markup`<div role="img" aria-label="A plot of precision against coverage">${new Markup(plotOf(runs.toReversed()))}</div>
<p>The dot is today's threshold. To its left is what lower ones would give.</p>`
    : markup`<p>No question was answered.</p>`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${graph}: Vouchgraph evaluation</title><style>${new Markup(STYLE)}</style></head><body><main>
<h1>Evaluation of ${graph}, version ${version}</h1>
<p>${counted(results.length, 'question')} from ${file}${threshold !== undefined && `, at a threshold of ${Number(threshold.toPrecision(3))}`}, on ${new Date().toISOString().slice(0, 10)}.</p>
<div class="overview"><section><h2>Summary</h2>${figures}
<p>Accuracy counts right answers and right refusals. Precision is the share of accepted answers that are right. A list is right only if nothing is missing or extra.</p></section>
<section><h2>Precision against coverage</h2>${plot}${evaluation.curve.length > 1 && thresholdTable(evaluation)}</section></div>
${against && changeTable(evaluation, against)}
${questionTable('Not right', [...faults])}
${questionTable(
  'Right',
  results.filter((result) => !faults.has(result)),
)}
</main></body></html>
`.text;
}
