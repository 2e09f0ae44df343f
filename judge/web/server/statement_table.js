// A statement's table on a narrow screen. It gets smaller type, or else each row becomes a list of
// its cells under their headings. Only what can be read in neither way scrolls, and says so.

import { make } from "../shared/elements.js";

const MOST_LISTED_COLUMNS = 7;

/** LaTeX marks no headings, so a first row of words counts too. @param {HTMLTableElement} table */
function canBeListed(table) {
  const [first, ...others] = table.rows;
  const headings = [...(first?.cells ?? [])];
  const isHeading = (cell) =>
    cell.tagName === "TH" || /^\P{N}*\p{L}\P{N}*$/u.test(cell.textContent);
  const isRegular = ({ cells }) =>
    cells.length === headings.length &&
    [...cells].every((cell) => cell.rowSpan * cell.colSpan === 1);
  const hasHeadings = headings.length <= MOST_LISTED_COLUMNS && headings.every(isHeading);
  return hasHeadings && others.length > 0 && [first, ...others].every(isRegular);
}

/** @param {HTMLTableElement} table */
function nameCells(table) {
  const [first, ...others] = table.rows;
  for (const cell of others.flatMap((row) => [...row.cells])) {
    if (cell.querySelector(".column-name")) continue;
    const name = [...first.cells[cell.cellIndex].childNodes].map((node) => node.cloneNode(true));
    cell.replaceChildren(
      make("span", "column-name", name),
      make("div", null, [...cell.childNodes]),
    );
  }
  first.classList.add("headings");
}

/** @param {HTMLTableElement} table @param {AbortSignal} signal */
export function fitTable(table, signal) {
  const frame = make("div", "scroll");
  const note = make("p", { className: "quiet", hidden: true }, "Scroll the table sideways →");
  table.replaceWith(note, frame);
  frame.append(table);
  const overflows = () => frame.scrollWidth > frame.clientWidth;
  let width = 0;
  function fit() {
    if (width === frame.clientWidth) return;
    width = frame.clientWidth;
    for (const look of ["", "small", canBeListed(table) ? "listed" : "smallest"]) {
      if (look === "listed") nameCells(table);
      frame.className = `scroll ${look}`;
      if (!overflows()) break;
    }
    note.hidden = !overflows();
  }
  // Resizing within the observer's own call would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(frame);
  signal.addEventListener("abort", () => observer.disconnect());
}
