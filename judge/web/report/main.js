// Puts the page together.

import {
  button,
  byId,
  card,
  fill,
  hint,
  linkButton,
  listTable,
  make,
  notice,
  switchTheme,
} from "../shared/elements.js";
import { countOf, fraction } from "../shared/format.js";
import { book, sheets, students, sum } from "./data.js";
import {
  attentionCard,
  changesCard,
  checksCard,
  clustersCard,
  distributionCard,
  hardestCard,
  limitsCard,
  similarCard,
  summaryTiles,
  wasGraded,
} from "./insights.js";
import { matrixCard } from "./matrix.js";
import { studentView } from "./student.js";
import { dialog, meter } from "./widgets.js";

/** @param {Sheet} sheet */
function sheetView(sheet) {
  if (book.checks) return [checksCard(book.checks), students.length > 0 && matrixCard(sheet)];
  if (students.length === 1) return [matrixCard(sheet), studentView(sheet, sheet.rows[0])];
  const results = sheet.rows.map((row) => row.result);
  return [
    summaryTiles(results),
    make("div", "cards", distributionCard(results), hardestCard(sheet), limitsCard(sheet)),
    matrixCard(sheet),
    !book.isAssignment && [changesCard(), attentionCard()],
    make("div", "cards", clustersCard(sheet), sheet.similar && similarCard(sheet)),
  ];
}

function totalsView() {
  const results = students.map((student) => student.total);
  const problems = sheets.map((sheet) => {
    const graded = sheet.rows.map((row) => row.result).filter(wasGraded);
    const mean = sum(graded.map((result) => result.score)) / Math.max(1, graded.length);
    const most = sheet.rows[0].result.max;
    return [
      linkButton(sheet.name, () => show(sheet)),
      graded.length,
      graded.filter((result) => result.label === "AC").length,
      [fraction(mean, most), most !== null && most > 0 && meter(mean / most)],
    ];
  });
  return [
    summaryTiles(results),
    make(
      "div",
      "cards",
      distributionCard(results),
      card("Problems", listTable(["Problem", "Graded ", "Accepted ", "Mean "], problems)),
    ),
    matrixCard(),
    changesCard(),
    attentionCard(),
  ];
}

const content = make("div");
const subtitle = hint();
const tabs = new Map(
  (book.isAssignment ? [undefined, ...sheets] : []).map((sheet) => [
    sheet,
    button(sheet?.name ?? "Gradebook", () => show(sheet)),
  ]),
);

/** @param {Sheet} [sheet] */
function show(sheet) {
  for (const [own, tab] of tabs) tab.setAttribute("aria-current", String(own === sheet));
  subtitle.textContent = !sheet
    ? countOf(sheets.length, "problem")
    : [sheet.tests.length > 0 && countOf(sheet.tests.length, "test"), sheet.limits]
        .filter(Boolean)
        .join(" · ");
  fill(content, sheet ? sheetView(sheet) : totalsView());
}

show(book.isAssignment ? undefined : sheets[0]);
fill(
  byId("main"),
  make(
    "header",
    null,
    make("div", null, make("h1", null, book.title), subtitle),
    button("Light / dark", switchTheme, { id: "theme" }),
  ),
  book.warnings.map(notice),
  tabs.size > 0 && make("nav", { className: "row", "aria-label": "Problems" }, [...tabs.values()]),
  content,
  dialog,
);
