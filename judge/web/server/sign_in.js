// Finding out who the caller is, and asking for a token where the server wants one.

import { fill, hint, make } from "../shared/elements.js";
import { request, showErrorsIn } from "./api.js";
import { problemNames } from "./problems.js";
import { session } from "./session.js";
import { deviceStorage, tabStorage } from "./storage.js";
import { errorLine, heading } from "./widgets.js";

const WORKER_TOKEN =
  "That token is for a worker. This page needs a submitter's or an administrator's.";

/**
 * Resolves to nothing on success, and else to the reason for the form.
 * @param {AbortSignal} signal @param {string} [token]
 */
export async function openSession(signal, token) {
  // fetch() takes nothing else in a header.
  if (/[^!-~]/.test(token ?? "")) return "A token has only ASCII characters, and no spaces.";
  try {
    const caller = await request("me", signal, { token });
    if (caller.role === "worker") return WORKER_TOKEN;
    const { languages } = await request("languages", signal, { token });
    Object.assign(session, { caller, languages });
    return undefined;
  } catch (error) {
    if (error.status !== 401) throw error;
    return token ? "The server does not accept that token." : "";
  }
}

export function closeSession() {
  Object.assign(session, { caller: undefined, languages: [], knowsProblems: false });
  problemNames.clear();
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
    const secret = token.value.trim();
    const refusal = await openSession(signal, secret);
    if (refusal !== undefined) return fill(messages, errorLine(refusal || "Enter your token."));
    (stays.checked ? deviceStorage : tabStorage).set("token", secret);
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
    hint("This server needs a token. Whoever runs it can give you one."),
    make("label", { htmlFor: "token" }, "Token"),
    token,
    make("label", "row", stays, "Stay signed in on this device"),
    messages,
    make("button", "control primary", "Sign in"),
  );
  return { title: "Sign in", content, focus: token };
}
