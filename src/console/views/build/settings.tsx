import { FileInput, Group, Text, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { refresh } from '../../remote/cache.js';
import { useRead } from '../../remote/hooks.js';
import { request, upload } from '../../remote/request.js';
import { Dialog, Opener } from '../../parts/form.js';
import { Loaded } from '../../parts/states.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { useStartBuild } from './start.js';

const GUIDANCE = graphql(`
  query Guidance($graph: String!) {
    graph(name: $graph) {
      guidance
    }
  }
`);
const SET_GUIDANCE = graphql(`
  mutation SetGuidance($input: SetGraphGuidanceInput!) {
    setGraphGuidance(input: $input) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteGraph($graph: String!) {
    deleteGraph(name: $graph)
  }
`);

export function Settings(): ReactNode {
  const [{ name: graph, isAdmin }, place] = [useGraph(), usePlace()];
  const read = useRead(GUIDANCE, { graph });
  async function remove(form: FormData): Promise<void> {
    if (form.get('name') !== graph) throw new Error(`Type “${graph}” to delete it.`);
    await request(DELETE, { graph });
    await refresh();
    place.go('/');
  }
  return (
    <Loaded read={read}>
      {(data) => (
        <div className="rows">
          <Setting
            name="Ontology"
            about="Give new OWL, SHACL or YAML files. The facts are fitted to them, and nothing is extracted again."
          >
            <Opener label="Replace the ontology">{(close) => <NewOntology onClose={close} />}</Opener>
          </Setting>
          <Setting
            name="Guidance"
            about={data.graph?.guidance || 'None. It tells the chat model what to look for in prose.'}
          >
            <Opener label="Edit the guidance">
              {(close) => (
                <Dialog
                  title="Guidance"
                  verb="Save"
                  onClose={close}
                  act={(form) =>
                    request(SET_GUIDANCE, { input: { graph, guidance: String(form.get('guidance')) } }).then(refresh)
                  }
                >
                  <Textarea
                    name="guidance"
                    label="For later builds"
                    rows={5}
                    defaultValue={data.graph?.guidance}
                    data-autofocus
                  />
                </Dialog>
              )}
            </Opener>
          </Setting>
          {isAdmin && (
            <Setting name="Delete" about="The graph goes with all its versions, sources and answers.">
              <Opener label="Delete the graph">
                {(close) => (
                  <Dialog title={`Delete ${graph}`} verb="Delete" isGrave onClose={close} act={remove}>
                    <TextInput
                      name="name"
                      label="The graph’s name"
                      description="This cannot be undone."
                      required
                      data-autofocus
                    />
                  </Dialog>
                )}
              </Opener>
            </Setting>
          )}
        </div>
      )}
    </Loaded>
  );
}

const Setting = ({ name, about, children }: { name: string; about: string; children: ReactNode }): ReactNode => (
  <Group justify="space-between" wrap="nowrap">
    <div>
      <Text fw={600}>{name}</Text>
      <Text c="dimmed">{about}</Text>
    </div>
    {children}
  </Group>
);

function NewOntology({ onClose }: { onClose(): void }): ReactNode {
  const start = useStartBuild();
  const [files, setFiles] = useState<File[]>([]);
  async function replace(): Promise<void> {
    if (files.length === 0) throw new Error('Choose at least one file.');
    await start({ ontologyFiles: await Promise.all(files.map(upload)) });
  }
  return (
    <Dialog title="Replace the ontology" verb="Build" act={replace} onClose={onClose}>
      <FileInput label="Ontology files" placeholder="Choose files" multiple value={files} onChange={setFiles} />
    </Dialog>
  );
}
