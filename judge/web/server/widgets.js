// Small pieces that several views use. A view is a function of a signal, which tells when the
// reader has left it, and resolves to its title and its content.

import { badge, button, make, preformatted, verdictBadge } from "../shared/elements.js";
import { fraction } from "../shared/format.js";

/** @param {string} id */
export const problemPath = (id) => `problems/${encodeURIComponent(id)}`;
/** @param {string} id */
export const submissionPath = (id) => `submissions/${encodeURIComponent(id)}`;

/** @param {string} path @param {Record<string, any>} values */
export function withQuery(path, values) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return String(query) ? `${path}?${query}` : path;
}

/** @param {string} path @param {Content} text @param {string} [className] */
export const anchor = (path, text, className = "") =>
  make("a", { href: `#/${path}`, className }, text);
/** @param {...Content} text */
export const heading = (...text) => make("h1", { tabIndex: -1 }, text);
/** @param {string} text */
export const errorLine = (text) => make("p", { className: "error", role: "alert" }, text);
/** @param {Content} title @param {...Content} body */
export const panel = (title, ...body) => make("section", "card", make("h2", null, title), body);
/** @param {...Content} facts */
export const factsLine = (...facts) =>
  make(
    "p",
    "facts",
    facts.filter(Boolean).map((fact, i) => [i > 0 && " · ", make("span", null, fact)]),
  );
/** @param {string} title @param {Element} control */
export const field = (title, control) => make("label", "field", make("span", null, title), control);
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {string | number} time */
export function dateText(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  return date.toLocaleString(undefined, format);
}

/** @param {Score} score */
export const pointsText = ({ score, max_score: most }) => score !== null && fraction(score, most);

/** @param {Submission} submission */
export function statusBadge({ status, verdict, waits_for: language }) {
  if (verdict) return verdictBadge(verdict);
  if (language) return badge("warn", "waiting for a judge");
  return badge("SKIP", status === "finished" ? "result hidden" : status);
}

/** Its letter, in a ring of its colour. @param {{label: string, color: string | null}} problem */
export function problemLabel({ label, color }) {
  const element = make("span", "label", label);
  if (color) element.style.setProperty("--balloon", color);
  return element;
}

/** @param {string} what @param {Element} shown @param {string} text */
export function copyButton(what, shown, text) {
  const control = button("Copy", null, { className: "link", "aria-label": `Copy ${what}` });
  control.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      control.textContent = "Copied";
    } catch {
      // Plain http has no clipboard but this one.
      getSelection()?.selectAllChildren(shown);
      document.addEventListener("copy", copyExactly, { once: true });
      control.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (control.textContent = "Copy"), 2000);
  };
  function copyExactly(event) {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }
  return control;
}

/**
 * A text under its title. With `copied`, which names it, it has a button for that.
 * @param {string} title @param {string} text @param {string | false} [copied]
 */
export function textBlock(title, text, copied) {
  const shown = preformatted(text || make("i", "quiet", "nothing"));
  return make(
    "div",
    "block",
    make("div", "row", make("h4", null, title), copied && copyButton(copied, shown, text)),
    shown,
  );
}

/**
 * As a download of no type, since a blob has this page's origin and must never be shown.
 * @param {string} name @param {Uint8Array} bytes
 */
export function saveFile(name, bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
