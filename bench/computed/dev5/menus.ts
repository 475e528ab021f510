import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  soup: 'starter',
  salad: 'starter',
  starter: 'dish',
  'main course': 'dish',
  dessert: 'dish',
  dish: 'menu item',
  cocktail: 'drink',
  smoothie: 'drink',
  drink: 'menu item',
};

const KINDS = {
  soup: 'Broth, Chowder',
  salad: 'Slaw, Greens',
  'main course': 'Risotto, Curry, Roast, Noodles',
  dessert: 'Tart, Sorbet, Pudding',
  cocktail: 'Fizz, Sour',
  smoothie: 'Whirl, Blend',
};

/** A restaurant group's menus: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(64);
  const restaurants = words('Copper Pot, Juniper Room, Saltbox, Little Heron, Marlowe House, Tin Lantern');
  const chefs = make.persons(8);
  const styles = 'Autumn, Smoky, Harbour, Golden, Garden, Velvet, Sunset, Rustic, Midnight, Alpine, Island, Royal';
  const things: Thing[] = [
    ...Object.entries(KINDS).flatMap(([type, kinds]) =>
      make.names(Infinity, styles, kinds).map((name) => {
        const drink = type === 'cocktail' || type === 'smoothie';
        return {
          name,
          type,
          facts: {
            'served at': make.pick(restaurants),
            'created by': make.mostly(make.pick(chefs)),
            'price (GBP)': type === 'main course' ? make.number(12, 38, 0.05) : make.number(4, 15, 0.05),
            'energy (kcal)': make.mostly(make.number(90, drink ? 450 : 1200)),
            'preparation time (minutes)': drink ? undefined : make.number(5, 75),
            'volume (ml)': drink ? make.number(120, 600, 5) : undefined,
            'portions sold': make.number(40, 9000),
            'added on': make.day(2021, 2025),
            allergen: make
              .sample(words('gluten, nuts, dairy, soy'), make.between(0, 2))
              .map((object) => ({ object, qualifiers: {} })),
          },
        };
      }),
    ),
    ...restaurants.map((name, at) => ({
      name,
      type: 'restaurant',
      facts: {
        city: words('Leeds, Bristol, Glasgow')[at % 3],
        'seating capacity': make.number(24, 180),
        'head chef': make.terms(make.sample(chefs, 2), ['start date', 'end date']),
      },
    })),
    ...chefs.map((name, at) => ({
      name,
      type: 'chef',
      facts: { 'trained in': words('France, Italy, Japan')[at % 3] },
    })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
