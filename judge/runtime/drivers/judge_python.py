# ---
# entry: judge_python.py
# checks_signature: true
# types:
#   native:
#     {int: int, long: int, double: float, bool: bool, string: str, char: str, void: None,
#      ListNode: "Optional[ListNode]", TreeNode: "Optional[TreeNode]",
#      array: "List[{element}]", map: "Dict[{key}, {element}]"}
#   body:
#     {int: return 0, long: return 0, double: return 0.0, bool: return False, string: 'return ""',
#      char: 'return " "', void: pass, array: "return []", map: "return {}", other: return None}
# reserved: >-
#   False None True and as assert async await break class continue def del elif else except finally
#   for from global if import in is lambda nonlocal not or pass raise return self try while with yield
# signature: |
#   <%^is_class%>def <%safe_name%>(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>) -> <%returns.native%>
#   <%/is_class%><%#is_class%>class <%safe_name%>:
#       def __init__(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>)
#   <%#methods%>    def <%safe_name%>(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>) -> <%returns.native%>
#   <%/methods%><%/is_class%>
# stub: |-
#   <%#uses.ListNode%># This class is already defined:
#   # class ListNode:
#   #     def __init__(self, val=0, next=None):
#   #         self.val = val
#   #         self.next = next
#   <%/uses.ListNode%><%#uses.TreeNode%># This class is already defined:
#   # class TreeNode:
#   #     def __init__(self, val=0, left=None, right=None):
#   #         self.val = val
#   #         self.left = left
#   #         self.right = right
#   <%/uses.TreeNode%><%^is_class%>class Solution:
#       <%signature%>:
#           <%returns.body%>
#   <%/is_class%><%#is_class%>class <%safe_name%>:
#       def __init__(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>):
#           pass
#   <%#methods%>
#
#       def <%safe_name%>(self<%#arguments%>, <%safe_name%>: <%native%><%/arguments%>) -> <%returns.native%>:
#           <%returns.body%>
#   <%/methods%><%/is_class%>
# hint: >-
#   <%^is_class%>Write a method of class Solution, or a free function without self.<%/is_class%>
#   <%#changes%>Change <%safe_name%> in place: assigning a new value to that name has no effect.<%/changes%>
# icpc:
#   files: {main.py: drivers/judge_python.py}
#   # The format starts this one, and problemtools the other.
#   texts: {__main__.py: "import main\n"}
# ---
"""Calls the contestant's function with the test's arguments, and writes what it returns."""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
import time
import types
from collections.abc import Iterable, Iterator

# Importing typing would slow each test.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

SIGNATURE = json.loads(r"""@SIGNATURE_JSON@""")
IS_CLASS = bool(SIGNATURE["methods"])
# As an ICPC package's included file, it is not told the source and has only standard output.
SOURCE_NAME = "@SOURCE@"
# A search for a failing input asks for many calls in one process.
CALLS = int(os.environ.get("JUDGE_CALLS", "1"))
# A source that loads faster is loaded again for each call, which resets its global state.
QUICK_LOAD_SECONDS = 0.002

# Contest sites let a solution use these modules, and the names in them, without importing them.
IMPLIED_MODULES = """collections heapq bisect itertools functools math typing string operator random
    copy re sys datetime io json fractions decimal statistics sortedcontainers""".split()
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


class WrongResult(Exception):
    """The result cannot be written."""


def names_of(function: dict[str, Any]) -> list[str]:
    return [function["name"], function["safe_name"], function["snake_name"]]


def find_source(folder: str) -> str:
    def rank(name: str) -> tuple[bool, bool]:
        with open(os.path.join(folder, name), encoding="utf-8", errors="replace") as file:
            text = file.read()
        return any(each in text for each in names_of(SIGNATURE)), name.lower() == "solution.py"

    names = {name for name in os.listdir(folder or ".") if name.endswith((".py", ".py3"))}
    names -= {"main.py", "__main__.py"}
    if not names:
        sys.exit("the solution's file must not be named main.py")
    return max(sorted(names), key=rank)


FOLDER = os.path.dirname(__file__)
SOURCE = os.path.join(FOLDER, SOURCE_NAME or find_source(FOLDER))
with open(SOURCE, encoding="utf-8") as file:
    TEXT = file.read()
# Beside "def maxDepth", max_depth is only a variable or a helper.
NAMES = names_of(SIGNATURE)[: 2 if IS_CLASS or f"def {SIGNATURE['name']}(" in TEXT else 3]
ENTRIES = {*NAMES, "Solution"}


def names_in(node: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def scan(nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """The names that one scope reads, and those that it binds. PyPy has no symtable."""
    read: set[str] = set()
    bound: set[str] = set()
    shared: set[str] = set()
    pending = list(nodes)
    for node in pending:
        name = getattr(node, "asname", None) or getattr(node, "name", None)
        if isinstance(name, str):
            bound.add(name.split(".")[0])
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            shared.update(node.names)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            body: Any = node.body
            read |= set.difference(*scan([node.args, *(body if type(body) is list else [body])]))
            outside = [*getattr(node, "decorator_list", []), *node.args.kw_defaults]
            pending += [part for part in outside + node.args.defaults if part]
        elif isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
            read |= set.difference(*scan(ast.iter_child_nodes(node)))
            pending.append(node.generators[0].iter)
            bound.update(n.target.id for n in ast.walk(node) if isinstance(n, ast.NamedExpr))
        elif isinstance(node, ast.ClassDef):
            read |= scan(ast.iter_child_nodes(node))[0]
        else:
            pending += ast.iter_child_nodes(node)
    return read | shared, bound - shared


def import_implied_names(tree: ast.Module, scope: dict[str, object]) -> None:
    """Imports only what the source lacks, as importing everything would slow each test."""
    nodes = list(ast.walk(tree))
    missing = set.difference(*scan(tree.body)) - vars(builtins).keys() - scope.keys()
    missing -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    scope.update({node.__name__: node for node in (ListNode, TreeNode) if node.__name__ in missing})
    missing -= scope.keys()
    # bisect, random and copy are functions as well as modules.
    called = {getattr(n.func, "id", "") for n in nodes if isinstance(n, ast.Call)}
    modules = missing.intersection(IMPLIED_MODULES) - called
    missing -= modules
    for name in IMPLIED_MODULES:
        if missing or name in modules:
            try:
                module = __import__(name)
            except ImportError:
                continue
            scope.update({key: vars(module)[key] for key in missing & vars(module).keys()})
            missing -= scope.keys()
            if name in modules:
                scope[name] = module


def defines_entry(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return statement.name in ENTRIES
    return isinstance(statement, ast.Assign) and bool(names_in(statement, ast.Store) & {*NAMES})


def uses(statement: ast.stmt, names: set[str]) -> bool:
    """Setting up an attribute, as in solution.memo = {}, is no use of the name before the dot."""
    nodes = list(ast.walk(statement))
    owners = [n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr not in NAMES]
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
    tree = ast.parse(TEXT, SOURCE)
    import_implied_names(tree, scope)
    start = dict(scope)
    done = []
    callers = set(ENTRIES)
    needed: set[str] = set()
    for statement in tree.body:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            read = scan([statement])[0]
            if read & callers:
                callers.add(statement.name)
            if statement.name in ENTRIES:
                needed |= read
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
            # It inherits our lazy annotations, so "ListNode | None" works before Python 3.10.
            code = compile(ast.Module([statement], []), SOURCE, "exec")
            exec(code, scope)
            done.append(code)
        except (Exception, SystemExit) as error:
            is_in_test = is_in_test or reads_input(statement, error)
            if is_definition or not is_in_test or isinstance(error, MemoryError):
                raise
    return start, done


def bindings(scope: ast.AST, names: list[str]) -> Iterator[ast.AST]:
    """The nodes that bind one of the names in a module or a class."""
    for node in ast.iter_child_nodes(scope):
        if getattr(node, "asname", None) in names or getattr(node, "name", None) in names:
            yield node
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in names:
            yield node
        elif not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield from bindings(node, names)


def may_bind_unseen(tree: ast.Module, scope: ast.AST, names: list[str]) -> bool:
    if isinstance(scope, ast.ClassDef):
        bases = {getattr(base, "id", "") for base in scope.bases} - {"object"}
        hooks = bindings(scope, ["__new__", "__getattr__", "__getattribute__"])
        if bases or scope.keywords or scope.decorator_list or any(hooks):
            return True
    return any(
        (isinstance(n, ast.Name) and n.id in ("setattr", "globals", "locals", "vars", "exec"))
        or (isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store) and n.attr in names)
        or (isinstance(n, ast.Global) and {*n.names} & {*names})
        or (isinstance(n, ast.ImportFrom) and n.names[0].name == "*" and is_own_module(n))
        for n in ast.walk(tree)
    )


def is_own_module(source: ast.ImportFrom) -> bool:
    path = os.path.join(os.path.dirname(SOURCE), (source.module or "").split(".")[0])
    return os.path.exists(path) or os.path.exists(path + ".py")


def may_take(node: ast.AST, count: int, is_method: bool) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return True
    most = len(node.args.posonlyargs + node.args.args) - is_method
    return most - len(node.args.defaults) <= count and (count <= most or bool(node.args.vararg))


def check_function(tree: ast.Module, scope: ast.AST, names: list[str], count: int) -> None:
    found = list(bindings(scope, names))
    is_method = scope is not tree
    if found and not any(may_take(node, count, is_method) for node in found):
        wanted = f"{'self and ' * is_method}{count} argument{'s' * (count != 1)}"
        sys.exit(f"line {getattr(found[-1], 'lineno', 1)}: {names[0]} must take {wanted}")
    is_needed = names != ["__init__"] or count > 0
    if not found and is_needed and not may_bind_unseen(tree, scope, names):
        sys.exit(f"there is no {'method' if is_method else 'function'} {names[0]}")


def check_signature(tree: ast.Module) -> None:
    """Exits if the source alone shows that a call must fail."""
    count = len(SIGNATURE["arguments"])
    owners = list(bindings(tree, NAMES if IS_CLASS else ["Solution"]))
    owner = owners[-1] if owners else None
    if IS_CLASS and isinstance(owner, ast.ClassDef):
        check_function(tree, owner, ["__init__"], count)
        for method in SIGNATURE["methods"]:
            check_function(tree, owner, names_of(method), len(method["arguments"]))
    elif IS_CLASS:
        if not owner and not may_bind_unseen(tree, tree, NAMES):
            sys.exit(f"there is no class {NAMES[0]}")
    elif isinstance(owner, ast.ClassDef):
        is_method = any(bindings(owner, NAMES)) or may_bind_unseen(tree, owner, NAMES)
        check_function(tree, owner if is_method else tree, NAMES, count)
    elif not owner:
        check_function(tree, tree, NAMES, count)


def node_maker(module: types.ModuleType, kind: str) -> Any:
    """Prefers the submission's own class, which may have more methods, such as __lt__."""
    ours: Any = globals()[kind]
    own = getattr(module, kind, None) or getattr(getattr(module, "Solution", None), kind, ours)

    def without_constructor(value: int) -> Any:
        node = object.__new__(own)
        for name, field in vars(ours(value)).items():
            setattr(node, name, field)
        return node

    for make in (own, without_constructor):
        try:
            node = make(1)
            if all(getattr(node, name) == field for name, field in vars(ours(1)).items()):
                return make
        except (TypeError, AttributeError):
            pass
    return ours


def build_nodes(values: list[Any], kind: str, make: Callable[[int], Any]) -> Any:
    nodes = [None if value is None else make(value) for value in values]
    parents = [node for node in nodes if node is not None]
    links = ["next"] if kind == "ListNode" else ["left", "right"]
    for first, link in enumerate(links, 1):
        for parent, child in zip(parents, nodes[first :: len(links)]):
            setattr(parent, link, child)
    return nodes[0] if nodes else None


def from_json(value: Any, kind: str, module: types.ModuleType) -> Any:
    if not ("Node" in kind or "double" in kind or "map<" in kind):
        return value
    if kind.endswith("[]"):
        return [from_json(element, kind[:-2], module) for element in value]
    if kind.startswith("map<"):
        key, element = kind[4:-1].split(",", 1)
        to_key = int if key in ("int", "long") else str
        return {to_key(k): from_json(v, element, module) for k, v in value.items()}
    return float(value) if kind == "double" else build_nodes(value, kind, node_maker(module, kind))


def list_values(node: Any) -> list[object]:
    values = []
    mark = None
    while node is not None:
        if node is mark:
            raise WrongResult("the list has a cycle")
        values.append(node.val)
        # Brent's algorithm: the mark moves at each power of two.
        if len(values) & (len(values) - 1) == 0:
            mark = node
        node = node.next
    return values


def tree_values(root: Any) -> list[object]:
    is_on_path: dict[int, bool] = {}
    stack = [(root, True)]
    while stack:
        node, is_entering = stack.pop()
        if not is_entering:
            is_on_path[id(node)] = False
        elif is_on_path.get(id(node)):
            raise WrongResult("the tree has a cycle")
        elif node is not None and id(node) not in is_on_path:
            is_on_path[id(node)] = True
            stack += (node, False), (node.left, True), (node.right, True)
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += node.left, node.right
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def without_nodes(value: Any, kind: str) -> object:
    if "Node" not in kind:
        return value
    if kind.endswith("[]"):
        return [without_nodes(element, kind[:-2]) for element in value]
    if kind.startswith("map<"):
        return {k: without_nodes(v, kind[4:-1].split(",", 1)[1]) for k, v in value.items()}
    if isinstance(value, list) and not value:
        return []
    return list_values(value) if kind == "ListNode" else tree_values(value)


def to_plain(value: object) -> object:
    """Spells NumPy values, deques, generators and the like."""
    for method in ("tolist", "__float__"):
        if hasattr(value, method):
            return getattr(value, method)()
    return list(value) if hasattr(value, "__iter__") else repr(value)


encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=to_plain).encode


def to_json(value: object, kind: str) -> str:
    if kind == "void":
        return "null"
    if type(value) is int:
        return str(value)  # the encoder is slow to start, and a class has many results
    if "Node" in kind and isinstance(value, Iterator):
        value = list(value)  # so that a generator's errors stay the contestant's own
    try:
        value = without_nodes(value, kind)
    except (AttributeError, TypeError):
        raise WrongResult(f"the result is not of type {kind}") from None
    return encode(value)


def find_in(owner: object, names: list[str]) -> Any:
    for name in names:
        if hasattr(owner, name):
            return getattr(owner, name)
    sys.exit(f"there is no function {names[0]}")


def arguments_for(signature: dict[str, Any], values: list[Any], module: types.ModuleType) -> Any:
    return [from_json(value, kind, module) for value, kind in zip(values, signature["arguments"])]


def call(
    owner: object, signature: dict[str, Any], values: list[Any], module: types.ModuleType
) -> str:
    arguments = arguments_for(signature, values, module)
    result = find_in(owner, names_of(signature))(*arguments)
    # LeetCode takes a method's bare return for an empty array.
    if result is None and owner is not module and signature["returns"].endswith("[]"):
        result = []
    changed = signature["changes"]
    if changed is None:
        return to_json(result, signature["returns"])
    return to_json(arguments[changed], signature["arguments"][changed])


def run_test(module: types.ModuleType, values: list[Any]) -> str:
    if not IS_CLASS:
        has_method = any(hasattr(getattr(module, "Solution", None), name) for name in NAMES)
        return call(module.Solution() if has_method else module, SIGNATURE, values, module)
    methods = {method["name"]: method for method in SIGNATURE["methods"]}
    calls = zip(*values)
    instance = find_in(module, NAMES)(*arguments_for(SIGNATURE, next(calls)[1], module))
    results = [call(instance, methods[name], arguments, module) for name, arguments in calls]
    return f"[{','.join(['null', *results])}]"


def read_tests() -> list[list[Any]]:
    lines = iter([line for line in sys.stdin.buffer if line.strip()])
    count = 2 if IS_CLASS else len(SIGNATURE["arguments"])
    return [[json.loads(next(lines)) for _ in range(count)] for _ in range(CALLS)]


def report(
    kind: type[BaseException], error: BaseException, frames: types.TracebackType | None
) -> None:
    """Starts the traceback at the contestant's own code."""
    while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    sys.__excepthook__(kind, error.with_traceback(frames), frames)


def main() -> None:
    sys.excepthook = report
    sys.setrecursionlimit(10**6)
    if CALLS == 0:
        return check_signature(ast.parse(TEXT, SOURCE))
    tests = read_tests()
    results = 3
    if not SOURCE_NAME:
        results = os.dup(1)
        os.dup2(2, 1)
    sys.path.insert(0, os.path.dirname(SOURCE))
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = SOURCE
    scope = vars(module)
    start, statements = load(scope)
    loading = 0.0
    with open(results, "w", encoding="utf-8", errors="backslashreplace") as output:
        for number, values in enumerate(tests):
            if number > 0 and loading <= QUICK_LOAD_SECONDS * number:
                began = time.process_time()
                scope.clear()
                scope.update(start)
                for code in statements:
                    exec(code, scope)
                loading += time.process_time() - began
            try:
                output.write(run_test(module, values) + "\n")
            except WrongResult as fault:
                output.write(f"!{fault}\n")
            output.flush()
    # Freeing every object and module would only add to the contestant's time.
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    os._exit(0)


main()
