import { asTripleFile } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** A league: triples with types and qualifiers, under the default ontology. */
export function generate(): World {
  const make = new Maker(12);
  const cities = words('Aldmere, Brackton, Corvale, Dunwick, Eastholm, Farrow, Glenmoor, Highcliff');
  const clubs = make.names(
    16,
    'Ashgrove, Blackwater, Copperfield, Deepdale, Ironbridge, Kingsmead, Millbrook, Redhill',
    'United, Rovers, Athletic',
  );
  const things: Thing[] = [
    ...make.persons(200).map((name) => ({
      name,
      type: 'player',
      facts: {
        'plays for': make.terms(make.sample(clubs, make.between(1, 3)), ['start time', 'end time']),
        'date of birth': make.mostly(make.day(1984, 1995, 'words')),
        'born in': make.mostly(make.pick(cities)),
        nationality: make.oneOf('Brazil, Norway, Ghana, Japan, Portugal, Scotland'),
        position: make.oneOf('goalkeeper, defender, defender, midfielder, midfielder, striker'),
        height: make.mostly(make.number(163, 203, 1, '# cm')),
        'market value': make.mostly(make.number(200_000, 40_000_000, 10_000, '£#,')),
        goals: make.number(0, 240),
        'award received': make.chance(0.2)
          ? [
              {
                object: make.oneOf('Golden Boot, Fair Play Medal, Silver Ball'),
                qualifiers: { year: make.number(2015, 2024) },
              },
            ]
          : undefined,
      },
    })),
    ...clubs.map((name) => ({
      name,
      type: 'football club',
      facts: {
        'based in': make.pick(cities),
        founded: make.number(1870, 1975),
        'stadium capacity': make.mostly(make.number(6000, 62_000, 10, '#,')),
        revenue: make.number(8_000_000, 300_000_000, 100_000, '£#,'),
        coach: make.terms(make.persons(2), ['start time', 'end time']),
      },
    })),
    ...cities.map((name) => ({ name, type: 'city', facts: { population: make.number(40_000, 900_000, 100, '#,') } })),
  ];
  return { things, sources: asTripleFile(things), ontology: {} };
}
