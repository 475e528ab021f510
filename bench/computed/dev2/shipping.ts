import { asTripleFile } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** Ships and their calls: triples with types and qualifiers, with no ontology. */
export function generate(): World {
  const make = new Maker(32);
  const countries = {
    Valport: 'Chile',
    Eskhaven: 'Norway',
    Tromvik: 'Norway',
    Marisol: 'Spain',
    Kaiwan: 'Japan',
    Oshida: 'Japan',
  };
  const ports = Object.keys(countries);
  const lines = make.names(9, 'Trident, Albatross, Seaborne, Corona, Windward', 'Lines, Maritime');
  const ships = make.names(
    170,
    'Atlantic, Pacific, Arctic, Baltic, Coral, Emerald, Golden, Iron, Lunar, Noble, Ocean, Polar, Royal, Silver',
    'Spirit, Trader, Voyager, Pioneer, Star, Grace, Dawn, Crest, Breeze, Pride, Quest, Falcon, Pearl',
  );
  const things: Thing[] = [
    ...ships.map((name) => ({
      name,
      type: 'ship',
      facts: {
        flag: make.mostly(make.oneOf('Panama, Liberia, Malta, Singapore')),
        cargo: make.oneOf('grain, oil, containers, timber'),
        built: make.number(1985, 2009),
        length: make.mostly(make.number(80, 399, 0.1, '# m')),
        deadweight: make.mostly(make.number(4000, 210_000, 10, '#, tonnes')),
        'crew size': make.number(9, 38),
        'owned by': make.terms(make.sample(lines, make.between(1, 2)), ['from', 'until']),
        'called at': make.sample(ports, make.between(0, 2)).map((object) => ({
          object,
          qualifiers: { date: make.day(2022, 2025, 'words'), 'port fee': make.number(2000, 90_000, 10, '$#,') },
        })),
      },
    })),
    ...lines.map((name) => ({
      name,
      type: 'shipping line',
      facts: { 'established in': make.number(1880, 2005), 'home port': make.pick(ports) },
    })),
    ...Object.entries(countries).map(([name, country]) => ({
      name,
      type: 'port',
      facts: { country, berths: make.number(4, 60) },
    })),
  ];
  return { things, sources: asTripleFile(things), ontology: { ontology: 'NONE' } };
}
