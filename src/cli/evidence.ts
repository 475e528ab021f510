import { JUDGEMENT } from '../client/fragments.js';
import { graphql, type FragmentOf } from '../client/graphql.js';
import { uniqueBy } from '../runtime/collections.js';
import { say } from './output.js';

export const STEP = graphql(`
  fragment Step on EvidenceStep {
    subject
    predicate
    object
    qualifier {
      predicate {
        label
      }
      object {
        ... on GraphEntity {
          label
        }
        ... on GraphLiteral {
          label
        }
      }
    }
    triple {
      evidence(first: 1) {
        nodes {
          text
          page
          source {
            name
          }
        }
      }
    }
  }
`);

export const VERDICT = graphql(
  `
    fragment Judged on Verdict {
      ...Judgement
      paths {
        steps {
          ...Step
        }
      }
    }
  `,
  [JUDGEMENT, STEP],
);

type Step = FragmentOf<typeof STEP>;

export type Verdict = FragmentOf<typeof VERDICT>;

function factOf({ subject, predicate, object, qualifier }: Step): string {
  const more = qualifier ? ` (${qualifier.predicate.label}: ${qualifier.object.label})` : '';
  return `${subject} | ${predicate} | ${object}${more}`;
}

/** Each fact once, with its quote. */
export function saySteps(steps: Step[]): void {
  for (const step of uniqueBy(steps, factOf)) {
    say(`  ${factOf(step)}`);
    for (const { text, page, source } of step.triple?.evidence.nodes ?? [])
      say(`    ${text === null ? '' : `"${text}" `}(${source.name}${page ? `, page ${page}` : ''})`);
  }
}

export const sayPaths = (paths: Verdict['paths']): void => saySteps(paths.flatMap(({ steps }) => steps));

export const headingOf = ({ answer, status, hallucinationRisk: risk }: Omit<Verdict, 'paths'>): string =>
  `${status} ${answer}${risk === null ? '' : ` (risk ${risk.toFixed(2)})`}`;
