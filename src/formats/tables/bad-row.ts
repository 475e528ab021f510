/** Its message completes "The row was left out: …". */
export class BadRow extends Error {}
