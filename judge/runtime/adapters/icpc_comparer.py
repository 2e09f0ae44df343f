#!/usr/bin/env python3
"""Compares an output with the answer as judge's built-in comparers do, as an ICPC validator.

Arguments: INPUT ANSWER FEEDBACK/ and settings written as KEY=VALUE.
"""

from __future__ import annotations

import re
import sys
from decimal import Decimal, localcontext
from pathlib import Path

NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?")
BOM = b"\xef\xbb\xbf"


def tokens_match(answer: bytes, output: bytes, settings: dict[str, str]) -> bool:
    errors = {
        key: Decimal(settings[key])
        for key in ("tolerance", "absolute", "relative")
        if key in settings
    }
    if answer == output or not (errors and NUMBER.fullmatch(answer) and NUMBER.fullmatch(output)):
        return answer == output
    expected, got = Decimal(answer.decode()), Decimal(output.decode())
    if "tolerance" in errors and answer.lstrip(b"+-").isdigit():
        return expected == got
    absolute = errors.get("absolute", errors.get("tolerance", Decimal(0)))
    relative = errors.get("relative", errors.get("tolerance", Decimal(0)))
    with localcontext() as context:
        context.prec = 100
        return abs(got - expected) <= max(absolute, relative * abs(expected))


def pieces_of(text: bytes, settings: dict[str, str]) -> list[bytes]:
    if settings["kind"] == "exact":
        return [text]
    text = text[len(BOM) :] if text.startswith(BOM) else text
    text = text.lower() if "case" in settings else text
    lines = [line.rstrip() for line in text.rstrip().split(b"\n")]
    if settings["kind"] == "lines":
        return lines
    if settings["kind"] == "unordered-lines":
        return sorted(line for line in lines if line)
    if settings["spacing"] == "exact":
        return re.split(rb"(\s+)", text)
    if settings["spacing"] == "line-breaks":
        return [token for line in lines if line for token in [*line.split(), b"\n"]]
    if settings["spacing"] == "every-line-break":
        return [token for line in lines for token in [*line.split(), b"\n"]]
    return text.split()


def main() -> int:
    settings = dict(word.split("=", 1) for word in sys.argv[4:])
    expected = pieces_of(Path(sys.argv[2]).read_bytes(), settings)
    got = pieces_of(sys.stdin.buffer.read(), settings)
    faults = (
        f"expected {answer[:60]!r}, got {output[:60]!r}"
        for answer, output in zip(expected, got)
        if not tokens_match(answer, output, settings)
    )
    length = "" if len(got) == len(expected) else "the output is too long or too short"
    fault = next(faults, length)
    Path(sys.argv[3], "judgemessage.txt").write_text(fault)
    return 43 if fault else 42


if __name__ == "__main__":
    sys.exit(main())
