import { Badge, Card, Checkbox, Group, Stack, Text } from '@mantine/core';
import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { PAGE, ENDS } from '../../remote/fragments.js';
import { usePages } from '../../remote/hooks.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { sayFact } from '../../parts/fact.js';
import { Opener } from '../../parts/form.js';
import { PagedRows } from '../../parts/paged.js';
import { listIn, Picker, TypesInput } from '../../parts/pickers.js';
import { Empty } from '../../parts/states.js';
import { counted, worded } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';

const UNMAPPED = graphql(
  `
    query Unmapped($graph: String!, $version: Int!, $first: Int, $after: String) {
      graph(name: $graph) {
        version(number: $version) {
          unmappedTerms(first: $first, after: $after) {
            totalCount
            pageInfo {
              ...Page
            }
            nodes {
              kind
              label
              count
              examples {
                id
                ...Ends
              }
            }
          }
        }
      }
    }
  `,
  [PAGE, ENDS],
);

const MAP = graphql(`
  mutation MapTerm($input: MapGraphTermInput!) {
    build: mapGraphTerm(input: $input) {
      id
    }
  }
`);
const ADD = graphql(`
  mutation AddTerm($input: AddOntologyTermInput!) {
    build: addOntologyTerm(input: $input) {
      id
    }
  }
`);

interface Label {
  graph: string;
  kind: 'PREDICATE' | 'TYPE';
  label: string;
}

export function Unmapped(): ReactNode {
  const { at, canEdit } = useVersion();
  const pages = usePages(UNMAPPED, at, (data) => data.graph?.version?.unmappedTerms);
  return (
    <Card>
      <PagedRows
        pages={pages}
        empty={
          <Empty title="No label is unmapped" Icon={CheckCheck}>
            A source’s word that fits no term of the ontology would be listed here.
          </Empty>
        }
      >
        {({ kind, label, count, examples }) => (
          <Stack key={`${kind} ${label}`} gap={4} component="article" aria-label={label}>
            <Group gap="xs">
              <Text fw={600}>{label}</Text>
              <Badge color="gray">{worded(kind)}</Badge>
              <Text c="dimmed" size="xs" flex={1}>
                {counted(count, 'use')}
              </Text>
              {canEdit && (
                <>
                  <Opener label="Map to a term">
                    {(close) => <MapDialog of={{ graph: at.graph, kind, label }} onClose={close} />}
                  </Opener>
                  <Opener label="Add to the ontology">
                    {(close) => <AddDialog of={{ graph: at.graph, kind, label }} onClose={close} />}
                  </Opener>
                </>
              )}
            </Group>
            {examples.map((triple) => (
              <Text key={triple.id} c="dimmed">
                {sayFact(triple)}
              </Text>
            ))}
          </Stack>
        )}
      </PagedRows>
    </Card>
  );
}

const MapDialog = ({ of, onClose }: { of: Label; onClose(): void }): ReactNode => (
  <ChangeDialog
    title={`Map “${of.label}”`}
    verb="Map"
    asksReason={false}
    onClose={onClose}
    send={(write, _reason, form) =>
      request(MAP, { input: { ...write, ...of, term: String(form.get('term')), reversed: form.has('reversed') } })
    }
  >
    <Text>This holds in every later build, and nothing is extracted again.</Text>
    <Picker kind={of.kind} name="term" label="It means" />
    {of.kind === 'PREDICATE' && (
      <Checkbox name="reversed" label="It runs the other way, as “founded” does to “founded by”" />
    )}
  </ChangeDialog>
);

const AddDialog = ({ of, onClose }: { of: Label; onClose(): void }): ReactNode => (
  <ChangeDialog
    title={`Add “${of.label}” to the ontology`}
    verb="Add"
    asksReason={false}
    onClose={onClose}
    send={(write, _reason, form) =>
      request(ADD, {
        input: {
          ...write,
          ...of,
          ...(of.kind === 'TYPE'
            ? { parents: listIn(form, 'parents') }
            : { domain: listIn(form, 'domain'), range: listIn(form, 'range') }),
        },
      })
    }
  >
    {of.kind === 'TYPE' ? (
      <TypesInput name="parents" label="A kind of" />
    ) : (
      <>
        <TypesInput name="domain" label="Its subject’s types" description="With none, any is allowed." />
        <TypesInput name="range" label="Its object’s types" description="Or “date”, “number” or “text”." />
      </>
    )}
  </ChangeDialog>
);
