import { asOwl, asTurtle } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

const PARENTS = {
  'wind farm': 'renewable plant',
  'solar farm': 'renewable plant',
  'hydroelectric plant': 'renewable plant',
  'coal plant': 'fossil fuel plant',
  'gas plant': 'fossil fuel plant',
  'renewable plant': 'power plant',
  'fossil fuel plant': 'power plant',
  utility: 'organisation',
  regulator: 'organisation',
};

/** A register of power plants: RDF with a hierarchy of classes. */
export function generate(): World {
  const make = new Maker(23);
  const regions = words('Norland, Estmark, Sudovia, Westerly, Midvale, Lakeland');
  const utilities = make.names(12, 'Voltara, Amperion, Helion, Borealis, Tritan, Calder', 'Energy, Utilities');
  const regulators = words('Safety Inspectorate, Grid Authority, Environment Bureau');
  const sites = make.names(
    210,
    'Raven, Stony, Eagle, Foxglove, Thistle, Badger, Heather, Otter, Falcon, Bracken, Curlew, Marten, Osier, Plover, Sorrel',
    'Ridge, Point, Moor, Creek, Hill, Flats, Bay, Gorge, Heath, Marsh, Bluff, Hollow, Sound, Fell, Crossing',
  );
  const things: Thing[] = [
    ...sites.map((name) => ({
      name,
      type: make.oneOf('wind farm, wind farm, solar farm, solar farm, hydroelectric plant, coal plant, gas plant'),
      facts: {
        operator: make.mostly(make.pick(utilities)),
        'located in': make.pick(regions),
        'capacity (MW)': make.mostly(make.number(5, 1400, 0.5)),
        'annual output (GWh)': make.mostly(make.number(10, 6000)),
        'commissioning date': make.mostly(make.day(1975, 2014)),
        'construction cost (EUR)': make.mostly(make.number(6_000_000, 2_000_000_000, 100_000)),
        status: make.oneOf('operational, operational, operational, mothballed, decommissioned'),
        'inspected by': make.sample(regulators, make.between(0, 1)).map((object) => ({
          object,
          qualifiers: { 'inspection date': make.day(2018, 2025), score: make.number(40, 100) },
        })),
      },
    })),
    ...utilities.map((name) => ({
      name,
      type: 'utility',
      facts: {
        headquarters: make.pick(regions),
        customers: make.mostly(make.number(40_000, 5_000_000, 1000)),
        ownership: make.oneOf('state, private, cooperative'),
      },
    })),
    ...regions.map((name) => ({ name, type: 'region', facts: { population: make.number(300_000, 6_000_000, 1000) } })),
    ...regulators.map((name) => ({ name, type: 'regulator', facts: {} })),
  ];
  return { things, parents: PARENTS, sources: asTurtle(things), ontology: { ontologyFiles: asOwl(things, PARENTS) } };
}
