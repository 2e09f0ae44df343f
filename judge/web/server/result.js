// The tests of a submission, while they run and afterwards. However many there are, few are drawn.

import {
  button,
  fill,
  hint,
  listTable,
  make,
  preformatted,
  verdictBadge,
} from "../shared/elements.js";
import { countOf, markOf, sizeText, timeText, VERDICT_NAMES } from "../shared/format.js";
import { ADVICE, waitingText } from "./messages.js";
import { sampleBlocks } from "./samples.js";
import { isAdministrator } from "./session.js";
import { panel, pointsText, textBlock } from "./widgets.js";

const MOST_MARKS = 300;
const MOST_FAILURES = 3;
const ROWS_AT_ONCE = 100;

/** @param {Test} test */
const hasFailed = ({ verdict }) => verdict !== "AC" && verdict !== "SKIP";
/** @param {Test} test */
const hasEvidence = (test) =>
  Boolean(test.message || test.output || test.error_output || test.transcript);

/** @param {Test[]} tests */
function testMarks(tests) {
  const mark = ({ name, verdict }) =>
    make(
      "span",
      { className: `mark ${verdict}`, title: `${name}: ${VERDICT_NAMES[verdict]}` },
      markOf(verdict[0]),
    );
  // The same is said in words beside them.
  return make("div", { className: "marks", "aria-hidden": true }, tests.map(mark));
}

/** @param {Submission} submission @param {Test[]} tests @param {number} [total] */
export function progressView(
  { status, waits_for: language, is_withheld: isWithheld },
  tests,
  total,
) {
  if (language) return make("p", null, waitingText(language));
  const failed = tests.filter(hasFailed).length;
  const count = total
    ? `${tests.length} of ${countOf(total, "test")}`
    : countOf(tests.length, "test");
  const text =
    status === "queued"
      ? "Your code has arrived, and is waiting for its turn. You can go on working meanwhile."
      : tests.length === 0
        ? isWithheld
          ? "It is being judged…"
          : "Compiling and starting the first test…"
        : `${count} finished${failed > 0 ? `, ${failed} failed` : ""}.`;
  const share = total && tests.length > 0 ? { max: total, value: tests.length } : {};
  return [
    make("progress", { "aria-label": "Tests finished", ...share }),
    make("p", null, text),
    testMarks(tests.slice(-MOST_MARKS)),
  ];
}

/** Of a result that is hidden but for the samples. @param {SubmissionReport} report */
export function withheldSummaryView({ tests, notes = [] }) {
  const passed = tests.filter(({ verdict }) => verdict === "AC").length;
  const samples = `It passed ${passed} of ${countOf(tests.length, "sample")}. `;
  const rest = `${tests.length > 0 ? `${samples}Its other` : "Its"} results`;
  return [
    make("p", null, `${rest} are hidden until your teacher releases them.`),
    notes.map((note) => make("p", "message note", note)),
  ];
}

/** @param {SubmissionReport} report */
export function summaryView({ tests, verdict: outcome, message, notes = [] }) {
  const count = (isCounted) => tests.filter(isCounted).length;
  const skipped = count(({ verdict }) => verdict === "SKIP");
  const first = tests.find(hasFailed);
  const showsCause = outcome === "JE" && isAdministrator();
  const passed = `Passed ${count(({ verdict }) => verdict === "AC")} of ${countOf(tests.length, "test")}`;
  return [
    !showsCause && ADVICE[outcome] && make("p", null, ADVICE[outcome]),
    tests.length > skipped && [
      make(
        "p",
        null,
        passed,
        skipped > 0 && `; ${skipped} could not change the result and did not run`,
        ".",
      ),
      first &&
        !hasEvidence(first) &&
        !first.sample &&
        hint(`The first failure is on ${first.name}, whose data is hidden.`),
      tests.length <= MOST_MARKS && testMarks(tests),
    ],
    // Otherwise it only repeats the first failure.
    (outcome === "JE" ? showsCause : !first) && message && make("p", "message", message),
    notes.map((note) => make("p", "message note", note)),
  ];
}

/** A text of a hidden test, which may be only a part of it. @param {Test} test */
function excerptBlock(test, part, title) {
  if (test[part] === undefined) return null;
  const { is_cut: isCut, first_line: line = 1, size = 0 } = test.excerpts?.[part] ?? {};
  const place = line > 1 ? `from line ${line}` : "the start";
  const fullTitle = isCut ? `${title}: ${place} of ${sizeText(size / 1024)}` : title;
  return textBlock(fullTitle, test[part], !isCut && `the ${part} of ${test.name}`);
}

/** @param {Test} test @param {Problem | null} problem @param {TestFiles} [files] */
function failureView(test, problem, files) {
  const sample = test.sample && problem?.samples.find(({ name }) => name === test.name);
  const title = sample && problem ? `Sample ${problem.samples.indexOf(sample) + 1} ` : "Test ";
  const isInteractive = test.transcript || problem?.kind === "interactive";
  const [firstLine, ...moreLines] = test.message.split("\n");
  const blocks = () => {
    if (sample && isInteractive)
      return textBlock("Input", sample.input, `the input of ${test.name}`);
    if (sample && problem) return sampleBlocks(problem, sample, test.name, test.output);
    return [
      excerptBlock(test, "input", "Input"),
      !isInteractive && excerptBlock(test, "answer", "Expected output"),
      !isInteractive && excerptBlock(test, "output", files ? "Output" : "Your output"),
    ];
  };
  const section = panel(
    [title, make("small", null, test.name), " ", verdictBadge(test.verdict)],
    firstLine && make("p", "message", firstLine),
    // After a crash, they are the end of standard error, which has its own place.
    moreLines.length > 0 && !test.error_output && preformatted(moreLines.join("\n")),
    make("div", "sides", blocks()),
    test.transcript && textBlock("The conversation", test.transcript),
    test.error_output && textBlock("The end of standard error", test.error_output),
    files && make("p", "downloads", "Download the whole ", files(test)),
  );
  section.classList.add("failure");
  return section;
}

/** @param {Test[]} tests @param {TestFiles} [files] */
function testsView(tests, files) {
  const list = make("div", "tests");
  const onlyFailed = make("input", {
    type: "checkbox",
    id: "only-failed",
    onchange: () => show(ROWS_AT_ONCE),
  });
  const more = button("Show more", null, { id: "more-tests" });
  const row = (test) => [
    [
      test.name,
      files && make("small", "downloads", " ", files(test)),
      test.message && make("p", "quiet message", test.message.split("\n")[0]),
    ],
    verdictBadge(test.verdict),
    test.verdict !== "SKIP" && timeText(1000 * test.cpu_ms),
    test.verdict !== "SKIP" && sizeText(test.memory_kib),
  ];
  function show(count) {
    const chosen = onlyFailed.checked ? tests.filter(hasFailed) : tests;
    fill(list, listTable(["Test", "Verdict", "Time ", "Memory "], chosen.slice(0, count).map(row)));
    more.hidden = chosen.length <= count;
    more.textContent = `Show more of the ${chosen.length}`;
    more.onclick = () => show(count * 4);
  }
  show(ROWS_AT_ONCE);
  return make(
    "details",
    { className: "card", open: tests.length <= 12 },
    make("summary", null, "Each test"),
    tests.some(hasFailed) && make("label", "row", onlyFailed, "Only those that failed"),
    list,
    more,
  );
}

/**
 * @param {SubmissionReport} report
 * @param {Problem | null} problem is null if it is gone, or has changed since
 * @param {{showsPoints: boolean, files?: TestFiles}} options
 */
export function detailsView(report, problem, { showsPoints, files }) {
  const groups = report.groups.map((group) => [
    group.name,
    verdictBadge(group.verdict),
    ...(showsPoints ? [group.max_score !== 0 && pointsText(group)] : []),
  ]);
  const headings = ["Group", "Verdict", ...(showsPoints ? ["Score "] : [])];
  const hasRun = report.tests.some(({ verdict }) => verdict !== "SKIP");
  const failures = report.tests.filter(
    (test) => hasFailed(test) && (test.sample || hasEvidence(test)),
  );
  return [
    report.compile_log.trim() !== "" &&
      panel("The compiler's messages", preformatted(report.compile_log, { id: "log" })),
    failures.slice(0, MOST_FAILURES).map((test) => failureView(test, problem, files)),
    hasRun && groups.length > 1 && panel("Groups", listTable(headings, groups, "limited groups")),
    hasRun && testsView(report.tests, files),
  ];
}
