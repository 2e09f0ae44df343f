// Lists of earlier submissions.

import { fill, listTable, make } from "../shared/elements.js";
import { keepCurrent, request, showErrorsIn } from "./api.js";
import { contestProblem, watchContestPart } from "./contest.js";
import { hasPoints, loadProblems, problemField, problemTitle } from "./problems.js";
import { isAdministrator, languageName, seesOwners, session } from "./session.js";
import { loadStudents, studentField, studentName } from "./students.js";
import {
  anchor,
  dateText,
  field,
  heading,
  pointsText,
  statusBadge,
  submissionPath,
  withQuery,
} from "./widgets.js";

const HISTORY_PAGE = 25;
const FIRST_POLL_MS = 2000;
const SLOWEST_POLL_MS = 15_000;
const TEACHER_POLL_MS = 5000;

/** @param {Submission} submission */
function timeCell({ id, problem, created_at: time }) {
  const isEarly = contestProblem(problem) && time < (session.contest?.start ?? "");
  return [
    anchor(submissionPath(id), dateText(time)),
    isEarly && [" ", make("small", null, "before the start; does not count")],
  ];
}

/** @param {Submission[]} submissions @param {boolean} namesProblems */
function submissionsTable(submissions, namesProblems) {
  /** @param {Submission} submission */
  const points = (submission) => hasPoints(submission.problem) && pointsText(submission);
  /** @type {[string, unknown, (submission: Submission) => Content][]} */
  const all = [
    ["Submitted", true, timeCell],
    ["Student", seesOwners(), (each) => studentName(each.owner)],
    ["Problem", namesProblems, (each) => problemTitle(each.problem)],
    ["Language", true, (each) => languageName(each.language)],
    ["Verdict", true, statusBadge],
    ["Score ", submissions.some(points), points],
  ];
  const columns = all.filter(([, isShown]) => isShown);
  const rows = submissions.map((each) => columns.map(([, , cell]) => cell(each)));
  const titles = columns.map(([title]) => title);
  return listTable(titles, rows, "history");
}

/**
 * One page, which keeps itself up to date. `footer` makes its links from the next cursor.
 * @param {Record<string, unknown>} query @param {AbortSignal} signal
 * @param {(next: string | null) => Content} footer
 * @param {Promise<unknown>} known settles when the problems and students can be named
 */
export async function historyList(query, signal, footer, known) {
  const list = make("div");
  const load = () => request(withQuery("submissions", query), signal);
  const show = ({ submissions, next }) => {
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    fill(
      list,
      submissions.length > 0
        ? submissionsTable(submissions, !query.problem)
        : make("p", "empty", "No submissions yet."),
      footer(next),
    );
    [...list.querySelectorAll("a")].find(({ hash }) => hash === focused)?.focus();
  };
  // The longer the queue is, the less often each page asks.
  let polls = 0;
  const delay = ({ submissions }) => {
    if (seesOwners()) return TEACHER_POLL_MS;
    const isOpen = submissions.some(({ status }) => status !== "finished");
    return isOpen && Math.min(FIRST_POLL_MS * 1.3 ** polls++, SLOWEST_POLL_MS);
  };
  const [first] = await Promise.all([load(), known]);
  show(first);
  showErrorsIn(list, keepCurrent(signal, first, { load, show, delay }));
  // A rejudging or the release of results changes the contest's state too.
  watchContestPart(
    signal,
    (contest) => [contest.withholds_results, contest.problems],
    () => showErrorsIn(list, load().then(show)),
  );
  return list;
}

/** @param {Record<string, string>} chosen */
function filtersView({ problem, owner, status }) {
  const problems = problemField("problem", problem);
  const student = studentField("student", "Everybody", owner);
  const states = { "": "Any", queued: "Queued", running: "Running", finished: "Finished" };
  const state = make(
    "select",
    { id: "status" },
    Object.entries(states).map(([value, name]) =>
      make("option", { value, selected: value === status }, name),
    ),
  );
  const apply = (event) => {
    event.preventDefault();
    const query = { problem: problems.value, owner: student.owner(), status: state.value };
    location.hash = `#/${withQuery("submissions", query)}`;
  };
  for (const control of [problems, student.content, state]) control.onchange = apply;
  return make(
    "form",
    { className: "row fields", onsubmit: apply },
    field("Problem", problems),
    seesOwners() && field("Student", student.content),
    isAdministrator() && field("State", state),
  );
}

/** @param {AbortSignal} signal @param {Record<string, string>} options */
export async function historyView(signal, { problem, owner, status, cursor }) {
  const filters = { problem, owner, status };
  const step = (text, to, id) =>
    Object.assign(anchor(withQuery("submissions", { ...filters, cursor: to }), text, "control"), {
      id,
    });
  const list = await historyList(
    { ...filters, cursor, limit: HISTORY_PAGE },
    signal,
    (next) =>
      (cursor || next) &&
      make(
        "nav",
        { className: "row", "aria-label": "Pages" },
        cursor && step("Newest", null, "newest"),
        next && step("Older", next, "older"),
      ),
    Promise.all([loadProblems(signal), loadStudents(signal)]),
  );
  const title = seesOwners() ? "Submissions" : "Your submissions";
  const rejudge =
    isAdministrator() && anchor(withQuery("rejudgings", { problem, owner }), "Rejudge…", "control");
  const top = make("header", null, heading(title), rejudge);
  const content = make("div", "narrow", top, make("section", "card", filtersView(filters), list));
  return { title, content };
}
