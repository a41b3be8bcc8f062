import { sleep } from "../lib/emitter.js";

const MAX_RETRY_AFTER_SECONDS = 3;

export class ServerError extends Error {
  /** Whether the request had been sent before, with no answer. */
  resent = false;

  /** @param {{code: string, message: string, retry_after?: number}} reply */
  constructor({ code, message, retry_after }) {
    super(message);
    this.code = code;
    this.retryAfter = retry_after ?? 1;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const refusedWith = (error, ...codes) => error instanceof ServerError && codes.includes(error.code);

export const unreachable = () =>
  new ServerError({ code: "unavailable", message: "the server cannot be reached" });

/**
 * Repeats an attempt until its outcome is known. The attempt must be safe to repeat.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function persist(attempt, signal) {
  let unanswered = false;
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    try {
      const result = await attempt();
      signal?.throwIfAborted();
      return result;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      error.resent = unanswered;
      unanswered ||= error.code === "unavailable";
      const brieflyLimited =
        error.code === "rate_limited" && error.retryAfter <= MAX_RETRY_AFTER_SECONDS && tries < 5;
      if (error.code !== "unavailable" && !brieflyLimited) throw error;
      await sleep(brieflyLimited ? error.retryAfter * 1000 : Math.min(2000, 100 * 2 ** tries));
    }
  }
}
