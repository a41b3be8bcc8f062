/**
 * JSON in the browser's storage, or in memory where that is blocked or full.
 * @param {() => Storage} area
 */
function jsonStorage(area) {
  const unsaved = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      try {
        return unsaved.has(name)
          ? unsaved.get(name)
          : JSON.parse(area().getItem(`napoleon.${name}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** Says whether the value will outlive the page. @param {string} name @param {unknown} value Null removes it. */
    set(name, value) {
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
