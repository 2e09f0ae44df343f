// What the device keeps for one user. It outlasts signing out, so it is encrypted with a key that
// the server gives only to that user. The browser's own cryptography is missing on plain http.

import CryptoJS from "cryptojs"; /*! CryptoJS: copyright Jeff Mott, BSD licence */

import { session } from "./session.js";
import { deviceStorage, watchStorage } from "./storage.js";

const { AES, SHA256, enc, lib } = CryptoJS;

/** One value of the user who is signed in now. @param {string} name */
export function userValue(name) {
  const secret = session.caller?.draft_key;
  const cipherKey = SHA256(`key ${secret}`);
  const key = `user:${String(SHA256(`name ${secret}`)).slice(0, 16)}:${name}`;
  let lastSeen;
  return {
    get() {
      lastSeen = deviceStorage.get(key);
      if (!lastSeen) return undefined;
      try {
        const [iv, ciphertext] = lastSeen.split(" ").map((part) => enc.Base64.parse(part));
        return JSON.parse(AES.decrypt({ ciphertext }, cipherKey, { iv }).toString(enc.Utf8));
      } catch {
        return undefined;
      }
    },
    set(value) {
      const iv = lib.WordArray.create([...crypto.getRandomValues(new Int32Array(4))]);
      const { ciphertext } = AES.encrypt(JSON.stringify(value), cipherKey, { iv });
      lastSeen = [iv, ciphertext].map((part) => part.toString(enc.Base64)).join(" ");
      deviceStorage.set(key, lastSeen);
    },
    /** False if it will last only as long as this page. */
    isSaved: () => !deviceStorage.unsavedKeys().includes(key),
    /** Whether another tab has set it since this one last got or set it. */
    isStale: () => (deviceStorage.get(key) ?? null) !== (lastSeen ?? null),
    /** @param {() => void} listener @param {AbortSignal} signal */
    watch: (listener, signal) => watchStorage(key, listener, signal),
  };
}

addEventListener("beforeunload", (event) => {
  if (deviceStorage.unsavedKeys().some((key) => /^user:\w+:(draft|earlier):/.test(key)))
    event.preventDefault();
});
