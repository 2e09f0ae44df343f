"""An ICPC input validator of a function problem.

It checks the input against the signature, which drivers rely on. If valid/run is beside this file,
that must then print true.
"""

from __future__ import annotations

import subprocess
import sys
from typing import Any

from function_types import HERE, METHODS, SIGNATURE, filled_lines, has_type, parse


def check_call(function: dict[str, Any], arguments: Any) -> None:
    name, kinds = function["name"], function["arguments"]
    if not isinstance(arguments, list) or len(arguments) != len(kinds):
        raise ValueError(f"{name} takes {len(kinds)} argument{'s' * (len(kinds) != 1)}")
    for number, (value, kind) in enumerate(zip(arguments, kinds), 1):
        if not has_type(value, kind):
            raise ValueError(f"argument {number} of {name} must be of type {kind}")


def check_calls(lines: list[Any]) -> None:
    if len(lines) != 2 or not has_type(lines[0], "string[]") or not isinstance(lines[1], list):
        raise ValueError("it must be two arrays: the calls, and the arguments of each")
    names, arguments = lines
    if names[:1] != [SIGNATURE["name"]] or len(names) != len(arguments):
        raise ValueError(f"the first call must be {SIGNATURE['name']}, and each needs arguments")
    check_call(SIGNATURE, arguments[0])
    for name, own in zip(names[1:], arguments[1:]):
        if name not in METHODS:
            raise ValueError(f"there is no method {name[:60]!r}")
        check_call(METHODS[name], own)


def check(text: bytes) -> None:
    lines = [parse(line) for line in filled_lines(text)]
    if METHODS:
        check_calls(lines)
    else:
        check_call(SIGNATURE, lines)
    if (HERE / "valid/run").exists():
        run = subprocess.run([str(HERE / "valid/run")], input=text, stdout=subprocess.PIPE)
        if run.returncode != 0 or run.stdout.strip() != b"true":
            raise ValueError("the function valid does not return true")


def main() -> int:
    try:
        check(sys.stdin.buffer.read())
    except ValueError as fault:
        print(fault, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
