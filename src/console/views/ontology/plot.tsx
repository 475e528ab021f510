import { useComputedColorScheme } from '@mantine/core';
import { useElementSize, useMergedRef } from '@mantine/hooks';
import { LineChart } from 'echarts/charts';
import { GridComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components';
import { init, use as install } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { useEffect, useRef, type ReactNode } from 'react';
import { percent } from '../../parts/words.js';

install([LineChart, GridComponent, LegendPlainComponent, TooltipComponent, CanvasRenderer]);

interface Version {
  number: number;
  consistency: Record<'triples' | 'validTriples' | 'qualifiers' | 'validQualifiers', number>;
}

const HEIGHT = 170;

const share = (part: number, whole: number): number | null => (whole ? Math.floor((1000 * part) / whole) / 10 : null);

/** The share of valid facts and qualifiers in each version. */
export default function Plot({ versions }: { versions: Version[] }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const scheme = useComputedColorScheme();
  useEffect(() => {
    if (!ref.current || width === 0) return;
    const style = getComputedStyle(ref.current);
    const [ink, line] = ['--mantine-color-dimmed', '--line'].map((name) => style.getPropertyValue(name));
    const chart = init(ref.current, null, { width, height: HEIGHT });
    const seriesOf = (name: string, symbol: string, data: (number | null)[]): object => ({
      name,
      type: 'line',
      symbol,
      symbolSize: 8,
      data,
    });
    chart.setOption({
      animation: false,
      color: scheme === 'dark' ? ['#91a7ff', '#63e6be'] : ['#3b5bdb', '#099268'],
      textStyle: { fontFamily: style.fontFamily },
      grid: { top: 28, right: 8, bottom: 22, left: 44 },
      legend: { top: 0, right: 0, textStyle: { color: ink } },
      // Drawn on the canvas, since one made of HTML needs inline styles.
      tooltip: {
        trigger: 'axis',
        renderMode: 'richText',
        valueFormatter: (value?: number) => (value == null ? '–' : `${value}%`),
      },
      xAxis: {
        type: 'category',
        data: versions.map(({ number }) => `v${number}`),
        axisLabel: { color: ink },
        axisLine: { lineStyle: { color: line } },
      },
      yAxis: {
        min: ({ min }: { min: number }) => Math.max(0, 20 * Math.floor((min - 1) / 20)),
        max: 100,
        splitNumber: 3,
        axisLabel: { color: ink, formatter: '{value}%' },
        splitLine: { lineStyle: { color: line } },
      },
      series: [
        seriesOf(
          'Valid facts',
          'circle',
          versions.map(({ consistency: one }) => share(one.validTriples, one.triples)),
        ),
        seriesOf(
          'Valid qualifiers',
          'diamond',
          versions.map(({ consistency: one }) => share(one.validQualifiers, one.qualifiers)),
        ),
      ],
    });
    return () => chart.dispose();
  }, [width, scheme, versions]);
  const said = versions
    .slice(-10)
    .map(({ number, consistency }) => `${percent(consistency.validTriples, consistency.triples)} in version ${number}`);
  return (
    <div
      ref={useMergedRef(ref, measured)}
      role="img"
      aria-label={`Valid facts: ${said.join(', ')}`}
      style={{ height: HEIGHT, overflow: 'hidden' }}
    />
  );
}
