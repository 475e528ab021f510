import { isAmbiguousDate } from '../../src/graph/dates.js';
import { parseLiteral, precisionOf } from '../../src/graph/literal.js';
import { XSD } from '../../src/graph/terms.js';
import { factorBetween } from '../../src/graph/units.js';

it.each([
  ['1986-07-01', '1986-07-01', 'date'],
  ['1 July 1986', '1986-07-01', 'date'],
  ['July 1st, 1986', '1986-07-01', 'date'],
  ['July 1 , 1986', '1986-07-01', 'date'],
  ['01-JUL-1986', '1986-07-01', 'date'],
  ['1986/7/1', '1986-07-01', 'date'],
  ['1986-07-01 00:00:00', '1986-07-01', 'date'],
  ['25/12/2020', '2020-12-25', 'date'],
  ['12/25/2020', '2020-12-25', 'date'],
  ['25.12.2020', '2020-12-25', 'date'],
  ['Sept. 2020', '2020-09', 'gYearMonth'],
  ['1986', '1986', 'gYear'],
  ['2,140', '2140', 'integer'],
  ['1 234 567,5', '1234567.5', 'decimal'],
  ['3,5', '3.5', 'decimal'],
  ['1.234,50', '1234.5', 'decimal'],
  ['−4.50', '-4.5', 'decimal'],
  ['1.5 million', '1500000', 'integer'],
  ['12345678901234567890', '12345678901234567890', 'integer'],
])('reads %s as %s', (label, value, datatype) => {
  expect(parseLiteral(label)).toEqual({ label, value, datatype: XSD + datatype });
});

it.each([
  ['22 per cent', '22', '%'],
  ['€14 million', '14000000', 'EUR'],
  ['£2.5m', '2500000', 'GBP'],
  ['USD 40', '40', 'USD'],
  ['12 kilometres', '12', 'km'],
  ['5km', '5', 'km'],
  ['thirty (30) days', '30', 'day'],
  ['forty-five business days', '45', 'business day'],
  ['the 1920s', '1920', 'decade'],
  ['19th century', '1801', 'century'],
  ['12 km', '12', 'km'],
  ...'mW MW mWh MWh Mb MB Gb GB mm Mm mg Mg mL ML kn kN'.split(' ').map((unit) => [`5 ${unit}`, '5', unit]),
  ['5 KM', '5', 'km'],
  ['5 Kg', '5', 'kg'],
  ['5 MM', '5', 'mm'],
  ['5 mw', '5', 'MW'],
  ['5 gb', '5', 'GB'],
  ['$5 M', '5000000', '$'],
])('keeps the unit of %s', (label, value, unit) => {
  expect(parseLiteral(label)).toMatchObject({ value, unit });
});

it.each([
  '12 Monkeys',
  '007',
  '31 February 2020',
  '03/04/2020',
  'Apollo 1969',
  '1.2.3',
  '',
  'Seven',
  'Seven Days',
  'thirty (60) days',
  '3M',
  '5G',
  '5 M',
  '3 T',
  'one day in May',
])('finds no value in %j', (label) => {
  expect(parseLiteral(label)).toBeUndefined();
});

it('converts milliwatts, and takes no bits for bytes', () => {
  expect([factorBetween('MW', 'mW'), factorBetween('Mb', 'MB')]).toEqual([1e9, undefined]);
});

it('reads four digits as a number where one is expected', () => {
  expect(parseLiteral('1986', 'number').datatype).toBe(`${XSD}integer`);
});

it('knows which dates could be read two ways', () => {
  expect(['03/04/2020', '04/04/2020', '13/04/2020', 'Bergen'].map(isAmbiguousDate)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it.each([
  ['4 May 1979', 'DAY'],
  ['May 1979', 'MONTH'],
  ['1979', 'YEAR'],
  ['1970s', 'DECADE'],
  ['2.5 million', '100000'],
  ['3.50 km', '0.01'],
  ['12', '1'],
])('knows how exact %s is', (label, precision) => {
  expect(precisionOf(parseLiteral(label))).toBe(precision);
});

it.each([
  ['5.12005E+04', '51200.5'],
  ['1.5e-3', '0.0015'],
  ['-25E-01', '-2.5'],
  ['1.2e3', '1200'],
  ['５１．５', '51.5'],
  ['1E5', undefined],
])('reads %s as spreadsheets and keyboards write it', (label, value) => {
  expect(parseLiteral(label)?.value).toBe(value);
});
