export const number = (value: number): string => value.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Never rounded up to 100%. */
export const percent = (part: number, whole: number): string =>
  whole ? `${Math.floor((1000 * part) / whole) / 10}%` : '–';

/** ADD_SUBJECT_TYPE becomes "Add subject type". */
export const worded = (constant: string): string => constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');

export const choicesOf = (constants: readonly string[], any?: string): { value: string; label: string }[] => [
  ...(any ? [{ value: '', label: any }] : []),
  ...constants.map((value) => ({ value, label: worded(value) })),
];

export const time = (iso: string): string =>
  new Date(iso).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const duration = (seconds: number): string =>
  seconds < 90
    ? `${Math.ceil(seconds)} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${(seconds / 3600).toFixed(1)} h`;

export const size = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export const labels = (named: { label: string }[]): string => named.map(({ label }) => label).join(', ');

export const tokensOf = (usage: { promptTokens: number; completionTokens: number }): number =>
  Math.round(usage.promptTokens + usage.completionTokens);
