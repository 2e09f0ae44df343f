// One problem: what it asks, and beside that the form.

import { button, byId, fill, hint, listTable, make, preformatted } from "../shared/elements.js";
import { countOf, rounded, sizeText } from "../shared/format.js";
import { request } from "./api.js";
import { editorView } from "./editor.js";
import { historyList } from "./history.js";
import { problemNames, timeLimitText } from "./problems.js";
import { sampleBlocks } from "./samples.js";
import { statementView } from "./statement.js";
import { anchor, factsLine, heading, panel, problemPath, withQuery } from "./widgets.js";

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
function testGroupsView({ groups }) {
  const rows = groups.map((group) => [
    [group.name, " ", group.sample && make("small", null, "shown")],
    group.test_count,
    group.max_score ? rounded(group.max_score) : "",
  ]);
  return panel("Test groups", listTable(["Group", "Tests ", "Points "], rows, "limited"));
}

/** @param {AbortSignal} signal @param {string} id */
export async function problemView(signal, id) {
  const all = withQuery("submissions", { problem: id });
  const [problem, earlier] = await Promise.all([
    request(problemPath(id), signal),
    historyList(
      { problem: id, limit: 5 },
      signal,
      (next) => next && make("p", null, anchor(all, "All of them")),
    ),
  ]);
  problemNames.set(problem.id, problem.name);
  const facts = factsLine(
    `Time limit ${timeLimitText(problem.limits)}`,
    `Memory limit ${sizeText(problem.limits.memory_kib)}`,
    countOf(problem.test_count, "test"),
    problem.max_score && countOf(Number(rounded(problem.max_score)), "point"),
  );
  const toEditor = button("Go to the editor", () => byId("code")?.focus(), {
    className: "control to-editor",
  });
  const signature = make("div", { id: "signature", className: "block" });
  const editor = editorView(problem, signal, (language) =>
    fill(signature, signatureView(problem, language)),
  );
  const content = [
    make("header", null, make("div", null, heading(problem.name), facts), toEditor),
    make(
      "div",
      "columns",
      make(
        "div",
        null,
        taskNotes(problem, signature),
        statementView(problem, signal),
        problem.samples.length > 0 && samplesView(problem),
        problem.groups.length > 1 && testGroupsView(problem),
      ),
      make("div", "beside", editor, panel("Latest submissions", earlier)),
    ),
  ];
  return { title: problem.name, content };
}
