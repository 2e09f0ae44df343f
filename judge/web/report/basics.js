// The data, and small pieces that every view uses.

const { book, rows: sheetRows, texts } = JSON.parse(document.getElementById("data").textContent);
const students = book.students;
const person = book.isClass ? "student" : "submission";

const CODES = {
  A: "AC",
  W: "WA",
  T: "TLE",
  M: "MLE",
  O: "OLE",
  R: "RE",
  P: "PC",
  J: "JE",
  S: "SKIP",
};
const LABEL_ORDER = [...Object.keys(MEANINGS), "ambiguous", "unreadable", "missing"];
const greatest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

const sheets = book.sheets.map((sheet, index) => {
  let start = 0;
  for (const group of sheet.groups) {
    group.start = start;
    start += group.tests.length;
  }
  const rows = sheetRows[index].map((row, student) => ({
    ...row,
    student,
    failures: new Map(row.failures),
    hasRun: /[^S]/.test(row.verdicts),
    time: greatest(row.times),
    memory: greatest(row.memories),
  }));
  return { ...sheet, rows, tests: sheet.groups.flatMap((group) => group.tests) };
});

const percent = (share) => `${Math.round(100 * share)}%`;
const scoreText = (result) => (result.settled ? fraction(result.score, result.max) : "?");
const link = (text, onclick) => make("button", { className: "link", onclick }, text);
const meter = (share) =>
  make("span", "meter", make("i", { style: `width:${Math.min(100, 100 * share)}%` }));

const dialog = make("dialog", { "aria-labelledby": "dialog-title" });
dialog.onclick = (event) => event.target === dialog && dialog.close();

function showDialog(title, subtitle, controls, ...body) {
  const close = make("button", { className: "control", onclick: () => dialog.close() }, "Close");
  dialog.replaceChildren(
    make(
      "header",
      null,
      make("div", null, make("h2", { id: "dialog-title" }, title), make("p", "quiet", subtitle)),
      make("div", "row", controls, close),
    ),
    make("div", null, body),
  );
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
}
