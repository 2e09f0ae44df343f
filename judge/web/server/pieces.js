// Small pieces that several views use. A view is a function of a signal, which tells when the
// reader has left it, and resolves to its title and its content.

const problemPath = (id) => `problems/${encodeURIComponent(id)}`;
const submissionPath = (id) => `submissions/${encodeURIComponent(id)}`;

function withQuery(path, values) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return String(query) ? `${path}?${query}` : path;
}

const anchor = (path, text, className = "") => make("a", { href: `#/${path}`, className }, text);
const button = (text, onclick, more) =>
  make("button", { type: "button", className: "control", onclick, ...more }, text);
const heading = (...text) => make("h1", { tabIndex: -1 }, text);
const errorLine = (text) => make("p", { className: "error", role: "alert" }, text);
const panel = (title, ...body) => make("section", "card", make("h2", null, title), body);
const factsLine = (...facts) =>
  make(
    "p",
    "facts",
    facts.filter(Boolean).map((fact, i) => [i > 0 && " · ", make("span", null, fact)]),
  );
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/** Takes children as make() does. */
function fill(element, ...children) {
  element.replaceChildren(...make("div", null, children).childNodes);
}

function dateText(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const format = { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  return date.toLocaleString(undefined, format);
}

const pointsText = ({ score, max_score: most }) => score !== null && fraction(score, most);
const verdictBadge = (verdict) => badge(verdict, MEANINGS[verdict] ?? verdict);
const statusBadge = ({ status, verdict }) =>
  status === "finished" ? verdictBadge(verdict) : badge("SKIP", status);

function copyButton(what, shown, text) {
  const control = button("Copy", null, { className: "link", "aria-label": `Copy ${what}` });
  control.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      control.textContent = "Copied";
    } catch {
      // Plain http has no clipboard but this one.
      getSelection().selectAllChildren(shown);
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

/** A text under its title. With `copied`, which names it, it has a button for that. */
function textBlock(title, text, copied) {
  const shown = make("pre", { tabIndex: 0 }, text || make("i", "quiet", "nothing"));
  return make(
    "div",
    "block",
    make("div", "row", make("h4", null, title), copied && copyButton(copied, shown, text)),
    shown,
  );
}

/** As a download of no type, since a blob has this page's origin and must never be shown. */
function saveFile(name, bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
