import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { EmptyGraph, Page, Sections, VersionPicker } from '../../parts/page.js';
import { useGraph } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Answer } from './answer.js';
import { Earlier } from './earlier.js';
import { Question } from './question.js';
import { Reply } from './reply.js';

export default function Ask(): ReactNode {
  const { isEmpty, head } = useGraph();
  const id = usePlace().get('answer');
  const asking = (
    <div className="columns">
      <Stack gap="lg">
        <Question />
        {id && <Answer key={id} id={id} />}
      </Stack>
      <Earlier />
    </div>
  );
  return (
    <Page
      title="Ask"
      about="Every answer is checked against the graph, and shows its source."
      tools={<VersionPicker usual="published" />}
    >
      {isEmpty && head === 0 ? (
        <EmptyGraph />
      ) : (
        <Sections
          of={{
            question: { label: 'Ask a question', content: asking },
            reply: { label: 'Check a reply', content: <Reply /> },
          }}
        />
      )}
    </Page>
  );
}
