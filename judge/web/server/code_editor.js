// CodeMirror, as the field for code and as the highlighter of submitted sources.

import CodeMirror from "codemirror/lib/codemirror.js"; /*! CodeMirror: copyright Marijn Haverbeke and others, MIT licence */
import "codemirror/addon/comment/comment.js";
import "codemirror/addon/display/placeholder.js";
import "codemirror/addon/edit/closebrackets.js";
import "codemirror/addon/edit/matchbrackets.js";
import "codemirror/addon/runmode/runmode.js";
import "codemirror/mode/clike/clike.js";
import "codemirror/mode/go/go.js";
import "codemirror/mode/javascript/javascript.js";
import "codemirror/mode/meta.js";
import "codemirror/mode/pascal/pascal.js";
import "codemirror/mode/python/python.js";
import "codemirror/mode/rust/rust.js";
import "codemirror/mode/shell/shell.js";

import { make } from "../shared/elements.js";
import { session } from "./session.js";

const INDENT = 4;

/** By extension, so that it also serves the languages that an operator adds. @param {string} id */
function modeOf(id) {
  const { extensions = [] } = session.languages.find((each) => each.id === id) ?? {};
  const found = extensions.map((each) => CodeMirror.findModeByExtension(each.slice(1)));
  const mode = found.find(Boolean);
  return mode?.mime ?? mode?.mimes[0] ?? "text/plain";
}

function indent(editor) {
  if (editor.somethingSelected()) editor.execCommand("indentMore");
  else editor.execCommand(editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
}

/** Backspace takes a whole level of indentation. */
function unindent(editor) {
  const { line, ch } = editor.getCursor();
  const isInIndent = !editor.somethingSelected() && /^ +$/.test(editor.getLine(line).slice(0, ch));
  if (!isInIndent || editor.listSelections().length > 1) return CodeMirror.Pass;
  return editor.replaceRange(
    "",
    { line, ch: ch - (ch % INDENT || INDENT) },
    { line, ch },
    "+delete",
  );
}

/** Python refuses a mixture, so new lines are indented as the others are. */
function adoptIndentation(editor) {
  editor.setOption("indentWithTabs", editor.getValue().match(/^(\t| {2})/m)?.[1] === "\t");
}

/** After Escape, Tab moves the focus as it does elsewhere. */
function letEscapeReleaseTab(editor) {
  let isReleased = false;
  editor.on("keydown", (_, event) => {
    if (event.key === "Tab" && isReleased) event.codemirrorIgnore = true;
    if (event.key !== "Shift") isReleased = event.key === "Escape";
  });
  for (const name of ["blur", "mousedown"]) editor.on(name, () => (isReleased = false));
}

/**
 * @param {AbortSignal} signal
 * @param {{onType(text: string): void, onFile(file: File): void, onSubmit(): void}} handlers
 */
export function codeEditor(signal, { onType, onFile, onSubmit }) {
  const element = make("div", { id: "code" });
  const shortcuts = { Enter: () => onSubmit(), "/": "toggleComment", S() {} };
  const editor = CodeMirror(element, {
    theme: "judge",
    lineNumbers: true,
    indentUnit: INDENT,
    matchBrackets: true,
    autoCloseBrackets: true,
    placeholder: "Write or paste your code",
    screenReaderLabel: "Source code. Tab indents. To leave, press Escape and then Tab.",
    // Code copied from a document often has no-break spaces, which compilers refuse.
    specialChars: new RegExp(`${CodeMirror.defaults.specialChars.source}|\u00a0`),
    extraKeys: {
      Tab: indent,
      "Shift-Tab": "indentLess",
      Backspace: unindent,
      ...Object.fromEntries(
        Object.entries(shortcuts).flatMap(([key, action]) => [
          [`Ctrl-${key}`, action],
          [`Cmd-${key}`, action],
        ]),
      ),
    },
  });
  letEscapeReleaseTab(editor);
  editor.on("changes", (_, changes) => {
    if (changes.some(({ text }) => text.length > 2)) adoptIndentation(editor);
    if (changes.some(({ origin }) => origin !== "setValue")) onType(editor.getValue());
  });
  editor.on("drop", (_, event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
  // It measures its text, which it can do only once it is shown.
  const resizing = new ResizeObserver(() => editor.refresh());
  resizing.observe(element);
  signal.addEventListener("abort", () => resizing.disconnect());

  let isEmpty = true;
  return {
    element,
    text: () => editor.getValue(),
    focus() {
      element.scrollIntoView({ block: "center" });
      editor.focus();
    },
    /** Undo brings back what it replaces. @param {string} text @param {string} language */
    show(text, language) {
      if (editor.getOption("mode") !== modeOf(language)) editor.setOption("mode", modeOf(language));
      if (text.replace(/\r\n?/g, "\n") !== editor.getValue()) editor.setValue(text);
      if (isEmpty) editor.clearHistory();
      isEmpty = false;
      adoptIndentation(editor);
    },
  };
}

/** An element for each line. @param {string} text @param {string} language */
export function highlightedLines(text, language) {
  /** @type {Content[][]} */
  const lines = [[]];
  CodeMirror.runMode(text, modeOf(language), (token, style) => {
    if (token === "\n") lines.push([]);
    else lines.at(-1)?.push(style ? make("span", style.replace(/\S+/g, "cm-$&"), token) : token);
  });
  return lines.map((tokens) => make("span", null, tokens, "\n"));
}
