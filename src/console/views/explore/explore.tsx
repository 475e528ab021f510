import type { ReactNode } from 'react';
import { EmptyGraph, Page } from '../../parts/page.js';
import { VersionPicker } from '../../parts/version-select.js';
import { useGraph, useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Entities } from './entities.js';
import { Entity } from './entity.js';
import { Facts } from './facts.js';

export default function Explore(): ReactNode {
  const [{ isEmpty, head }, { at }] = [useGraph(), useVersion()];
  const iri = usePlace().get('entity');
  return (
    <Page title="Explore" about="Find an entity, and follow its facts." tools={<VersionPicker />}>
      {isEmpty && at.version === head ? (
        <EmptyGraph />
      ) : (
        <div className="columns aside-first">
          <Entities />
          {iri ? <Entity key={iri} iri={iri} /> : <Facts />}
        </div>
      )}
    </Page>
  );
}
