import { init } from 'echarts';
import type { Run } from './results.js';

const COLOURS = ['#2563eb', '#d97706'];
/** Readable on a light and on a dark page. */
const GREY = '#7b8494';

const axis = (name: string, nameGap: number, min: number): object => ({
  type: 'value',
  name,
  nameLocation: 'middle',
  nameGap,
  nameTextStyle: { color: GREY, fontSize: 13 },
  min,
  max: 100,
  axisLabel: { formatter: '{value}%', color: GREY },
  axisLine: { lineStyle: { color: GREY } },
  splitLine: { lineStyle: { color: GREY, opacity: 0.2 } },
});

/** Precision against coverage, as SVG. It holds none of the user's text. */
export function plotOf(runs: Run[]): string {
  const least = runs.flatMap(({ curve }) => curve).reduce((low, { precision }) => Math.min(low, precision), 1);
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 620, height: 380 });
  chart.setOption({
    animation: false,
    color: COLOURS,
    legend: { top: 0, itemGap: 24, textStyle: { color: GREY }, data: runs.map(({ version }) => `Version ${version}`) },
    grid: { left: 64, right: 24, top: 44, bottom: 52 },
    xAxis: axis('Coverage: the share of questions that are answered', 32, 0),
    yAxis: axis('Precision', 46, Math.max(0, Math.floor(least * 10 - 0.2) * 10)),
    series: runs.map(({ version, curve }, at) => ({
      name: `Version ${version}`,
      type: 'line',
      clip: false,
      symbol: 'circle',
      showAllSymbol: true,
      lineStyle: { width: 2, type: at === 0 ? 'solid' : 'dashed' },
      data: curve.map(({ coverage, precision }, point) => ({
        value: [100 * coverage, 100 * precision],
        ...(point < curve.length - 1 ? { symbol: 'none' } : { symbolSize: 11 }),
      })),
    })),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
