// What the gradebook and the server's page share. Text reaches a page only as text nodes.

const MEANINGS = {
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

/** An element. A string for `properties` is its class; children that are false are left out. */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (typeof properties === "string") properties = { className: properties };
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name in element && name !== "style") element[name] = value;
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const rounded = (value, decimals = 2) => String(Number(value.toFixed(decimals)));
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const markOf = (letter) => ({ A: "✓", S: "·" })[letter] ?? letter;
const fraction = (score, most) => rounded(score) + (most === null ? "" : `/${rounded(most)}`);

function timeText(microseconds) {
  if (microseconds >= 1e6) return `${rounded(microseconds / 1e6)} s`;
  return `${rounded(microseconds / 1e3, microseconds < 1e4 ? 1 : 0)} ms`;
}

function sizeText(kibibytes) {
  return kibibytes >= 1024 ? `${rounded(kibibytes / 1024, 1)} MiB` : `${rounded(kibibytes, 1)} KiB`;
}

const badge = (label, text = label) =>
  make("span", { className: `badge ${label}`, title: MEANINGS[label] ?? label }, text);
const card = (title, ...body) => make("section", "card", make("h3", null, title), body);
const tile = (figure, caption) =>
  make("div", "tile", make("b", null, figure), make("span", null, caption));

/** A heading that ends in a space is set on the right, as are its cells. */
function listTable(headings, rows) {
  const side = (index) => (headings[index].endsWith(" ") ? "r" : "");
  return make(
    "div",
    "scroll",
    make(
      "table",
      "list",
      make(
        "thead",
        null,
        make(
          "tr",
          null,
          headings.map((text, i) => make("th", side(i), text)),
        ),
      ),
      make(
        "tbody",
        null,
        rows.map((cells) =>
          make(
            "tr",
            null,
            cells.map((cell, i) => make("td", side(i), cell)),
          ),
        ),
      ),
    ),
  );
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}
