// The elements that the report and the server's page share. Text reaches a page only as text nodes.

import { VERDICT_NAMES } from "./format.js";

/**
 * An element. A string for `properties` is its class; children that are false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | Properties | null} [properties] @param {...Content} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (typeof properties === "string") properties = { className: properties };
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name in element && name !== "style") element[name] = value;
    else element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

/** @param {Element} element @param {Content} content */
function append(element, content) {
  if (Array.isArray(content)) for (const child of content) append(element, child);
  else if (content instanceof Node) element.append(content);
  else if (content || content === 0) element.append(String(content));
}

/** Replaces an element's children. @param {Element} element @param {...Content} children */
export function fill(element, ...children) {
  element.replaceChildren();
  append(element, children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Content} text @param {(() => unknown) | null} onclick @param {Properties} [more] */
export const button = (text, onclick, more) =>
  make("button", { type: "button", className: "control", onclick, ...more }, text);
/** @param {Content} text @param {(() => unknown) | null} onclick */
export const linkButton = (text, onclick) => button(text, onclick, { className: "link" });
/** @param {...Content} text */
export const hint = (...text) => make("p", "quiet", text);
/** @param {string} text */
export const notice = (text) => make("p", "notice", text);
/** @param {Content} text @param {Properties} [more] */
export const preformatted = (text, more) => make("pre", { tabIndex: 0, ...more }, text);
/** @param {string} verdict */
export const verdictBadge = (verdict) => badge(verdict, VERDICT_NAMES[verdict] ?? verdict);

/** @param {string} label @param {string} [text] */
export const badge = (label, text = label) =>
  make("span", { className: `badge ${label}`, title: VERDICT_NAMES[label] ?? label }, text);
/** @param {Content} title @param {...Content} body */
export const card = (title, ...body) => make("section", "card", make("h3", null, title), body);
/**
 * A heading that ends in a space is set on the right, as are its cells.
 * @param {string[]} headings @param {Content[][]} rows @param {string} [className]
 */
export function listTable(headings, rows, className = "") {
  const row = (tag, cells) =>
    make(
      "tr",
      null,
      cells.map((cell, i) => make(tag, headings[i].endsWith(" ") ? "r" : "", cell)),
    );
  const head = make("thead", null, row("th", headings));
  const body = make(
    "tbody",
    null,
    rows.map((cells) => row("td", cells)),
  );
  return make("div", `scroll ${className}`, make("table", "list", head, body));
}

export function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}
