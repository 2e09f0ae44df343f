// Formulas, which KaTeX turns into MathML. Unlike its HTML, that needs no fonts from the server
// and no inline styles.

import katex from "katex"; /*! KaTeX: copyright Khan Academy and other contributors, MIT licence */

import { fill, make } from "../shared/elements.js";

/** Commands that statements use in formulas, and that KaTeX lacks. */
export const MACROS = {
  // KaTeX makes characters of these spaces, which have no width in some fonts.
  "\\,": "\\hspace{0.17em}",
  "\\:": "\\hspace{0.22em}",
  "\\;": "\\hspace{0.28em}",
  "\\[": "[",
  "\\]": "]",
  "\\emph": "\\textit{#1}",
  "\\ensuremath": "#1",
  "\\label": "\\@firstoftwo{}{#1}",
  "\\lcm": "\\operatorname{lcm}",
  "\\mbox": "\\text{#1}",
  "\\textsc": "\\text{#1}",
  "\\xspace": "",
};

const FUNCTION_APPLICATION = "\u2061";

/** For each alphabet, the code point of its A, and the letters that Unicode keeps elsewhere. */
const ALPHABETS = [
  { variant: "double-struck", start: 0x1d538, others: "ℂℍℕℙℚℝℤ" },
  { variant: "script", start: 0x1d49c, others: "ℬℰℱℋℐℒℳℛ" },
  { variant: "fraktur", start: 0x1d504, others: "ℭℌℑℜℨ" },
];

/**
 * Chromium ignores the attribute mathvariant, and would show \mathbb{N} like any N.
 * @param {Element} formula
 */
function spellOutAlphabets(formula) {
  for (const { variant, start, others } of ALPHABETS) {
    const spell = (letter) =>
      [...others].find((other) => other.normalize("NFKC") === letter) ??
      String.fromCodePoint(start + letter.charCodeAt(0) - "A".charCodeAt(0));
    for (const symbol of formula.querySelectorAll(`[mathvariant="${variant}"]`))
      symbol.textContent = (symbol.textContent ?? "").replace(/[A-Z]/g, spell);
  }
}

/**
 * Gives statement.css a class for what Chromium draws badly: the line of \overline covers one
 * letter there, and "n \log n" has no spaces.
 * @param {Element} formula
 */
function markOperators(formula) {
  for (const operator of formula.querySelectorAll("mo")) {
    if (operator.textContent === "‾") operator.parentElement?.classList.add("lined");
    if (operator.textContent !== FUNCTION_APPLICATION) continue;
    const name = operator.previousElementSibling;
    name?.classList.toggle(
      "space-before",
      /^m[in]$/.test(name.previousElementSibling?.tagName ?? ""),
    );
    operator.classList.toggle("space-before", operator.nextElementSibling?.textContent !== "(");
  }
}

/**
 * Replaces the TeX in an element. If KaTeX refuses it, the TeX stays, and its tooltip says why.
 * @param {Element} formula
 */
export function renderFormula(formula) {
  const source = formula.textContent ?? "";
  const displayMode = formula.classList.contains("displayed");
  // KaTeX writes a formula's own definitions into `macros`.
  const render = (tex) =>
    katex.render(tex, formula, {
      output: "mathml",
      displayMode,
      strict: "ignore",
      macros: { ...MACROS },
    });
  try {
    render(source);
    // Browsers break a formula's lines only as the rows of a table.
    if (formula.querySelector("[linebreak=newline]"))
      render(`\\begin{gathered}${source}\\end{gathered}`);
    spellOutAlphabets(formula);
    markOperators(formula);
  } catch (error) {
    fill(formula, make("code", { title: error.message }, source));
  }
}
