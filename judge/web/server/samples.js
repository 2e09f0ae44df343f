// A sample's input and answer, as a statement would show them.

import { listTable, make } from "../shared/elements.js";
import { copyButton, textBlock } from "./widgets.js";

/**
 * The items of a JSON array as they are written, since parsing would round a long. Null for a text
 * that is no whole array.
 * @param {string} text
 */
function itemsOf(text) {
  const array = text.trim();
  if (!array.startsWith("[")) return null;
  const items = [];
  let depth = 0;
  let start = 1;
  for (const { 0: mark, index = 0 } of array.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{},]/g)) {
    if (mark === "[" || mark === "{") depth++;
    if (depth === 1 && (mark === "," || mark === "]")) {
      items.push(array.slice(start, index).trim());
      start = index + 1;
    }
    if (mark === "]" || mark === "}") depth--;
  }
  return depth === 0 && start === array.length ? items.filter(Boolean) : null;
}

/** @param {string} text */
const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/**
 * A row for each call of a class; null if the sample is cut.
 * @param {Sample} sample @param {string} what @param {string} [output]
 */
function callsBlock(sample, what, output) {
  const [names, values] = linesOf(sample.input).map(itemsOf);
  const answers = itemsOf(sample.answer);
  if (!names || !values || answers?.length !== names.length) return null;
  const results = itemsOf(output ?? "");
  const hasResults = results?.length === names.length;
  const rows = names.map((name, i) =>
    [
      `${i === 0 ? "new " : ""}${JSON.parse(name)}(${itemsOf(values[i])?.join(", ")})`,
      answers[i],
      ...(hasResults ? [results[i]] : []),
    ].map((text) => make("code", text === "null" ? "quiet" : null, text)),
  );
  const titles = ["Call", "Expected result", ...(hasResults ? ["Your result"] : [])];
  const table = listTable(titles, rows, "limited");
  const copy = copyButton(`the input of ${what}`, table, sample.input);
  return [
    make("div", "block calls", make("div", "row", make("h4", null, "Calls"), copy), table),
    output !== undefined && !hasResults && textBlock("Your output", output),
  ];
}

/** @param {Signature} signature @param {string} input */
function withNames(signature, input) {
  const named = (line, i) => `${signature.arguments[i]?.name} = ${line.trim()}\n`;
  return linesOf(input).map(named).join("");
}

/**
 * @param {Problem} problem @param {Sample} sample
 * @param {string} what names the sample for those who cannot see the page
 * @param {string} [output] of a submission
 */
export function sampleBlocks({ function: wanted }, sample, what, output) {
  const isClass = Boolean(wanted?.methods?.length);
  const calls = isClass && callsBlock(sample, what, output);
  if (calls) return calls;
  const input = wanted && !isClass ? withNames(wanted, sample.input) : sample.input;
  const inputTitle = isClass ? "Calls" : "Arguments";
  const answerTitle = wanted?.changes ? `${wanted.changes} after the call` : "Expected result";
  return [
    textBlock(wanted ? inputTitle : "Input", input, `the input of ${what}`),
    textBlock(wanted ? answerTitle : "Expected output", sample.answer, `the answer of ${what}`),
    output !== undefined && textBlock("Your output", output),
  ];
}
