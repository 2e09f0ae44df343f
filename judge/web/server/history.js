// Lists of earlier submissions.

import { fill, listTable, make } from "../shared/elements.js";
import { pause, request, showErrorsIn } from "./api.js";
import { loadProblems, problemNames } from "./problems.js";
import { languageName, seesOwners, session } from "./session.js";
import {
  anchor,
  dateText,
  heading,
  pointsText,
  problemPath,
  statusBadge,
  submissionPath,
  withQuery,
} from "./widgets.js";

const HISTORY_PAGE = 25;

/** @param {Submission[]} submissions @param {boolean} namesProblems */
function submissionsTable(submissions, namesProblems) {
  const hasOwners = seesOwners();
  const headings = [
    "Submitted",
    ...(hasOwners ? ["Owner"] : []),
    ...(namesProblems ? ["Problem"] : []),
    "Language",
    "Verdict",
    "Score ",
  ];
  const rows = submissions.map((each) => [
    anchor(submissionPath(each.id), dateText(each.created_at)),
    ...(hasOwners ? [each.owner] : []),
    ...(namesProblems ? [problemNames.get(each.problem) ?? each.problem] : []),
    languageName(each.language),
    statusBadge(each),
    pointsText(each),
  ]);
  return listTable(headings, rows, "history");
}

/**
 * One page, which keeps itself up to date. `footer` makes its links from the next cursor.
 * @param {Record<string, unknown>} query @param {AbortSignal} signal
 * @param {(next: string | null) => Content} footer
 */
export async function historyList(query, signal, footer) {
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
  const refresh = async (page) => {
    while (page.submissions.some(({ status }) => status !== "finished")) {
      await pause(2000, signal);
      const newer = await load();
      if (JSON.stringify(newer) !== JSON.stringify(page)) show((page = newer));
    }
  };
  const first = await load();
  show(first);
  showErrorsIn(list, refresh(first));
  return list;
}

/** @param {AbortSignal} signal @param {Record<string, string>} options */
export async function historyView(signal, { problem, cursor }) {
  if (!session.knowsProblems) session.knowsProblems = Boolean(await loadProblems(signal));
  const step = (text, to, id) =>
    Object.assign(anchor(withQuery("submissions", { problem, cursor: to }), text, "control"), {
      id,
    });
  const list = await historyList(
    { problem, cursor, limit: HISTORY_PAGE },
    signal,
    (next) =>
      (cursor || next) &&
      make(
        "nav",
        { className: "row", "aria-label": "Pages" },
        cursor && step("Newest", null, "newest"),
        next && step("Older", next, "older"),
      ),
  );
  const title = seesOwners() ? "All submissions" : "Submissions";
  const subject = problem && [
    " to ",
    anchor(problemPath(problem), problemNames.get(problem) ?? problem),
  ];
  const top = make("header", null, heading(title, subject));
  return { title, content: make("div", "narrow", top, make("section", "card", list)) };
}
