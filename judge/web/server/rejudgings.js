// For a teacher: judging submissions again, with the progress and what has changed.

import { fill, hint, listTable, make, verdictBadge } from "../shared/elements.js";
import { countOf, rounded, VERDICT_NAMES } from "../shared/format.js";
import { keepCurrent, request, showErrorsIn } from "./api.js";
import { hasPoints, loadProblems, problemField, problemTitle } from "./problems.js";
import { seesOwners } from "./session.js";
import { loadStudents, studentField, studentName } from "./students.js";
import {
  anchor,
  capitalised,
  dateText,
  factsLine,
  field,
  heading,
  panel,
  submissionPath,
} from "./widgets.js";

const POLL_MS = 1500;

/** @param {Rejudging} rejudging */
const isUnderWay = ({ done, total }) => done < total;
/** @param {Rejudging} rejudging */
const subjectOf = ({ problem }) => (problem ? problemTitle(problem) : "Any problem");

/** @param {AbortSignal} signal @param {Record<string, string>} options */
function rejudgeForm(signal, options) {
  const problem = problemField("problem", options.problem);
  const student = studentField("student", "Everybody", options.owner);
  const verdicts = Object.entries(VERDICT_NAMES).filter(([code]) => code !== "SKIP");
  const verdict = make(
    "select",
    { id: "with-verdict" },
    make("option", { value: "" }, "Any"),
    verdicts.map(([value, name]) => make("option", { value }, capitalised(name))),
  );
  const outdated = make("input", { id: "outdated", type: "checkbox" });
  const messages = make("div");
  const start = make("button", { id: "start-rejudging", className: "control primary" }, "Rejudge");
  async function send() {
    const choices = Object.entries({
      problem: problem.value,
      owner: student.owner(),
      verdict: verdict.value,
      outdated: outdated.checked,
    }).filter(([, value]) => value);
    if (choices.length === 0 && !confirm("Judge every submission again?")) return;
    const body = Object.fromEntries(choices);
    const { id } = await request("rejudgings", signal, { method: "POST", body });
    location.hash = `#/rejudgings/${id}`;
  }
  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    await showErrorsIn(messages, send());
    start.disabled = false;
  }
  return make(
    "form",
    { onsubmit },
    make(
      "div",
      "row fields",
      field("Problem", problem),
      seesOwners() && field("Student", student.content),
      field("Verdict", verdict),
    ),
    make("label", "row", outdated, "Only those judged before their problem was last changed"),
    messages,
    make("div", "row actions", hint("New submissions are judged first."), start),
  );
}

/** @param {Rejudging[]} rejudgings */
function rejudgingsTable(rejudgings) {
  if (rejudgings.length === 0) return make("p", "empty", "Nothing has been rejudged yet.");
  const rows = rejudgings.map((each) => [
    anchor(`rejudgings/${each.id}`, dateText(each.created_at)),
    subjectOf(each),
    each.by,
    `${each.done} of ${each.total}`,
    each.changed,
  ]);
  return listTable(["Started", "Problem", "By", "Judged ", "Changed "], rows, "rejudgings");
}

/** @param {AbortSignal} signal @param {Record<string, string>} options */
export async function rejudgingsView(signal, options) {
  const load = async () => (await request("rejudgings", signal)).rejudgings;
  const [first] = await Promise.all([load(), loadProblems(signal), loadStudents(signal)]);
  const list = make("div");
  const show = (all) => fill(list, rejudgingsTable(all));
  show(first);
  const delay = (all) => all.some(isUnderWay) && POLL_MS;
  showErrorsIn(list, keepCurrent(signal, first, { load, show, delay }));
  const content = make(
    "div",
    "narrow",
    make("header", null, heading("Rejudging")),
    panel("Judge submissions again", rejudgeForm(signal, options)),
    panel("Earlier rejudgings", list),
  );
  return { title: "Rejudging", content };
}

/** @param {Rejudging} rejudging */
function changesTable({ changes = [] }) {
  const outcome = (problem, { verdict, score }) => [
    verdictBadge(verdict),
    hasPoints(problem) && score !== null && ` ${rounded(score)}`,
  ];
  const rows = changes.map(({ submission, owner, problem, before, after }) => [
    anchor(submissionPath(submission), studentName(owner)),
    problemTitle(problem),
    outcome(problem, before),
    outcome(problem, after),
  ]);
  return listTable(["Submission by", "Problem", "Before", "After"], rows, "changes");
}

/** @param {AbortSignal} signal @param {string} id */
export async function rejudgingView(signal, id) {
  const load = () => request(`rejudgings/${encodeURIComponent(id)}`, signal);
  const [first] = await Promise.all([load(), loadProblems(signal), loadStudents(signal)]);
  const body = make("div", { id: "rejudging" });
  /** @param {Rejudging} rejudging */
  function show(rejudging) {
    const { done, total, changed } = rejudging;
    const count = `${isUnderWay(rejudging) ? `${done} of` : "Finished:"} ${countOf(total, "submission")}`;
    const story = `${count} judged again, and ${changed === 0 ? "none" : changed} changed.`;
    fill(
      body,
      make(
        "section",
        "card",
        total > 0 && make("progress", { max: total, value: done, "aria-label": "Judged again" }),
        make("p", null, total > 0 ? story : "No submission fits what you chose."),
      ),
      changed > 0 && panel("Changes", changesTable(rejudging)),
    );
  }
  show(first);
  const delay = (rejudging) => isUnderWay(rejudging) && POLL_MS;
  showErrorsIn(body, keepCurrent(signal, first, { load, show, delay }));
  const title = `Rejudging ${first.id}`;
  const facts = factsLine(subjectOf(first), `by ${first.by}`, dateText(first.created_at));
  const top = make("header", null, make("div", null, heading(title), facts));
  return { title, content: make("div", "narrow", top, body) };
}
