"""Runs a DMOJ checker under the protocol dmoj-testlib.

Arguments: INPUT OUTPUT ANSWER NAME KEYWORDS. NAME is one of DMOJ's own checkers or a Python file
beside this one, and KEYWORDS is a JSON object of its settings.
"""

from __future__ import annotations

import json
import runpy
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn


@dataclass
class CheckerResult:
    passed: bool
    points: float
    feedback: str | None = None
    extended_feedback: str | None = None


class Unavailable:
    """Stands for an argument that only DMOJ can give. Any use of it is the checker's fault."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _fail(self, *_: object) -> NoReturn:
        sys.exit(f"judge does not support checkers that look at the {self._name}")

    __getattr__ = __getitem__ = __contains__ = __iter__ = __len__ = __float__ = _fail
    __eq__ = __hash__ = __str__ = __lt__ = __le__ = __gt__ = __ge__ = _fail


def lines_of(text: bytes) -> list[bytes]:
    return text.replace(b"\r", b"\n").split(b"\n")


def filled_lines(text: bytes) -> list[bytes]:
    return [line for line in lines_of(text) if line]


def canonical(name: str, text: bytes, settings: dict[str, Any]) -> object:
    """What must be equal in the output and the answer."""
    if name == "easy":
        return sorted(b"".join(text.lower().split()))
    if name == "rstripped":
        lines = filled_lines(text) if settings.get("filter_new_line") else lines_of(text)
        return [line.rstrip() for line in lines]
    if name == "unordered" or settings.get("split_on") == "whitespace":
        return sorted(text.split())
    return sorted(line.split() for line in filled_lines(text))


def count_lines(output: bytes, answer: bytes, full: float) -> CheckerResult:
    got, expected = filled_lines(output), filled_lines(answer)
    if len(got) > len(expected):
        return CheckerResult(False, 0, "the output has too many lines")
    right = sum(ours.strip() == theirs.strip() for ours, theirs in zip(got, expected))
    points = full * right / len(expected) if expected else full
    return CheckerResult(right == len(expected), points, f"{right} of {len(expected)} lines match")


def match_lines(output: bytes, answer: bytes, settings: dict[str, Any]) -> CheckerResult:
    got, expected = filled_lines(output), filled_lines(answer)
    shares = settings.get("point_distribution", [1])
    if len(shares) != len(expected) or sum(shares) == 0:
        raise ValueError("point_distribution needs a number for each line, and not only zeros")
    if settings.get("filler_lines_required", True) and len(got) != len(expected):
        return CheckerResult(False, 0, "the output has another number of lines than the answer")
    earned = sum(share for ours, theirs, share in zip(got, expected, shares) if ours == theirs)
    return CheckerResult(earned > 0, settings["point_value"] * earned / sum(shares))


def offer_dmoj_modules() -> None:
    for name in ("dmoj", "dmoj.result", "dmoj.utils", "dmoj.utils.unicode"):
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["dmoj.result"]).update(CheckerResult=CheckerResult)
    vars(sys.modules["dmoj.utils.unicode"]).update(
        utf8text=lambda text, errors="strict": (
            text.decode(errors=errors) if isinstance(text, bytes) else text
        ),
        utf8bytes=lambda text: text.encode() if isinstance(text, str) else text,
    )


def ask_file(name: str, output: bytes, answer: bytes, settings: dict[str, Any]) -> object:
    offer_dmoj_modules()
    check = runpy.run_path(str(Path(__file__).parent / name))["check"]
    unknown = ("submission_source", "submission_language", "execution_time", "case", "result")
    keywords = {key: Unavailable(key) for key in unknown}
    try:
        return check(
            output, answer, judge_input=Path(sys.argv[1]).read_bytes(), **keywords, **settings
        )
    except UnicodeDecodeError:
        return CheckerResult(False, 0, "the output is not UTF-8")


def ask(name: str, output: bytes, answer: bytes, settings: dict[str, Any]) -> object:
    if name.endswith(".py"):
        return ask_file(name, output, answer, settings)
    if name == "linecount":
        return count_lines(output, answer, settings["point_value"])
    if name == "linematches":
        return match_lines(output, answer, settings)
    return canonical(name, output, settings) == canonical(name, answer, settings)


def main() -> int:
    output, answer = (Path(path).read_bytes() for path in sys.argv[2:4])
    name, settings = sys.argv[4], json.loads(sys.argv[5])
    result = ask(name, output, answer, settings)
    if isinstance(result, bool):
        print("" if result else f"the checker {name} rejects the output", file=sys.stderr)
        return 0 if result else 1
    if not isinstance(result, CheckerResult):
        raise TypeError(f"the checker returned {result!r}, and no bool or CheckerResult")
    print(result.feedback or "", result.extended_feedback or "", file=sys.stderr)
    full = settings["point_value"]
    if not full or result.points == (full if result.passed else 0):
        return 0 if result.passed else 1
    print("points", float(result.points), file=sys.stderr)
    return 7 if result.passed else 9


if __name__ == "__main__":
    try:
        CODE = main()
    except (Exception, SystemExit):  # noqa: BLE001
        # Python's own exit code for these would pass for a verdict.
        traceback.print_exc()
        CODE = 3
    sys.exit(CODE)
