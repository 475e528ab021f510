import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { EmptyGraph, Page, Sections } from '../../parts/page.js';
import { Empty } from '../../parts/states.js';
import { VersionPicker } from '../../parts/version-select.js';
import { useGraph, useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Answer } from './answer.js';
import { Earlier } from './earlier.js';
import { Question } from './question.js';
import { Reply } from './reply.js';

export default function Ask(): ReactNode {
  const [{ isEmpty, head, published }, { at }] = [useGraph(), useVersion('published')];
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
      {isEmpty && at.version === head ? (
        <EmptyGraph />
      ) : at.version === 0 ? (
        <Empty title="Version 0 has no facts">
          {published === 0
            ? 'Nothing is published yet. Choose a draft above, or publish one under Audit.'
            : 'Choose a later version above.'}
        </Empty>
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
