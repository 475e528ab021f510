import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  lion: 'mammal',
  zebra: 'mammal',
  lemur: 'mammal',
  penguin: 'bird',
  ostrich: 'bird',
  tortoise: 'reptile',
  mammal: 'animal',
  bird: 'animal',
  reptile: 'animal',
  keeper: 'staff member',
  vet: 'staff member',
};

const KILOGRAMS: Record<string, [number, number]> = {
  lion: [110, 230],
  zebra: [200, 400],
  lemur: [1.5, 5],
  penguin: [3, 30],
  ostrich: [80, 140],
  tortoise: [20, 250],
};

/** A zoo's animals: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(33);
  const [keepers, vets] = [make.persons(14), make.persons(4)];
  const enclosures = words('Savanna Plain, Rocky Cove, Palm Dome, Kopje Yard, Mangrove Walk, Sunset Paddock');
  const names = make.names(
    190,
    'Ba, Ki, Lu, Mo, Na, Pi, Ro, Su, Ta, Zu, Fe, Jo, Wi, De',
    'mbo, ki, la, nzo, ppa, ri, sha, to, vu, ndi, ggy, zel, mina, bek',
  );
  const things: Thing[] = [
    ...names.map((name) => {
      const type = make.pick(Object.keys(KILOGRAMS));
      const facts = {
        'lives in': make.pick(enclosures),
        'cared for by': make.mostly(make.pick(keepers)),
        sex: make.oneOf('male, female'),
        'date of birth': make.mostly(make.day(2002, 2021)),
        'weight (kg)': make.mostly(make.number(...KILOGRAMS[type], 0.1)),
        'monthly food cost (GBP)': make.number(20, 1900),
        'examined by': make
          .sample(vets, make.between(0, 1))
          .map((object) => ({ object, qualifiers: { 'examination date': make.day(2022, 2025) } })),
      };
      return { name: name.replace(' ', ''), type, facts };
    }),
    ...[...keepers, ...vets].map((name) => ({
      name,
      type: keepers.includes(name) ? 'keeper' : 'vet',
      facts: { 'years of experience': make.number(1, 35) },
    })),
    ...enclosures.map((name) => ({
      name,
      type: 'enclosure',
      facts: { 'area (m2)': make.number(300, 9000, 10), opened: make.day(1970, 2020) },
    })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
