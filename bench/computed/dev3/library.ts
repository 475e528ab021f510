import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** A bookshop's stock: two tables, with no ontology. */
export function generate(): World {
  const make = new Maker(41);
  const authors = make.persons(30);
  const titles = make.names(
    210,
    'Salt, Paper, Glass, Winter, Copper, Midnight, River, Ash, Velvet, Thunder, Ivory, Smoke, Honey, Storm, Cedar',
    'Kingdom, Letters, Garden, Daughter, Promise, Road, Island, Secret, Machine, Harvest, Crown, Voyage, Mirror, Song, Orchard',
  );
  const things: Thing[] = [
    ...titles.map((name) => ({
      name,
      type: 'Book',
      facts: {
        Author: make.mostly(make.pick(authors)),
        Publisher: make.oneOf('Tern Press, Hollin Books, Marlowe House, Quarto Norte'),
        Genre: make.oneOf('Crime, Fantasy, Romance, History, Poetry'),
        Format: make.oneOf('Hardback, Paperback, Paperback, Audiobook'),
        Price: make.mostly(make.number(4, 60, 0.01, '$#')),
        Pages: make.mostly(make.number(60, 980)),
        'Publication date': make.mostly(make.day(1995, 2025)),
        'Copies sold': make.number(20, 90_000, 1, '#,'),
        'In stock': make.oneOf('Yes, Yes, No'),
      },
    })),
    ...authors.map((name) => ({
      name,
      type: 'Author',
      facts: {
        Nationality: make.oneOf('Irish, Canadian, Nigerian, Swedish'),
        'Year of birth': make.number(1930, 1975),
        Agent: make.mostly(make.oneOf('Pell Agency, Rook Literary')),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: { ontology: 'NONE' } };
}
