import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** An insurer's claims: two tables, under the default ontology. */
export function generate(): World {
  const make = new Maker(62);
  const [holders, adjusters] = [make.persons(36), make.persons(6)];
  const things: Thing[] = [
    ...Array.from({ length: 220 }, (_, at) => {
      const status = make.oneOf('Open, Settled, Settled, Denied, Withdrawn');
      const claimed = make.number(800, 48_000, 10, '€#,');
      return {
        name: `CL-${3000 + at}`,
        type: 'Claim',
        facts: {
          Policyholder: make.pick(holders),
          Adjuster: make.mostly(make.pick(adjusters)),
          Cause: make.oneOf('Fire, Flood, Theft, Storm, Collision'),
          Status: status,
          'Filed on': make.day(2022, 2024),
          'Amount claimed': claimed,
          Payout: status === 'Settled' ? make.number(300, Number(claimed.value), 10, '€#,') : undefined,
          Deductible: make.number(100, 750, 50, '€#'),
          'Processing time (days)': status === 'Open' ? undefined : make.number(2, 240),
        },
      };
    }),
    ...holders.map((name) => ({
      name,
      type: 'Policyholder',
      facts: {
        City: make.oneOf('Cork, Galway, Dublin, Limerick'),
        Plan: make.oneOf('Basic, Standard, Platinum'),
        'Annual premium': make.mostly(make.number(280, 3400, 1, '€#,')),
        'Date of birth': make.day(1945, 2000),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: {} };
}
