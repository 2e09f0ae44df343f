// A statement's HTML, its formulas, its pictures and its downloads. The server has made the HTML safe.

import { button, make } from "../shared/elements.js";
import { requestBytes, showErrorsIn } from "./api.js";
import { renderFormula } from "./formula.js";
import { toBase64 } from "./source.js";
import { fitTable } from "./statement_table.js";
import { problemPath, saveFile } from "./widgets.js";

const statementPolicy = window.trustedTypes?.createPolicy("statement", {
  createHTML: (html) => html,
});

/**
 * A blob has this page's origin, so an SVG, which can hold a script, gets a data: address.
 * @param {string} name @param {Uint8Array} bytes @param {AbortSignal} signal
 */
function pictureAddress(name, bytes, signal) {
  if (/\.svg$/i.test(name)) return `data:image/svg+xml;base64,${toBase64(bytes)}`;
  // Browsers tell the other kinds of picture by their content.
  const address = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  return address;
}

/**
 * A link to a # would leave the view, and the statement's ids could be the page's own.
 * @param {DocumentFragment} content
 */
function connectInternalLinks(content) {
  const targets = new Map([...content.querySelectorAll("[id]")].map((each) => [each.id, each]));
  for (const target of targets.values()) target.removeAttribute("id");
  for (const link of content.querySelectorAll("a[href^='#']")) {
    const name = link.getAttribute("href")?.slice(1) ?? "";
    link.setAttribute("href", location.hash);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      targets.get(name)?.scrollIntoView({ block: "center" });
    });
  }
}

/** @param {Problem} problem @param {AbortSignal} signal */
export function statementView(problem, signal) {
  const { html, files } = problem.statement;
  const unused = new Set(files);
  const nameIn = (address) => {
    const name = decodeURIComponent(address.split("/").pop());
    unused.delete(name);
    return name;
  };
  const load = (name) =>
    requestBytes(`${problemPath(problem.id)}/files/${encodeURIComponent(name)}`, signal);
  const messages = make("div");
  const download = (name, text, className) => {
    const save = async () => saveFile(name, await load(name));
    return button(text, () => showErrorsIn(messages, save()), { className });
  };

  // A template loads nothing, and the addresses in it are of no use without the token.
  const template = make("template");
  template.innerHTML = statementPolicy?.createHTML(html) ?? html;
  const { content } = template;
  for (const picture of content.querySelectorAll("img")) {
    const name = nameIn(picture.getAttribute("src"));
    picture.removeAttribute("src");
    const { scale } = picture.dataset;
    if (scale) picture.onload = () => (picture.width = picture.naturalWidth * Number(scale));
    const show = (bytes) => (picture.src = pictureAddress(name, bytes, signal));
    showErrorsIn(messages, load(name).then(show));
  }
  for (const box of content.querySelectorAll("div"))
    if (box.dataset.width) box.style.width = `${box.dataset.width}px`;
  for (const link of content.querySelectorAll("a.file"))
    link.replaceWith(download(nameIn(link.getAttribute("href")), [...link.childNodes], "link"));
  for (const table of content.querySelectorAll("table")) fitTable(table, signal);
  connectInternalLinks(content);
  for (const formula of content.querySelectorAll(".tex")) renderFormula(formula);
  const title = content.querySelector("h1");
  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  if (title && plain(title.textContent) === plain(problem.name)) title.remove();

  const downloads = [...unused].map((name) => download(name, `Download ${name}`, "control"));
  const isEmpty = !content.firstElementChild && downloads.length === 0;
  return make(
    "article",
    { className: "card statement", "aria-label": "Statement" },
    downloads.length > 0 && make("p", "row", downloads),
    isEmpty ? make("p", "empty", "This problem comes without a statement.") : content,
    messages,
  );
}
