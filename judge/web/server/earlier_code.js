// The list of code that was replaced before it was submitted.

import { button, fill, make, preformatted } from "../shared/elements.js";
import { countOf } from "../shared/format.js";
import { languageName } from "./session.js";
import { dateText } from "./widgets.js";

const PREVIEW_LENGTH = 2000;

/** @param {(code: EarlierCode) => void} onRestore */
export function earlierCodeList(onRestore) {
  const summary = make("summary");
  const list = make("div");
  const element = make("details", { id: "earlier" }, summary, list);
  /** @param {EarlierCode} code */
  const entry = (code) => {
    const lines = countOf(code.text.trimEnd().split("\n").length, "line");
    const language = code.language ? ` of ${languageName(code.language)}` : "";
    const story = `${lines}${language}, replaced by ${code.cause} on ${dateText(code.time)}`;
    const restore = button("Bring back", () => onRestore(code), { className: "link" });
    return make(
      "div",
      "block",
      make("div", "row", make("h4", null, story), restore),
      preformatted(code.text.slice(0, PREVIEW_LENGTH)),
    );
  };
  return {
    element,
    /** @param {EarlierCode[]} all */
    show(all) {
      element.hidden = all.length === 0;
      fill(summary, `Earlier code (${all.length})`);
      fill(list, all.map(entry));
    },
  };
}
