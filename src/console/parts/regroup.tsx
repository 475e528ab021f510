import { Checkbox, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { PAGE, ENDS } from '../remote/fragments.js';
import { usePages } from '../remote/hooks.js';
import { request } from '../remote/request.js';
import { useGraph } from '../shell/graph.js';
import { ChangeDialog } from './change.js';
import { sayFact } from './fact.js';
import { Paged } from './paged.js';
import { Picker } from './pickers.js';

const MERGE = graphql(`
  mutation Merge($input: MergeGraphEntitiesInput!) {
    build: mergeGraphEntities(input: $input) {
      id
    }
  }
`);
const SPLIT = graphql(`
  mutation Split($input: SplitGraphEntityInput!) {
    build: splitGraphEntity(input: $input) {
      id
    }
  }
`);

const PARTS = graphql(
  `
    query EntityParts($graph: String!, $iri: String!, $first: Int, $after: String) {
      graph(name: $graph) {
        head {
          entity(iri: $iri) {
            mentions {
              label
            }
            triples(direction: BOTH, first: $first, after: $after) {
              totalCount
              pageInfo {
                ...Page
              }
              nodes {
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

interface Props {
  /** Without it, the dialog asks for one. */
  entity?: { iri: string; label: string };
  onClose(): void;
}

export function MergeDialog({ entity, onClose }: Props): ReactNode {
  const { name: graph } = useGraph();
  return (
    <ChangeDialog
      title={`Merge ${entity?.label ?? 'two entities'}`}
      verb="Merge"
      onClose={onClose}
      send={(write, reason, form) =>
        request(MERGE, {
          input: { ...write, graph, reason, entities: [entity?.iri ?? form.get('one'), form.get('other')].map(String) },
        })
      }
    >
      <Text>They become one, with all their names and facts, in every later build too.</Text>
      {!entity && <Picker kind="ENTITY" name="one" label="Entity" />}
      <Picker kind="ENTITY" name="other" label="Is the same as" />
    </ChangeDialog>
  );
}

interface Leaving {
  names: string[];
  triples: string[];
}

export function SplitDialog({ entity, onClose }: Props): ReactNode {
  const { name: graph } = useGraph();
  const [iri, setIri] = useState(entity?.iri ?? null);
  const [leaving, setLeaving] = useState<Leaving>({ names: [], triples: [] });
  return (
    <ChangeDialog
      title={`Split ${entity?.label ?? 'an entity'}`}
      verb="Split"
      onClose={onClose}
      send={(write, reason) => request(SPLIT, { input: { ...write, graph, reason, entity: iri ?? '', ...leaving } })}
    >
      <Text>What you tick leaves for an entity of its own, in every later build too.</Text>
      {!entity && (
        <Picker
          kind="ENTITY"
          label="Entity"
          onPick={(picked) => (setIri(picked), setLeaving({ names: [], triples: [] }))}
        />
      )}
      {iri && <Parts iri={iri} leaving={leaving} onChange={setLeaving} />}
    </ChangeDialog>
  );
}

function Parts({
  iri,
  leaving,
  onChange,
}: {
  iri: string;
  leaving: Leaving;
  onChange(leaving: Leaving): void;
}): ReactNode {
  const pages = usePages(PARTS, { graph: useGraph().name, iri }, (data) => data.graph?.head.entity?.triples);
  const names = [...new Set(pages.read.data?.graph?.head.entity?.mentions.map(({ label }) => label))];
  return (
    <>
      {names.length > 1 && (
        <Checkbox.Group
          label="Names, each with its facts"
          value={leaving.names}
          onChange={(ticked) => onChange({ ...leaving, names: ticked })}
        >
          <Stack gap={6} mt={6}>
            {names.map((name) => (
              <Checkbox key={name} value={name} label={name} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      <Checkbox.Group
        label="Single facts, for namesakes"
        value={leaving.triples}
        onChange={(ticked) => onChange({ ...leaving, triples: ticked })}
      >
        <Paged pages={pages} empty={<Text c="dimmed">It has none.</Text>}>
          {(triples) => (
            <Stack gap={6} mt={6}>
              {triples.map((triple) => (
                <Checkbox key={triple.id} value={triple.id} label={sayFact(triple)} />
              ))}
            </Stack>
          )}
        </Paged>
      </Checkbox.Group>
    </>
  );
}
