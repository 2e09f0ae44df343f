// Verdicts, numbers, times and sizes in words.

/** @type {Record<string, string>} */
export const VERDICT_NAMES = {
  AC: "accepted",
  PC: "partial credit",
  WA: "wrong answer",
  TLE: "time limit",
  MLE: "memory limit",
  OLE: "output limit",
  RE: "run-time error",
  CE: "compile error",
  JE: "judge error",
  SKIP: "not run",
};

/** @param {number} value @param {number} [decimals] */
export const rounded = (value, decimals = 2) => String(Number(value.toFixed(decimals)));
/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @param {string} letter */
export const markOf = (letter) => ({ A: "✓", S: "·" })[letter] ?? letter;
/** @param {number} score @param {number | null} most */
export const fraction = (score, most) =>
  rounded(score) + (most === null ? "" : `/${rounded(most)}`);

/** @param {number} microseconds */
export function timeText(microseconds) {
  if (microseconds >= 1e6) return `${rounded(microseconds / 1e6)} s`;
  return `${rounded(microseconds / 1e3, microseconds < 1e4 ? 1 : 0)} ms`;
}

/** @param {number} kibibytes */
export function sizeText(kibibytes) {
  return kibibytes >= 1024 ? `${rounded(kibibytes / 1024, 1)} MiB` : `${rounded(kibibytes, 1)} KiB`;
}
