/** The build has spent its tokens. */
class BudgetSpent extends Error {}

/** Lets calls through while they fit a number of tokens. A call in flight counts for what it is expected to cost. */
export class Budget {
  isSpent = false;
  private readonly inFlight = new Map<Promise<unknown>, number>();

  constructor(
    private readonly limit: number,
    private spent: number,
  ) {}

  /** `expect` is asked anew after each wait, since each call teaches what the next will cost. */
  async spend<Result>(
    expect: () => number,
    call: () => Promise<Result>,
    costOf: (result: Result) => number,
  ): Promise<Result> {
    while (
      this.limit < Infinity &&
      this.spent + [...this.inFlight.values()].reduce((a, b) => a + b, expect()) > this.limit
    ) {
      if (this.inFlight.size === 0) {
        this.isSpent = true;
        throw new BudgetSpent();
      }
      await Promise.race(this.inFlight.keys());
    }
    const expected = expect();
    const running = call();
    const settled: Promise<unknown> = running
      // A server that reports no usage is taken to have used what was expected.
      .then(
        (result) => (this.spent += costOf(result) || expected),
        () => {},
      )
      .finally(() => this.inFlight.delete(settled));
    this.inFlight.set(settled, expected);
    return running;
  }
}
