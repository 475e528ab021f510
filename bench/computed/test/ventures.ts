import { asTripleFile } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** Companies and their investors: triples with types and qualifiers, under the default ontology. */
export function generate(): World {
  const make = new Maker(22);
  const countries = {
    Lisbon: 'Portugal',
    Porto: 'Portugal',
    Berlin: 'Germany',
    Munich: 'Germany',
    Tallinn: 'Estonia',
    Lyon: 'France',
    Paris: 'France',
    Dublin: 'Ireland',
  };
  const cities = Object.keys(countries);
  const companies = make.names(
    130,
    'Nimbus, Quanta, Verdant, Lumio, Halcyon, Zephyr, Tandem, Orbis, Kestrel, Mistral, Solace, Brightly, Cobalt, Ember, Fathom, Pivot, Sable, Tessera',
    'Labs, Dynamics, Technologies, Networks, Analytics, Solutions, Digital, Industries',
  );
  const funds = make.names(
    14,
    'Northstar, Granite, Bluebell, Meridian, Oakline, Redwood, Summit, Harbinger',
    'Capital, Ventures',
  );
  const things: Thing[] = [
    ...companies.map((name) => ({
      name,
      type: 'company',
      facts: {
        'headquartered in': make.mostly(make.pick(cities)),
        industry: make.oneOf('fintech, biotech, logistics, gaming, cybersecurity, agriculture'),
        founded: make.day(1998, 2009, 'words'),
        'founded by': make.persons(1)[0],
        CEO: make.terms(make.persons(make.between(1, 2)), ['start time', 'end time']),
        'number of employees': make.mostly(make.number(6, 2400, 1, '#,')),
        revenue: make.mostly(make.number(0.3, 190, 0.1, '€# million')),
        valuation: make.mostly(make.number(4_000_000, 1_800_000_000, 100_000, '€#,')),
      },
    })),
    ...funds.map((name) => ({
      name,
      type: 'investor',
      facts: {
        'headquartered in': make.pick(cities),
        'assets under management': make.mostly(make.number(50_000_000, 3_000_000_000, 1_000_000, '€#,')),
        'invested in': make.sample(companies, make.between(5, 24)).map((object) => ({
          object,
          qualifiers: {
            date: make.day(2014, 2025),
            amount: make.number(250_000, 30_000_000, 10_000, '€#,'),
            round: make.pick(words('Seed, Series A, Series B')),
          },
        })),
      },
    })),
    ...Object.entries(countries).map(([name, country]) => ({ name, type: 'city', facts: { country } })),
  ];
  // Revenue is written in millions.
  for (const { facts } of things)
    if (typeof facts.revenue === 'object' && 'value' in facts.revenue)
      facts.revenue.value = Math.round(Number(facts.revenue.value) * 1e6);
  return { things, sources: asTripleFile(things), ontology: {} };
}
