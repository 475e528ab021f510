import type { ReactNode } from 'react';
import type { Answer } from './operations';

const TITLES: Record<Answer['outcome'], string> = {
  ANSWERED: 'Verified answer',
  COMPUTED: 'Computed answer',
  NO_ANSWER: 'No verified answer',
  FAILED: 'The refinement failed',
  PENDING: 'No answer yet',
};

export function AnswerView({ answer }: { answer: Answer }): ReactNode {
  const { outcome, question, version, text, reason, truncated, accepted } = answer;
  return (
    <article>
      <h2>{TITLES[outcome]}</h2>
      <small>
        {question} (version {version})
      </small>
      {text && <p className="answer">{text}</p>}
      {/* It says what was left out and where sources disagree, so show it with an answer too. */}
      {reason && <p className="warning">{reason}</p>}
      {truncated && <p className="warning">The graph may hold more answers.</p>}
      {accepted.map(({ paths }, index) => (
        <ol key={index}>
          {paths[0]?.steps.map(({ subject, predicate, object, triple }, index) => (
            <li key={index}>
              {subject} → <i>{predicate}</i> → {object}
              {triple?.evidence.nodes.map(({ text, source }) => (
                <blockquote key={source.name}>
                  {text} <cite>{source.name}</cite>
                </blockquote>
              ))}
            </li>
          ))}
        </ol>
      ))}
    </article>
  );
}
