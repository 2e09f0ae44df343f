// What the browser remembers. The page also works where storage is forbidden or full.

const KEY_PREFIX = "judge:";

/** @param {"localStorage" | "sessionStorage"} area */
function storageArea(area) {
  const unsaved = new Map();
  const attempt = (action) => {
    try {
      return action(window[area]);
    } catch {
      return undefined;
    }
  };
  return {
    get: (key) =>
      unsaved.get(key) ?? attempt((store) => JSON.parse(store.getItem(KEY_PREFIX + key))),
    set(key, value) {
      const isSaved = attempt((store) => !store.setItem(KEY_PREFIX + key, JSON.stringify(value)));
      if (isSaved) unsaved.delete(key);
      else unsaved.set(key, value);
    },
    remove(key) {
      unsaved.delete(key);
      attempt((store) => store.removeItem(KEY_PREFIX + key));
    },
    /** @type {(start: string) => string[]} */
    keysFrom: (start) =>
      (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(KEY_PREFIX + start))
        .map((key) => key.slice(KEY_PREFIX.length)),
    unsavedKeys: () => [...unsaved.keys()],
  };
}

export const deviceStorage = storageArea("localStorage");
export const tabStorage = storageArea("sessionStorage");

/**
 * Calls `listener` when another tab changes that key of the device's storage.
 * @param {string} key @param {() => void} listener @param {AbortSignal} [signal]
 */
export function watchStorage(key, listener, signal) {
  addEventListener("storage", (event) => event.key === KEY_PREFIX + key && listener(), { signal });
}
