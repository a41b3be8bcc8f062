// What the device keeps for playing without the server. A name is a kind, a dot, and what tells those of a kind apart.
import * as idb from "idb-keyval";
import { embedded } from "./address.js";

/** What could not be stored, as where the site may keep no data, and in an embed. @type {Map<string, unknown>} */
const unsaved = new Map();
const database = embedded ? () => Promise.reject() : idb.createStore("napoleon", "kept");

/** IndexedDB throws, or else rejects. @template T @param {() => Promise<T>} use */
const tried = async (use) => use();

/** Reads and writes take effect in the order in which they were asked for. */
export const kept = {
  /** Whether all that was written will outlive the page. */
  get lasting() {
    return !unsaved.size;
  },

  /** @param {string} name @returns {Promise<any>} */
  async get(name) {
    const stored = await tried(() => idb.get(name, database)).catch(() => undefined);
    return unsaved.get(name) ?? stored;
  },

  /** @param {string} name @param {unknown} value */
  set: (name, value) =>
    tried(() => idb.set(name, value, database)).then(
      () => void unsaved.delete(name),
      () => void unsaved.set(name, value),
    ),

  /** @param {string} name */
  async remove(name) {
    await tried(() => idb.del(name, database)).catch(() => {});
    unsaved.delete(name);
  },

  /** Those whose names begin with `kind` and a dot. @param {string} kind @returns {Promise<[name: string, value: any][]>} */
  async all(kind) {
    const stored = await tried(() => idb.keys(database)).catch(() => []);
    const names = [...new Set([...stored.map(String), ...unsaved.keys()])];
    const wanted = names.filter((name) => name.startsWith(`${kind}.`));
    const values = await Promise.all(wanted.map(kept.get));
    return wanted.flatMap((name, at) => (values[at] === undefined ? [] : [[name, values[at]]]));
  },
};
