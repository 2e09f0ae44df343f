// One submission, from the queue to its result, and its source.

import { button, fill, linkButton, make, notice, preformatted } from "../shared/elements.js";
import { VERDICT_NAMES } from "../shared/format.js";
import { followEvents, request, requestBytes, showErrorsIn } from "./api.js";
import { highlightedLines } from "./code_editor.js";
import { contestProblem, watchContestPart } from "./contest.js";
import { DraftStore } from "./drafts.js";
import { hasPoints, problemIndex, problemTitle } from "./problems.js";
import { detailsView, progressView, summaryView, withheldSummaryView } from "./result.js";
import { isAdministrator, languageName, OUTPUTS, redraw, seesOwners, session } from "./session.js";
import { loadStudents, studentName } from "./students.js";
import {
  anchor,
  capitalised,
  copyButton,
  dateText,
  factsLine,
  heading,
  pointsText,
  problemPath,
  saveFile,
  submissionPath,
  withQuery,
} from "./widgets.js";

const NOT_YET_RELEASED =
  "The student sees this once you release the results. Until then they see only whether it " +
  "compiled, and how it did on the samples.";
const MOST_NUMBERED_LINES = 5000;
const LONGEST_NUMBERED = 300_000;

/** @param {string} path @param {Test} test @param {AbortSignal} signal @param {Element} messages */
function testFiles(path, { name }, signal, messages) {
  const save = async (part, extension) => {
    const bytes = await requestBytes(`${path}/tests/${encodeURIComponent(name)}/${part}`, signal);
    saveFile(`${name.replaceAll("/", "-")}.${extension}`, bytes);
  };
  const link = (part, extension) =>
    linkButton(part, () => showErrorsIn(messages, save(part, extension)));
  return [link("input", "in"), " · ", link("answer", "ans")];
}

/** @param {Submission} submission @param {Uint8Array} bytes @param {Problem | null} problem */
function sourceView(submission, bytes, problem) {
  const { language } = submission;
  if (language === OUTPUTS) {
    const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
    const name = `${submission.problem}.${isZip ? "zip" : "out"}`;
    const save = button(`Download ${name}`, () => saveFile(name, bytes), { id: "handed-in" });
    return make("section", "card", make("div", "row", make("h2", null, "Outputs"), save));
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const isShort = text.length <= LONGEST_NUMBERED && text.split("\n").length <= MOST_NUMBERED_LINES;
  const lines = isShort ? highlightedLines(text.replace(/\n$/, ""), language) : text;
  const shown = preformatted(lines, { id: "source", className: "cm-s-judge" });
  const edit = () => {
    if (!problem) return;
    new DraftStore(problem).replace({ text, language, isSubmitted: true }, "an earlier submission");
    location.hash = `#/${problemPath(submission.problem)}`;
  };
  const controls = [
    copyButton("the source", shown, text),
    problem && button("Edit and submit again", edit, { id: "edit" }),
  ];
  return make("section", "card", make("div", "row", make("h2", null, "Source"), controls), shown);
}

/** @param {AbortSignal} signal @param {string} id @param {Record<string, string>} options */
export async function submissionView(signal, id, { view }) {
  const path = submissionPath(id);
  const inView = (address) => withQuery(address, { view: isAdministrator() && view });
  const [submission, source] = await Promise.all([
    request(inView(path), signal),
    requestBytes(`${path}/source?decoded=true`, signal),
    !session.students && loadStudents(signal),
  ]);
  const problem = await request(problemPath(submission.problem), signal).catch((error) => {
    if (error.status === 404) return null;
    throw error;
  });
  if (problem) problemIndex.set(problem.id, problem);
  const isFull = isAdministrator() && view === "full";
  const showsPoints = hasPoints(submission.problem);

  const verdict = make("div", { id: "verdict", role: "status" });
  const summary = make("div", { id: "summary" });
  const details = make("div");
  const messages = make("div");
  const rejudge = button("Rejudge", null, { id: "rejudge" });

  function showVerdict(current) {
    const isFinished = current.status === "finished";
    const state = isFinished ? "submitted" : current.waits_for ? "waiting" : current.status;
    const words = VERDICT_NAMES[current.verdict] ?? state;
    verdict.className = `verdict ${current.verdict ?? (isFinished ? "PC" : "SKIP")}`;
    fill(
      verdict,
      make("b", null, capitalised(words)),
      make("span", null, showsPoints && pointsText(current)),
    );
    rejudge.disabled = !isFinished || !problem;
  }
  let shownRun = Infinity;
  function showResult(finished) {
    shownRun = finished.run;
    const [report] = finished.result.submissions;
    showVerdict(finished);
    fill(summary, finished.verdict ? summaryView(report) : withheldSummaryView(report));
    const judged = problem?.revision === finished.revision ? problem : null;
    const files = isFull ? (test) => testFiles(path, test, signal, messages) : undefined;
    fill(details, detailsView(report, judged, { showsPoints, files }));
  }
  async function follow(current) {
    if (current.result) return showResult(current);
    let tests = [];
    const showProgress = () => fill(summary, progressView(current, tests, problem?.test_count));
    showVerdict(current);
    showProgress();
    fill(details);
    const onEvents = (events) => {
      for (const [name, data] of events) {
        if (name === "test") tests.push(data);
        if (name !== "status") continue;
        tests = [];
        showVerdict((current = data));
      }
      if (events.length > 0) showProgress();
    };
    showResult(await followEvents(inView(`${path}/events`), signal, onEvents));
  }
  async function judgeAgain() {
    const queued = await request(`${path}/rejudge`, signal, { method: "POST" });
    // If it has a result already, that is not in the chosen view.
    await follow({ ...queued, status: "queued", verdict: null, score: null, result: null });
  }
  rejudge.onclick = async () => {
    rejudge.disabled = true;
    await showErrorsIn(messages, judgeAgain());
    rejudge.disabled = false;
  };
  showErrorsIn(messages, follow(submission));

  watchContestPart(signal, (contest) => contest.withholds_results, redraw);
  const showRejudged = (latest) => latest.result && latest.run > shownRun && showResult(latest);
  watchContestPart(
    signal,
    () => contestProblem(submission.problem),
    () => showErrorsIn(messages, request(inView(path), signal).then(showRejudged)),
  );
  const isWithheld = session.contest?.withholds_results && contestProblem(submission.problem);

  const name = problemTitle(submission.problem);
  const { owner } = submission;
  const facts = factsLine(
    seesOwners() && anchor(withQuery("submissions", { owner }), studentName(owner)),
    languageName(submission.language),
    dateText(submission.created_at),
  );
  const switchView = anchor(
    withQuery(path, { view: !isFull && "full" }),
    isFull ? "Student's view" : "Full view",
    "control",
  );
  switchView.id = "switch-view";
  const content = make(
    "div",
    "narrow",
    make(
      "header",
      null,
      make(
        "div",
        null,
        heading("Submission to ", problem ? anchor(problemPath(problem.id), name) : name),
        facts,
      ),
      isAdministrator() && make("div", "row", switchView, rejudge),
    ),
    messages,
    isAdministrator() && !isFull && isWithheld && notice(NOT_YET_RELEASED),
    make("section", { className: "card outcome", "aria-label": "Result" }, verdict, summary),
    details,
    sourceView(submission, source, problem),
  );
  return { title: `Submission to ${name}`, content };
}
