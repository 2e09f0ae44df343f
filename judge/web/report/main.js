// Puts the page together.

function sheetView(sheet) {
  if (book.checks) return [checksCard(), students.length > 0 && matrixCard(sheet)];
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
    const mean = graded.reduce((sum, result) => sum + result.score, 0) / Math.max(1, graded.length);
    const most = sheet.rows[0].result.max;
    return [
      link(sheet.name, () => show(sheet)),
      graded.length,
      graded.filter((result) => result.label === "AC").length,
      [fraction(mean, most), most > 0 && meter(mean / most)],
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
const subtitle = make("p", "quiet");
const tabs = new Map(
  (book.isAssignment ? [undefined, ...sheets] : []).map((sheet) => [
    sheet,
    make(
      "button",
      { className: "control", onclick: () => show(sheet) },
      sheet?.name ?? "Gradebook",
    ),
  ]),
);

function show(sheet) {
  for (const [own, tab] of tabs) tab.setAttribute("aria-current", own === sheet);
  subtitle.textContent = !sheet
    ? countOf(sheets.length, "problem")
    : [sheet.tests.length > 0 && countOf(sheet.tests.length, "test"), sheet.limits]
        .filter(Boolean)
        .join(" · ");
  content.replaceChildren(make("div", null, sheet ? sheetView(sheet) : totalsView()));
}

show(book.isAssignment ? undefined : sheets[0]);
document.querySelector("main").append(
  make(
    "div",
    null,
    make(
      "header",
      null,
      make("div", null, make("h1", null, book.title), subtitle),
      make("button", { className: "control", id: "theme", onclick: switchTheme }, "Light / dark"),
    ),
    book.warnings.map((warning) => make("p", "notice", warning)),
    tabs.size > 0 &&
      make("nav", { className: "row", "aria-label": "Problems" }, [...tabs.values()]),
    content,
    dialog,
  ),
);
