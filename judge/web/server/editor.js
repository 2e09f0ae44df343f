// The form for a solution. A draft keeps its idempotency key until it changes or is acknowledged,
// so neither a retry nor a reload makes a second submission.

import { button, fill, make, notice } from "../shared/elements.js";
import { showErrorsIn } from "./api.js";
import { codeEditor } from "./code_editor.js";
import { isClosed, watchContest } from "./contest.js";
import { DraftStore, settleDraft } from "./drafts.js";
import { earlierCodeList } from "./earlier_code.js";
import { fileChoice, LARGEST_FILE } from "./file_choice.js";
import { TIME_IS_UP } from "./messages.js";
import { runControls } from "./run.js";
import { isSending, sendSubmission } from "./sending.js";
import { guessLanguage, languagesFor, randomKey } from "./source.js";
import { deviceStorage } from "./storage.js";
import { errorLine, panel } from "./widgets.js";

const SET_ASIDE = "The code that stood here is kept below, under “Earlier code”.";
const STILL_SENDING = "Your earlier code is still being sent. Submit this once that has arrived.";
const UNCONFIRMED =
  "This code may not have arrived. Submit it again to be sure; it will not count twice.";
const NO_ROOM =
  "This browser cannot save your code. Submit it or copy it before you close this page.";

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
  const store = new DraftStore(problem);
  const languages = languagesFor(problem, store.draft.language);
  if (languages.length === 0) {
    const text = "None of this problem's languages can be judged now. Tell your teacher.";
    const content = panel("Your solution", make("p", "empty", text));
    return { content, focus() {}, show() {} };
  }

  const messages = make("div", { id: "messages" });
  const closed = Object.assign(notice(TIME_IS_UP), { id: "closed" });
  const noRoom = Object.assign(errorLine(NO_ROOM), { className: "notice", id: "no-room" });
  const unconfirmed = Object.assign(notice(UNCONFIRMED), { id: "unconfirmed" });
  const showError = (text) => fill(messages, errorLine(text));
  let hasWarnedOfFile = false;

  const choice = make(
    "select",
    { id: "language", onchange: () => chooseLanguage(choice.value) },
    languages.map(({ id, name, available }) =>
      make("option", { value: id }, name, !available && " (not available now)"),
    ),
  );
  const code = codeEditor(signal, {
    onType(text) {
      store.edit({ text, file: undefined });
      fill(messages);
      showState();
    },
    onFile: (file) => files.open(file),
    onSubmit: () => submit.click(),
  });
  const files = fileChoice({
    onFile(chosen) {
      const { name } = chosen.file;
      const guess = guessLanguage(name, languages, choice.value);
      replaceCode({ ...chosen, language: guess ?? choice.value }, name);
      if (!guess) {
        const doubt = `${name} is not named like a file in one of these languages.`;
        messages.append(errorLine(`${doubt} Check the language.`));
      }
    },
    onEncoding(chosen) {
      store.edit(chosen);
      showDraft();
    },
    onError: showError,
  });
  const earlier = earlierCodeList(({ text, language, file }) =>
    replaceCode({ text, language, file }, "earlier code"),
  );
  const restore = button("Starter code", () => replaceCode({ text: "" }, "the starter code"), {
    id: "starter",
  });
  const submit = button("Submit", () => showErrorsIn(messages, send()), {
    id: "submit",
    className: "control primary",
  });
  const runs = runControls(problem, signal, solution);

  // An empty draft stands for the starter code of its language.
  const starterCode = () => problem.function?.starters?.[choice.value]?.code ?? "";

  function showState() {
    files.show(store.draft.file);
    noRoom.hidden = store.isSaved;
    closed.hidden = !isClosed(problem.id);
    // What was sent in time can still be asked for again.
    submit.disabled = !closed.hidden && !store.draft.key;
    unconfirmed.hidden = !store.draft.key || isSending(problem.id);
    submit.textContent = isSending(problem.id) ? "Sending…" : "Submit";
    submit.setAttribute("aria-disabled", String(isSending(problem.id)));
  }

  /** @param {Content} [news] */
  function showDraft(news) {
    const wishes = [store.draft.language, deviceStorage.get("language"), "cpp", languages[0].id];
    choice.value = wishes.find((id) => languages.some((language) => language.id === id));
    store.draft.language = choice.value;
    code.show(store.draft.text || starterCode(), choice.value);
    restore.hidden = starterCode() === "";
    earlier.show(store.earlier());
    fill(messages, news && make("p", { className: "news", role: "status" }, news));
    onLanguage(languages[choice.selectedIndex]);
    showState();
  }

  function replaceCode(changes, cause) {
    showDraft(store.replace(changes, cause) && SET_ASIDE);
  }

  function chooseLanguage(language) {
    deviceStorage.set("language", language);
    store.edit({ language, ...(!store.hasOwnCode() && { text: "", file: undefined }) });
    showDraft();
  }

  /** The body of a request that submits or runs; nothing if the user has been told why not. */
  function solution() {
    if (store.draft.text === "" && code.text() !== "")
      store.edit({ text: code.text(), file: undefined });
    const { text } = store.draft;
    if (text.trim() === "") return showError("Write your code or choose a file first.");
    if (new Blob([text]).size > 2 * LARGEST_FILE) return showError("The code is too long.");
    fill(messages);
    deviceStorage.set("language", choice.value);
    return submissionOf(problem, store.draft);
  }

  async function send() {
    if (isSending(problem.id)) return store.draft.key || showError(STILL_SENDING);
    const body = solution();
    if (!body) return;
    const { file, isSubmitted, key = randomKey() } = store.draft;
    // A browser does not read a file again, but whoever has edited it elsewhere expects that.
    if (file && isSubmitted && !hasWarnedOfFile) {
      hasWarnedOfFile = true;
      const advice = "If you have changed the file, choose it again. Or press Submit once more.";
      return showError(`This is ${file.name} as you have already submitted it. ${advice}`);
    }
    store.update({ key });
    const sending = sendSubmission(body, key, signal, (isStored) =>
      settleDraft(problem, key, isStored),
    );
    showState();
    await sending;
  }

  showDraft();
  store.followOtherTabs((isKept) => {
    const news = messages.querySelector(".news")?.textContent;
    showDraft(isKept ? `You changed this code in another tab. ${SET_ASIDE}` : news);
  }, signal);
  watchContest(signal, showState);
  addEventListener("draft-settled", showState, { signal });

  const label = make("label", { htmlFor: "language" }, "Language");
  const content = panel(
    "Your solution",
    make("div", "row", label, choice, files.control, restore, files.status),
    code.element,
    make(
      "p",
      "quiet shortcut",
      "Tab indents · Esc, then Tab, leaves the editor · Ctrl+Enter submits",
    ),
    noRoom,
    closed,
    unconfirmed,
    messages,
    make("div", "row actions", runs.buttons, submit),
    runs.panel,
    earlier.element,
  );
  return { content, focus: code.focus, show: showDraft };
}
