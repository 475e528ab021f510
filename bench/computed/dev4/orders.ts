import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** A wholesaler's orders: two tables, under the default ontology. */
export function generate(): World {
  const make = new Maker(51);
  const customers = make.names(
    24,
    'Bramble, Corner, Dockside, Elmtree, Foxhall, Golden, Hilltop, Ivy',
    'Bakery, Deli, Bistro, Grocers',
  );
  const reps = make.persons(7);
  const things: Thing[] = [
    ...Array.from({ length: 250 }, (_, at) => ({
      name: `SO-${7000 + at}`,
      type: 'Order',
      facts: {
        Customer: make.pick(customers),
        'Sales rep': make.mostly(make.pick(reps)),
        Product: make.oneOf('Flour, Sugar, Coffee, Olive oil, Rice'),
        Quantity: make.number(1, 480),
        Amount: make.mostly(make.number(25, 9800, 0.05, '£#,')),
        Discount: make.number(0, 25, 5, '#%'),
        'Placed on': make.day(2023, 2024),
        'Due date': make.mostly(make.day(2025, 2025)),
        Status: make.oneOf('Delivered, Delivered, Shipped, Pending, Cancelled'),
      },
    })),
    ...customers.map((name) => ({
      name,
      type: 'Customer',
      facts: {
        City: make.oneOf('York, Bath, Derby, Exeter'),
        'Credit limit': make.mostly(make.number(2000, 60_000, 100, '£#,')),
        'Customer since': make.number(2001, 2022),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: {} };
}
