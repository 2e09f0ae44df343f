// The token. All tabs of a browser are signed in as one person, although the token is written to
// the device only on request: tabs pass it to each other. The device keeps an id of the sign-in,
// so a tab that was asleep or closed during a sign-out finds that its token no longer counts.

import { randomKey } from "./source.js";
import { deviceStorage, tabStorage, watchStorage } from "./storage.js";

const SIGNED_OUT = "none";
const ANSWER_TIME_MS = 300;

const tabs = new BroadcastChannel("judge:token");
const signInId = () => deviceStorage.get("sign-in");

/** @returns {string | undefined} */
export function storedToken() {
  const isCurrent = tabStorage.get("sign-in") === signInId();
  return (isCurrent && tabStorage.get("token")) || (deviceStorage.get("token") ?? undefined);
}

/** @param {{id: string, token: string}} signIn */
function keepInTab({ id, token }) {
  tabStorage.set("sign-in", id);
  tabStorage.set("token", token);
}

/** @param {string} token @param {boolean} staysOnDevice */
export function rememberToken(token, staysOnDevice) {
  const id = randomKey();
  if (staysOnDevice) deviceStorage.set("token", token);
  else if (deviceStorage.get("token") !== token) deviceStorage.remove("token");
  deviceStorage.set("sign-in", id);
  keepInTab({ id, token });
  tabs.postMessage({ id, token });
}

export function forgetToken() {
  tabStorage.remove("token");
  deviceStorage.remove("token");
  deviceStorage.set("sign-in", SIGNED_OUT);
  // Where the device's storage is forbidden, the others hear of it only this way.
  tabs.postMessage(SIGNED_OUT);
}

/** The stored token, or else that of another tab. One that answers late counts as a change. */
export async function findToken() {
  if (!storedToken() && (signInId() ?? SIGNED_OUT) !== SIGNED_OUT) {
    tabs.postMessage("ask");
    const waiting = new AbortController();
    const { signal } = waiting;
    await new Promise((resolve) => {
      tabs.addEventListener("message", () => storedToken() && resolve(undefined), { signal });
      setTimeout(resolve, ANSWER_TIME_MS);
    });
    waiting.abort();
  }
  return storedToken();
}

/** The token of a sign-in link. @param {string} text */
export const tokenInLink = (text) => text.match(/#token=([^&]*)/)?.[1];

/** Calls `listener` whenever storedToken() may have changed. @param {() => void} listener */
export function watchToken(listener) {
  const check = async () => {
    if (signInId() === SIGNED_OUT) tabStorage.remove("token");
    await findToken();
    listener();
  };
  // A message and a change of the storage reach a tab in either order. So a token counts only with
  // the id that the tab sees, and the tab asks again when that id changes.
  tabs.onmessage = ({ data }) => {
    if (data === "ask") {
      if (storedToken()) tabs.postMessage({ id: signInId(), token: storedToken() });
    } else if (data === SIGNED_OUT) {
      tabStorage.remove("token");
      listener();
    } else if (data.id === signInId()) {
      keepInTab(data);
      listener();
    }
  };
  watchStorage("sign-in", check);
  document.addEventListener("visibilitychange", check);
  if (signInId() === SIGNED_OUT) tabStorage.remove("token");
}
