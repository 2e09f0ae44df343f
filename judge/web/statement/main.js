// Formulas for `judge statement`. In its HTML this renders them; for its PDF, Node.js loads it and
// calls toMathml().

import katex from "katex";

import { MACROS, renderFormula } from "../server/formula.js";

/** @param {{source: string, isDisplayed: boolean}} formula */
function toMathml({ source, isDisplayed }) {
  try {
    return katex.renderToString(source, {
      output: "mathml",
      displayMode: isDisplayed,
      strict: "ignore",
      macros: { ...MACROS },
    });
  } catch (error) {
    return { error: error.rawMessage ?? error.message.split(" at position ")[0] };
  }
}

Object.assign(globalThis, { toMathml });
globalThis.document?.querySelectorAll(".tex").forEach(renderFormula);
