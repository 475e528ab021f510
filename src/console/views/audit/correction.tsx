import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql, type FragmentOf } from '../../../client/graphql.js';
import { QUOTE, TRIPLE_COPY } from '../../api/fragments.js';
import { request } from '../../api/request.js';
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
      <Group gap="xs" wrap="nowrap" align="start">
        <Badge>{worded(action)}</Badge>
        <Text fw={500} flex={1} miw={0}>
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
        By {decidedBy === 'PERSON' ? '' : `the ${decidedBy.toLowerCase()} `}
        {actor} in version {version}, {time(createdAt)}
        {reason && `: “${reason}”`}
        {reversal && ` · Reverted by ${reversal.actor}: “${reversal.reason}”`}
      </Text>
    </>
  );
}

type Copies = FragmentOf<typeof STATE>;

const SHOWN = 6;

function State({ state: { triples, entities }, other }: { state: Copies; other: Copies }): ReactNode {
  const isSame = JSON.stringify(entities) === JSON.stringify(other.entities);
  const more = Math.max(0, triples.length - SHOWN) + Math.max(0, entities.length - SHOWN);
  return (
    <Stack gap={2}>
      {triples.slice(0, SHOWN).map((triple, at) => (
        <Copy key={at} triple={triple} />
      ))}
      {(!isSame || triples.length === 0) &&
        entities.slice(0, SHOWN).map(({ label, types }, at) => (
          <Text key={at}>
            <b>{label}</b>{' '}
            <Text span c="dimmed">
              ({types.join(', ') || 'no type'})
            </Text>
          </Text>
        ))}
      {triples.length + entities.length === 0 && <Text c="dimmed">Nothing</Text>}
      {more > 0 && (
        <Text size="xs" c="dimmed">
          And {more} more.
        </Text>
      )}
    </Stack>
  );
}
