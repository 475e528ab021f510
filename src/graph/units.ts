/** Each unit's size among those of its kind. Currencies have no fixed rate, and a month no fixed number of days. */
const KINDS: Record<string, number>[] = [
  { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, mi: 1609.344 },
  { m2: 1, ha: 1e4, km2: 1e6, ft2: 0.09290304, acre: 4046.8564224, mi2: 2589988.110336 },
  { mg: 0.001, g: 1, kg: 1000, t: 1e6, lb: 453.59237 },
  { mL: 1, L: 1000, m3: 1e6 },
  { 'km/h': 1, mph: 1.609344, kn: 1.852 },
  { mWh: 1e-6, kWh: 1, MWh: 1e3, GWh: 1e6 },
  { mW: 1e-6, kW: 1, MW: 1e3, GW: 1e6 },
  { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 },
  { month: 1, year: 12 },
];

/** Drops the noise of binary arithmetic. */
export const rounded = (number: number): number => Number(number.toPrecision(15));

/** What to multiply by, to get from one unit to another. Undefined if they do not compare. */
export function factorBetween(from: string | undefined, to: string | undefined): number | undefined {
  if (from === to) return 1;
  const kind = from && to ? KINDS.find((sizes) => from in sizes && to in sizes) : undefined;
  return kind && rounded(kind[from!] / kind[to!]);
}

export const isCurrency = (unit: string): boolean => /^(?:[$¥]|pound|[A-Z]{3})$/.test(unit);

/** What people may mean by a unit that says too little. */
const MEANT: Record<string, string[] | undefined> = {
  $: ['USD', 'CAD', 'AUD'],
  USD: ['$'],
  '¥': ['JPY'],
  pound: ['GBP', 'lb'],
  ton: ['t'],
};

/** The unit that a person's stands for, beside one that the graph uses. Undefined if the two do not compare. */
export const unitMeant = (written: string, stated: string | undefined): string | undefined =>
  [written, ...(MEANT[written] ?? [])].find((unit) => factorBetween(unit, stated));
