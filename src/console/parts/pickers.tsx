import { Loader, Select, TagsInput, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { useRead } from '../remote/hooks.js';
import { useGraph } from '../shell/graph.js';
import { labels } from './words.js';

const MATCHES = graphql(`
  query Matches($graph: String!, $search: String, $ENTITY: Boolean!, $TYPE: Boolean!, $PREDICATE: Boolean!) {
    graph(name: $graph) {
      head {
        entities(search: $search, first: 7) @include(if: $ENTITY) {
          nodes {
            iri
            label
            types {
              label
            }
          }
        }
        ontology {
          types(search: $search, first: 7) @include(if: $TYPE) {
            nodes {
              iri
              label
              parents {
                label
              }
            }
          }
          predicates(search: $search, first: 7) @include(if: $PREDICATE) {
            nodes {
              iri
              label
              domain {
                label
              }
              range {
                label
              }
            }
          }
        }
      }
    }
  }
`);

type Kind = 'ENTITY' | 'TYPE' | 'PREDICATE';

interface Match {
  value: string;
  label: string;
  note: string;
}

function useMatches(kind: Kind, typed: string): { matches: Match[]; isBusy: boolean; error?: string } {
  const [search] = useDebouncedValue(typed, 200);
  const kinds = { ENTITY: false, TYPE: false, PREDICATE: false, [kind]: true };
  const { data, isFetching, error } = useRead(
    MATCHES,
    { graph: useGraph().name, search, ...kinds },
    { keepsLast: true },
  );
  const head = data?.graph?.head;
  const found = [
    ...(head?.entities?.nodes.map((one) => ({ ...one, note: labels(one.types) })) ?? []),
    ...(head?.ontology.types?.nodes.map((one) => ({ ...one, note: labels(one.parents) })) ?? []),
    ...(head?.ontology.predicates?.nodes.map((one) => ({
      ...one,
      note: `${labels(one.domain) || 'anything'} → ${labels(one.range) || 'anything'}`,
    })) ?? []),
  ];
  return {
    matches: found.map(({ iri, label, note }) => ({ value: iri, label, note })),
    isBusy: isFetching,
    error: error?.message,
  };
}

interface PickerProps {
  kind: Kind;
  label: string;
  /** The form's field that gets the IRI. */
  name?: string;
  onPick?(iri: string | null): void;
}

/** Searches the head for one entity, type or predicate. */
export function Picker({ kind, onPick, ...input }: PickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<Match>();
  const { matches, isBusy, error } = useMatches(kind, search);
  const data = picked && !matches.some(({ value }) => value === picked.value) ? [...matches, picked] : matches;
  return (
    <Select
      {...input}
      placeholder="Type to search"
      data={data}
      value={picked?.value ?? null}
      onChange={(iri) => (setPicked(data.find(({ value }) => value === iri)), onPick?.(iri))}
      searchable
      onSearchChange={setSearch}
      filter={({ options }) => options}
      renderOption={({ option }) => (
        <Text>
          {option.label}{' '}
          <Text span size="xs" c="dimmed">
            {data.find(({ value }) => value === option.value)?.note}
          </Text>
        </Text>
      )}
      nothingFoundMessage="Nothing has that name"
      rightSection={isBusy ? <Loader size="xs" /> : undefined}
      error={error}
      required
      data-autofocus
    />
  );
}

/** Types by their labels. `listIn` reads the field. */
export function TypesInput(props: {
  name: string;
  label: string;
  description?: string;
  defaultValue?: string[];
}): ReactNode {
  const [search, setSearch] = useState('');
  const names = new Set(useMatches('TYPE', search).matches.map(({ label }) => label));
  return <TagsInput {...props} data={[...names]} onSearchChange={setSearch} hiddenInputValuesDivider={'\t'} />;
}

export const listIn = (form: FormData, name: string): string[] =>
  String(form.get(name) ?? '')
    .split('\t')
    .filter(Boolean);
