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
