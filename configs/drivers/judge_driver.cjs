// Calls the contestant's function with the test's arguments, and writes what it returns.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const FUNCTION = "@FUNCTION@";
const ARGUMENT_TYPES = "@ARGUMENT_TYPES@".split(", ");
const SOURCE = path.join(__dirname, "@SOURCE@");

const mapDeep = (value, change) =>
  Array.isArray(value) ? value.map((element) => mapDeep(element, change)) : change(value);

// If any long of the test is too large for a Number, all of them are BigInts.
function readArguments() {
  const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  const isLong = (index) => ARGUMENT_TYPES[index].startsWith("long");
  const isUnsafe = (digits) => !Number.isSafeInteger(Number(digits));
  const needsBigInts = lines.some(
    (line, index) => isLong(index) && (line.match(/\d{16,}/g) || []).some(isUnsafe),
  );
  return lines.map((line, index) =>
    needsBigInts && isLong(index)
      ? mapDeep(JSON.parse(line.replace(/-?\d+/g, '"$&"')), BigInt)
      : JSON.parse(line),
  );
}

function spell(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value, spell).join(",")}]`;
  }
  return String(JSON.stringify(value));
}

// A leftover test call could spoil the source's global state, so while the source loads, its
// function returns at once. Every edit stays on its line, so errors keep their line numbers.
function prepare(text) {
  const list = String.raw`\((?:[^()]|\([^()]*\))*\)`;
  const heads = [
    String.raw`\b${FUNCTION}\s*${list}`,
    String.raw`\b${FUNCTION}\s*=\s*(?:function\s*${list}|(?:${list}|\w+)\s*=>)`,
  ];
  const find =
    `judge$.find = () => typeof ${FUNCTION} === "function" ? ${FUNCTION}` +
    ` : ((object) => object.${FUNCTION}.bind(object))(new Solution());`;
  const body = text
    .replace(/^#!.*/, "")
    .replace(/^export\s+(default\s+)?(?=function|class|const|let|var)/gm, "")
    .replace(/^export\s*(\{[^}\n]*\}|default\s+\w+)/gm, "")
    .replace(new RegExp(`(?:${heads.join("|")})\\s*\\{`, "g"), "$& if (judge$$.loading) return judge$$.skip();");
  return find + body;
}

function load() {
  let wasCalled = false;
  const state = { loading: true, skip: () => void (wasCalled = true) };
  const names = ["judge$", "require", "module", "exports", "__filename", "__dirname"];
  const source = vm.compileFunction(prepare(fs.readFileSync(SOURCE, "utf8")), names, {
    filename: SOURCE,
  });
  const own = { exports: {} };
  const exit = process.exit;
  process.exit = state.skip;
  try {
    source(state, require, own, own.exports, SOURCE, __dirname);
  } catch (error) {
    // A leftover test fails for want of its result or its input. Any other failure comes back
    // when the function needs what was not set up.
    if (!wasCalled) console.error(error);
  }
  process.exit = exit;
  state.loading = false;
  return state.find();
}

const values = readArguments();
fs.writeFileSync(3, spell(load()(...values)) + "\n");
process.exit(0);
