import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** A letting agent's books: two tables, with no ontology. */
export function generate(): World {
  const make = new Maker(21);
  const [landlords, tenants] = [make.persons(12), make.persons(240)];
  const buildings = make.names(
    22,
    'Alder, Birch, Cedar, Hazel, Larch, Maple, Rowan, Willow',
    'House, Court, Lodge, Mansions',
  );
  const things: Thing[] = [
    ...tenants.map((tenant, at) => ({
      name: `Unit ${201 + at}`,
      type: 'Apartment',
      facts: {
        Building: make.pick(buildings),
        Landlord: make.pick(landlords),
        Tenant: make.mostly(tenant),
        Bedrooms: make.number(1, 5),
        'Monthly rent': make.mostly(make.number(550, 3900, 1, '£#,')),
        Deposit: make.mostly(make.number(600, 5200, 5, '£#,')),
        'Floor area (m2)': make.mostly(make.number(28, 165, 0.1)),
        Heating: make.oneOf('Gas, Gas, Electric, Heat pump, Oil'),
        Furnishing: make.oneOf('Furnished, Unfurnished'),
        'Lease start': make.day(2018, 2025, 'words'),
        'Lease end': make.mostly(make.day(2026, 2029, 'words')),
      },
    })),
    ...buildings.map((name) => ({
      name,
      type: 'Building',
      facts: {
        District: make.oneOf('Riverside, Old Town, Northgate, Southbank, Westfield'),
        'Year built': make.number(1895, 2017),
        Storeys: make.mostly(make.number(3, 24)),
        'Managed by': make.oneOf('Keystone Estates, Porter Residential, Haven Property'),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: { ontology: 'NONE' } };
}
