import { quoted } from '../../runtime/user-error.js';

/** Why a question is not computed. It ends in NO_ANSWER, and never reaches the caller as an error. */
export class NotComputed extends Error {
  constructor(
    message: string,
    /** The keys of the triples that stand in the way, if sources dispute them. */
    readonly disputed: string[] = [],
  ) {
    super(message);
  }
}

export class UnknownWords extends NotComputed {
  constructor(readonly words: string[]) {
    const listed = new Intl.ListFormat('en').format(words.map(quoted));
    super(
      `${listed} ${words.length > 1 ? 'were' : 'was'} not understood: no type, predicate or name of the graph fits there.`,
    );
  }
}
