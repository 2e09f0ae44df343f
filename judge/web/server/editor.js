// The form that submits. A draft keeps its idempotency key until it changes or is acknowledged, so
// neither a retry nor a reload makes a second submission.

import { button, fill, make } from "../shared/elements.js";
import { sizeText } from "../shared/format.js";
import { request, showErrorsIn } from "./api.js";
import {
  decodeSource,
  decodeUnicode,
  ENCODINGS,
  fromBase64,
  guessLanguage,
  languagesFor,
  toBase64,
} from "./source.js";
import { deviceStorage, drafts } from "./storage.js";
import { errorLine, panel, submissionPath } from "./widgets.js";

const LARGEST_FILE = 4 << 20;

/** crypto.randomUUID() is missing on plain http. */
const newKey = () => toBase64(crypto.getRandomValues(new Uint8Array(18)));

/** @param {Problem} problem @param {Draft} draft */
function submissionOf(problem, { text, language, file }) {
  const source = file
    ? { source_base64: file.base64, file_name: file.name, encoding: file.encoding || undefined }
    : { source: text };
  return { problem: problem.id, language, ...source };
}

/**
 * @param {Problem} problem @param {AbortSignal} signal
 * @param {(language: Language) => void} onLanguage is told the first language, and each later one
 */
export function editorView(problem, signal, onLanguage) {
  const languages = languagesFor(problem);
  if (languages.length === 0)
    return panel(
      "Your solution",
      make("p", "empty", "None of this problem's languages is installed on the server."),
    );

  let draft = drafts.get(problem.id);
  const isOffered = (id) => languages.some((language) => language.id === id);
  draft.language = [draft.language, deviceStorage.get("language"), "cpp", languages[0].id].find(
    isOffered,
  );
  let isSending = false;

  const messages = make("div");
  const showError = (text) => fill(messages, errorLine(text));
  const origin = make("span", "quiet origin", draft.file?.name);
  const store = (changes) => drafts.set(problem.id, (draft = { ...draft, ...changes }));
  const edit = (changes) => {
    store({ ...changes, key: undefined, isSubmitted: false });
    fill(origin, draft.file?.name);
    showEncoding();
    fill(messages);
  };

  const encoding = make(
    "select",
    { id: "encoding", "aria-label": "The file's encoding", onchange: () => chooseEncoding() },
    make("option", { value: "" }, "Not UTF-8: choose its encoding"),
    Object.entries(ENCODINGS).map(([value, name]) =>
      make("option", { value }, `${name} (${value})`),
    ),
  );
  // Only a file that is not Unicode has an encoding, which is empty until one is chosen.
  function showEncoding() {
    encoding.hidden = draft.file?.encoding === undefined;
    encoding.value = draft.file?.encoding ?? "";
  }
  function chooseEncoding() {
    if (!draft.file) return;
    deviceStorage.set("encoding", encoding.value);
    const text = decodeSource(fromBase64(draft.file.base64), encoding.value);
    code.value = text;
    edit({ text, file: { ...draft.file, encoding: encoding.value } });
  }
  showEncoding();

  const choice = make(
    "select",
    { id: "language", onchange: () => chooseLanguage(choice.value) },
    languages.map(({ id, name }) =>
      make("option", { value: id, selected: id === draft.language }, name),
    ),
  );
  function chooseLanguage(language) {
    choice.value = language;
    deviceStorage.set("language", language);
    edit({ language, text: hasOwnCode() ? draft.text : "" });
    showLanguage();
  }

  // An empty draft stands for the starter code of its language.
  const starters = problem.function?.starters ?? {};
  const starterCode = () => starters[choice.value]?.code ?? "";
  const isStarter = (text) => Object.values(starters).some((starter) => starter.code === text);
  const hasOwnCode = () => draft.file || (draft.text.trim() !== "" && !isStarter(draft.text));
  function showLanguage() {
    if (draft.text === "") code.value = starterCode();
    restore.hidden = starterCode() === "";
    onLanguage(languages[choice.selectedIndex]);
  }
  function restoreStarter() {
    if (hasOwnCode() && !confirm("Replace your code with the starter code?")) return;
    edit({ text: "", file: undefined });
    showLanguage();
  }
  const restore = button("Starter code", restoreStarter, { id: "starter" });

  const code = make("textarea", {
    id: "code",
    value: draft.text,
    "aria-label": "Source code",
    placeholder: "Paste code or drop a file",
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    wrap: "off",
    oninput: () => edit({ text: code.value, file: undefined }),
    ondragover(event) {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    },
    ondrop(event) {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      openFile(event.dataTransfer.files[0]);
    },
  });

  showLanguage();

  const picker = make("input", { type: "file", id: "file", hidden: true });
  picker.onchange = async () => {
    if (picker.files?.length) await openFile(picker.files[0]);
    // Otherwise the same file could not be chosen again after it was edited.
    picker.value = "";
  };
  async function openFile(file) {
    if (file.size > LARGEST_FILE)
      return showError(`${file.name} is larger than ${sizeText(LARGEST_FILE / 1024)}.`);
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return showError(`${file.name} cannot be read.`);
    const bytes = new Uint8Array(buffer);
    const chosen =
      decodeUnicode(bytes) === null ? (deviceStorage.get("encoding") ?? "") : undefined;
    const text = decodeSource(bytes, chosen);
    if (text.includes("\0")) return showError(`${file.name} is not a source file.`);
    code.value = text;
    edit({ text, file: { name: file.name, base64: toBase64(bytes), encoding: chosen } });
    const guess = guessLanguage(file.name, languages, draft.language);
    if (guess) chooseLanguage(guess);
    else
      showError(
        `${file.name} is not named like a file in one of these languages. Check the language.`,
      );
  }

  const submit = make("button", { id: "submit", className: "control primary" }, "Submit");
  function setSending(value) {
    isSending = value;
    submit.textContent = value ? "Sending…" : "Submit";
    submit.setAttribute("aria-disabled", String(value));
  }
  async function send() {
    if (draft.text === "" && code.value !== "") edit({ text: code.value, file: undefined });
    if (draft.text.trim() === "") return showError("Paste your code or choose a file first.");
    if (new Blob([draft.text]).size > 2 * LARGEST_FILE) return showError("The code is too long.");
    fill(messages);
    const key = draft.key ?? newKey();
    store({ key });
    deviceStorage.set("language", draft.language);
    setSending(true);
    const { id } = await request("submissions", signal, {
      method: "POST",
      headers: { "Idempotency-Key": key },
      body: submissionOf(problem, draft),
    }).catch((error) => {
      if (error.status === 422) store({ key: undefined });
      setSending(false);
      throw error;
    });
    if (draft.key === key) store({ key: undefined, isSubmitted: true });
    location.hash = `#/${submissionPath(id)}`;
  }

  const form = make(
    "form",
    {
      onsubmit(event) {
        event.preventDefault();
        if (!isSending) showErrorsIn(messages, send());
      },
      onkeydown(event) {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
      },
    },
    make(
      "div",
      "row",
      make("label", { htmlFor: "language" }, "Language"),
      choice,
      button("Choose a file…", () => picker.click()),
      picker,
      restore,
      origin,
      encoding,
    ),
    code,
    messages,
    make("div", "row", submit, make("small", "shortcut", "or Ctrl+Enter")),
  );
  return panel("Your solution", form);
}
