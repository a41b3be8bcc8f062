export class Emitter {
  #target = new EventTarget();

  /**
   * @param {string} name
   * @param {(detail: any) => unknown} listener
   * @param {AbortSignal} [signal] Stops listening.
   */
  on(name, listener, signal) {
    this.#target.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }

  /** @param {string} name @param {unknown} [detail] */
  emit(name, detail) {
    this.#target.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** A controller for part of a page, which ends with the page at the latest. @param {AbortSignal} signal */
export function within(signal) {
  const part = new AbortController();
  if (signal.aborted) part.abort();
  signal.addEventListener("abort", () => part.abort(), { signal: part.signal });
  return part;
}

/** For parts of a page that replace each other. Each call ends the last part, and gives the next one's signal. @param {AbortSignal} signal */
export function inTurn(signal) {
  let part = within(signal);
  return () => {
    part.abort();
    return (part = within(signal)).signal;
  };
}

/**
 * Sends what cannot be called back, unless `signal` has aborted. So that a form can show that it is too late to cancel,
 * the signal gets a `commit` event before, and a `rollback` event if the server refuses.
 * @template T @param {AbortSignal | undefined} signal @param {() => Promise<T>} send
 */
export async function commit(signal, send) {
  signal?.throwIfAborted();
  signal?.dispatchEvent(new Event("commit"));
  try {
    return await send();
  } catch (/** @type {any} */ error) {
    if (error.code !== "unavailable") signal?.dispatchEvent(new Event("rollback"));
    throw error;
  }
}

/** Calls `tick` now and then regularly. @param {number} ms @param {() => void} tick @param {AbortSignal} signal */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Makes `action` run once at a time, so that an old answer never overwrites a newer one.
 * Calls that arrive during a run share the next run.
 * @param {() => Promise<unknown>} action
 */
export function serially(action) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  let next = null;
  const run = () => {
    next = null;
    return (running = action());
  };
  return () => (next ??= running.then(run, run));
}
