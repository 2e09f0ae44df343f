// What the browser remembers. The page also works where storage is forbidden or full.

const KEY_PREFIX = "judge:";

function shelf(area) {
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

const lasting = shelf("localStorage");
const thisTab = shelf("sessionStorage");

const storedToken = () => thisTab.get("token") ?? lasting.get("token");

function forgetToken() {
  thisTab.remove("token");
  lasting.remove("token");
}

/** A draft has `text` and `language`; it can have the `file` it came from and a submission's `key`. */
const drafts = {
  prefix: () => `draft:${JSON.stringify(session.caller.name)}:`,
  get: (problem) => lasting.get(drafts.prefix() + problem) ?? { text: "" },
  set: (problem, draft) => lasting.set(drafts.prefix() + problem, draft),
  removeAll: () => lasting.removeAll(drafts.prefix()),
};
