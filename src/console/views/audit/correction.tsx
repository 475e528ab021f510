import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TRIPLE_COPY } from '../../../client/fragments.js';
import { graphql, type FragmentOf } from '../../../client/graphql.js';
import { QUOTE } from '../../remote/fragments.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { Copy } from '../../parts/fact.js';
import { Opener } from '../../parts/form.js';
import { Quotes } from '../../parts/quote.js';
import { time, worded } from '../../parts/words.js';
import { Pair } from './pair.js';

const STATE = graphql(
  `
    fragment State on GraphCorrectionState {
      triples {
        ...Copy
      }
      entities {
        iri
        label
        types
      }
    }
  `,
  [TRIPLE_COPY],
);

export const CORRECTION = graphql(
  `
    fragment Correction on GraphCorrection {
      id
      version
      createdAt
      action
      summary
      reason
      status
      endedIn
      decidedBy
      actor
      reversal {
        actor
        reason
      }
      violations {
        rule
        message
      }
      before {
        ...State
      }
      after {
        ...State
      }
      evidence(first: 2) {
        totalCount
        nodes {
          ...Quote
        }
      }
    }
  `,
  [STATE, QUOTE],
);

const REVERT = graphql(`
  mutation Revert($input: RevertCorrectionsInput!) {
    build: revertCorrections(input: $input) {
      id
    }
  }
`);

type Made = FragmentOf<typeof CORRECTION>;

export function Correction({ correction }: { correction: Made }): ReactNode {
  const { id, action, summary, status, endedIn } = correction;
  return (
    <Stack gap="xs" component="article" aria-label={summary ?? worded(action)}>
      <Group gap="xs" align="start">
        <Badge>{worded(action)}</Badge>
        <Text fw={500} flex="1 1 14rem" miw={0}>
          {summary ?? 'Its words were erased with their source.'}
        </Text>
        {status === 'ACTIVE' ? (
          <Opener label="Revert">
            {(close) => (
              <ChangeDialog
                title="Revert this correction"
                verb="Revert"
                onClose={close}
                send={(write, reason) => request(REVERT, { input: { ...write, reason, ids: [id] } })}
              >
                <Text fw={500}>{summary}</Text>
                <Text c="dimmed">It is undone, and no later build makes it again.</Text>
              </ChangeDialog>
            )}
          </Opener>
        ) : (
          <Badge color="gray">
            {worded(status)} in version {endedIn}
          </Badge>
        )}
      </Group>
      <Story correction={correction} />
    </Stack>
  );
}

/** Before and after, the rule, the sentence, and who decided. */
export function Story({ correction }: { correction: Made }): ReactNode {
  const { before, after, violations, evidence, decidedBy, actor, version, createdAt, reason, reversal } = correction;
  return (
    <>
      {before && after && (
        <Pair before={<State state={before} other={after} />} after={<State state={after} other={before} />} />
      )}
      {violations.map(({ rule, message }, at) => (
        <Text key={at} size="xs">
          <b>{worded(rule)} rule:</b> {message}
        </Text>
      ))}
      <Quotes evidence={evidence} />
      <Text size="xs" c="dimmed">
        By {decidedBy === 'PERSON' ? actor : `the ${decidedBy.toLowerCase()} “${actor}”`} in version {version},{' '}
        {time(createdAt)}
        {reason && `: “${reason}”`}
        {reversal && ` · Reverted by ${reversal.actor}: “${reversal.reason}”`}
      </Text>
    </>
  );
}

type Copies = FragmentOf<typeof STATE>;

const SHOWN = 6;

/** Where each state has something that the other lacks, only that. A merge or a split is shown whole. */
function State({ state, other }: { state: Copies; other: Copies }): ReactNode {
  const [own, others] = [state, other].map(
    ({ triples, entities }) => new Set([...triples, ...entities].map((copy) => JSON.stringify(copy))),
  );
  const isSwitch = [...own].some((copy) => !others.has(copy)) && [...others].some((copy) => !own.has(copy));
  const differs = (copy: object): boolean => !isSwitch || !others.has(JSON.stringify(copy));
  const lines = [
    ...state.triples.filter(differs).map((triple) => <Copy triple={triple} />),
    ...state.entities.filter(differs).map(({ label, types }) => (
      <Text>
        <b>{label}</b>{' '}
        <Text span c="dimmed">
          ({types.join(', ') || 'no type'})
        </Text>
      </Text>
    )),
  ];
  return (
    <Stack gap={2}>
      {lines.slice(0, SHOWN).map((line, at) => (
        <div key={at}>{line}</div>
      ))}
      {lines.length === 0 && <Text c="dimmed">Nothing</Text>}
      {lines.length > SHOWN && (
        <Text size="xs" c="dimmed">
          And {lines.length - SHOWN} more.
        </Text>
      )}
    </Stack>
  );
}
