import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  laptop: 'computer',
  desktop: 'computer',
  server: 'computer',
  router: 'network device',
  firewall: 'network device',
  computer: 'device',
  'network device': 'device',
  printer: 'device',
};

/** A firm's hardware: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(43);
  const [staff, offices, makers] = [
    make.persons(30),
    words('Oslo, Madrid, Toronto, Nairobi'),
    words('Dexon, Kyoma, Altair, Nortek'),
  ];
  const things: Thing[] = [
    ...Array.from({ length: 220 }, (_, at) => ({
      name: `HW-${500 + at}`,
      type: make.oneOf('laptop, laptop, desktop, server, router, firewall, printer'),
      facts: {
        manufacturer: make.pick(makers),
        'assigned to': make.mostly(make.pick(staff)),
        site: make.pick(offices),
        'purchase price (EUR)': make.mostly(make.number(120, 14_000)),
        'purchase date': make.day(2017, 2022),
        'warranty end': make.mostly(make.day(2023, 2029)),
        'memory (GB)': make.number(4, 128, 4),
        'repaired by': make.sample(words('Fixpoint, Circuit Care'), make.between(0, 1)).map((object) => ({
          object,
          qualifiers: { 'repair date': make.day(2023, 2025), 'repair cost': make.number(30, 900) },
        })),
      },
    })),
    ...staff.map((name) => ({
      name,
      type: 'employee',
      facts: { team: make.oneOf('Sales, Research, Support'), age: make.mostly(make.number(22, 64)) },
    })),
    ...offices.map((name) => ({ name, type: 'office', facts: { desks: make.number(10, 200) } })),
    ...[...makers, 'Fixpoint', 'Circuit Care'].map((name) => ({ name, type: 'company', facts: {} })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
