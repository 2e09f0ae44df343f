# ---
# entry: judge_python.py
# types:
#   native:
#     {int: int, long: int, double: float, bool: bool, string: str, char: str, void: None,
#      ListNode: "Optional[ListNode]", TreeNode: "Optional[TreeNode]",
#      array: "List[{element}]", map: "Dict[{key}, {element}]"}
# stub: |
#   class Solution:
#       def <%safe_name%>(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>) -> <%returns.native%>:
#           pass
# ---
"""Calls the contestant's function with the test's arguments, and writes what it returns."""

from __future__ import annotations

import ast
import builtins
import json
import os
import symtable
import sys
import time
import types
from collections.abc import Iterator

FUNCTION = "@FUNCTION@"
ARGUMENT_TYPES = "@ARGUMENT_TYPES@"
SOURCE = os.path.join(os.path.dirname(__file__), "@SOURCE@")
# A search for a failing input asks for many calls in one process.
CALLS = int(os.environ.get("JUDGE_CALLS", "1"))
# A source that loads faster is loaded again for each call, which resets its global state.
QUICK_LOAD_SECONDS = 0.002

# Contest sites let a solution use these modules, and the names in them, without importing them.
IMPLIED_MODULES = (
    "collections heapq bisect itertools functools math typing string operator random copy re sys"
)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def names_in(node: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (s for s in table.get_symbols() if s.is_global() or table.get_type() == "module")
    for child in table.get_children():
        yield from global_symbols(child)


def import_implied_names(
    tree: ast.Module, table: symtable.SymbolTable, scope: dict[str, object]
) -> None:
    """Imports only what the source lacks, as importing everything would slow each test."""
    symbols = list(global_symbols(table))
    bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    missing = {s.get_name() for s in symbols} - bound - set(dir(builtins)) - scope.keys()
    # bisect, random and copy are functions as well as modules.
    called = {getattr(n.func, "id", "") for n in ast.walk(tree) if isinstance(n, ast.Call)}
    for name in missing.intersection(IMPLIED_MODULES.split()) - called:
        scope[name] = __import__(name)
    for module_name in IMPLIED_MODULES.split():
        missing -= scope.keys()
        if missing:
            module = vars(__import__(module_name))
            scope.update({name: module[name] for name in missing & module.keys()})


def defines_entry(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return statement.name in (FUNCTION, "Solution")
    return isinstance(statement, ast.Assign) and FUNCTION in names_in(statement, ast.Store)


def uses(statement: ast.stmt, names: set[str]) -> bool:
    """Setting up an attribute, as in solution.memo = {}, is no use of the name before the dot."""
    nodes = list(ast.walk(statement))
    owners = [n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr != FUNCTION]
    return any(
        isinstance(n, ast.Name)
        and isinstance(n.ctx, ast.Load)
        and n.id in names
        and n not in owners
        for n in nodes
    )


def reads_input(statement: ast.stmt, error: BaseException) -> bool:
    if isinstance(error, (EOFError, OSError, SystemExit)):
        return True
    return bool({"input", "open", "stdin", "sys"} & names_in(statement, ast.Load))


def load(scope: dict[str, object]) -> tuple[dict[str, object], list[types.CodeType]]:
    """Runs the source without its leftover test calls, which could spoil its global state.

    Returns the names that it started from and the statements that ran.
    """
    with open(SOURCE, encoding="utf-8") as file:
        text = file.read()
    tree = ast.parse(text, SOURCE)
    table = symtable.symtable(text, SOURCE, "exec")
    import_implied_names(tree, table, scope)
    start = dict(scope)
    done = []
    callers = {FUNCTION, "Solution"}
    for child in table.get_children():
        if any(s.get_name() in callers for s in global_symbols(child)):
            callers.add(child.get_name())
    needed = {
        symbol.get_name()
        for child in table.get_children()
        if child.get_name() in (FUNCTION, "Solution")
        for symbol in global_symbols(child)
    }
    futures: list[ast.stmt] = [s for s in tree.body if getattr(s, "module", "") == "__future__"]
    last_entry = max(
        (i for i, s in enumerate(tree.body) if defines_entry(s)), default=len(tree.body)
    )

    is_in_test = False  # then a statement may fail for want of what was left out
    for index, statement in enumerate(tree.body):
        is_definition = isinstance(statement, DEFINITIONS)
        if index > last_entry and not is_definition and uses(statement, callers):
            is_in_test = True
            # It is no test if it makes a table that the function needs.
            if not names_in(statement, ast.Store) & (needed - scope.keys() - vars(builtins).keys()):
                continue
        try:
            part = ast.Module([*futures, statement], [])
            code = compile(part, SOURCE, "exec", dont_inherit=True)
            exec(code, scope)
            done.append(code)
        except (Exception, SystemExit) as error:
            is_in_test = is_in_test or reads_input(statement, error)
            if is_definition or not is_in_test or isinstance(error, MemoryError):
                raise
    return start, done


def find_function(module: types.ModuleType) -> object:
    has_method = hasattr(getattr(module, "Solution", None), FUNCTION)
    return getattr(module.Solution() if has_method else module, FUNCTION, None)


def to_floats(value: object) -> object:
    if isinstance(value, list):
        return [to_floats(element) for element in value]
    return float(value) if isinstance(value, int) else value


def to_plain(value: object) -> object:
    """Spells NumPy values, deques, generators and the like."""
    for method in ("tolist", "__float__"):
        if hasattr(value, method):
            return getattr(value, method)()
    return list(value) if hasattr(value, "__iter__") else repr(value)


def read_calls() -> list[list[object]]:
    lines = iter([line for line in sys.stdin.buffer if line.strip()])
    return [
        [
            to_floats(json.loads(line)) if kind.startswith("double") else json.loads(line)
            for kind, line in zip(ARGUMENT_TYPES.split(", "), lines)
        ]
        for _ in range(CALLS)
    ]


def report(
    kind: type[BaseException], error: BaseException, frames: types.TracebackType | None
) -> None:
    """Starts the traceback at the contestant's own code."""
    while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    sys.__excepthook__(kind, error.with_traceback(frames), frames)


def call(module: types.ModuleType, arguments: list[object]) -> str:
    function = find_function(module)
    if not callable(function):
        sys.exit(f"there is no function {FUNCTION}({ARGUMENT_TYPES})")
    return json.dumps(
        function(*arguments), separators=(",", ":"), ensure_ascii=False, default=to_plain
    )


def main() -> None:
    sys.excepthook = report
    calls = read_calls()
    sys.path.insert(0, os.path.dirname(SOURCE))
    sys.setrecursionlimit(10**6)
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = SOURCE
    scope = vars(module)
    start, statements = load(scope)
    loading = 0.0
    with open(3, "w", encoding="utf-8", errors="backslashreplace") as output:
        for number, arguments in enumerate(calls):
            if number > 0 and loading <= QUICK_LOAD_SECONDS * number:
                began = time.process_time()
                scope.clear()
                scope.update(start)
                for code in statements:
                    exec(code, scope)
                loading += time.process_time() - began
            output.write(call(module, arguments) + "\n")
            output.flush()


main()
