import type { RequestHandler } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { metrics } from '../../runtime/metrics.js';
import type { Settings } from '../../runtime/settings.js';
import { UserError } from '../../runtime/user-error.js';

/** Of JSON bodies in hand, which are parsed whole. */
const MAX_BODY_BYTES = 400 * 2 ** 20;

export class Refused extends UserError {
  constructor(
    code: UserError['code'],
    message: string,
    readonly retrySeconds: number,
  ) {
    super(code, message);
  }
}

/** What one process takes on, from each caller and in all. */
export class Load {
  /** The operations and requests in hand, apart from subscriptions. */
  count = 0;
  isDraining = false;
  private bytes = 0;
  private readonly rates: RateLimiterMemory;
  private readonly subscriptions = new Map<string, number>();

  constructor(private readonly limits: Settings['limits']) {
    this.rates = new RateLimiterMemory({ points: limits.requestsPerMinute, duration: 60 });
  }

  /** Returns the function to call when the work has ended. */
  async admit(actor: string, bytes = 0): Promise<() => void> {
    await this.rates.consume(actor).catch(({ msBeforeNext }: { msBeforeNext: number }) => {
      const seconds = Math.ceil(msBeforeNext / 1000);
      throw new Refused(
        'RATE_LIMITED',
        `A key may send ${this.limits.requestsPerMinute} requests a minute. Try again in ${seconds} s.`,
        seconds,
      );
    });
    if (this.isDraining) throw new Refused('UNAVAILABLE', 'The server is stopping. Try again.', 1);
    if (this.count >= this.limits.requestsAtOnce || (this.bytes > 0 && this.bytes + bytes > MAX_BODY_BYTES))
      throw new Refused('OVERLOADED', 'The server has too much in hand. Try again in a second.', 1);
    [this.count, this.bytes] = [this.count + 1, this.bytes + bytes];
    return once(() => ([this.count, this.bytes] = [this.count - 1, this.bytes - bytes]));
  }

  /** For a body that turns out longer than was known. False if there is no room, and then nothing is counted. */
  grow(bytes: number): boolean {
    if (bytes > 0 && this.bytes + bytes > MAX_BODY_BYTES) return false;
    this.bytes += bytes;
    return true;
  }

  /** Returns the function to call when it has ended. */
  subscribe(actor: string): () => void {
    const change = (by: number): void => {
      const open = (this.subscriptions.get(actor) ?? 0) + by;
      if (open > this.limits.subscriptions)
        throw new UserError(
          'LIMIT_EXCEEDED',
          `A key may have ${this.limits.subscriptions} subscriptions open. End one first.`,
        );
      if (open > 0) this.subscriptions.set(actor, open);
      else this.subscriptions.delete(actor);
      metrics.subscriptions.inc(by);
    };
    change(1);
    return once(() => change(-1));
  }
}

function once(work: () => unknown): () => void {
  let isDone = false;
  return () => void (isDone || ((isDone = true), work()));
}

/** Deflate packs no more than about this many bytes into one. Brotli has no such bound. */
const INFLATION: Record<string, number | undefined> = { identity: 1, gzip: 1032, deflate: 1032 };

/** A body counts as the most that it can come to: one of unknown length as it arrives. */
export const admitted =
  (load: Load, largest: number): RequestHandler =>
  async (request, response, next) => {
    const isParsed = request.method === 'POST' && /^\/(?:graphql|mcp)(?:\/|$)/i.test(request.path);
    const inflation = INFLATION[request.get('content-encoding')?.toLowerCase() ?? 'identity'] ?? largest;
    const stated = request.get('content-length');
    const admission = await load.admit(
      response.locals.caller.actor,
      isParsed ? Math.min(largest, Number(stated ?? 0) * inflation) : 0,
    );
    let counted = 0;
    const release = once(() => (admission(), request.off('data', count), load.grow(-counted)));
    function count({ length }: Buffer): void {
      const more = Math.min(largest - counted, length * inflation);
      if (load.grow(more)) counted += more;
      else request.destroy();
    }
    // Listening at once would start the body flowing before its parser is there.
    if (isParsed && stated === undefined) request.once('resume', () => response.closed || request.on('data', count));
    response.locals.release = release;
    if (response.closed) return release();
    response.on('close', release);
    next();
  };
