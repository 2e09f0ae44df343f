// The scoreboard. A teacher's is live, and leads to the submissions of each student and problem.

import { fill, make, notice } from "../shared/elements.js";
import { countOf, rounded } from "../shared/format.js";
import { keepCurrent, request, showErrorsIn } from "./api.js";
import { durationText } from "./clock.js";
import { watchContestPart } from "./contest.js";
import { isAdministrator, redraw, session } from "./session.js";
import { anchor, dateText, heading, problemLabel, problemPath, withQuery } from "./widgets.js";

const POLL_MS = 15_000;
const FROZEN_POLL_MS = 45_000;
const TEACHER_POLL_MS = 5000;

/** @param {number} count */
const triesText = (count) => (count === 1 ? "1 try" : `${count} tries`);

/** Its class, its two lines and their meaning. @param {ScoreCell} cell */
function icpcCell({ solved, is_first: isFirst, minute, tries, pending }) {
  if (solved) {
    const meaning = `${isFirst ? "first to solve" : "solved"}, in minute ${minute}`;
    return [
      isFirst ? "first" : "AC",
      `${isFirst ? "★" : "✓"} ${minute}`,
      triesText(tries),
      meaning,
    ];
  }
  if (pending > 0) return ["pending", "?", `${tries} + ${pending}`, `${pending} not yet shown`];
  return tries > 0 ? ["WA", "✗", triesText(tries), "not solved"] : null;
}

/** @param {ScoreCell} cell */
function pointsCell({ solved, score, tries, pending }) {
  if (pending > 0 && !solved)
    return ["pending", `${rounded(score)} ?`, `${tries} + ${pending}`, `${pending} not yet shown`];
  if (tries === 0 && score === 0) return null;
  const className = solved ? "AC" : score > 0 ? "PC" : "WA";
  return [className, rounded(score), triesText(tries), solved ? "solved" : "not solved"];
}

/** @param {Scoreboard} board @param {ScoreRow} row */
function rowView({ scoring, problems }, row) {
  const { owner, extra_seconds: extra } = row;
  const linked = (content, problem) =>
    owner ? anchor(withQuery("submissions", { owner, problem }), content) : content;
  /** @param {ScoreCell} cell @param {number} i */
  const cellView = (cell, i) => {
    const onlyCompileErrors = owner &&
      cell.submissions > 0 && ["SKIP", "–", "0 tries", "no try counts"];
    const look = (scoring === "icpc" ? icpcCell(cell) : pointsCell(cell)) || onlyCompileErrors;
    if (!look) return make("td");
    const [className, result, tries, title] = look;
    const label = { "data-label": problems[i].label };
    const lines = [make("b", label, result), " ", make("small", null, tries)];
    const box = make("span", { className: `cell ${className}`, title }, lines);
    return make("td", label, linked(box, problems[i].id));
  };
  // A phone shows no headings, but these units and the cells' labels.
  const total = (className, unit, value) => make("td", { className, "data-unit": unit }, value);
  const totals =
    scoring === "icpc"
      ? [total("sum", "solved", row.solved), total("penalty", "min", row.penalty)]
      : total("sum", "points", rounded(row.score));
  const notes = [owner !== row.name && owner, extra && `+${durationText(extra)}`].filter(Boolean);
  return make(
    "tr",
    row.team === session.contest?.team ? "own" : "",
    make("td", "rank", row.rank),
    make("th", { scope: "row" }, linked(row.name), " ", make("small", null, notes.join(" · "))),
    totals,
    row.cells.map(cellView),
  );
}

/** @param {Scoreboard} board @param {ScoreRow[]} rows */
function scoreTable(board, rows) {
  const totals = board.scoring === "icpc" ? ["Solved", "Penalty"] : ["Score"];
  const column = (problem) => {
    const link = anchor(problemPath(problem.id), problemLabel(problem));
    return make("th", { title: problem.name }, link);
  };
  const head = make(
    "tr",
    null,
    make("th", "rank", "Rank"),
    make("th", "who", "Name"),
    totals.map((title) => make("th", title.toLowerCase(), title)),
    board.problems.map(column),
  );
  const body = rows.map((row) => rowView(board, row));
  return make("table", "scoreboard", make("thead", null, head), make("tbody", null, body));
}

/** @param {Scoreboard} board */
function legendView({ scoring }) {
  const meanings =
    scoring === "icpc"
      ? { first: "★ first to solve", AC: "✓ solved, in that minute", WA: "✗ not solved" }
      : { AC: "solved", PC: "some points", WA: "no points" };
  const all = Object.entries({
    ...meanings,
    pending: "? being judged, or frozen",
    SKIP: "1 + 2: tries shown + not shown",
  });
  return all.map(([className, text]) => make("span", `badge ${className}`, text));
}

/** @param {Scoreboard} board */
function freezeNotice(board) {
  const { freeze_at: time, is_frozen: isFrozen } = session.contest ?? {};
  const since = time ? ` since ${dateText(time)}` : "";
  if (board.is_frozen)
    return notice(`The scoreboard is frozen${since}. Later submissions show as “?”.`);
  return isAdministrator() && isFrozen && notice(`Frozen for students${since}. This one is live.`);
}

/** @param {AbortSignal} signal @param {Record<string, string>} options */
export async function scoreboardView(signal, { view }) {
  const isPublic = isAdministrator() && view === "public";
  const load = () => request(withQuery("contest/scoreboard", { view: isPublic && view }), signal);
  /** @type {Scoreboard} */
  let board = await load();
  const notices = make("div");
  const standing = make("p", "facts");
  const frame = make("div", { className: "scroll", tabIndex: 0, "aria-label": "Scoreboard" });
  const legend = make("p", "row legend");
  const search = make("input", {
    type: "search",
    placeholder: "Find a name",
    "aria-label": "Find a name",
    oninput: () => show(board),
  });
  /** @param {Scoreboard} newer */
  function show(newer) {
    board = newer;
    const wanted = search.value.trim().toLowerCase();
    const rows = board.rows.filter(({ name, owner = "" }) =>
      `${name} ${owner}`.toLowerCase().includes(wanted),
    );
    const own = board.rows.find(({ team }) => team === session.contest?.team);
    const { length } = board.rows;
    const none = wanted ? "Nobody has that name." : "Nobody takes part yet.";
    search.hidden = length <= 10;
    fill(standing, own ? `Your rank is ${own.rank} of ${length}.` : countOf(length, "student"));
    fill(notices, freezeNotice(board));
    fill(frame, rows.length > 0 ? scoreTable(board, rows) : make("p", "empty", none));
    fill(legend, legendView(board));
  }
  show(board);
  const delay = ({ is_frozen: isFrozen }) =>
    isAdministrator() ? TEACHER_POLL_MS : isFrozen ? FROZEN_POLL_MS : POLL_MS;
  showErrorsIn(frame, keepCurrent(signal, board, { load, show, delay }));
  watchContestPart(
    signal,
    (state) => [state.phase, state.is_frozen, state.shows_scoreboard],
    redraw,
  );

  const switchView =
    isAdministrator() &&
    Object.assign(
      anchor(
        withQuery("scoreboard", { view: !isPublic && "public" }),
        isPublic ? "Live view" : "Public view",
        "control",
      ),
      { id: "switch-view" },
    );
  const top = make(
    "header",
    null,
    make("div", null, heading("Scoreboard"), standing),
    make("div", "row", search, switchView),
  );
  const content = make("div", "standings", top, notices, make("section", "card", frame, legend));
  content.style.setProperty("--problems", String(board.problems.length));
  return { title: "Scoreboard", content };
}
