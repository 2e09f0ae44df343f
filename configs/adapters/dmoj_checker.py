"""Runs a DMOJ checker under testlib's protocol.

Arguments: INPUT OUTPUT ANSWER NAME KEYWORDS. NAME is one of DMOJ's own checkers or a Python file
beside this one, and KEYWORDS is a JSON object of its settings.
"""

from __future__ import annotations

import json
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any


@dataclass
class CheckerResult:
    passed: bool
    points: float
    feedback: str | None = None
    extended_feedback: str | None = None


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


def credit_by_lines(name: str, output: bytes, answer: bytes, settings: dict[str, Any]) -> float:
    got, expected = filled_lines(output), filled_lines(answer)
    if name == "linecount":
        right = sum(ours.strip() == theirs.strip() for ours, theirs in zip(got, expected))
        return 0 if len(got) > len(expected) else right / len(expected) if expected else 1
    shares = settings.get("point_distribution", [1])
    if len(shares) != len(expected):
        raise ValueError("point_distribution needs a number for each line of the answer")
    if settings.get("filler_lines_required", True) and len(got) != len(expected):
        return 0
    earned = sum(share for ours, theirs, share in zip(got, expected, shares) if ours == theirs)
    return float(earned / sum(shares))


def offer_dmoj_modules() -> None:
    for name in ("dmoj", "dmoj.result", "dmoj.utils", "dmoj.utils.unicode"):
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["dmoj.result"]).update(CheckerResult=CheckerResult)
    vars(sys.modules["dmoj.utils.unicode"]).update(
        utf8text=lambda text, errors="replace": (
            text.decode(errors=errors) if isinstance(text, bytes) else text
        ),
        utf8bytes=lambda text: text.encode() if isinstance(text, str) else text,
    )


def ask_file(name: str, output: bytes, answer: bytes, settings: dict[str, Any]) -> float:
    offer_dmoj_modules()
    check = runpy.run_path(str(Path(__file__).parent / name))["check"]
    unknown = (
        "submission_source",
        "submission_language",
        "execution_time",
        "case_position",
        "batch",
    )
    keywords: dict[str, Any] = {key: None for key in unknown}
    keywords.update(settings, judge_input=Path(sys.argv[1]).read_bytes())
    result = check(output, answer, **keywords)
    if not isinstance(result, CheckerResult):
        return float(bool(result))
    print(result.feedback or "", result.extended_feedback or "", file=sys.stderr)
    full = settings["point_value"]
    return float(result.points / full if full else result.passed)


def main() -> int:
    output, answer = (Path(path).read_bytes() for path in sys.argv[2:4])
    name, settings = sys.argv[4], json.loads(sys.argv[5])
    if name.endswith(".py"):
        credit = ask_file(name, output, answer, settings)
    elif name in ("linecount", "linematches"):
        credit = credit_by_lines(name, output, answer, settings)
    else:
        credit = float(canonical(name, output, settings) == canonical(name, answer, settings))
    if credit in (0, 1):
        print("" if credit else f"the checker {name} rejects the output", file=sys.stderr)
        return 0 if credit else 1
    print("points", credit, file=sys.stderr)
    return 7


if __name__ == "__main__":
    sys.exit(main())
