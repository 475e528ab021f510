import { Checkbox, FileInput, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { refresh } from '../remote/cache.js';
import { request, upload } from '../remote/request.js';
import { Dialog } from '../parts/form.js';
import { usePlace } from './place.js';

const CREATE = graphql(`
  mutation CreateGraph($input: CreateGraphInput!) {
    createGraph(input: $input) {
      name
    }
  }
`);

const ONTOLOGIES = [
  { value: 'GENERAL', label: 'General: people, organisations, places and more' },
  { value: 'SCHEMA_ORG', label: 'schema.org' },
  { value: 'FILES', label: 'My own files: OWL, SHACL or YAML' },
  { value: 'NONE', label: 'None: labels stay as they come' },
] as const;

export function NewGraph({ onClose }: { onClose(): void }): ReactNode {
  const place = usePlace();
  const [ontology, setOntology] = useState<(typeof ONTOLOGIES)[number]['value']>('GENERAL');
  const [files, setFiles] = useState<File[]>([]);
  async function create(form: FormData): Promise<void> {
    if (ontology === 'FILES' && files.length === 0)
      throw new Error('Choose the files of your ontology, or a built-in one.');
    const input = {
      name: String(form.get('name')).trim(),
      guidance: String(form.get('guidance')),
      review: form.has('review'),
      ...(ontology === 'FILES' ? { ontologyFiles: await Promise.all(files.map(upload)) } : { ontology }),
    };
    const { createGraph } = await request(CREATE, { input });
    await refresh();
    place.go(place.at('build', { graph: createGraph.name }));
  }
  return (
    <Dialog title="New graph" verb="Create" act={create} onClose={onClose}>
      <TextInput name="name" label="Name" description="Letters, digits, “-”, “_” and “.”" required data-autofocus />
      <NativeSelect
        label="Ontology"
        description="The types and predicates that the facts must obey. You can change it later."
        data={ONTOLOGIES}
        value={ontology}
        onChange={(event) => setOntology(event.target.value as typeof ontology)}
      />
      {ontology === 'FILES' && (
        <FileInput label="Ontology files" placeholder="Choose files" multiple value={files} onChange={setFiles} />
      )}
      <Textarea
        name="guidance"
        label="Guidance"
        description="Optional. What the chat model should look for in prose."
      />
      <Checkbox name="review" label="Keep each new version as a draft until it is published" />
    </Dialog>
  );
}
