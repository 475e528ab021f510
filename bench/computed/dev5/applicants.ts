import { asTables } from '../files.js';
import { Maker, words, type Thing, type World } from '../things.js';

/** A recruiter's pipeline: two tables, with no ontology. */
export function generate(): World {
  const make = new Maker(61);
  const jobs = words(
    'Data Analyst, Backend Developer, Account Executive, Payroll Clerk, Product Designer, Office Manager, Copywriter, Test Engineer',
  );
  const departments = words('Finance, Engineering, Sales, Finance, Engineering, Operations, Sales, Engineering');
  const recruiters = make.persons(5);
  const things: Thing[] = [
    ...make.persons(180).map((name) => ({
      name,
      type: 'Applicant',
      facts: {
        Position: make.pick(jobs),
        Recruiter: make.mostly(make.pick(recruiters)),
        Source: make.oneOf('Referral, Job board, Agency, Career fair'),
        Stage: make.oneOf('Screening, Interview, Offer, Hired, Rejected, Rejected'),
        'Application date': make.day(2024, 2025),
        'Experience (years)': make.number(0, 22),
        'Expected salary': make.mostly(make.number(32_000, 140_000, 100, '$#,')),
        'Test score': make.mostly(make.number(30, 100, 0.1)),
        'Notice period': make.number(1, 12, 1, '# weeks'),
      },
    })),
    ...jobs.map((name, at) => ({
      name,
      type: 'Position',
      facts: {
        Department: departments[at],
        Location: words('Denver, Austin, Boston')[at % 3],
        Openings: make.number(1, 9),
        Budget: make.number(60_000, 150_000, 1000, '$#,'),
      },
    })),
  ];
  return { things, sources: asTables(things), ontology: { ontology: 'NONE' } };
}
