// The list of problems.

import { fill, listTable, make } from "../shared/elements.js";
import { rounded, sizeText, timeText } from "../shared/format.js";
import { request } from "./api.js";
import { anchor, heading, problemPath, withQuery } from "./widgets.js";

export const problemNames = new Map();

/** @param {AbortSignal} signal @returns {Promise<Problem[]>} */
export async function loadProblems(signal) {
  const problems = [];
  let cursor;
  do {
    const page = await request(withQuery("problems", { limit: 500, cursor }), signal);
    problems.push(...page.problems);
    cursor = page.next;
  } while (cursor);
  for (const { id, name } of problems) problemNames.set(id, name);
  return problems;
}

/** @param {Limits} limits */
export const timeLimitText = (limits) => timeText(1000 * limits.time_ms);

/** @param {Problem[]} problems */
function problemsTable(problems) {
  return listTable(
    ["Problem", "Time ", "Memory ", "Tests ", "Points "],
    problems.map((problem) => [
      [
        anchor(problemPath(problem.id), problem.name),
        problem.id !== problem.name && make("small", "id", problem.id),
      ],
      timeLimitText(problem.limits),
      sizeText(problem.limits.memory_kib),
      problem.test_count,
      problem.max_score !== null && rounded(problem.max_score),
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
    const none = wanted ? "No problem has that name." : "This server has no problems yet.";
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
