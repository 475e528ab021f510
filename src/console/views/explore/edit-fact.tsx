import { ActionIcon, Menu, Text, TextInput } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { ChangeDialog, type Write } from '../../parts/change.js';
import { Fact, sayFact, type Term, type Triple } from '../../parts/fact.js';
import { useVersion } from '../../shell/graph.js';

const CHANGE = graphql(`
  mutation ChangeFact($input: ChangeTripleInput!) {
    build: changeTriple(input: $input) {
      id
    }
  }
`);
const RETRACT = graphql(`
  mutation RetractFact($input: RetractTriplesInput!) {
    build: retractTriples(input: $input) {
      id
    }
  }
`);

const PARTS = { subject: 'Subject', predicate: 'Predicate', object: 'Object' } as const;

/** A fact that an editor can change, turn round or retract at the head. */
export function EditableFact({ triple }: { triple: Triple }): ReactNode {
  const { at, canEdit } = useVersion();
  const [doing, setDoing] = useState<'Change' | 'Turn round' | 'Retract'>();
  const button = useRef<HTMLButtonElement>(null);
  const { id, subject } = triple;
  const object: Term = triple.object;
  function send(write: Write, reason: string, form: FormData): Promise<{ build: { id: string } }> {
    if (doing === 'Retract') return request(RETRACT, { input: { ...write, reason, ids: [id] } });
    // A part that is as it was is left out, since its label may be a namesake's too.
    const typed = (part: keyof typeof PARTS): string | null =>
      form.get(part) === triple[part].label ? null : String(form.get(part));
    const parts =
      doing === 'Change'
        ? { subject: typed('subject'), predicate: typed('predicate'), object: typed('object') }
        : { subject: object.iri, object: subject.iri };
    return request(CHANGE, { input: { ...write, reason, id, ...parts } });
  }
  const open = (action: typeof doing) => () => (button.current?.focus(), setDoing(action));
  const actions = canEdit && triple.version === at.version && (
    <>
      <Menu position="bottom-end" returnFocus={!doing} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon ref={button} variant="subtle" color="gray" size="sm" aria-label={`Edit ${sayFact(triple)}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={open('Change')}>Change</Menu.Item>
          {object.iri && <Menu.Item onClick={open('Turn round')}>Turn round</Menu.Item>}
          <Menu.Item onClick={open('Retract')}>Retract</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {doing && (
        <ChangeDialog
          title={`${doing}: ${sayFact(triple)}`}
          verb={doing}
          send={send}
          onClose={() => setDoing(undefined)}
        >
          {doing === 'Change' ? (
            (Object.keys(PARTS) as (keyof typeof PARTS)[]).map((part) => (
              <TextInput
                key={part}
                name={part}
                label={PARTS[part]}
                defaultValue={triple[part].label}
                required
                data-autofocus
              />
            ))
          ) : (
            <Text>
              {doing === 'Retract'
                ? 'It stays out, whichever source states it later.'
                : 'Its subject and object change places.'}
            </Text>
          )}
        </ChangeDialog>
      )}
    </>
  );
  return <Fact triple={triple} actions={actions} />;
}
