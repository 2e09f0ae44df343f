// The code that a user has written for a problem. Whatever replaces code that was not submitted,
// other than their own typing, first adds it to a list of earlier code.

import { session } from "./session.js";
import { deviceStorage } from "./storage.js";
import { userValue } from "./user_storage.js";

const MOST_EARLIER = 20;
/** A longer file that was not edited would crowd out code that exists nowhere else. */
const LONGEST_EARLIER_FILE = 200_000;

export class DraftStore {
  #stored;
  #earlier;
  #starters;
  /** False while the code is what another tab is typing, of which no keystroke is worth keeping. */
  #isOwn = true;
  /** @type {Draft} */
  draft;

  /** @param {Pick<Problem, "id"> & Partial<Problem>} problem */
  constructor(problem) {
    this.#stored = userValue(`draft:${problem.id}`);
    this.#earlier = userValue(`earlier:${problem.id}`);
    this.#starters = Object.values(problem.function?.starters ?? {}).map(({ code }) => code);
    this.draft = this.#load();
  }

  /** False while the browser has no room for it. */
  get isSaved() {
    return this.#stored.isSaved() && this.#earlier.isSaved();
  }

  /** The newest first. @returns {EarlierCode[]} */
  earlier() {
    return this.#earlier.get() ?? [];
  }

  hasOwnCode({ text } = this.draft) {
    return text.trim() !== "" && !this.#starters.includes(text);
  }

  /** For what is no part of a submission. @param {Partial<Draft>} changes */
  update(changes) {
    const draft = { ...this.draft, ...changes };
    if (this.#stored.isStale()) this.#setAside(this.#load(), draft, "another tab");
    this.draft = draft;
    this.#stored.set(draft);
  }

  /** @param {Partial<Draft>} changes */
  edit(changes) {
    this.#isOwn = true;
    this.update({ key: undefined, isSubmitted: false, ...changes });
  }

  /**
   * Returns whether there was code to set aside.
   * @param {Partial<Draft> & {text: string}} changes @param {string} cause
   */
  replace(changes, cause) {
    const isKept = this.#setAside(this.draft, changes, cause);
    this.edit({ file: undefined, ...changes });
    return isKept;
  }

  /**
   * Takes over what other tabs write, and tells `listener` whether code was set aside for it.
   * @param {(isKept: boolean) => void} listener @param {AbortSignal} signal
   */
  followOtherTabs(listener, signal) {
    const follow = () => {
      if (!this.#stored.isStale()) return;
      const newer = this.#load();
      const isKept = this.#isOwn && this.#setAside(this.draft, newer, "another tab");
      this.#isOwn &&= newer.text === this.draft.text;
      this.draft = newer;
      listener(isKept);
    };
    this.#stored.watch(follow, signal);
    addEventListener("draft-settled", follow, { signal });
    // A tab that the browser has put to sleep misses events.
    document.addEventListener("visibilitychange", follow, { signal });
  }

  /** @returns {Draft} */
  #load() {
    return this.#stored.get() ?? { text: "" };
  }

  /** @param {Draft} old @param {{text: string}} newer @param {string} cause */
  #setAside(old, newer, cause) {
    const { text, language, file, isSubmitted } = old;
    if (isSubmitted || !this.hasOwnCode(old) || text === newer.text) return false;
    if (file && text.length > LONGEST_EARLIER_FILE) return false;
    const others = this.earlier().filter((each) => each.text !== text);
    const entry = { text, language, file, cause, time: new Date().toISOString() };
    this.#earlier.set([entry, ...others].slice(0, MOST_EARLIER));
    return true;
  }
}

/**
 * The server has answered the submission with that key. Returns whether it is still the draft.
 * @param {Problem} problem @param {string} key @param {boolean} isSubmitted
 */
export function settleDraft(problem, key, isSubmitted) {
  const store = new DraftStore(problem);
  const isSame = store.draft.key === key;
  if (isSame) store.update({ key: undefined, isSubmitted });
  dispatchEvent(new Event("draft-settled"));
  return isSame;
}

/** Earlier releases kept drafts unencrypted, under the user's name. */
export function encryptPlainDrafts() {
  const start = `draft:${JSON.stringify(session.caller?.name)}:`;
  for (const key of deviceStorage.keysFrom(start)) {
    const store = new DraftStore({ id: key.slice(start.length) });
    store.replace(deviceStorage.get(key), "a draft from before an upgrade");
    if (store.isSaved) deviceStorage.remove(key);
  }
}
