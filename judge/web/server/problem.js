// One problem: what it asks, and beside that the form.

import { button, fill, hint, listTable, make, preformatted } from "../shared/elements.js";
import { countOf, rounded, sizeText } from "../shared/format.js";
import { request, showErrorsIn } from "./api.js";
import { contestProblem, watchContestPart } from "./contest.js";
import { editorView } from "./editor.js";
import { historyList } from "./history.js";
import { showNotice } from "./notices.js";
import { outputsView } from "./outputs.js";
import { hasPoints, problemIndex, problemTitle, timeLimitText } from "./problems.js";
import { sampleBlocks } from "./samples.js";
import { isAdministrator, session } from "./session.js";
import { statementView } from "./statement.js";
import { userValue } from "./user_storage.js";
import {
  anchor,
  factsLine,
  heading,
  panel,
  problemLabel,
  problemPath,
  withQuery,
} from "./widgets.js";

/** @param {string} text */
const code = (text) => make("code", null, text);

/** @param {NonNullable<Problem["function"]>} wanted */
function functionNote({ name, arguments: all, returns, changes, methods }) {
  if (methods?.length)
    return ["Write the class ", code(name), ". A test makes one object, and calls its methods."];
  const parameters = all.map((each) => `${each.name}: ${each.type}`).join(", ");
  return [
    ["Write the function ", code(`${name}(${parameters}) → ${returns}`), "."],
    changes && [" Its answer is ", code(changes), " after the call."],
  ];
}

/** @param {Problem} problem @param {Language} language */
function signatureView(problem, language) {
  const starter = problem.function?.starters?.[language.id];
  return (
    starter && [
      make("div", "row", make("h4", null, `In ${language.name}`)),
      preformatted(starter.signature),
      starter.hint && make("p", null, starter.hint),
    ]
  );
}

/** @param {Problem} problem @param {Element} signature */
function taskNotes({ kind, function: wanted, input_file: input, output_file: output }, signature) {
  const notes = [
    wanted && functionNote(wanted),
    input && ["Read the input from the file ", code(input), "."],
    output && ["Write the output to the file ", code(output), "."],
    kind === "interactive" && "This problem is interactive: flush the output after each line.",
    kind === "output-only" && "Hand in the outputs themselves, or a program that writes them.",
    kind === "multi-pass" && "Your program runs more than once on each test.",
  ].filter(Boolean);
  return (
    notes.length > 0 &&
    make(
      "div",
      "card notes",
      notes.map((note) => make("p", null, note)),
      signature,
    )
  );
}

/** @param {Problem} problem */
function samplesView(problem) {
  const view = (sample, i) => [
    make("h3", null, `Sample ${i + 1} `, make("small", null, sample.name)),
    sample.is_cut && hint("It is long, so this is only its start."),
    make("div", "sides", sampleBlocks(problem, sample, `sample ${i + 1}`)),
  ];
  const section = panel(
    "Samples",
    problem.kind === "interactive" &&
      hint("These files are the interactor's. Your program reads what it says."),
    problem.samples.map(view),
  );
  section.classList.add("samples");
  return section;
}

/** @param {Problem} problem */
function testGroupsView({ id, groups }) {
  const showsPoints = hasPoints(id);
  const rows = groups.map((group) => [
    [group.name, " ", group.sample && make("small", null, "shown")],
    group.test_count,
    ...(showsPoints ? [group.max_score ? rounded(group.max_score) : ""] : []),
  ]);
  const headings = ["Group", "Tests ", ...(showsPoints ? ["Points "] : [])];
  return panel("Test groups", listTable(headings, rows, "limited"));
}

/** @param {Problem} problem */
function factsView({ id, limits, test_count: tests, max_score: most }) {
  const weighted = session.contest?.scoring !== "icpc" && contestProblem(id)?.max_score;
  const points = (count) => countOf(Number(rounded(count)), "point");
  return factsLine(
    `Time limit ${timeLimitText(limits)}`,
    `Memory limit ${sizeText(limits.memory_kib)}`,
    countOf(tests, "test"),
    hasPoints(id) ? most && points(most) : "Every test must pass",
    weighted && weighted !== most && `Counts for ${points(weighted)} of the total`,
  );
}

/** @param {string} id */
function contestLinks(id) {
  const link = (problem) => {
    const element = anchor(problemPath(problem.id), problemLabel(problem));
    element.setAttribute("aria-current", String(problem.id === id));
    return Object.assign(element, { title: problem.name });
  };
  const properties = { className: "row labels", "aria-label": "Problems" };
  const ask = isAdministrator() ? "Announce" : "Ask a question";
  return [
    make("nav", properties, session.contest?.problems.map(link)),
    anchor(withQuery("clarifications", { problem: id }), ask, "control"),
  ];
}

/** If the user has last seen another edition of it. @param {string} id @param {AbortSignal} signal */
function tellOfCorrection(id, signal) {
  const { edition } = contestProblem(id) ?? {};
  if (!edition) return;
  const seen = userValue(`edition:${session.contest?.id}:${id}`);
  if ((seen.get() ?? edition) !== edition)
    showNotice(signal, "correction", "This problem has been corrected. Read it again.");
  seen.set(edition);
}

/** @param {AbortSignal} signal @param {string} id */
export async function problemView(signal, id) {
  const all = withQuery("submissions", { problem: id });
  const loading = request(problemPath(id), signal).then((loaded) => problemIndex.set(id, loaded));
  const earlier = await historyList(
    { problem: id, limit: 5 },
    signal,
    (next) => next && make("p", null, anchor(all, "All of them")),
    loading,
  );
  const problem = /** @type {Problem} */ (problemIndex.get(id));
  const toEditor = button("Go to the editor", () => editor.focus(), {
    className: "control to-editor",
  });
  const signature = make("div", { id: "signature", className: "block" });
  const editor = editorView(problem, signal, (language) =>
    fill(signature, signatureView(problem, language)),
  );
  const title = make("div");
  const task = make("div");
  function showTask() {
    fill(title, heading(problemTitle(id)), factsView(problem));
    fill(
      task,
      taskNotes(problem, signature),
      statementView(problem, signal),
      problem.samples.length > 0 && samplesView(problem),
      problem.groups.length > 1 && testGroupsView(problem),
    );
    tellOfCorrection(id, signal);
  }
  // The view is not drawn anew, since the student may be typing.
  async function showCorrection() {
    Object.assign(problem, await request(problemPath(id), signal));
    showTask();
    editor.show();
  }
  showTask();
  watchContestPart(
    signal,
    () => contestProblem(id)?.edition,
    () => contestProblem(id) && showErrorsIn(task, showCorrection()),
  );
  const content = [
    make(
      "header",
      null,
      title,
      make("div", "row", contestProblem(id) && contestLinks(id), toEditor),
    ),
    make(
      "div",
      "columns",
      task,
      make(
        "div",
        "workspace",
        problem.kind === "output-only" && outputsView(problem, signal),
        editor.content,
        panel("Latest submissions", earlier),
      ),
    ),
  ];
  return { title: problemTitle(id), content };
}
