import { asTripleFile } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** Films and their makers: triples with types and qualifiers, with no ontology. */
export function generate(): World {
  const make = new Maker(52);
  const [directors, actors] = [make.persons(22), make.persons(50)];
  const studios = words('Lantern Pictures, Redgate Studios, Blue Fern Films, Apex Cinema');
  const titles = make.names(
    170,
    'Savage, Tender, Crooked, Electric, Scarlet, Wild, Secret, Bitter, Endless, Northern, Wicked, Gentle, Stolen',
    'Summer, Highway, Hearts, Empire, Waters, Witness, Horizon, Strangers, Alibi, Frontier, Lullaby, Skies, Games, Echoes',
  );
  const things: Thing[] = [
    ...titles.map((name) => ({
      name,
      type: 'film',
      facts: {
        directedBy: make.mostly(make.pick(directors)),
        studio: make.pick(studios),
        genre: make.oneOf('comedy, thriller, western, documentary, horror'),
        releaseDate: make.day(1990, 2019, 'words'),
        runtime: make.mostly(make.number(72, 198, 1, '# minutes')),
        boxOffice: make.mostly(make.number(100_000, 400_000_000, 10_000, '$#,')),
        rating: make.number(2, 9.6, 0.1),
        starring: make
          .sample(actors, 2)
          .map((object) => ({ object, qualifiers: { fee: make.number(20_000, 5_000_000, 1000, '$#,') } })),
        screenedAt: make
          .sample(words('Varna Festival, Tofino Festival, Lucca Festival'), make.between(0, 1))
          .map((object) => ({ object, qualifiers: { year: make.number(2020, 2025) } })),
      },
    })),
    ...[...directors, ...actors].map((name) => ({
      name,
      type: directors.includes(name) ? 'director' : 'actor',
      facts: {
        birthDate: make.mostly(make.day(1935, 1972)),
        citizenOf: make.oneOf('Mexico, Poland, Australia, Egypt'),
      },
    })),
    ...studios.map((name) => ({ name, type: 'studio', facts: { foundedIn: make.number(1920, 1985) } })),
  ];
  return { things, sources: asTripleFile(things), ontology: { ontology: 'NONE' } };
}
