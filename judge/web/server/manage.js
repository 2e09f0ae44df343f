// The teacher's page of a contest: its schedule, extra time, the thaw and the reports.

import { button, fill, hint, linkButton, listTable, make } from "../shared/elements.js";
import { countOf } from "../shared/format.js";
import { keepCurrent, request, requestBytes, showErrorsIn } from "./api.js";
import { durationText } from "./clock.js";
import { refreshContest, watchContestPart } from "./contest.js";
import { session } from "./session.js";
import { loadStudents, studentField, studentName } from "./students.js";
import { anchor, dateText, errorLine, field, heading, panel, saveFile } from "./widgets.js";

const POLL_MS = 5000;
const REPORTS = {
  "gradebook.html": "Every student's results and code, and the similarity report",
  "gradebook.csv": "The scores, for a spreadsheet",
  "gradebook.json": "The same results, for programs",
  "feedback.zip": "Feedback to hand to each student",
  "submissions.zip": "The submissions that count",
};

/** @param {Contest} contest */
function scheduleTiles({ start, freeze_at: freeze, common_end: end, last_end: lastEnd }) {
  const extended = lastEnd === end ? null : lastEnd;
  return Object.entries({ Start: start, Freeze: freeze, End: end, "End with extra time": extended })
    .filter(([, time]) => time)
    .map(([title, time]) =>
      make("div", "tile", make("span", null, title), make("b", null, dateText(time ?? ""))),
    );
}

/** @param {Contest} contest @param {() => void} onThaw */
function thawView(contest, onThaw) {
  const { thawed_at: thawedAt, withholds_results: withholds, freeze_at: freeze } = contest;
  if (thawedAt) return make("p", null, `You released the results on ${dateText(thawedAt)}.`);
  if (!withholds && !freeze) return make("p", null, "Students see their results at once.");
  const state = withholds
    ? "Students see only compile errors and the samples' results."
    : `The scoreboard ${contest.is_frozen ? "is" : "will be"} frozen from ${dateText(freeze ?? "")}.`;
  const thaw = button(withholds ? "Release the results" : "Thaw the scoreboard", onThaw, {
    id: "thaw",
    disabled: !contest.can_thaw,
  });
  const wait = !contest.can_thaw && hint("That can be done once everyone's time is up.");
  return [make("p", null, state), make("div", "row actions", thaw, wait)];
}

/** @param {AbortSignal} signal @param {ScoreRow[]} students */
function extraTimePanel(signal, students) {
  const list = make("div", { id: "extra-times" });
  const messages = make("div");
  const student = studentField("student", "Choose a student");
  const minutes = make("input", { id: "minutes", type: "number", min: 0, max: 43200, step: "any" });
  minutes.required = true;

  async function grant(owner, seconds) {
    if (!owner) return fill(messages, errorLine("Choose a student first."));
    const path = `contest/extra-time/${encodeURIComponent(owner)}`;
    await request(path, signal, { method: "PUT", body: { seconds } });
    fill(messages);
    await refreshContest(signal);
    show(await loadStudents(signal));
  }
  /** @param {ScoreRow} row */
  const rowOf = ({ owner = "", extra_seconds: extra = 0 }) => [
    studentName(owner),
    durationText(extra),
    dateText(Date.parse(session.contest?.common_end ?? "") + 1000 * extra),
    linkButton("Remove", () => {
      const question = `Take away the extra time of ${studentName(owner)}?`;
      if (confirm(question)) showErrorsIn(messages, grant(owner, 0));
    }),
  ];
  /** @param {ScoreRow[]} all */
  function show(all) {
    const rows = all.filter((row) => row.extra_seconds).map(rowOf);
    fill(list, rows.length > 0 && listTable(["Student", "Extra time", "Ends", " "], rows));
  }
  show(students);
  const onsubmit = (event) => {
    event.preventDefault();
    showErrorsIn(messages, grant(student.owner(), Math.round(60 * minutes.valueAsNumber)));
  };
  const form = make(
    "form",
    { className: "row fields", onsubmit },
    field("Student", student.content),
    field("Extra minutes in all", minutes),
    make("button", { id: "grant", className: "control" }, "Set"),
  );
  return panel("Extra time", form, messages, list);
}

/** @param {ScoreRow[]} students */
function unjudgedNotice(students) {
  const count = students.flatMap(({ cells }) => cells).reduce((sum, cell) => sum + cell.pending, 0);
  const link = anchor("submissions", countOf(count, "submission"));
  return count > 0 && make("p", "notice", "Not judged yet, and so not in the reports: ", link);
}

/** @param {AbortSignal} signal @param {ScoreRow[]} students */
function reportsPanel(signal, students) {
  const unjudged = make("div");
  const show = (rows) => fill(unjudged, unjudgedNotice(rows));
  show(students);
  const load = () => loadStudents(signal);
  showErrorsIn(unjudged, keepCurrent(signal, students, { load, show, delay: () => POLL_MS }));
  const messages = make("div");
  const row = ([name, content]) => {
    const save = async () => saveFile(name, await requestBytes(`contest/reports/${name}`, signal));
    const control = button(name, null, { className: "link", name });
    control.onclick = async () => {
      Object.assign(control, { disabled: true, textContent: "Preparing…" });
      await showErrorsIn(messages, save());
      Object.assign(control, { disabled: false, textContent: name });
    };
    return [control, content];
  };
  return panel(
    "Reports",
    hint(
      "They hold the results so far, and are final once all time is up and everything is judged.",
    ),
    unjudged,
    messages,
    listTable(["Download", "Holds"], Object.entries(REPORTS).map(row), "reports"),
  );
}

/** @param {AbortSignal} signal */
export async function manageView(signal) {
  const contest = await refreshContest(signal);
  const students = await loadStudents(signal);
  const tiles = make("div", "tiles schedule");
  const results = make("div", { id: "results" });
  const messages = make("div");
  async function thaw() {
    if (!confirm("Show the students all results? This cannot be undone.")) return;
    await request("contest/thaw", signal, { method: "POST" });
    await refreshContest(signal);
  }
  /** @param {Contest} state */
  function show(state) {
    fill(tiles, scheduleTiles(state));
    fill(
      results,
      thawView(state, () => showErrorsIn(messages, thaw())),
    );
  }
  show(contest);
  watchContestPart(signal, (state) => ({ ...state, now: 0, clarifications: 0 }), show);
  const toWork = anchor("scoreboard", "Submissions by student and problem", "control");
  const content = make(
    "div",
    "narrow",
    make("header", null, heading(contest.name), toWork),
    tiles,
    extraTimePanel(signal, students),
    panel("Results", results, messages),
    reportsPanel(signal, students),
  );
  return { title: "Manage", content };
}
