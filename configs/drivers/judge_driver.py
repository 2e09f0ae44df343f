"""Calls the contestant's function with the test's arguments, and writes what it returns."""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
import types

FUNCTION = "@FUNCTION@"
ARGUMENT_TYPES = "@ARGUMENT_TYPES@"
SOURCE = os.path.join(os.path.dirname(__file__), "@SOURCE@")

# Contest sites let a solution use these modules, and the names in them, without importing them.
IMPLIED_MODULES = (
    "collections heapq bisect itertools functools math typing string operator random copy re sys"
).split()
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def names_in(node: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def defines_entry(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return statement.name in (FUNCTION, "Solution")
    return FUNCTION in names_in(statement, ast.Store)


def import_implied_names(tree: ast.Module, scope: dict[str, object]) -> None:
    """Imports only what the source may need, as importing everything would slow each test."""
    missing = names_in(tree, ast.Load) - names_in(tree, ast.Store) - set(dir(builtins))
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            missing.discard(node.asname or node.name)
        elif isinstance(node, ast.arg):
            missing.discard(node.arg)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            missing.discard(node.name)
    for name in missing.intersection(IMPLIED_MODULES):
        scope[name] = __import__(name)
    for module_name in IMPLIED_MODULES:
        missing -= scope.keys()
        if missing:
            module = vars(__import__(module_name))
            scope.update({name: module[name] for name in missing & module.keys()})


def load(scope: dict[str, object]) -> None:
    """Runs the source without its leftover test calls, which could spoil its global state."""
    with open(SOURCE, "rb") as file:
        tree = ast.parse(file.read(), SOURCE)
    import_implied_names(tree, scope)
    ends = [i + 1 for i, statement in enumerate(tree.body) if defines_entry(statement)]
    end = ends[-1] if ends else len(tree.body)
    exec(compile(ast.Module(tree.body[:end], []), SOURCE, "exec", dont_inherit=True), scope)

    callers = {FUNCTION, "Solution"}
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef) and callers & names_in(statement, ast.Load):
            callers.add(statement.name)
    for statement in tree.body[end:]:
        code = compile(ast.Module([statement], []), SOURCE, "exec", dont_inherit=True)
        if isinstance(statement, DEFINITIONS):
            exec(code, scope)
        elif callers & names_in(statement, ast.Load):
            callers |= names_in(statement, ast.Store)
        else:
            try:
                exec(code, scope)
            except (EOFError, ValueError, IndexError, NameError, OSError, SystemExit):
                pass  # It was reading a test of its own.


def to_floats(value: object) -> object:
    if isinstance(value, list):
        return [to_floats(element) for element in value]
    return float(str(value))


def to_plain(value: object) -> object:
    """Spells NumPy values, deques, generators and the like."""
    for method in ("tolist", "__float__"):
        if hasattr(value, method):
            return getattr(value, method)()
    return list(value) if hasattr(value, "__iter__") else repr(value)


def main() -> None:
    lines = [line for line in sys.stdin.buffer.read().split(b"\n") if line.strip()]
    arguments = [
        to_floats(json.loads(line)) if kind.startswith("double") else json.loads(line)
        for line, kind in zip(lines, ARGUMENT_TYPES.split(", "))
    ]
    del lines
    sys.setrecursionlimit(10**6)
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = SOURCE
    load(vars(module))
    has_method = hasattr(getattr(module, "Solution", None), FUNCTION)
    function = getattr(module.Solution() if has_method else module, FUNCTION)
    result = json.dumps(function(*arguments), separators=(",", ":"), ensure_ascii=False, default=to_plain)
    with open(3, "w", encoding="utf-8", errors="backslashreplace") as output:
        output.write(result + "\n")


main()
