// The contest's state. One small request every few seconds keeps it current, and tells the other
// parts when to ask for more. A stream would hold one of the six connections that a browser allows
// all its tabs together.

import { pause, request } from "./api.js";
import { isAdministrator, session } from "./session.js";

const POLL_MS = 5000;
const HIDDEN_POLL_MS = 30_000;
/** So that a whole class does not ask in the same instant at the start. */
const SPREAD_MS = 500;

const changes = new EventTarget();
let clockOffset = 0;
let lastAsked = 0;
let lastShown = 0;

/** In milliseconds. Setting the device's clock does not change it. */
export const serverTime = () => performance.now() + clockOffset;
/** @param {string} id */
export const contestProblem = (id) => session.contest?.problems.find((each) => each.id === id);
export const isWaiting = () => session.contest?.phase === "before" && !isAdministrator();
/** @param {string} id of a problem */
export const isClosed = (id) =>
  session.contest?.phase === "over" && !isAdministrator() && Boolean(contestProblem(id));

/**
 * Calls `listener` with each new state, until the signal.
 * @param {AbortSignal} signal @param {(contest: Contest) => void} listener
 */
export function watchContest(signal, listener) {
  changes.addEventListener("change", () => session.contest && listener(session.contest), {
    signal,
  });
}

/**
 * The same, but only when that part of the state has changed.
 * @param {AbortSignal} signal @param {(contest: Contest) => unknown} part
 * @param {(contest: Contest) => void} listener
 */
export function watchContestPart(signal, part, listener) {
  let last = JSON.stringify(session.contest && part(session.contest));
  watchContest(signal, (contest) => {
    if (last === JSON.stringify(part(contest))) return;
    last = JSON.stringify(part(contest));
    listener(contest);
  });
}

/** @param {AbortSignal} signal @returns {Promise<Contest>} */
export async function refreshContest(signal) {
  const number = ++lastAsked;
  const contest = await request("contest", signal);
  // A poll's answer can be overtaken by that of a later request.
  if (number < lastShown && session.contest) return session.contest;
  lastShown = number;
  clockOffset = Date.parse(contest.now) - performance.now();
  session.contest = contest;
  changes.dispatchEvent(new Event("change"));
  return contest;
}

/** @param {Contest} contest */
function timeToNextPoll({ now, start, end, freeze_at: freeze }) {
  const usual = (document.hidden ? HIDDEN_POLL_MS : POLL_MS) * (0.8 + 0.4 * Math.random());
  const turns = [start, end, freeze].map((time) => Date.parse(time ?? ""));
  const next = Math.min(...turns.filter((time) => time > Date.parse(now)));
  return Math.min(usual, next - serverTime() + SPREAD_MS * Math.random());
}

/** Until the signal, or until the server holds no contest. @param {AbortSignal} signal */
export async function pollContest(signal) {
  while (session.contest) {
    await pause(timeToNextPoll(session.contest), signal, { endsWhenShown: true });
    await refreshContest(signal);
  }
}
