import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { ChangeDialog } from '../../parts/change.js';
import { listIn, Picker, TypesInput } from '../../parts/pickers.js';
import { useGraph } from '../../shell/graph.js';
import type { Shown } from './entity.js';

const ADD = graphql(`
  mutation AddFact($input: AddTripleInput!) {
    build: addTriple(input: $input) {
      id
    }
  }
`);
const RENAME = graphql(`
  mutation Rename($input: RenameGraphEntityInput!) {
    build: renameGraphEntity(input: $input) {
      id
    }
  }
`);
const SET_TYPES = graphql(`
  mutation SetTypes($input: SetGraphEntityTypesInput!) {
    build: setGraphEntityTypes(input: $input) {
      id
    }
  }
`);

interface Props {
  entity: Shown;
  onClose(): void;
}

export function AddFactDialog({ entity, onClose }: Props): ReactNode {
  const { name: graph } = useGraph();
  return (
    <ChangeDialog
      title={`Add a fact about ${entity.label}`}
      verb="Add"
      onClose={onClose}
      send={(write, reason, form) =>
        request(ADD, {
          input: {
            ...write,
            graph,
            reason,
            subject: entity.iri,
            predicate: String(form.get('predicate')),
            object: String(form.get('object')),
            objectType: String(form.get('type')) || null,
          },
        })
      }
    >
      <Picker kind="PREDICATE" name="predicate" label="Predicate" />
      <TextInput
        name="object"
        label="Object"
        description="A value, or an entity’s name. An unknown name makes a new entity."
        required
      />
      <TextInput name="type" label="The type of a new entity" />
    </ChangeDialog>
  );
}

export function RenameDialog({ entity, onClose }: Props): ReactNode {
  const { name: graph } = useGraph();
  return (
    <ChangeDialog
      title={`Rename ${entity.label}`}
      verb="Rename"
      onClose={onClose}
      send={(write, reason, form) =>
        request(RENAME, { input: { ...write, graph, reason, entity: entity.iri, label: String(form.get('label')) } })
      }
    >
      <TextInput
        name="label"
        label="Name"
        description="The old one stays as an alias."
        defaultValue={entity.label}
        required
        data-autofocus
      />
    </ChangeDialog>
  );
}

export function TypesDialog({ entity, onClose }: Props): ReactNode {
  const { name: graph } = useGraph();
  return (
    <ChangeDialog
      title={`The types of ${entity.label}`}
      verb="Save"
      onClose={onClose}
      send={(write, reason, form) =>
        request(SET_TYPES, { input: { ...write, graph, reason, entity: entity.iri, types: listIn(form, 'types') } })
      }
    >
      <TypesInput
        name="types"
        label="Types"
        description="No repair will add another."
        defaultValue={entity.types.map(({ label }) => label)}
      />
    </ChangeDialog>
  );
}
