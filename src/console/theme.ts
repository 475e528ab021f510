import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'md',
  fontFamily: FONT,
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: {
    dark: [
      '#e4e6eb',
      '#c3c7d0',
      '#a3a9b5',
      '#7c8391',
      '#363b46',
      '#2c303a',
      '#23262e',
      '#1b1d24',
      '#14161b',
      '#0e0f13',
    ],
  },
  headings: {
    fontFamily: FONT,
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.125rem' }, h3: { fontSize: '0.9375rem' } },
  },
  components: {
    Anchor: { defaultProps: { inherit: true } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, fz: 'xs', lts: 0 } },
    Card: { defaultProps: { withBorder: true, padding: 'lg' } },
    CloseButton: { defaultProps: { 'aria-label': 'Close' } },
    InputClearButton: { defaultProps: { 'aria-label': 'Clear' } },
    Text: { defaultProps: { size: 'sm' } },
    // A list of choices is short, so that it never scrolls.
    Select: { defaultProps: { limit: 7, withScrollArea: false } },
    TagsInput: { defaultProps: { limit: 7, withScrollArea: false, splitChars: [] } },
    Table: { defaultProps: { verticalSpacing: 'xs' } },
  },
});

/** A tint and its text, in light and in dark. The library's own fall short of a contrast of 4.5. */
const TONES = {
  indigo: ['#edf0ff', '#2f44b2', '#252c52', '#bac8ff'],
  teal: ['#e0f6ee', '#066347', '#12352c', '#78e3c0'],
  yellow: ['#fff3d1', '#7a4d00', '#3a3015', '#ffd978'],
  red: ['#ffe9e9', '#b01f1f', '#422023', '#ffb0b0'],
  gray: ['#eef0f3', '#434a54', '#2c303a', '#d0d4dc'],
};

const tones = (from: number): Record<string, string> =>
  Object.fromEntries(
    Object.entries(TONES).flatMap(([name, shades]) => [
      [`--mantine-color-${name}-light`, shades[from]],
      [`--mantine-color-${name}-light-hover`, `color-mix(in srgb, ${shades[from]}, ${shades[from + 1]} 8%)`],
      [`--mantine-color-${name}-light-color`, shades[from + 1]],
      [`--mantine-color-${name}-text`, shades[from + 1]],
    ]),
  );

export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...tones(0),
    '--mantine-color-text': '#1b1e25',
    '--mantine-color-dimmed': '#5c6470',
    '--mantine-color-placeholder': '#6b7280',
    '--mantine-color-error': '#b01f1f',
    '--page': '#f7f8fa',
    '--line': '#e3e6eb',
  },
  dark: {
    ...tones(2),
    '--mantine-color-placeholder': '#949ba8',
    '--mantine-color-anchor': '#a5b7ff',
    '--mantine-color-error': '#ffb0b0',
    '--page': '#14161b',
    '--line': '#2c303a',
  },
});
