import { CombinedGraphQLErrors, type ApolloClient } from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import { useEffect, useState } from 'react';
import { concatWith, defer, map, retry, takeWhile, throwError, timer, type Observable } from 'rxjs';
import { PROGRESS, type Answer, type RefinementEvent, type Round } from './operations';

export interface Refinement {
  rounds: Round[];
  answer?: Answer;
  isReconnecting?: boolean;
  error?: Error;
}

/** About a minute in all, so that a server's restart is outlasted and the wait still ends. */
const RETRY_SECONDS = [0.5, 1, 2, 4, 8, 15, 30];

const FINAL_CODES = ['UNAUTHENTICATED', 'FORBIDDEN', 'ANSWER_NOT_FOUND', 'BAD_USER_INPUT', 'GRAPHQL_VALIDATION_FAILED'];

const isFinal = (error: unknown): boolean =>
  CombinedGraphQLErrors.is(error) && FINAL_CODES.includes(String(error.errors[0].extensions?.code));

/** Each event once, up to the answer. After a break it subscribes again, from the last cursor. */
function follow(client: ApolloClient, id: string, onBreak: () => void): Observable<RefinementEvent> {
  let after: string | undefined;
  return defer(() => client.subscribe({ query: PROGRESS, variables: { id, after }, fetchPolicy: 'no-cache' })).pipe(
    map(({ data, error }) => {
      if (error || !data) throw error;
      after = data.event.cursor;
      return data.event;
    }),
    // A gateway that loses its subgraph may end the stream as if all were well.
    concatWith(throwError(() => new Error('The stream ended before the answer.'))),
    takeWhile(({ answer }) => !answer, true),
    retry({
      count: RETRY_SECONDS.length,
      resetOnSuccess: true,
      delay(error: unknown, attempt) {
        if (isFinal(error)) throw error;
        onBreak();
        return timer(RETRY_SECONDS[attempt - 1] * 1000);
      },
    }),
  );
}

export function useRefinement(id: string): Refinement {
  const client = useApolloClient();
  const [refinement, setRefinement] = useState<Refinement>({ rounds: [] });
  useEffect(() => {
    const onBreak = (): void => setRefinement(({ rounds }) => ({ rounds, isReconnecting: true }));
    const subscription = follow(client, id, onBreak).subscribe({
      next: ({ round, answer }) =>
        setRefinement(({ rounds }) => ({ rounds: round ? [...rounds, round] : rounds, answer: answer ?? undefined })),
      error: (error: Error) => setRefinement(({ rounds }) => ({ rounds, error })),
    });
    return () => {
      subscription.unsubscribe();
      setRefinement({ rounds: [] });
    };
  }, [client, id]);
  return refinement;
}
