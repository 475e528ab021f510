import { asTables } from '../files.js';
import { Maker, type Thing, type World } from '../things.js';

/** A training provider's catalogue: two tables, under the default ontology. */
export function generate(): World {
  const make = new Maker(31);
  const instructors = make.persons(24);
  const courses = make.names(
    190,
    'Applied, Modern, Practical, Essential, Creative, Everyday, Strategic, Hands-on, Intensive, Professional, Visual, Agile, Digital, Global',
    'Statistics, Writing, Pottery, Accounting, Photography, Negotiation, Botany, Welding, Robotics, Cookery, Drawing, Mapping, Editing, Carpentry',
  );
  const things: Thing[] = [
    ...courses.map((name) => ({
      name,
      type: 'Course',
      facts: {
        Instructor: make.mostly(make.pick(instructors)),
        Campus: make.oneOf('Hillside, Docklands, Greenpark, Central Square'),
        Level: make.oneOf('Beginner, Intermediate, Advanced'),
        Language: make.oneOf('English, English, Spanish, French'),
        Fee: make.mostly(make.number(90, 2800, 1, '$#,')),
        'Duration (hours)': make.number(4, 120),
        'Students enrolled': make.mostly(make.number(3, 260)),
        'Pass rate': make.mostly(make.number(48, 99, 0.1, '#%')),
        'Start date': make.day(2024, 2026),
      },
    })),
    ...instructors.map((name) => ({
      name,
      type: 'Instructor',
      facts: {
        Faculty: make.oneOf('Arts, Business, Science'),
        'Hire date': make.mostly(make.day(2001, 2023)),
        Salary: make.number(38_000, 112_000, 100, '$#,'),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: {} };
}
