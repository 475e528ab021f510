import { CombinedGraphQLErrors } from '@apollo/client';
import { useMutation, useQuery } from '@apollo/client/react';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { AnswerView } from './AnswerView';
import { GRAPHS, START, type Round } from './operations';
import { useRefinement } from './refinement';

export function App(): ReactNode {
  // With the id in the address, a reload replays the refinement.
  const [id, setId] = useState(() => new URLSearchParams(location.search).get('answer'));
  // Polling also mends a first load that failed.
  const graphs = useQuery(GRAPHS, { pollInterval: 10_000 });
  const [start, started] = useMutation(START, {
    onCompleted({ startRefinement }) {
      history.replaceState(null, '', `?${new URLSearchParams({ answer: startRefinement.id })}`);
      setId(startRefinement.id);
    },
  });

  function ask(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setId(null);
    void start({ variables: { input: { graph: String(form.get('graph')), question: String(form.get('question')) } } });
  }

  return (
    <>
      <h1>Ask a graph</h1>
      <form onSubmit={ask}>
        <select name="graph" aria-label="Graph" required>
          {graphs.data?.graphs.nodes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          name="question"
          aria-label="Question"
          defaultValue="Where was the founder of Orvane Robotics born?"
          required
        />
        <button disabled={started.loading}>Ask</button>
      </form>
      <Failure error={graphs.error ?? started.error} />
      {id && <RefinementView id={id} />}
    </>
  );
}

function RefinementView({ id }: { id: string }): ReactNode {
  const { rounds, answer, isReconnecting, error } = useRefinement(id);
  return (
    <div aria-live="polite">
      {rounds.map((round) => (
        <RoundView key={round.number} round={round} />
      ))}
      {answer && <AnswerView answer={answer} />}
      {!answer && !error && <p role="status">{isReconnecting ? 'Reconnecting…' : 'Working…'}</p>}
      <Failure error={error} />
    </div>
  );
}

function RoundView({ round: { number, verdicts } }: { round: Round }): ReactNode {
  return (
    <section>
      <h2>Round {number}</h2>
      {verdicts.length === 0 && <p>Nothing was proposed.</p>}
      {verdicts.map(({ answer, status, hallucinationRisk, reason }, index) => (
        <p key={index}>
          <b className={status}>{status}</b> {answer}{' '}
          <small>
            {hallucinationRisk !== null && `risk ${hallucinationRisk.toFixed(2)}`} {reason}
          </small>
        </p>
      ))}
    </section>
  );
}

function Failure({ error }: { error?: Error }): ReactNode {
  if (!error) return null;
  const advice = CombinedGraphQLErrors.is(error) ? '' : 'The gateway does not answer. Start it, and reload. ';
  return <p role="alert">{advice + error.message}</p>;
}
