// ---
// entry: judge_javascript.cjs
// ---
// Calls the contestant's function with the test's arguments, and writes what it returns.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const FUNCTION = "@FUNCTION@";
const ARGUMENT_TYPES = "@ARGUMENT_TYPES@".split(", ");
const RETURNS_DOUBLES = "@RETURN_TYPE@".startsWith("double");
const SOURCE = path.join(__dirname, "@SOURCE@");
// A search for a failing input asks for many calls in one process.
const CALLS = Number(process.env.JUDGE_CALLS || 1);
// A source that loads faster is loaded again for each call, which resets its global state.
const QUICK_LOAD_MS = 2;

const mapDeep = (value, change) =>
  Array.isArray(value) ? value.map((element) => mapDeep(element, change)) : change(value);

// If any long of the test is too large for a Number, all of them are BigInts.
function readArguments(lines) {
  const isLong = (index) => ARGUMENT_TYPES[index].startsWith("long");
  const isUnsafe = (digits) => !Number.isSafeInteger(Number(digits));
  const needsBigInts = lines.some(
    (line, index) => isLong(index) && (line.match(/\d{16,}/g) || []).some(isUnsafe),
  );
  if (needsBigInts) console.error("judge: a long is beyond 2^53, so every long is a BigInt");
  return lines.map((line, index) =>
    needsBigInts && isLong(index)
      ? mapDeep(JSON.parse(line.replace(/-?\d+/g, '"$&"')), BigInt)
      : JSON.parse(line),
  );
}

function spell(value) {
  // String() would round the digits of an exact 2 ** 60.
  if (Number.isInteger(value) && !RETURNS_DOUBLES) return String(BigInt(value));
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value, spell).join(",")}]`;
  }
  return String(JSON.stringify(value));
}

// The source runs as a function's body, where import and export cannot stand.
function withoutModuleSyntax(text) {
  const toRequire = (_, names, module) =>
    `const ${names.replace(/^\*\s*as\s+/, "").replace(/\sas\s/g, ": ")} = require(${module})`;
  return text
    .replace(/^#!.*/, "")
    .replace(/^import\s+([^"';]+?)\s+from\s*(["'].*?["'])/gm, toRequire)
    .replace(/^export +(default +)?(?=function|class|const|let|var)/gm, "")
    .replace(/^export *(\{[^}\n]*\}|default +\w+)/gm, "");
}

// A leftover test call could spoil the source's global state, so while the source loads, its
// function returns at once. Every edit stays on its line, so errors keep their line numbers.
function withGuards(text) {
  const list = String.raw`\((?:[^()]|\([^()]*\))*\)`;
  const arrow = String.raw`\b${FUNCTION}\s*=\s*(?:${list}|\w+)\s*=>`;
  const plain = String.raw`\b${FUNCTION}\s*(?:=\s*function\s*\w*\s*)?${list}`;
  return text
    .replace(new RegExp(`(?:${arrow}|${plain})\\s*\\{`, "g"), "$& if (judge$$.stub) return judge$$.stub;")
    .replace(new RegExp(`${arrow}(?!\\s*\\{)`, "g"), "$& judge$$.stub ? judge$$.stub :");
}

// What a leftover call returns: the test can do nearly anything with it, and go on.
function makeStub() {
  const special = { [Symbol.toPrimitive]: () => 0, [Symbol.iterator]: () => [].values() };
  const stub = new Proxy(() => {}, { get: (_, key) => special[key] || stub, apply: () => stub });
  return stub;
}

function compile() {
  const text = fs.readFileSync(SOURCE, "utf8");
  const isStrict = /^(?:\s|\/\/.*\n|\/\*[^]*?\*\/)*["']use strict["']/.test(text.slice(0, 4000));
  const head =
    (isStrict ? '"use strict";' : "") +
    `judge$.find = () => typeof ${FUNCTION} === "function" ? { ${FUNCTION} }` +
    ` : typeof Solution === "function" ? new Solution() : module.exports;`;
  const names = ["judge$", "require", "module", "exports", "__filename", "__dirname"];
  return vm.compileFunction(head + withGuards(withoutModuleSyntax(text)), names, {
    filename: SOURCE,
  });
}

function load(source) {
  const state = { stub: makeStub() };
  const own = { exports: {} };
  const exit = process.exit;
  process.exit = state.stub;
  try {
    source(state, require, own, own.exports, SOURCE, __dirname);
  } catch (error) {
    // A leftover test fails for want of its result or its input. Any other failure comes back
    // when the function needs what was not set up.
    report(error);
  }
  process.exit = exit;
  state.stub = null;
  const owner = state.find();
  if (typeof owner[FUNCTION] === "function") return owner[FUNCTION].bind(owner);
  throw `there is no function ${FUNCTION}(${ARGUMENT_TYPES.join(", ")})`;
}

function report(error) {
  const lines = String((error && error.stack) || error).split("\n");
  console.error(lines.filter((line) => !/^\s+at .*(node:|judge_javascript)/.test(line)).join("\n"));
}

function readCalls() {
  const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  const count = lines.length / CALLS;
  return Array.from({ length: CALLS }, (_, call) =>
    readArguments(lines.slice(call * count, (call + 1) * count)),
  );
}

try {
  const calls = readCalls();
  const source = compile();
  let entry;
  let loadingMs = 0;
  calls.forEach((values, call) => {
    // The first loads are slow whatever the source is.
    if (loadingMs <= QUICK_LOAD_MS * (call + 25)) {
      const start = Date.now();
      entry = load(source);
      loadingMs += Date.now() - start;
    }
    fs.writeFileSync(3, spell(entry(...values)) + "\n");
  });
  process.exit(0);
} catch (error) {
  report(error);
  process.exit(1);
}
