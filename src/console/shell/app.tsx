import { Center, Loader } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { useRead } from '../remote/hooks.js';
import { signIn } from '../remote/request.js';
import { useSession } from '../remote/session.js';
import { Failure } from '../parts/states.js';
import { ViewerContext } from './graph.js';
import { Offline } from './offline.js';
import { Shell } from './shell.js';
import { SignIn } from './sign-in.js';

const VIEWER = graphql(`
  query Viewer {
    viewer {
      actor
      grants {
        graph
        role
      }
    }
    graphs(first: 1000) {
      nodes {
        name
      }
    }
  }
`);

const ticketInUrl = (): string | null => new URLSearchParams(location.hash.slice(1)).get('ticket');

export function App(): ReactNode {
  const { token, notice } = useSession();
  const [isEntering, setIsEntering] = useState(Boolean(ticketInUrl()));
  const [refusal, setRefusal] = useState<string>();
  // A spent link does not matter to someone who is signed in.
  if (token && refusal) setRefusal(undefined);
  useEffect(() => {
    function enter(): void {
      const ticket = ticketInUrl();
      if (!ticket) return;
      history.replaceState(null, '', location.pathname + location.search);
      void signIn(ticket)
        .catch(({ message }: Error) => setRefusal(message))
        .finally(() => setIsEntering(false));
    }
    enter();
    // A link pasted into an open tab loads no page.
    addEventListener('hashchange', enter);
    return () => removeEventListener('hashchange', enter);
  }, []);
  return (
    <>
      <Offline />
      {isEntering ? <Waiting /> : token ? <SignedIn key={token} /> : <SignIn notice={notice ?? refusal} />}
    </>
  );
}

function SignedIn(): ReactNode {
  const { data, error, refetch } = useRead(VIEWER, {});
  if (!data) return <Waiting>{error && <Failure error={error} retry={refetch} />}</Waiting>;
  return (
    <ViewerContext value={data.viewer}>
      <Shell graphs={data.graphs.nodes.map(({ name }) => name)} />
    </ViewerContext>
  );
}

const Waiting = ({ children }: { children?: ReactNode }): ReactNode => (
  <Center component="main" h="100dvh">
    {children || <Loader role="status" aria-label="Loading" />}
  </Center>
);
