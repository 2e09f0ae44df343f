// Running the code on the samples, or on an input of one's own, without submitting it.

import { badge, button, fill, hint, make, preformatted, verdictBadge } from "../shared/elements.js";
import { countOf, sizeText, timeText } from "../shared/format.js";
import { pause, request, showErrorsIn } from "./api.js";
import { ADVICE, waitingText } from "./messages.js";
import { sampleBlocks } from "./samples.js";
import { userValue } from "./user_storage.js";
import { errorLine, sentence, textBlock } from "./widgets.js";

const WORKER_POLL_MS = 5000;
/** The room on the device is for code. */
const LONGEST_KEPT_INPUT = 20_000;

/** @param {Problem} problem @param {RunTest} test @param {number} index @param {boolean} isOpen */
function runTestView(problem, test, index, isOpen) {
  const { answer, verdict, transcript } = test;
  // Nothing checks an input of one's own, so this means that a function's arguments are malformed.
  if (answer === null && verdict === "WA") return errorLine(sentence(test.message));
  const title = answer === null ? "Your input" : `Sample ${index + 1}`;
  const success = answer === null ? badge("SKIP", "ran to its end") : badge("AC", "passed");
  const data =
    answer === null
      ? textBlock("Your output", test.output, "your output")
      : sampleBlocks(problem, { ...test, answer }, title, test.output);
  return make(
    "details",
    { open: isOpen },
    make(
      "summary",
      null,
      `${title} `,
      verdict === "AC" ? success : verdictBadge(verdict),
      make("small", null, ` ${timeText(1000 * test.cpu_ms)} · ${sizeText(test.memory_kib)}`),
    ),
    verdict !== "AC" && make("p", "message", test.message.split("\n")[0] || ADVICE[verdict]),
    test.is_cut && hint("It is long, so this is only a part."),
    transcript ? textBlock("The conversation", transcript) : make("div", "sides", data),
    test.error_output && textBlock("Standard error", test.error_output),
  );
}

/** @param {Problem} problem @param {NonNullable<Run["result"]>} result */
function runResultView(problem, { verdict, compile_log: log, message, tests }) {
  const passed = tests.filter((test) => test.verdict === "AC").length;
  const firstFailure = Math.max(
    tests.findIndex((test) => test.verdict !== "AC"),
    0,
  );
  const hasRun = verdict !== "CE" && verdict !== "JE";
  const outcome = !hasRun
    ? [verdictBadge(verdict), " ", verdict === "CE" ? ADVICE.CE : "The judge could not run it."]
    : tests[0]?.answer !== null && `Passed ${passed} of ${countOf(tests.length, "sample")}.`;
  return [
    make("p", { role: "status" }, outcome, " ", make("b", null, "This was not a submission.")),
    !hasRun && message && make("p", "message", message),
    log.trim() !== "" && make("div", "block", preformatted(log)),
    hasRun && tests.map((test, i) => runTestView(problem, test, i, i === firstFailure)),
  ];
}

/**
 * @param {Problem} problem @param {AbortSignal} signal
 * @param {() => object | void} solution gives the code, if there is any
 */
export function runControls(problem, signal, solution) {
  const keptInput = userValue(`input:${problem.id}`);
  const results = make("div", { id: "run-results" });
  let isRunning = false;

  async function follow(body) {
    const show = (text) => fill(results, make("progress"), make("p", { role: "status" }, text));
    show("Sending…");
    /** @type {Run} */
    let run = await request("runs", signal, { method: "POST", body });
    while (!run.result) {
      show(run.waits_for ? waitingText(run.waits_for) : "Running…");
      if (run.waits_for) await pause(WORKER_POLL_MS, signal);
      run = await request(`runs/${run.id}?wait=${!run.waits_for}`, signal);
    }
    fill(results, runResultView(problem, run.result));
    results.scrollIntoView({ block: "nearest" });
  }
  function setRunning(value) {
    isRunning = value;
    for (const each of [onSamples, onInput]) each.setAttribute("aria-disabled", String(value));
  }
  /** @param {string} [text] */
  async function start(text) {
    const body = !isRunning && solution();
    if (!body) return;
    setRunning(true);
    await showErrorsIn(results, follow({ ...body, input: text }));
    setRunning(false);
  }

  const input = make("textarea", {
    id: "own-input",
    value: keptInput.get() ?? problem.samples[0]?.input ?? "",
    rows: 4,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    oninput: () => input.value.length <= LONGEST_KEPT_INPUT && keptInput.set(input.value),
    onkeydown(event) {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start(input.value);
    },
  });
  const onSamples = button("Run the samples", () => start(), { id: "run-samples" });
  const onInput = button("Run", () => start(input.value), { id: "run-input" });
  const isFunction = problem.function && !problem.function.methods?.length;
  const title = isFunction ? "Your arguments, one on each line" : "Your input";
  const ownInput = make(
    "div",
    { className: "own-input", hidden: true },
    make("label", { htmlFor: "own-input" }, title),
    input,
    onInput,
  );
  const toggle = button("Try your own input", null, { id: "try-input", "aria-expanded": false });
  toggle.onclick = () => {
    ownInput.hidden = !ownInput.hidden;
    toggle.setAttribute("aria-expanded", String(!ownInput.hidden));
    input.focus();
  };
  const takesInput =
    ["batch", "function", "output-only"].includes(problem.kind) && !problem.has_secret_grader;
  return {
    buttons: [problem.samples.length > 0 && onSamples, takesInput && toggle],
    panel: [ownInput, results],
  };
}
