// The data that report/gradebook_page.cpp writes into the page.

import { byId } from "../shared/elements.js";
import { VERDICT_NAMES } from "../shared/format.js";

/** @type {ReportData} */
export const { book, rows: problemRows, texts } = JSON.parse(byId("data").textContent ?? "");
export const students = book.students;
export const person = book.isClass ? "student" : "submission";

/** A row has a letter for each test. @type {Record<string, string>} */
export const VERDICT_CODES = {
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
export const LABEL_ORDER = [...Object.keys(VERDICT_NAMES), "ambiguous", "unreadable", "missing"];
/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
export const greatest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** @type {ProblemResults[]} */
export const problems = book.problems.map((problem, index) => {
  let start = 0;
  for (const group of problem.groups) {
    group.start = start;
    start += group.tests.length;
  }
  const rows = problemRows[index].map((row, student) => ({
    ...row,
    student,
    failures: new Map(row.failures),
    hasRun: /[^S]/.test(row.verdicts),
    time: greatest(row.times),
    memory: greatest(row.memories),
  }));
  return { ...problem, rows, tests: problem.groups.flatMap((group) => group.tests) };
});
