// What the browser remembers. The page also works where storage is forbidden or full.

import { session } from "./session.js";

export const KEY_PREFIX = "judge:";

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
      this.remove(key);
      if (!attempt((store) => !store.setItem(KEY_PREFIX + key, JSON.stringify(value))))
        unsaved.set(key, value);
    },
    remove(key) {
      unsaved.delete(key);
      attempt((store) => store.removeItem(KEY_PREFIX + key));
    },
    removeAll(start) {
      const saved = (attempt(Object.keys) ?? []).map((key) => key.replace(KEY_PREFIX, ""));
      for (const key of [...saved, ...unsaved.keys()]) if (key.startsWith(start)) this.remove(key);
    },
  };
}

export const deviceStorage = storageArea("localStorage");
export const tabStorage = storageArea("sessionStorage");

export const storedToken = () => tabStorage.get("token") ?? deviceStorage.get("token");

export function forgetToken() {
  tabStorage.remove("token");
  deviceStorage.remove("token");
}

/** By problem, and apart for each user. */
export const drafts = {
  prefix: () => `draft:${JSON.stringify(session.caller?.name)}:`,
  /** @type {(problem: string) => Draft} */
  get: (problem) => deviceStorage.get(drafts.prefix() + problem) ?? { text: "" },
  set: (problem, draft) => deviceStorage.set(drafts.prefix() + problem, draft),
  removeAll: () => deviceStorage.removeAll(drafts.prefix()),
};
