import { embedded } from "./address.js";

/**
 * JSON in the browser's storage, or in memory where that is blocked or full, and in an embed.
 * @param {() => Storage} area
 */
function jsonStorage(area) {
  const unsaved = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      try {
        return embedded || unsaved.has(name)
          ? (unsaved.get(name) ?? null)
          : JSON.parse(area().getItem(`napoleon.${name}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** Says whether the value will outlive the page. @param {string} name @param {unknown} value Null removes it. */
    set(name, value) {
      if (embedded) {
        unsaved.set(name, value);
        return false;
      }
      try {
        if (value === null) area().removeItem(`napoleon.${name}`);
        else area().setItem(`napoleon.${name}`, JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
      return !unsaved.has(name);
    },
  };
}

export const onDevice = jsonStorage(() => localStorage);
export const inTab = jsonStorage(() => sessionStorage);
