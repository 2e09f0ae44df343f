// Shows the view that the address names after its #.

import { byId, fill, make, switchTheme } from "../shared/elements.js";
import { showBar } from "./bar.js";
import { clarificationsView } from "./clarifications.js";
import { isWaiting } from "./contest.js";
import { contestHomeView } from "./contest_home.js";
import { historyView } from "./history.js";
import { manageView } from "./manage.js";
import { problemView } from "./problem.js";
import { problemsView } from "./problems.js";
import { rejudgingsView, rejudgingView } from "./rejudgings.js";
import { scoreboardView } from "./scoreboard.js";
import { isSending } from "./sending.js";
import { isAdministrator, session } from "./session.js";
import { closeSession, openSession, signInView } from "./sign_in.js";
import { deviceStorage } from "./storage.js";
import { submissionView } from "./submission.js";
import {
  findToken,
  forgetToken,
  rememberToken,
  storedToken,
  tokenInLink,
  watchToken,
} from "./token.js";
import { anchor, heading } from "./widgets.js";

const main = byId("main");
let currentView = new AbortController();
/** The stored token for which the page was drawn. */
let knownToken = storedToken();
/** That of a sign-in link, until the server has answered. */
let linkToken;

/** @param {string} title @param {string} text */
function messageView(title, text) {
  const body = [heading(title), make("p", null, text), anchor("", "Go to the problems")];
  return { title, content: make("section", "card sign-in", body) };
}

/** Before the start, a problem's address shows the countdown. */
const problemOrCountdown = (signal, id) =>
  problemView(signal, id).catch((error) => {
    if (error.code === "no-such-problem" && isWaiting()) return contestHomeView(signal);
    throw error;
  });

/** @param {string} address @param {AbortSignal} signal */
function viewAt(address, signal) {
  const [path, query] = address.split("?");
  const options = Object.fromEntries(new URLSearchParams(query));
  const [section, id, more] = path.split("/").map(decodeURIComponent);
  switch (more ? "none" : `${section || "problems"}${id ? "/ID" : ""}`) {
    case "problems":
      return session.contest ? contestHomeView(signal) : problemsView(signal);
    case "problems/ID":
      return problemOrCountdown(signal, id);
    case "submissions":
      return historyView(signal, options);
    case "submissions/ID":
      return submissionView(signal, id, options);
    case "scoreboard":
      return scoreboardView(signal, options);
    case "clarifications":
      return clarificationsView(signal, options);
    case "rejudgings":
      return rejudgingsView(signal, options);
    case "rejudgings/ID":
      return rejudgingView(signal, id);
    case "manage":
      if (isAdministrator()) return manageView(signal);
  }
  return messageView("Not found", "This page has nothing at that address.");
}

/** Resolves as openSession() does. @param {AbortSignal} signal */
async function signIn(signal) {
  if (linkToken !== undefined) {
    const refusal = await openSession(signal, linkToken);
    if (refusal === undefined) rememberToken(linkToken, false);
    linkToken = undefined;
    knownToken = storedToken();
    return refusal;
  }
  if (session.caller) return undefined;
  knownToken = await findToken();
  signal.throwIfAborted();
  const refusal = await openSession(signal, knownToken);
  if (refusal && storedToken() === knownToken) {
    forgetToken();
    knownToken = undefined;
  }
  return refusal;
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
async function loadView(signal) {
  try {
    const refusal = await signIn(signal);
    if (refusal === undefined) return await viewAt(location.hash.replace(/^#\/?/, ""), signal);
    closeSession();
    return signInView(signal, refusal, () => {
      knownToken = storedToken();
      showView();
    });
  } catch (error) {
    return messageView(error.status === 404 ? "Not found" : "That did not work", error.message);
  }
}

async function showView() {
  currentView.abort();
  currentView = new AbortController();
  const { signal } = currentView;
  if (tokenInLink(location.hash) !== undefined) {
    linkToken = tokenInLink(location.hash);
    history.replaceState(null, "", "#/");
  }
  // The view that is left no longer works, so it takes no input while the next one loads.
  main.inert = true;
  const { title, content, focus } = await loadView(signal);
  if (signal.aborted) return;
  const isFirst = !main.querySelector("h1");
  showBar(title);
  fill(main, content);
  main.inert = false;
  scrollTo(0, 0);
  (focus ?? (isFirst ? null : main.querySelector("h1")))?.focus({ preventScroll: true });
}

/** Whoever comes next sees nothing of this user's, even if the server cannot be reached. */
function startAgain() {
  knownToken = storedToken();
  closeSession();
  fill(main);
  showBar("Sign in");
  showView();
}

byId("sign-out").onclick = () => {
  if (isSending() && !confirm("A submission has not arrived yet. Sign out all the same?")) return;
  forgetToken();
  history.replaceState(null, "", "#/");
  startAgain();
};
byId("theme").onclick = () => {
  switchTheme();
  deviceStorage.set("theme", document.documentElement.dataset.theme);
};
if (deviceStorage.get("theme")) document.documentElement.dataset.theme = deviceStorage.get("theme");
watchToken(() => storedToken() !== knownToken && startAgain());
addEventListener("session-ended", startAgain);
addEventListener("redraw", showView);
addEventListener("hashchange", showView);
showView();
