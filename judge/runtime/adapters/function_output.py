"""An ICPC output validator that compares a function's result with the answer by value.

Arguments: INPUT ANSWER FEEDBACK/ and settings written as KEY=VALUE. If icpc_adapter.py is beside
this file, the problem has a checker, which gets the result instead.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

from function_types import (
    HERE,
    METHODS,
    NODES,
    SIGNATURE,
    element_of,
    filled_lines,
    has_type,
    parse,
)

SETTINGS = dict(word.split("=", 1) for word in sys.argv[4:] if "=" in word)
STRING = rb'"(?:\\.|[^"\\])*"'
SCALAR = re.compile(STRING + rb"|[^,\]]*", re.DOTALL)
BRACKET = re.compile(STRING + rb"|[\[\]]", re.DOTALL)


class WrongAnswer(Exception):
    pass


def copy_cut(text: bytes, start: int, answer: Any, out: bytearray) -> int:
    """Copies one value, and returns its end. What is cut off may be no JSON at all."""
    if not isinstance(answer, list) or not text.startswith(b"[", start):
        scalar = SCALAR.match(text, start)
        assert scalar
        out += scalar[0]
        return scalar.end()
    out += b"["
    start += 1
    for index, element in enumerate(answer):
        if index > 0:
            if not text.startswith(b",", start):
                break
            out += b","
            start += 1
        start = copy_cut(text, start, element, out)
    depth = 1
    for token in BRACKET.finditer(text, start):
        depth += {b"[": 1, b"]": -1}.get(token[0], 0)
        if depth == 0:
            out += b"]"
            return token.end()
    return len(text)


def without_mark(output: bytes, answer: bytes) -> bytes:
    """A driver writes ! before why there is no result, and ? before one that may be too long."""
    if output.startswith(b"!"):
        raise WrongAnswer(output[1:200].decode(errors="replace").strip())
    if not output.startswith(b"?"):
        return output
    if not answer:
        raise WrongAnswer("with no answer to compare, it must return its array's length too")
    cut = bytearray()
    end = copy_cut(output, 1, parse(answer), cut)
    return bytes(cut) + output[end:]


def normalised(value: Any, kind: str) -> Any:
    """Makes equal values equal in form, such as 7.0 and 7, or null and an empty list."""
    element = element_of(kind)
    if kind in NODES and value is None:
        return []
    if element and isinstance(value, list):
        while kind == "TreeNode" and value and value[-1] is None:
            value.pop()
        return [normalised(each, element) for each in value]
    if element and isinstance(value, dict):
        return {key: normalised(each, element) for key, each in value.items()}
    if isinstance(value, str) and "case" in SETTINGS:
        return re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), value)
    if isinstance(value, float) and kind != "double" and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def order_of(value: Any) -> tuple[Any, ...]:
    """For sorting values of one type."""
    if isinstance(value, dict):
        return tuple((key, order_of(value[key])) for key in sorted(value))
    if isinstance(value, list):
        return tuple(order_of(each) for each in value)
    return () if value is None else (value,)


def scalars_match(expected: Any, got: Any, kind: str) -> bool:
    if expected is None or not has_type(got, kind):
        return expected is None and got is None
    if expected == got or type(got) not in (int, float):
        return bool(expected == got)
    if "absolute" in SETTINGS or "relative" in SETTINGS:
        answer = Decimal(repr(expected))
        absolute, relative = (Decimal(SETTINGS.get(key, 0)) for key in ("absolute", "relative"))
        return abs(Decimal(repr(got)) - answer) <= max(absolute, relative * abs(answer))
    tolerance = float(SETTINGS.get("tolerance", 0 if SETTINGS.get("kind") == "exact" else 1e-6))
    # Both went through a double, so a value right on the bound may have been rounded past it.
    slack = 2 * sys.float_info.epsilon if tolerance > 0 else 0
    allowed = (tolerance + slack) * max(1, abs(expected))
    return kind == "double" and abs(float(got) - float(expected)) <= allowed


def show(value: Any) -> str:
    if isinstance(value, list):
        return f"an array of length {len(value)}"
    return "an object" if isinstance(value, dict) else json.dumps(value)[:60]


def find_difference(expected: Any, got: Any, kind: str) -> str:
    places: Any = ()
    if isinstance(expected, dict) and isinstance(got, dict):
        for key in sorted(expected.keys() ^ got.keys()):
            return f": the key {show(key)} is {'not expected' if key in got else 'missing'}"
        places = expected
    elif isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        places = range(len(got))
    elif isinstance(expected, (list, dict)) or not scalars_match(expected, got, kind):
        return f": expected {show(expected)}, got {show(got)}"
    element = element_of(kind)
    for place in places:
        difference = find_difference(expected[place], got[place], element)
        if difference:
            return f"[{show(place)}]{difference}"
    return ""


def compare(expected: Any, got: Any, kind: str, name: str) -> None:
    expected, got = normalised(expected, kind), normalised(got, kind)
    if SETTINGS.get("kind") == "unordered-lines" and kind.endswith("[]") and has_type(got, kind):
        expected, got = sorted(expected, key=order_of), sorted(got, key=order_of)
        name = "sorted " + name
    difference = find_difference(expected, got, kind)
    if difference:
        raise WrongAnswer(name + difference)


def check(output: bytes, answer: bytes) -> None:
    # No spelling of an equal value is this much longer, and parsing it would take our memory.
    if len(output) > 32 * len(answer) + 2**16:
        raise WrongAnswer("the result is far longer than the answer")
    if not output:
        raise WrongAnswer("the program ended before the function returned")
    try:
        got = parse(output)
    except ValueError:
        raise WrongAnswer(f"the result is not one JSON value: {output[:60]!r}") from None
    expected = parse(answer)
    if not METHODS:
        return compare(expected, got, SIGNATURE["result"], "result")
    if not isinstance(got, list) or len(got) != len(expected):
        raise WrongAnswer(f"result: expected {show(expected)}, got {show(got)}")
    for index, name in enumerate(parse(filled_lines(Path(sys.argv[1]).read_bytes())[0])):
        kind = METHODS[name]["result"] if index > 0 else "void"
        compare(expected[index], got[index], kind, f"result[{index}]")


def main() -> int:
    answer = Path(sys.argv[2]).read_bytes()
    adapter = HERE / "icpc_adapter.py"
    try:
        output = without_mark(sys.stdin.buffer.read(), answer)
        if adapter.exists():
            command = [sys.executable, str(adapter), *sys.argv[1:]]
            return subprocess.run(command, input=output).returncode
        check(output, answer)
    except WrongAnswer as fault:
        Path(sys.argv[3], "judgemessage.txt").write_text(f"{fault}\n", encoding="utf-8")
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
