// Finding out who the caller is, and asking for a token where the server wants one.

import { fill, hint, make } from "../shared/elements.js";
import { request, showErrorsIn } from "./api.js";
import { showContestInBar } from "./bar.js";
import { pollContest, refreshContest } from "./contest.js";
import { encryptPlainDrafts } from "./drafts.js";
import { problemIndex } from "./problems.js";
import { clearSession, session, sessionSignal } from "./session.js";
import { rememberToken, tokenInLink } from "./token.js";
import { errorLine, heading } from "./widgets.js";

const WORKER_TOKEN = "That token is for a worker. Use a student's or a teacher's.";
const UNKNOWN_TOKEN =
  "That sign-in link or token does not work. Check that you copied all of it, or ask your " +
  "teacher for a new one.";

export function closeSession() {
  clearSession();
  problemIndex.clear();
}

/** Has the session opened anew if the server is restarted without its contest. */
function followContest() {
  const signal = sessionSignal();
  showContestInBar(signal);
  pollContest(signal).catch((error) => {
    if (error.code === "no-contest") dispatchEvent(new Event("session-ended"));
    else if (!signal.aborted) throw error;
  });
}

/**
 * Resolves to nothing on success, and else to the reason for the form.
 * @param {AbortSignal} signal @param {string} [token]
 */
export async function openSession(signal, token) {
  // fetch() takes nothing else in a header.
  if (/[^!-~]/.test(token ?? "")) return UNKNOWN_TOKEN;
  closeSession();
  try {
    session.token = token;
    const caller = await request("me", signal);
    if (caller.role === "worker") return WORKER_TOKEN;
    const [{ languages }] = await Promise.all([
      request("languages", signal),
      caller.has_contest && refreshContest(signal),
    ]);
    Object.assign(session, { caller, languages });
  } catch (error) {
    if (error.status !== 401) throw error;
    return token ? UNKNOWN_TOKEN : "";
  }
  encryptPlainDrafts();
  if (session.contest) followContest();
  return undefined;
}

/** @param {AbortSignal} signal @param {string} reason @param {() => void} onSignedIn */
export function signInView(signal, reason, onSignedIn) {
  const token = make("input", {
    id: "token",
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  const stays = make("input", { id: "stay", type: "checkbox" });
  const messages = make("div", null, reason && errorLine(reason));
  async function signIn() {
    const typed = token.value.trim();
    const secret = tokenInLink(typed) ?? typed;
    const refusal = await openSession(signal, secret);
    if (refusal !== undefined) return fill(messages, errorLine(refusal || UNKNOWN_TOKEN));
    rememberToken(secret, stays.checked);
    onSignedIn();
  }
  const onsubmit = (event) => {
    event.preventDefault();
    showErrorsIn(messages, signIn());
  };
  const content = make(
    "form",
    { className: "card sign-in", onsubmit },
    heading("Sign in"),
    hint("Open the sign-in link that your teacher gave you, or paste it here."),
    make("label", { htmlFor: "token" }, "Sign-in link or token"),
    token,
    make("label", "row", stays, "Stay signed in on this device"),
    messages,
    make("button", "control primary", "Sign in"),
  );
  return { title: "Sign in", content, focus: token };
}
