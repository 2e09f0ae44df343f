// Shows the view that the address names after its #.

import { byId, fill, make, switchTheme } from "../shared/elements.js";
import { historyView } from "./history.js";
import { problemView } from "./problem.js";
import { problemsView } from "./problems.js";
import { session } from "./session.js";
import { closeSession, openSession, signInView } from "./sign_in.js";
import { deviceStorage, drafts, forgetToken, KEY_PREFIX, storedToken } from "./storage.js";
import { submissionView } from "./submission.js";
import { anchor, heading } from "./widgets.js";

const main = byId("main");
let currentView = new AbortController();

/** @param {string} title @param {string} text */
function messageView(title, text) {
  const body = [heading(title), make("p", null, text), anchor("", "Go to the problems")];
  return { title, content: make("section", "card sign-in", body) };
}

/** @param {string} address @param {AbortSignal} signal */
function viewAt(address, signal) {
  const [path, query] = address.split("?");
  const options = Object.fromEntries(new URLSearchParams(query));
  const [section, id, more] = path.split("/").map(decodeURIComponent);
  if (section === "" || (section === "problems" && !id)) return problemsView(signal);
  if (section === "problems" && !more) return problemView(signal, id);
  if (section === "submissions" && !more)
    return id ? submissionView(signal, id, options) : historyView(signal, options);
  return messageView("Not found", "This page has nothing at that address.");
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
async function loadView(signal) {
  try {
    const refusal = session.caller ? undefined : await openSession(signal, storedToken());
    if (refusal === undefined) return await viewAt(location.hash.replace(/^#\/?/, ""), signal);
    forgetToken();
    return signInView(signal, refusal, showView);
  } catch (error) {
    return messageView(error.status === 404 ? "Not found" : "That did not work", error.message);
  }
}

function showBar() {
  const { caller } = session;
  const isOnSubmissions = location.hash.startsWith("#/submissions");
  byId("sections").hidden = !caller;
  byId("to-problems").setAttribute("aria-current", String(!isOnSubmissions));
  byId("to-submissions").setAttribute("aria-current", String(isOnSubmissions));
  byId("caller").textContent = caller?.has_token ? caller.name : "";
  byId("sign-out").hidden = !caller?.has_token;
}

async function showView() {
  currentView.abort();
  currentView = new AbortController();
  const { signal } = currentView;
  // The view that is left no longer works, so it takes no input while the next one loads.
  main.inert = true;
  const { title, content, focus } = await loadView(signal);
  if (signal.aborted) return;
  const isFirst = !main.querySelector("h1");
  showBar();
  document.title = `${title} · judge`;
  fill(main, content);
  main.inert = false;
  scrollTo(0, 0);
  (focus ?? (isFirst ? null : main.querySelector("h1")))?.focus({ preventScroll: true });
}

function startAgain() {
  closeSession();
  showView();
}

byId("sign-out").onclick = () => {
  // The next person at a shared computer finds nothing of this one's.
  drafts.removeAll();
  forgetToken();
  history.replaceState(null, "", "#/");
  fill(main);
  startAgain();
};
byId("theme").onclick = () => {
  switchTheme();
  deviceStorage.set("theme", document.documentElement.dataset.theme);
};
if (deviceStorage.get("theme")) document.documentElement.dataset.theme = deviceStorage.get("theme");
addEventListener("token-refused", startAgain);
// Another tab has signed in or out.
addEventListener("storage", ({ key }) => key === `${KEY_PREFIX}token` && startAgain());
addEventListener("hashchange", showView);
showView();
