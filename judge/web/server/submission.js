// One submission, from the queue to its result, and its source.

import { button, fill, make, preformatted } from "../shared/elements.js";
import { VERDICT_NAMES } from "../shared/format.js";
import { followEvents, request, requestBytes, showErrorsIn } from "./api.js";
import { detailsView, progressView, summaryView } from "./result.js";
import { isAdministrator, languageName, seesOwners } from "./session.js";
import { drafts } from "./storage.js";
import {
  anchor,
  capitalised,
  copyButton,
  dateText,
  factsLine,
  heading,
  pointsText,
  problemPath,
  submissionPath,
  withQuery,
} from "./widgets.js";

const MOST_NUMBERED_LINES = 5000;

/** @param {Submission} submission @param {Uint8Array} bytes @param {boolean} canEdit */
function sourceView(submission, bytes, canEdit) {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const lines = text.replace(/\n$/, "").split("\n");
  const numbered =
    lines.length <= MOST_NUMBERED_LINES && lines.map((line) => make("span", null, `${line}\n`));
  const shown = preformatted(numbered || text, { id: "source" });
  const edit = () => {
    const draft = drafts.get(submission.problem);
    const isLost = !draft.isSubmitted && draft.text.trim() !== "" && draft.text !== text;
    if (isLost && !confirm("Replace your draft for this problem, which you have not submitted?"))
      return;
    drafts.set(submission.problem, { text, language: submission.language, isSubmitted: true });
    location.hash = `#/${problemPath(submission.problem)}`;
  };
  const controls = [
    copyButton("the source", shown, text),
    canEdit && button("Edit and submit again", edit, { id: "edit" }),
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
  ]);
  const problem = await request(problemPath(submission.problem), signal).catch((error) => {
    if (error.status === 404) return null;
    throw error;
  });

  const verdict = make("div", { id: "verdict", role: "status" });
  const summary = make("div", { id: "summary" });
  const details = make("div");
  const messages = make("div");
  const rejudge = button("Rejudge", null, { id: "rejudge" });

  function showVerdict(current) {
    const isFinished = current.status === "finished";
    const words = isFinished ? VERDICT_NAMES[current.verdict] : current.status;
    verdict.className = `verdict ${isFinished ? current.verdict : "SKIP"}`;
    fill(
      verdict,
      make("b", null, capitalised(words)),
      make("span", null, isFinished && pointsText(current)),
    );
    rejudge.disabled = !isFinished || !problem;
  }
  function showResult(finished) {
    const [report] = finished.result.submissions;
    showVerdict(finished);
    fill(summary, summaryView(report));
    fill(details, detailsView(report, problem?.revision === finished.revision ? problem : null));
  }
  async function follow(current) {
    if (current.result) return showResult(current);
    let tests = [];
    const showProgress = () =>
      fill(summary, progressView(current.status, tests, problem?.test_count));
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
    await follow({ ...queued, status: "queued", result: null });
  }
  rejudge.onclick = async () => {
    rejudge.disabled = true;
    await showErrorsIn(messages, judgeAgain());
    rejudge.disabled = false;
  };
  showErrorsIn(messages, follow(submission));

  const name = problem?.name ?? submission.problem;
  const facts = factsLine(
    seesOwners() && submission.owner,
    languageName(submission.language),
    dateText(submission.created_at),
  );
  const isFull = view === "full";
  const switchView = anchor(
    withQuery(path, { view: !isFull && "full" }),
    isFull ? "Submitter's view" : "Full view",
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
    make("section", { className: "card outcome", "aria-label": "Result" }, verdict, summary),
    details,
    sourceView(submission, source, Boolean(problem)),
  );
  return { title: `Submission to ${name}`, content };
}
