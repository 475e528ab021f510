import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  'oil painting': 'painting',
  watercolour: 'painting',
  painting: 'artwork',
  sculpture: 'artwork',
  photograph: 'artwork',
  artist: 'person',
};

/** A museum's collection: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(13);
  const artists = make.persons(30);
  const galleries = words('North Wing, Garden Pavilion, Long Gallery, Rotunda, Lower Vault');
  const borrowers = words('Tessel Institute, Marlow Kunsthalle, Osprey Foundation, Villa Serrano');
  const countries = words('Italy, Mexico, Denmark, India, Canada');
  const titles = make.names(
    230,
    'Silent, Amber, Broken, Distant, Winter, Crimson, Hollow, Restless, Pale, Drifting, Sunken, Gilded, Quiet, Burning, Woven, Frozen',
    'Harbour, Orchard, Mirror, Dancer, Bridge, Meadow, Lantern, Tide, Window, Heron, Valley, Tower, Shore, Violin, Forest, Market',
  );
  const things: Thing[] = [
    ...titles.map((name) => ({
      name,
      type: make.oneOf('oil painting, oil painting, watercolour, sculpture, photograph'),
      facts: {
        creator: make.mostly(make.pick(artists)),
        'year created': make.number(1890, 1989),
        'acquisition date': make.mostly(make.day(1990, 2024)),
        'acquisition method': make.oneOf('purchase, purchase, gift, bequest'),
        'insured value (USD)': make.mostly(make.number(2000, 2_500_000, 500)),
        'height (cm)': make.number(18, 320, 0.5),
        'displayed in': make.mostly(make.pick(galleries)),
        'loaned to': make.chance(0.25)
          ? [
              {
                object: make.pick(borrowers),
                qualifiers: { 'loan date': make.day(2015, 2024), fee: make.number(500, 30_000, 100) },
              },
            ]
          : undefined,
      },
    })),
    ...artists.map((name) => ({
      name,
      type: 'artist',
      facts: {
        'birth date': make.mostly(make.day(1840, 1872)),
        'country of origin': make.pick(countries),
        movement: make.oneOf('Cubism, Realism, Symbolism, Expressionism'),
      },
    })),
    ...galleries.map((name) => ({ name, type: 'gallery', facts: { 'floor area (m2)': make.number(120, 900) } })),
    ...borrowers.map((name) => ({ name, type: 'institution', facts: {} })),
    ...countries.map((name) => ({ name, type: 'country', facts: {} })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
