import { Button, Card, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { complain } from '../../remote/hooks.js';
import { download } from '../../remote/request.js';
import { VersionPicker } from '../../parts/version-select.js';
import { useGraph, useVersion } from '../../shell/graph.js';

const FORMATS = {
  turtle: ['Turtle', 'RDF, with qualifiers as statements'],
  jsonld: ['JSON-LD', 'The same RDF, as JSON'],
  nquads: ['N-Quads', 'The same RDF, one statement a line'],
  csv: ['CSV', 'One fact a row, for a spreadsheet'],
  jsonl: ['JSON Lines', 'One fact a line'],
  graphml: ['GraphML', 'For graph tools'],
  'neo4j-nodes': ['Neo4j nodes', 'For its bulk import'],
  'neo4j-relationships': ['Neo4j relationships', 'For its bulk import'],
  shacl: ['SHACL', 'The ontology as shapes'],
  provenance: ['Provenance', 'Where each fact came from, and its corrections'],
};

export function Exports(): ReactNode {
  const [{ at }, { isEditor }] = [useVersion('published'), useGraph()];
  const { mutate, isPending, variables } = useMutation({
    mutationFn: (format: string) =>
      download(`graphs/${encodeURIComponent(at.graph)}/exports/${format}?version=${at.version}`),
    onError: complain,
  });
  return (
    <>
      <Group mb="md">
        <VersionPicker usual="published" />
      </Group>
      <Card className="rows">
        {Object.entries(FORMATS)
          .filter(([format]) => isEditor || format !== 'provenance')
          .map(([format, [name, about]]) => (
            <Group key={format} gap="sm">
              <Text fw={600} w={160}>
                {name}
              </Text>
              <Text c="dimmed" flex={1}>
                {about}
              </Text>
              <Button
                size="compact-sm"
                fz="xs"
                variant="default"
                leftSection={<Download size={13} />}
                aria-label={`Download ${name}`}
                loading={isPending && variables === format}
                onClick={() => mutate(format)}
              >
                Download
              </Button>
            </Group>
          ))}
      </Card>
    </>
  );
}
