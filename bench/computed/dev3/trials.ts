import { asTripleFile } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** Clinical trials: triples with types and qualifiers, under the default ontology. */
export function generate(): World {
  const make = new Maker(42);
  const hospitals = make.names(12, 'Ashford, Belmont, Carrick, Dunmere, Elmhurst, Fairlea', 'General, Infirmary');
  const sponsors = words('Corvus Pharma, Medlar Bio, Ostrand Institute, Pallas Health, Yarrow Trust');
  const doctors = make.persons(26);
  const things: Thing[] = [
    ...Array.from({ length: 180 }, (_, at) => ({
      name: `TR-${300 + at}`,
      type: 'clinical trial',
      facts: {
        'sponsored by': make.pick(sponsors),
        condition: make.oneOf('asthma, diabetes, migraine, arthritis, insomnia'),
        phase: make.number(1, 4),
        participants: make.mostly(make.number(12, 4200, 1, '#,')),
        budget: make.mostly(make.number(80_000, 24_000_000, 1000, '$#,')),
        'registered on': make.day(2005, 2009, 'words'),
        'led by': make.terms(make.sample(doctors, make.between(1, 2)), ['start date', 'end date']),
        'conducted at': make
          .sample(hospitals, make.between(1, 2))
          .map((object) => ({ object, qualifiers: { since: make.number(2010, 2024) } })),
      },
    })),
    ...hospitals.map((name) => ({
      name,
      type: 'hospital',
      facts: { 'located in': make.oneOf('Leeds, Cork, Ghent, Graz'), beds: make.mostly(make.number(90, 1400)) },
    })),
    ...doctors.map((name) => ({
      name,
      type: 'doctor',
      facts: { 'works at': make.pick(hospitals), publications: make.number(2, 310) },
    })),
    ...sponsors.map((name) => ({ name, type: 'sponsor', facts: { country: make.oneOf('Switzerland, Denmark') } })),
  ];
  return { things, sources: asTripleFile(things), ontology: {} };
}
