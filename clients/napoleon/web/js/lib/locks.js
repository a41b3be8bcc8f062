/** This tab's locks. Over plain HTTP there are no Web Locks, and these are the only ones. @type {Map<string, AbortController>} */
const held = new Map();

/**
 * Takes a lock among this site's tabs, without waiting. It ends with the tab.
 * Abort the controller to release it; it also aborts when the lock is stolen. It is aborted already if another has the lock.
 * @param {string} name @param {{steal?: boolean}} [options] @returns {Promise<AbortController>}
 */
export async function takeLock(name, { steal = false } = {}) {
  const lock = new AbortController();
  const ended = new Promise((resolve) => lock.signal.addEventListener("abort", resolve));
  if (held.has(name) && !steal) lock.abort();
  else {
    held.get(name)?.abort();
    held.set(name, lock);
    lock.signal.addEventListener("abort", () => held.delete(name));
  }
  if (lock.signal.aborted || !navigator.locks) return lock;
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ granted) => {
      if (!granted) lock.abort();
      resolve(lock);
      return ended;
    };
    navigator.locks.request(`napoleon.${name}`, { steal, ifAvailable: !steal }, hold).catch((error) => {
      // A site that may keep no data has nothing to share between its tabs.
      if (error.name !== "SecurityError") lock.abort();
      resolve(lock);
    });
  });
}
