import type { Usage } from '../inference/chat.js';
import { metrics } from '../runtime/metrics.js';
import { UserError } from '../runtime/user-error.js';
import type { Store } from '../store/store.js';

/** How the actors of API keys and of JWTs begin. Any other has no limit. */
export const KEY_ACTOR = 'key:';
export const USER_ACTOR = 'user:';

/** The chat model's tokens that each caller may spend in a day, over all processes. */
export class Allowances {
  constructor(
    private readonly store: Store,
    private readonly dailyTokens: number,
  ) {}

  async isSpent(actor: string): Promise<boolean> {
    const isKey = actor.startsWith(KEY_ACTOR);
    if (!isKey && !actor.startsWith(USER_ACTOR)) return false;
    const own = isKey ? (await this.store.keys.named(actor.slice(KEY_ACTOR.length)))?.dailyTokens : undefined;
    return (await this.store.spending.today(actor)) >= (own ?? this.dailyTokens);
  }

  async require(actor: string): Promise<void> {
    if (await this.isSpent(actor))
      throw new UserError(
        'TOKENS_SPENT',
        "This key has spent its chat model's tokens for the day. Try again after midnight UTC, or ask for a larger limit.",
      );
  }

  async charge(actor: string, { promptTokens, completionTokens }: Usage): Promise<void> {
    metrics.tokens.inc(promptTokens + completionTokens);
    await this.store.spending.charge(actor, promptTokens + completionTokens);
  }
}
