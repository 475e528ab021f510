import { XSD, type Literal } from './terms.js';

const SCALES: Record<string, number> = {
  thousand: 3,
  k: 3,
  million: 6,
  m: 6,
  mn: 6,
  billion: 9,
  bn: 9,
  b: 9,
  trillion: 12,
};

/** Each unit's symbol, and how else it is written. "$" and "pounds" say too little to be made a currency's code. */
const UNITS = Object.entries({
  '%': '%|per ?cent',
  km2: 'km2|km²|sq\\.? ?km|square kilomet(?:re|er)s?',
  m2: 'm2|m²|sq\\.? ?m|square met(?:re|er)s?',
  mi2: 'sq\\.? ?mi|square miles?',
  ft2: 'sq\\.? ?ft|square f(?:oo|ee)t',
  'km/h': 'km/h|kph',
  mph: 'mph',
  km: 'km|kilomet(?:re|er)s?',
  cm: 'cm|centimet(?:re|er)s?',
  mm: 'mm|millimet(?:re|er)s?',
  m: 'm|met(?:re|er)s?',
  mi: 'mi|miles?',
  ft: 'ft|foot|feet',
  in: 'inch(?:es)?',
  ha: 'ha|hectares?',
  kg: 'kg|kilo(?:gram)?s?',
  mg: 'mg|milligrams?',
  g: 'g|grams?',
  lb: 'lbs?',
  t: 't|tonnes?|metric tons?',
  mL: 'ml|millilit(?:re|er)s?',
  L: 'l|lit(?:re|er)s?',
  m3: 'm3|m³|cubic met(?:re|er)s?',
  kn: 'kn|knots?',
  kcal: 'kcal|calories',
  ...Object.fromEntries(
    'kWh MWh GWh kW MW GW kV hp rpm MB GB TB °C °F CHF JPY CAD AUD NOK SEK DKK PLN INR CNY'
      .split(' ')
      .map((unit) => [unit, unit]),
  ),
  USD: 'usd|us\\$|us dollars?',
  EUR: 'eur|€|euros?',
  GBP: 'gbp|£|pounds sterling',
  $: '\\$|dollars?',
  '¥': '¥',
  'business day': '(?:business|working) days?',
  day: '(?:calendar )?days?',
  hour: 'h|hrs?|hours?',
  minute: 'mins?|minutes?',
  ...Object.fromEntries(['acre', 'ton', 'pound', 'second', 'week', 'month', 'year'].map((unit) => [unit, `${unit}s?`])),
}).map(([symbol, forms]) => ({ symbol, forms, form: new RegExp(`^(?:${forms})$`, 'i') }));

/** Letter case makes other units of these: milliwatts, bits, kilonewtons, megametres. They stay as they are written. */
const CASED = /^(?:mWh?|mB|[MGT]b|[kK]N|M[mgl]|ML)$/;
/** These may be millions, moles, gauss, teslas or henries. */
const UNCLEAR = /^[MGTH]$/;

const symbolOf = (written: string): string =>
  CASED.test(written) ? written : (UNITS.find(({ form }) => form.test(written))?.symbol ?? written);

const NUMBER = new RegExp(
  `^(?:(?<currency>(?:us)?[$€£¥]|usd|eur|gbp|chf|jpy|cad|aud) ?)?(?<sign>[-−])?(?<whole>0|[1-9]\\d{0,2}(?:,\\d{3})+|[1-9]\\d*)(?:\\.(?<fraction>\\d+))?(?:e(?<exponent>(?:[-+]|(?<=\\.\\d+e))\\d\\d?))?` +
    // After a currency, "m" is a million.
    `(?: ?(?<scale>thousand|million|billion|trillion|bn|(?<=^\\D+[\\d., ]+)(?<!^[-−].*)(?:k|mn?|b)))?(?:(?: |(?=[%€°]|[kcm][mg]$))(?<unit>${UNITS.map(({ forms }) => forms).join('|')}))?$`,
  'i',
);

/** "3,5" and "1.234,5" cannot be read with a comma between thousands. */
const DECIMAL_COMMA = /(?<![\d.,])(?:\d+,(?:\d\d?|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3})+,\d+)(?![\d.,])/;

const SPACED_THOUSANDS = /(?<=(?<!\d)\d{1,3})[ '’](?=\d{3}(?!\d))/g;

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
/** "thirty", "forty-five", and as contracts write it, "thirty (30)". */
const IN_WORDS = new RegExp(
  `^(?:(${TENS.join('|')})(?:[ -](${SMALL.slice(1, 10).join('|')}))?|(${SMALL.join('|')}))\\b(?: \\((\\d+)\\))?`,
  'i',
);

function inDigits(words: string, tens = '', ones = '', small = '', digits?: string): string {
  const value =
    (tens ? 20 + 10 * TENS.indexOf(tens.toLowerCase()) : 0) + Math.max(0, SMALL.indexOf((ones || small).toLowerCase()));
  // Words and digits that disagree give no value.
  return digits === undefined || Number(digits) === value ? String(value) : words;
}

const swapSeparators = (number: string): string => number.replaceAll('.', '').replace(',', '.');

function partsOf(label: string): (Record<string, string> & { shift: number }) | undefined {
  const plain = label
    .replace(/[０-９．，－]/g, (wide) => wide.normalize('NFKC'))
    .replace(IN_WORDS, inDigits)
    .replace(SPACED_THOUSANDS, '')
    .replace(DECIMAL_COMMA, swapSeparators);
  const parts = NUMBER.exec(plain)?.groups;
  return (
    parts && Object.assign(parts, { shift: (SCALES[parts.scale?.toLowerCase()] ?? 0) + Number(parts.exponent ?? 0) })
  );
}

export function parseNumber(label: string): Literal | undefined {
  const parts = partsOf(label);
  if (!parts || (parts.unit && (parts.currency || UNCLEAR.test(parts.unit)))) return undefined;
  // The point moves within the digits, since a float would round a long number.
  const stated = parts.whole.replaceAll(',', '');
  const point = Math.max(0, stated.length + parts.shift);
  const digits = ('0'.repeat(point - stated.length - parts.shift) + stated + (parts.fraction ?? '')).padEnd(point, '0');
  const whole = BigInt(digits.slice(0, point));
  const fraction = digits.slice(point).replace(/0+$/, '');
  const written = parts.currency ?? parts.unit;
  const unit = written && symbolOf(written);
  return {
    label,
    value: `${parts.sign ? '-' : ''}${whole}${fraction && `.${fraction}`}`,
    datatype: XSD + (fraction ? 'decimal' : 'integer'),
    ...(unit && { unit }),
  };
}

/** The unit that a word of a name means. The word has been folded, and the name still has its letter case. */
export function unitNamed(word: string, name: string): string | undefined {
  const at = name.toLowerCase().lastIndexOf(word);
  return parseNumber(`1 ${at < 0 ? word : name.slice(at, at + word.length)}`)?.unit;
}

/** The value of the last digit that was written. */
export function numberPrecision({ label }: Literal): string | undefined {
  const parts = partsOf(label);
  if (!parts) return undefined;
  const power = parts.shift - (parts.fraction?.length ?? 0);
  return power >= 0 ? `1${'0'.repeat(power)}` : `0.${'0'.repeat(-power - 1)}1`;
}
