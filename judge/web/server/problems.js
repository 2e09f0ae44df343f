// The list of problems, and what other views need to know of each.

import { fill, listTable, make } from "../shared/elements.js";
import { rounded, sizeText, timeText } from "../shared/format.js";
import { request } from "./api.js";
import { contestProblem } from "./contest.js";
import { session } from "./session.js";
import { anchor, heading, problemPath, withQuery } from "./widgets.js";

/** The problems that the page has met, by id. @type {Map<string, Problem>} */
export const problemIndex = new Map();

/** @param {AbortSignal} signal @returns {Promise<Problem[]>} */
export async function loadProblems(signal) {
  const problems = [];
  let cursor;
  do {
    const page = await request(withQuery("problems", { limit: 500, cursor }), signal);
    problems.push(...page.problems);
    cursor = page.next;
  } while (cursor);
  for (const problem of problems) problemIndex.set(problem.id, problem);
  return problems;
}

/** @param {Limits} limits */
export const timeLimitText = (limits) => timeText(1000 * limits.time_ms);

/** With its label in the contest. @param {string} id */
export function problemTitle(id) {
  const problem = contestProblem(id);
  return problem ? `${problem.label}. ${problem.name}` : (problemIndex.get(id)?.name ?? id);
}

/** False where only solving it counts. @param {string} id */
export function hasPoints(id) {
  if (session.contest?.scoring === "icpc" && contestProblem(id)) return false;
  return !(problemIndex.get(id) ?? contestProblem(id))?.pass_fail;
}

/** A list to choose one from, or none. @param {string} id @param {string} [chosen] */
export function problemField(id, chosen = "") {
  const inContest = session.contest?.problems.map((problem) => problem.id) ?? [];
  const option = (value) =>
    make("option", { value, selected: value === chosen }, value ? problemTitle(value) : "All");
  const ids = new Set(["", ...inContest, ...problemIndex.keys(), chosen]);
  return make("select", { id }, [...ids].map(option));
}

/** @param {Problem[]} problems */
export function problemsTable(problems) {
  const points = ({ id, max_score: most }) => hasPoints(id) && most !== null && rounded(most);
  const showsPoints = problems.some(points);
  return listTable(
    ["Problem", "Time ", "Memory ", "Tests ", ...(showsPoints ? ["Points "] : [])],
    problems.map((problem) => [
      [
        anchor(problemPath(problem.id), problem.name),
        problem.id !== problem.name && make("small", "id", problem.id),
      ],
      timeLimitText(problem.limits),
      sizeText(problem.limits.memory_kib),
      problem.test_count,
      ...(showsPoints ? [points(problem)] : []),
    ]),
    "problems",
  );
}

/** @param {AbortSignal} signal */
export async function problemsView(signal) {
  const problems = await loadProblems(signal);
  const list = make("section", "card");
  const show = (wanted) => {
    const fits = ({ id, name }) => `${id} ${name}`.toLowerCase().includes(wanted);
    const shown = problems.filter(fits);
    const none = wanted ? "No problem has that name." : "There are no problems here yet.";
    fill(list, shown.length > 0 ? problemsTable(shown) : make("p", "empty", none));
  };
  show("");
  const search = make("input", {
    type: "search",
    placeholder: "Find a problem",
    "aria-label": "Find a problem",
    oninput: () => show(search.value.trim().toLowerCase()),
  });
  const top = make("header", null, heading("Problems"), problems.length > 10 && search);
  return { title: "Problems", content: make("div", "narrow", top, list) };
}
