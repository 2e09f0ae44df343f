// The contest's clock, by the server's time.

import { fill, make } from "../shared/elements.js";
import { countOf } from "../shared/format.js";
import { serverTime, watchContest } from "./contest.js";
import { session } from "./session.js";

const LAST_MINUTES_MS = 5 * 60_000;

/** Such as 1:05:09. @param {number} milliseconds */
function countdownText(milliseconds) {
  const seconds = Math.ceil(Math.max(milliseconds, 0) / 1000);
  if (seconds >= 2 * 86400) return countOf(Math.floor(seconds / 86400), "day");
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** Such as 1 h 30 min. @param {number} seconds */
export function durationText(seconds) {
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
  const named = Object.entries(parts).filter(([, count]) => count > 0);
  return named.map(([unit, count]) => `${count} ${unit}`).join(" ") || "0 min";
}

/** Its label, and the milliseconds that it counts down. @param {Contest} contest */
function reading({ phase, start, end, last_end: lastEnd }) {
  const until = (time) => Date.parse(time) - serverTime();
  if (phase === "before") return { label: "Starts in", left: until(start) };
  if (phase === "over") return { label: "Time is up" };
  if (lastEnd && lastEnd !== end && until(end) <= 0)
    return { label: "Extra time left", left: until(lastEnd) };
  return { label: "Time left", left: until(end) };
}

/** @param {AbortSignal} signal */
export function clockView(signal) {
  const clock = make("span", { role: "timer" });
  let timer;
  function tick() {
    clearTimeout(timer);
    const { contest } = session;
    if (!contest || signal.aborted) return;
    const { label, left } = reading(contest);
    const isEnding = contest.phase === "running" && Number(left) <= LAST_MINUTES_MS;
    clock.className = `clock ${isEnding ? "ending" : contest.phase}`;
    if (left === undefined) return fill(clock, make("b", null, label));
    fill(clock, make("span", null, label), " ", make("b", null, countdownText(left)));
    timer = setTimeout(tick, left > 0 ? (left % 1000) + 5 : 1000);
  }
  tick();
  watchContest(signal, tick);
  return clock;
}
