export const log = {
  /** For a fault of ours. What a user can cure is a `UserError`, and goes to that user. */
  error(what: string, error: unknown): void {
    console.error(`${what}:`, error instanceof Error ? (error.stack ?? error.message) : error);
  },
};
