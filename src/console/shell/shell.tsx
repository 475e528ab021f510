import {
  ActionIcon,
  AppShell,
  Burger,
  Button,
  Group,
  NativeSelect,
  NavLink,
  Stack,
  Text,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { LogOut, Moon, Plus, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { signOut } from '../remote/session.js';
import { Empty } from '../parts/states.js';
import { Brand } from './brand.js';
import { may, useViewer } from './graph.js';
import { NewGraph } from './new-graph.js';
import { OpenView } from './open-view.js';
import { usePlace } from './place.js';
import { VIEWS } from './views.js';

export function Shell({ graphs }: { graphs: string[] }): ReactNode {
  const [place, viewer] = [usePlace(), useViewer()];
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const [isCreating, setIsCreating] = useState(false);
  const isWide = useMediaQuery('(min-width: 48em)', true, { getInitialValueInEffect: false });
  const graph = place.get('graph');
  const view = VIEWS.find(({ path }) => path === place.view);
  if (!view || (!graph && graphs.length > 0))
    return (
      <Redirect to={view ? place.here({ graph: graphs[0] }) : place.at('ask', { graph: graph ?? graphs[0] })} replace />
    );
  const canCreate = viewer.grants.some(({ graph, role }) => role === 'ADMIN' && !graphs.includes(graph));
  return (
    <AppShell
      header={{ height: 52, collapsed: isWide }}
      navbar={{ width: 216, breakpoint: 'sm', collapsed: { mobile: !isMenuOpen } }}
      padding={isWide ? 'xl' : 'sm'}
      transitionDuration={0}
    >
      <title>{[view.label, graph, 'Vouchgraph'].filter(Boolean).join(' · ')}</title>
      <Button component="a" href="#main" className="skip">
        Skip to the content
      </Button>
      {!isWide && (
        <AppShell.Header>
          <Group h="100%" px="sm">
            <Burger opened={isMenuOpen} onClick={() => setIsMenuOpen(!isMenuOpen)} size="sm" aria-label="Menu" />
            <Brand />
          </Group>
        </AppShell.Header>
      )}
      <AppShell.Navbar p="md" inert={!isWide && !isMenuOpen} aria-label="Views">
        <Stack gap="lg" flex={1}>
          {isWide && <Brand />}
          <Group gap={6} align="end" wrap="nowrap">
            <NativeSelect
              label="Graph"
              data={graph && !graphs.includes(graph) ? [graph, ...graphs] : graphs}
              value={graph ?? ''}
              onChange={({ target }) => place.go(place.at(view.path, { graph: target.value }))}
              flex={1}
            />
            {canCreate && (
              <Tool label="New graph" onClick={() => setIsCreating(true)} variant="default">
                <Plus size={16} />
              </Tool>
            )}
          </Group>
          <Stack gap={2}>
            {VIEWS.filter(({ role }) => role === 'READER' || may(viewer, role, graph ?? '*')).map(
              ({ path, label, Icon }) => (
                <NavLink
                  key={path}
                  component={Link}
                  href={place.at(path)}
                  label={label}
                  leftSection={<Icon size={17} />}
                  aria-current={path === view.path ? 'page' : undefined}
                  onClick={() => setIsMenuOpen(false)}
                  fw={500}
                />
              ),
            )}
          </Stack>
        </Stack>
        <Account />
      </AppShell.Navbar>
      <AppShell.Main id="main" tabIndex={-1}>
        {graph ? (
          <OpenView key={`${graph} ${view.path}`} name={graph} view={view} />
        ) : (
          <Empty
            title="There is no graph yet"
            action={canCreate && <Button onClick={() => setIsCreating(true)}>Create a graph</Button>}
          >
            {canCreate
              ? 'A graph holds the facts of your documents.'
              : 'Your key has a role in none. Ask an admin for one that has.'}
          </Empty>
        )}
      </AppShell.Main>
      {isCreating && <NewGraph onClose={() => setIsCreating(false)} />}
    </AppShell>
  );
}

function Account(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <Group gap={0} wrap="nowrap">
      <Text c="dimmed" truncate flex={1}>
        {useViewer().actor}
      </Text>
      <Tool label={`Switch to ${other}`} onClick={() => setColorScheme(other)}>
        {other === 'dark' ? <Moon size={16} /> : <Sun size={16} />}
      </Tool>
      <Tool label="Sign out" onClick={() => signOut()}>
        <LogOut size={16} />
      </Tool>
    </Group>
  );
}

const Tool = ({
  label,
  ...rest
}: {
  label: string;
  variant?: string;
  onClick(): void;
  children: ReactNode;
}): ReactNode => (
  <Tooltip label={label}>
    <ActionIcon aria-label={label} variant="subtle" color="gray" size={36} {...rest} />
  </Tooltip>
);
