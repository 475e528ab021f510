import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

const ONTOLOGY = `types:
  contract:
  supplier:
  person:
  department:
  category:
  country:
predicates:
  supplier: { domain: contract, range: supplier, single: true }
  department: { domain: contract, range: department, single: true }
  owner: { domain: contract, range: person, single: true }
  category: { domain: contract, range: category }
  status: { domain: contract, single: true }
  annual value: { domain: contract, range: number, single: true }
  start date: { domain: contract, range: date, single: true }
  expiry date: { domain: contract, range: date, single: true }
  notice period: { domain: contract, range: number, single: true }
  country: { domain: supplier, range: country, single: true }
  employees: { domain: supplier, range: number }
  founded: { domain: supplier, range: date }
  rating: { domain: supplier, range: number }
`;

/** A buyer's register of contracts: two tables, with an ontology in YAML. */
export function generate(): World {
  const make = new Maker(11);
  const owners = make.persons(9);
  const suppliers = make.names(
    28,
    'Arvo, Belmark, Cindra, Dovetail, Elstow, Fenwick, Galen, Harrow, Istra, Juniper',
    'Systems, Partners, Holdings, Works, Group',
  );
  const things: Thing[] = [
    ...Array.from({ length: 220 }, (_, at) => ({
      name: `CT-${1001 + at}`,
      type: 'Contract',
      facts: {
        Supplier: make.pick(suppliers),
        Department: make.oneOf('Finance, Marketing, Operations, Legal, Engineering, Human Resources'),
        Owner: make.mostly(make.pick(owners)),
        Category: make.oneOf('Software, Cleaning, Consulting, Catering, Security, Transport'),
        Status: make.oneOf('Active, Active, Active, Suspended, Terminated, Draft'),
        'Annual value': make.mostly(make.number(4000, 480_000, 50, '€#,')),
        'Start date': make.day(2019, 2025),
        'Expiry date': make.mostly(make.day(2026, 2030)),
        'Notice period (days)': make.number(15, 180, 15),
      },
    })),
    ...suppliers.map((name) => ({
      name,
      type: 'Supplier',
      facts: {
        Country: make.oneOf('Germany, France, Spain, Poland, Ireland'),
        Employees: make.mostly(make.number(8, 4200)),
        Founded: make.number(1950, 2018),
        Rating: make.mostly(make.number(1.5, 5, 0.1)),
      },
    })),
  ];
  return {
    things,
    sources: asTables(things),
    ontology: { ontologyFiles: [{ name: 'ontology.yaml', text: ONTOLOGY }] },
  };
}
