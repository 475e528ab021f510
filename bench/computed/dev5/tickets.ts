import { asTripleFile } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** A help desk: triples with types and dated qualifiers, under the default ontology. */
export function generate(): World {
  const make = new Maker(63);
  const [agents, managers] = [make.persons(12), make.persons(5)];
  const teams = words('Team Amber, Team Cobalt, Team Jade');
  const customers = make.names(16, 'Norwick, Pellam, Quarry, Rushton, Selby, Tarn', 'Logistics, Dental, Media, Foods');
  const things: Thing[] = [
    ...Array.from({ length: 190 }, (_, at) => {
      const status = make.oneOf('open, resolved, resolved, on hold');
      return {
        name: `TK-${500 + at}`,
        type: 'ticket',
        facts: {
          'reported by': make.pick(customers),
          'assigned to': make.mostly(make.pick(agents)),
          category: make.oneOf('billing, login, performance, integration'),
          priority: make.oneOf('low, normal, urgent'),
          status,
          'created on': make.day(2023, 2024, 'words'),
          'first response time': make.mostly(make.number(2, 600, 1, '# minutes')),
          'satisfaction score': status === 'resolved' ? make.number(1, 10) : undefined,
          'escalated to': make
            .sample(managers, make.chance(0.3) ? 1 : 0)
            .map((object) => ({ object, qualifiers: { date: make.day(2025, 2025) } })),
        },
      };
    }),
    ...agents.map((name) => ({
      name,
      type: 'agent',
      facts: {
        'member of': make.terms(make.sample(teams, 2), ['start date', 'end date']),
        'hourly rate': make.number(18, 55, 0.25, '$#'),
      },
    })),
    ...customers.map((name) => ({
      name,
      type: 'customer',
      facts: {
        country: make.oneOf('Canada, Germany, Spain'),
        seats: make.number(5, 900),
        'account manager': make.terms(make.sample(managers, 2), ['start date', 'end date']),
      },
    })),
    ...managers.map((name) => ({ name, type: 'manager', facts: { office: make.oneOf('Lisbon, Toronto') } })),
    ...teams.map((name) => ({ name, type: 'team', facts: { budget: make.number(200_000, 900_000, 1000, '$#,') } })),
  ];
  return { things, sources: asTripleFile(things), ontology: {} };
}
