import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  volcano: 'mountain',
  mountain: 'natural feature',
  lake: 'body of water',
  river: 'body of water',
  'body of water': 'natural feature',
};

/** A gazetteer: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(53);
  const [countries, climbers] = [words('Arvenia, Belmora, Costrel, Dravia, Eskara'), make.persons(16)];
  const names = make.names(
    210,
    'Al, Bren, Cor, Dal, Esk, Fal, Gor, Hal, Isk, Jor, Kel, Lom, Mar, Nor, Os',
    'ada, beck, cairn, dor, ena, fell, gard, holm, ika, mere, na, ros, tan, vik, wen',
  );
  const factsOf = (type: string): Thing['facts'] => {
    if (type === 'river') return { 'length (km)': make.mostly(make.number(15, 2900)) };
    if (type === 'lake')
      return { 'depth (m)': make.mostly(make.number(3, 640)), 'surface area (km2)': make.number(1, 5200) };
    return {
      'elevation (m)': make.mostly(make.number(600, 6900)),
      'last eruption': type === 'volcano' ? make.day(1800, 2020) : undefined,
      'climbed by': make
        .sample(climbers, make.between(0, 2))
        .map((object) => ({ object, qualifiers: { 'ascent date': make.day(1990, 2024) } })),
    };
  };
  const things: Thing[] = [
    ...names.map((name) => {
      const type = make.oneOf('mountain, volcano, lake, river');
      return {
        name: name.replace(' ', ''),
        type,
        facts: {
          country: make.pick(countries),
          'annual visitors': make.mostly(make.number(200, 900_000, 10)),
          ...factsOf(type),
        },
      };
    }),
    ...countries.map((name, at) => ({
      name,
      type: 'country',
      facts: { continent: at < 2 ? 'Europe' : 'Asia', 'GDP per capita (USD)': make.number(3000, 70_000, 10) },
    })),
    ...climbers.map((name) => ({ name, type: 'climber', facts: { born: make.day(1950, 1972) } })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
