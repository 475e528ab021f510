import { lazy, type ReactNode } from 'react';
import { BASE } from '../../remote/connection.js';
import { Page, Sections } from '../../parts/page.js';
import { may, useViewer } from '../../shell/graph.js';
import { Exports } from './exports.js';
import { Keys } from './keys.js';

const Playground = lazy(() => import('./playground.js'));
const Sparql = lazy(() => import('./sparql.js'));

export default function Api(): ReactNode {
  return (
    <Page title="API" about={`All that the console does, your programs can do at ${BASE.href}graphql.`}>
      <Sections
        keeps={[]}
        of={{
          graphql: { label: 'GraphQL', content: <Playground /> },
          sparql: { label: 'SPARQL', content: <Sparql /> },
          exports: { label: 'Exports', content: <Exports /> },
          keys: may(useViewer(), 'ADMIN', '*') && { label: 'Keys', content: <Keys /> },
        }}
      />
    </Page>
  );
}
