// ---
// entry: judge_javascript.cjs
// checks_signature: true
// types:
//   native:
//     {int: number, long: number, double: number, bool: boolean, string: string, char: character,
//      void: void, ListNode: ListNode, TreeNode: TreeNode, array: "{element}[]",
//      map: "Object<{key}, {element}>"}
//   body:
//     {int: return 0;, long: return 0;, double: return 0;, bool: return false;,
//      string: 'return "";', char: 'return " ";', void: "", array: "return [];", map: "return {};",
//      other: return null;}
// reserved: >-
//   arguments await break case catch class const continue debugger default delete do else enum eval
//   export extends false finally for function if implements import in instanceof interface let new
//   null package private protected public return static super switch this throw true try typeof var
//   void while with yield
// signature: |
//   var <%safe_name%> = function(<%#arguments%><%safe_name%><%^last%>, <%/last%><%/arguments%>)
//   <%#methods%><%owner.safe_name%>.prototype.<%name%> = function(<%#arguments%><%safe_name%><%^last%>, <%/last%><%/arguments%>)
//   <%/methods%>
// stub: |-
//   <%#uses.ListNode%>/**
//    * This is already defined:
//    * function ListNode(val = 0, next = null) {
//    *     this.val = val;
//    *     this.next = next;
//    * }
//    */
//   <%/uses.ListNode%><%#uses.TreeNode%>/**
//    * This is already defined:
//    * function TreeNode(val = 0, left = null, right = null) {
//    *     this.val = val;
//    *     this.left = left;
//    *     this.right = right;
//    * }
//    */
//   <%/uses.TreeNode%>/**
//   <%#arguments%> * @param {<%native%>} <%safe_name%>
//   <%/arguments%><%^is_class%> * @return {<%returns.native%>}
//   <%/is_class%> */
//   var <%safe_name%> = function(<%#arguments%><%safe_name%><%^last%>, <%/last%><%/arguments%>) {
//       <%^is_class%><%returns.body%><%/is_class%>
//   };
//   <%#methods%>
//
//   /**
//   <%#arguments%> * @param {<%native%>} <%safe_name%>
//   <%/arguments%> * @return {<%returns.native%>}
//    */
//   <%owner.safe_name%>.prototype.<%name%> = function(<%#arguments%><%safe_name%><%^last%>, <%/last%><%/arguments%>) {
//       <%returns.body%>
//   };
//   <%/methods%>
// hint: >-
//   <%#changes%>Change <%safe_name%> in place: assigning a new value to that name has no
//   effect. <%/changes%><%#uses.map%>A map arrives as a plain object. <%/uses.map%><%#uses.long%>If
//   a long of a test is beyond 2^53, all its longs are BigInts.<%/uses.long%>
// icpc: {files: {main.js: drivers/judge_javascript.cjs}}
// ---
// Calls the contestant's function with the test's arguments, and writes what it returns.
// TypeScript's driver starts this one, beside the compiled source.
"use strict";

const fs = require("fs");
const modules = require("module");
const path = require("path");
const vm = require("vm");

const SIGNATURE = JSON.parse('@SIGNATURE_JSON@');
const NAME = SIGNATURE.safe_name;
const METHODS = new Map(SIGNATURE.methods.map((method) => [method.name, method]));
const IS_CLASS = METHODS.size > 0;
const HAS_LONGS = [SIGNATURE, ...METHODS.values()].some((each) => /long/.test(each.arguments));
// As an ICPC package's included file, it is not told the source and has only standard output.
const SOURCE_NAME = "@SOURCE@";
const SOURCE = path.join(require.main.path, SOURCE_NAME.replace(/\.ts$/, ".js") || findSource());
const TEXT = fs.readFileSync(SOURCE, "utf8");
// A search for a failing input asks for many calls in one process.
const CALLS = Number(process.env.JUDGE_CALLS || 1);
// A source that loads faster is loaded again for each call, which resets its global state.
const QUICK_LOAD_MS = 2;
const RESULT_DESCRIPTOR = SOURCE_NAME ? 3 : 1;
const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };

function findSource() {
  const folder = require.main.path;
  const names = fs.readdirSync(folder).filter((name) => /\.[cm]?js$/.test(name) && name !== "main.js");
  if (names.length === 0) throw "the solution's file must not be named main.js";
  const likely = names.filter((name) => fs.readFileSync(path.join(folder, name)).includes(SIGNATURE.name));
  return likely.find((name) => /^solution\./i.test(name)) ?? likely[0] ?? names[0];
}

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

// The queues that LeetCode takes from the datastructures-js packages.
class Deque {
  #values = new Map();
  #start = 0;
  constructor(values = []) { for (const value of values) this.pushBack(value); }
  static fromArray(values) { return new this(values); }
  size() { return this.#values.size; }
  isEmpty() { return this.#values.size === 0; }
  front() { return this.#values.get(this.#start) ?? null; }
  back() { return this.#values.get(this.#start + this.#values.size - 1) ?? null; }
  toArray() { return Array.from(this.#values, (_, at) => this.#values.get(this.#start + at)); }
  clone() { return new this.constructor(this.toArray()); }
  clear() { this.#values.clear(); }
  pushFront(value) { return this.#put(--this.#start, value); }
  pushBack(value) { return this.#put(this.#start + this.#values.size, value); }
  popFront() { return this.#take(this.#start++); }
  popBack() { return this.#take(this.#start + this.#values.size - 1); }
  #put(at, value) {
    this.#values.set(at, value);
    return this;
  }
  #take(at) {
    const value = this.#values.get(at);
    return this.#values.delete(at) ? value : null;
  }
}

class Queue extends Deque {
  enqueue(value) { return this.pushBack(value); }
  dequeue() { return this.popFront(); }
  push(value) { return this.pushBack(value); }
  pop() { return this.popFront(); }
}

class PriorityQueue {
  #heap = [];
  #compare;
  constructor(order, values = []) {
    this.#compare = order.compare ?? order;
    for (const value of values) this.#insert(value);
  }
  static fromArray(values, order) { return new this(order, values); }
  size() { return this.#heap.length; }
  isEmpty() { return this.#heap.length === 0; }
  front() { return this.#heap[0] ?? null; }
  back() { return this.isEmpty() ? null : this.#heap.reduce((a, b) => (this.#compare(a, b) > 0 ? a : b)); }
  toArray() { return [...this.#heap].sort((a, b) => (this.#compare(a, b) > 0 ? 1 : -1)); }
  contains(test) { return this.#heap.some((value) => test(value)); }
  clear() { this.#heap = []; }
  push(value) { return this.enqueue(value); }
  pop() { return this.dequeue(); }
  enqueue(value) { return this.#insert(value); }
  *[Symbol.iterator]() { while (!this.isEmpty()) yield this.dequeue(); }
  remove(test) {
    const removed = [];
    for (const value of [...this]) test(value) ? removed.push(value) : this.#insert(value);
    return removed;
  }
  #insert(value) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], value) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = value;
    return this;
  }
  dequeue() {
    const heap = this.#heap;
    if (heap.length <= 1) return heap.pop() ?? null;
    const first = heap[0];
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }
}

// Before version 6 of its package, such a queue held {priority, element} unless it had a compare
// function. Where the arguments do not show which version a solution expects, its text does.
const keyedQueue = (sign) =>
  class extends PriorityQueue {
    #priority;
    constructor(order = {}, values = []) {
      const isPlain = typeof order === "function" || order.compare;
      const isOld = !isPlain && (order.priority || expectsOldQueues());
      const key = isOld ? (entry) => entry.priority : typeof order === "function" ? order : (x) => x;
      super(order.compare ?? ((a, b) => (key(a) === key(b) ? 0 : key(a) > key(b) ? sign : -sign)));
      this.#priority = isOld && (order.priority ?? ((element) => element));
      for (const value of values) this.enqueue(value);
    }
    enqueue(element, priority) {
      if (!this.#priority) return super.enqueue(element);
      return super.enqueue({ priority: priority ?? this.#priority(element), element });
    }
  };

let isOldSource;
const expectsOldQueues = () =>
  (isOldSource ??= /(dequeue|front|back)\(\)[?.]+priority|[^.]\.element\b|[{,]\s*element\b[^{}()]*\}\s*=[^=]/
    .test(withoutComments(TEXT)));

const [MinPriorityQueue, MaxPriorityQueue] = [1, -1].map(keyedQueue);
const QUEUES = { Deque, Queue, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };

/** The result cannot be written. */
class WrongResult extends Error {}

function elementType(type) {
  if (type.endsWith("[]")) return type.slice(0, -2);
  return type.startsWith("map<") ? type.slice(type.indexOf(",") + 1, -1) : null;
}

/** Applies change(value, type) to what is inside all the arrays and maps. */
function mapDeep(value, type, change) {
  const element = elementType(type);
  if (!element) return change(value, type);
  if (Array.isArray(value)) return value.map((each) => mapDeep(each, element, change));
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, mapDeep(each, element, change)]),
  );
}

/** The calls of a test, as {signature, values}. A class's first is its constructor. */
function parseCalls(lines) {
  const values = lines.map((line) => JSON.parse(line));
  if (!IS_CLASS) return [{ signature: SIGNATURE, values }];
  return values[0].map((name, at) => ({
    signature: at === 0 ? SIGNATURE : METHODS.get(name),
    values: values[1][at],
  }));
}

// If any long of the test is too large for a Number, all of them are BigInts.
function readTest(lines) {
  const calls = parseCalls(lines);
  if (!HAS_LONGS || !lines.some((line) => /\d{16}/.test(line))) return calls;
  let needsBigInts = false;
  const look = (value, type) => (needsBigInts ||= type === "long" && !Number.isSafeInteger(value));
  for (const { signature, values } of calls) {
    signature.arguments.forEach((type, at) => type.includes("long") && mapDeep(values[at], type, look));
  }
  if (!needsBigInts) return calls;
  console.error("judge: a long is beyond 2^53, so every long is a BigInt");
  const quote = (token) => (token[0] === '"' ? token : `"${token}"`);
  const quoted = lines.map((line) => line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, quote));
  parseCalls(quoted).forEach(({ signature, values }, call) =>
    signature.arguments.forEach((type, at) => {
      if (/\blong\W*$/.test(type)) calls[call].values[at] = mapDeep(values[at], type, BigInt);
    }),
  );
  return calls;
}

function buildNodes(values, links, Node) {
  const parents = [];
  values.forEach((value, at) => {
    const node = value === null ? null : new Node(value);
    if (at > 0) parents[Math.floor((at - 1) / links.length)][links[(at - 1) % links.length]] = node;
    if (node === null) return;
    node.val = value;
    for (const link of links) node[link] = null;
    parents.push(node);
  });
  return parents[0] ?? null;
}

function hasCycle(root, links) {
  const isOnPath = new Map();
  for (const stack = [root, true]; stack.length > 0; ) {
    const isEntering = stack.pop();
    const node = stack.pop();
    if (!isEntering) isOnPath.set(node, false);
    else if (isOnPath.get(node)) return true;
    else if (node && !isOnPath.has(node)) {
      isOnPath.set(node, true);
      stack.push(node, false);
      for (const link of links) stack.push(node[link], true);
    }
  }
  return false;
}

function spellNodes(root, type) {
  if (Array.isArray(root) && root.length === 0) return "[]";
  if (hasCycle(root, LINKS[type])) {
    throw new WrongResult(`the ${type === "ListNode" ? "list" : "tree"} has a cycle`);
  }
  const nodes = [root ?? null];
  for (const node of nodes) {
    if (node === null) continue;
    if (node.val === undefined) throw new WrongResult(`the result is not of type ${type}`);
    for (const link of LINKS[type]) nodes.push(node[link] ?? null);
  }
  while (nodes[nodes.length - 1] === null) nodes.pop();
  return `[${nodes.map((node) => (node ? spell(node.val, "int") : "null")).join(",")}]`;
}

function spell(value, type) {
  if (type === "ListNode" || type === "TreeNode") return spellNodes(value, type);
  if (typeof value === "bigint" || typeof value === "number") {
    // String() would round the digits of an exact 2 ** 60.
    const isLarge = Number.isInteger(value) && !Number.isSafeInteger(value);
    return String(isLarge && type !== "double" ? BigInt(value) : value);
  }
  const isObject = typeof value === "object" && value !== null;
  const element = elementType(type);
  if (isObject && type.endsWith(">") && !Array.isArray(value)) {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return `{${entries.map(([key, each]) => `${JSON.stringify(String(key))}:${spell(each, element)}`)}}`;
  }
  if (Array.isArray(value) || (isObject && element && value[Symbol.iterator])) {
    return `[${Array.from(value, (each) => spell(each, element ?? type)).join(",")}]`;
  }
  return String(JSON.stringify(value));
}

// Only those that start a line, as others cannot be told from the text of a string or a pattern.
const withoutComments = (text) => text.replace(/^[ \t]*(\/\/.*|\/\*[^]*?\*\/)/gm, "");

// A function may name fewer or more parameters than it is given, so only names can be checked.
function checkSignature() {
  const code = withoutComments(TEXT);
  const mayInherit = /\bextends\b|["']\.\.?\/|\.prototype\s*=\s*[^\s{]|\.prototype\s*[[,]/.test(code);
  const isDefined = (name) =>
    new RegExp(String.raw`(?<![\w$.])${name}(?![\w$])|\.${name}\s*=[^=]`).test(code);
  if (!isDefined(NAME) && !isDefined(SIGNATURE.name) && !mayInherit) {
    throw `there is no ${IS_CLASS ? "class" : "function"} ${NAME}`;
  }
  for (const name of METHODS.keys()) {
    if (!isDefined(name) && !mayInherit) throw `there is no method ${name}`;
  }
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
  if (IS_CLASS) return withClassGuards(text);
  const list = String.raw`\((?:[^()]|\([^()]*\))*\)`;
  const arrow = String.raw`\b${NAME}\s*=\s*(?:${list}|\w+)\s*=>`;
  const plain = String.raw`\b${NAME}\s*(?:=\s*function\s*\w*\s*)?${list}`;
  return text
    .replace(new RegExp(`(?:${arrow}|${plain})\\s*\\{`, "g"), "$& if (judge$$.stub) return judge$$.stub;")
    .replace(new RegExp(`${arrow}(?!\\s*\\{)`, "g"), "$& judge$$.stub ? judge$$.stub :");
}

// An object is a test's unless the code above it uses its name, as it would a sentinel's.
function withClassGuards(text) {
  const start = String.raw`^([ \t]*(?:(?:const|let|var)\s+(\w+)\s*=\s*|console\.log\()?)`;
  return text.replace(new RegExp(String.raw`${start}new ${NAME}\(`, "gm"), (all, head, name, at) =>
    name && new RegExp(String.raw`\b${name}\b`).test(withoutComments(text.slice(0, at)))
      ? all
      : `${head}new (judge$.stub || ${NAME})(`,
  );
}

// What a leftover call returns: the test can do nearly anything with it, and go on.
function makeStub() {
  const special = { [Symbol.toPrimitive]: () => 0, [Symbol.iterator]: () => [].values() };
  const get = (_, key) => special[key] || stub;
  // A bound function can be constructed, and has no property that a proxy must keep.
  const stub = new Proxy(function () {}.bind(), { get, apply: () => stub, construct: () => stub });
  return stub;
}

function compile() {
  const isStrict = /^(?:\s|\/\/.*\n|\/\*[^]*?\*\/)*["']use strict["']/.test(TEXT.slice(0, 4000));
  const finders = [NAME, "Solution", "ListNode", "TreeNode"].map(
    (name) => `${name}: () => typeof ${name} === "function" && ${name}`,
  );
  const head = `${isStrict ? '"use strict";' : ""}judge$.find = {${finders}};`;
  const names = ["judge$", "require", "module", "exports", "__filename", "__dirname"];
  return vm.compileFunction(head + withGuards(withoutModuleSyntax(TEXT)), names, {
    filename: SOURCE,
  });
}

function requireForSource(name) {
  return /^@datastructures-js\/(priority-queue|queue|deque)$/.test(name) ? QUEUES : require.main.require(name);
}

/** Runs the source. Returns the owner of its function or class, and ways to find its other names. */
function load(source) {
  const state = { stub: makeStub() };
  const own = { exports: {} };
  const exit = process.exit;
  process.exit = state.stub;
  try {
    source(state, Object.assign(requireForSource, require), own, own.exports, SOURCE, path.dirname(SOURCE));
  } catch (error) {
    // A leftover test fails for want of its result or its input. Any other failure comes back
    // when the function needs what was not set up.
    report(error);
  }
  process.exit = exit;
  state.stub = null;
  const { find } = state;
  const Solution = !IS_CLASS && find.Solution();
  const entry = find[NAME]();
  return { find, owner: entry ? { [NAME]: entry } : Solution ? new Solution() : own.exports };
}

function findIn(owner, signature) {
  const found = owner[signature.name] ?? owner[signature.safe_name];
  if (typeof found !== "function") throw `there is no function ${signature.name}`;
  return found;
}

function runTest({ find, owner }, calls) {
  const build = (values, type) => buildNodes(values, LINKS[type], find[type]());
  const argumentsOf = ({ signature, values }) =>
    signature.arguments.map((type, at) =>
      type.includes("Node") ? mapDeep(values[at], type, build) : values[at],
    );
  const run = (target, call) => {
    const { changes, returns, arguments: types } = call.signature;
    const values = argumentsOf(call);
    const result = findIn(target, call.signature).apply(target, values);
    if (changes !== null) return spell(values[changes], types[changes]);
    return returns === "void" ? "null" : spell(result, returns);
  };
  try {
    if (!IS_CLASS) return run(owner, calls[0]);
    const instance = Reflect.construct(findIn(owner, SIGNATURE), argumentsOf(calls[0]));
    return `[${calls.map((call, at) => (at === 0 ? "null" : run(instance, call)))}]`;
  } catch (error) {
    if (error instanceof WrongResult) return `!${error.message}`;
    throw error;
  }
}

/** A compiled source has a map that leads back to the contestant's lines. */
function withOwnLines(trace) {
  if (!fs.existsSync(`${SOURCE}.map`)) return trace;
  const map = new modules.SourceMap(JSON.parse(fs.readFileSync(`${SOURCE}.map`, "utf8")));
  return trace.replace(/([^\s(]+):(\d+):(\d+)/g, (place, file, line, column) =>
    file === SOURCE ? `@SOURCE@:${map.findEntry(line - 1, column - 1).originalLine + 1}` : place,
  );
}

function report(error) {
  const lines = withOwnLines(String((error && error.stack) || error)).split("\n");
  console.error(lines.filter((line) => !/^\s+at .*(node:|judge_\w+script)/.test(line)).join("\n"));
}

function readTests() {
  const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  const count = lines.length / CALLS;
  return Array.from({ length: CALLS }, (_, test) =>
    readTest(lines.slice(test * count, (test + 1) * count)),
  );
}

function runTests() {
  const tests = readTests();
  // The console looks this up when it first prints.
  if (!SOURCE_NAME) Object.defineProperty(process, "stdout", { get: () => process.stderr });
  for (const [name, value] of Object.entries({ ListNode, TreeNode, ...QUEUES })) {
    if (name !== NAME) globalThis[name] = value;
  }
  const source = compile();
  let loaded;
  let loadingMs = 0;
  tests.forEach((calls, number) => {
    // The first loads are slow whatever the source is.
    if (loadingMs <= QUICK_LOAD_MS * (number + 25)) {
      const start = Date.now();
      loaded = load(source);
      loadingMs += Date.now() - start;
    }
    fs.writeFileSync(RESULT_DESCRIPTOR, runTest(loaded, calls) + "\n");
  });
}

try {
  if (CALLS === 0) checkSignature();
  else runTests();
  process.exit(0);
} catch (error) {
  report(error);
  process.exit(1);
}
