// The form for the outputs of an output-only problem.

import { button, fill, make } from "../shared/elements.js";
import { sizeText } from "../shared/format.js";
import { showErrorsIn } from "./api.js";
import { LARGEST_FILE } from "./file_choice.js";
import { isSending, sendSubmission } from "./sending.js";
import { OUTPUTS } from "./session.js";
import { randomKey, toBase64 } from "./source.js";
import { errorLine, panel } from "./widgets.js";

/** @param {Problem} problem @param {AbortSignal} signal */
export function outputsView(problem, signal) {
  const messages = make("div");
  // A second click sends the same key, and so makes no second submission.
  let key = randomKey();
  const picker = make("input", { type: "file", id: "outputs", "aria-label": "Your outputs" });
  picker.onchange = () => (key = randomKey());

  async function send() {
    const file = picker.files?.[0];
    if (!file) return fill(messages, errorLine("Choose a file first."));
    if (file.size > LARGEST_FILE) {
      const most = sizeText(LARGEST_FILE / 1024);
      return fill(messages, errorLine(`${file.name} is larger than ${most}. Make a zip of it.`));
    }
    const body = {
      problem: problem.id,
      language: OUTPUTS,
      file_name: file.name,
      source_base64: toBase64(new Uint8Array(await file.arrayBuffer())),
    };
    if (!isSending(problem.id)) await sendSubmission(body, key, signal, () => true);
  }

  const submit = button("Submit outputs", () => showErrorsIn(messages, send()), {
    id: "submit-outputs",
    className: "control primary",
  });
  return panel(
    "Your outputs",
    make("p", null, "Send one zip of all your outputs, each named like its input, as in 03.out."),
    messages,
    make("div", "row actions", picker, submit),
  );
}
