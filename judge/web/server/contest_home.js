// The contest's first page: a countdown before the start, and then its problems.

import { badge, fill, hint, listTable, make, notice } from "../shared/elements.js";
import { countOf, fraction, rounded, sizeText } from "../shared/format.js";
import { clockView, durationText } from "./clock.js";
import { isWaiting, refreshContest, watchContestPart } from "./contest.js";
import { TIME_IS_UP } from "./messages.js";
import { loadProblems, problemIndex, problemsTable, timeLimitText } from "./problems.js";
import { isAdministrator, redraw, session } from "./session.js";
import {
  anchor,
  dateText,
  factsLine,
  heading,
  panel,
  problemLabel,
  problemPath,
} from "./widgets.js";

/** @param {Contest} contest */
function scheduleView({ start, end, extra_seconds: extra }) {
  const length = durationText((Date.parse(end) - Date.parse(start)) / 1000);
  return factsLine(
    `${dateText(start)} to ${dateText(end)}`,
    extra > 0 ? `${length}, with your ${durationText(extra)} of extra time` : length,
  );
}

/** @param {Contest} contest */
function rulesView(contest) {
  const penalty = countOf(contest.penalty_minutes, "minute");
  const scoring = {
    icpc:
      "Whoever solves the most problems wins. Ties go to the least penalty: for each solved " +
      `problem, the minutes until it was solved, and ${penalty} for each failed try before that. ` +
      "Compile errors cost nothing.",
    ioi: "For each group of tests, your best score in any submission counts.",
    points: "For each problem, your best submission counts.",
  };
  const rules = [
    contest.shows_scoreboard &&
      contest.grades_latest &&
      `On the scoreboard: ${scoring[contest.scoring]}`,
    contest.grades_latest
      ? "For your mark, the last submission to each problem counts."
      : scoring[contest.scoring],
    "A submission counts if it reaches the server before your time is up, however late it is judged.",
    "Running your code on the samples or on your own input is not submitting, and costs nothing.",
    contest.withholds_results &&
      "You see compile errors and the samples' results. The rest is hidden until your teacher releases it.",
    contest.shows_scoreboard &&
      contest.freeze_at &&
      !contest.thawed_at &&
      `From ${dateText(contest.freeze_at)} the scoreboard is frozen, and shows no new results.`,
  ];
  const items = rules.filter(Boolean).map((rule) => make("li", null, rule));
  return panel("Rules", make("ul", null, items));
}

/** @param {ContestProblem} problem */
function progressBadge({ submissions, solved, score }) {
  if (submissions === 0) return make("span", "quiet", "nothing submitted");
  if (solved) return badge("AC", "solved");
  const sent = `${submissions} submitted`;
  if (solved === null) return badge("PC", sent);
  return badge(score ? "PC" : "SKIP", `${sent}, not solved`);
}

/** @param {Contest} contest */
function contestTable({ problems, scoring }) {
  const hasPoints = scoring !== "icpc";
  const isStudent = !isAdministrator();
  /** @param {ContestProblem} problem */
  const row = (problem) => {
    const { id, name, score, max_score: most } = problem;
    const limits = problemIndex.get(id)?.limits;
    const points = isStudent && score !== null ? fraction(score, most) : most && rounded(most);
    return [
      [problemLabel(problem), anchor(problemPath(id), name)],
      ...(isStudent ? [progressBadge(problem)] : []),
      limits && timeLimitText(limits),
      limits && sizeText(limits.memory_kib),
      ...(hasPoints ? [points] : []),
    ];
  };
  const headings = ["Problem", isStudent && "You", "Time ", "Memory ", hasPoints && "Points "];
  const className = `contest-problems ${isStudent ? "with-progress" : ""}`;
  return listTable(
    /** @type {string[]} */ (headings.filter(Boolean)),
    problems.map(row),
    className,
  );
}

/** @param {Contest} contest */
function phaseNotice({ phase, withholds_results: withholds }) {
  if (isAdministrator())
    return phase === "before" && notice("Students cannot see these problems until the start.");
  const later = withholds ? " Your results will appear here when your teacher releases them." : "";
  return phase === "over" && notice(TIME_IS_UP + later);
}

/** @param {AbortSignal} signal */
export async function contestHomeView(signal) {
  const contest = await refreshContest(signal);
  const all = await loadProblems(signal);
  const others = all.filter(({ id }) => !contest.problems.some((each) => each.id === id));
  const countdown =
    isWaiting() &&
    make(
      "section",
      "card waiting",
      clockView(signal),
      make("p", null, `You are signed in as ${session.caller?.display_name}.`),
      hint("Keep this page open: the problems appear here by themselves."),
    );
  const page = make("div", "narrow");
  /** @param {Contest} state */
  const show = (state) =>
    fill(
      page,
      make("header", null, make("div", null, heading(state.name), scheduleView(state))),
      phaseNotice(state),
      countdown || make("section", "card", contestTable(state)),
      rulesView(state),
      others.length > 0 && panel("Other problems, which do not count", problemsTable(others)),
    );
  show(contest);
  const stateAtLoad = JSON.stringify(contest.problems.map(({ id }) => id));
  /** @param {Contest} state */
  const update = (state) =>
    JSON.stringify(state.problems.map(({ id }) => id)) === stateAtLoad ? show(state) : redraw();
  watchContestPart(signal, (state) => ({ ...state, now: 0, clarifications: 0 }), update);
  return { title: contest.name, content: page };
}
