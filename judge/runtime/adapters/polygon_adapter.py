"""Lets a Python program of another protocol be a checker, interactor or validator in Polygon.

Polygon lets these start no other program, so it runs in this process, with the arguments that it
expects, and its exit code is translated. A credit of None stands for a rejection.
"""

from __future__ import annotations

import contextlib
import gc
import io
import json
import os
import re
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

# The program's `files` and `entry`, its `role` and `protocol`, its `arguments` by group, the scores
# that mean full credit, and the `credit` that accepts: whole, partial, or any, which is ignored.
# With never, partial credit is a failure of the checker.
SETTINGS: dict[str, Any] = json.loads("{}")
WORDS = sys.argv[:]


def run_program(folder: Path) -> int:
    for name, text in SETTINGS["files"].items():
        (folder / "program" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "program" / name).write_text(text, encoding="utf-8")
    group = WORDS[WORDS.index("--group") + 1] if "--group" in WORDS else ""
    # Polygon may give an interactor no answer.
    paths = dict(zip(("{input}", "{output}", "{answer}"), WORDS[1:4] + WORDS[1:2]))
    paths["{feedback}"] = f"{folder}/"
    entry = folder / "program" / SETTINGS["entry"]
    arguments = SETTINGS["arguments"].get(group, SETTINGS["arguments"][""])
    sys.argv = [str(entry), *(paths.get(word, word) for word in arguments)]
    sys.path.insert(0, str(entry.parent))
    if SETTINGS["role"] == "checker":
        os.dup2(os.open(WORDS[2], os.O_RDONLY), 0)
    try:
        runpy.run_path(str(entry), run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, int) or end.code is None:
            return end.code or 0
        print(end.code, file=sys.stderr)
        return 1
    finally:
        # Python would close the files that it left open only as it ends.
        for each in gc.get_objects():
            with contextlib.suppress(ValueError, OSError):
                if isinstance(each, io.IOBase):
                    each.flush()
    return 0


def icpc_credit(code: int, folder: Path) -> float | None:
    if code not in (42, 43):
        raise RuntimeError(f"exit code {code}")
    if code == 43 or SETTINGS["credit"] == "any":
        return 1 if code == 42 else None
    for name, full in (("score.txt", SETTINGS["full_points"]), ("score_multiplier.txt", 1)):
        if (folder / name).exists() and full:
            return float((folder / name).read_text()) / float(full)
    return 1


def testlib_credit(code: int, said: str) -> float | None:
    percent = re.findall(r"^partially correct \((\d+)\)", said, re.MULTILINE)
    points = re.findall(r"^points (\S+)", said, re.MULTILINE)
    part = re.findall(r"^partial (\d+)/(\d+)", said, re.MULTILINE)
    is_echo = re.search(r"^wrong ", said, re.MULTILINE)
    if percent and not is_echo and (code - int(percent[-1])) % 256 in (0, 50):
        return float(percent[-1]) / float(SETTINGS["full_percent"]) or None
    if code in (0, 1, 2, 4, 8):
        return 1 if code == 0 else None
    if code != 7 or not (points or part):
        raise RuntimeError(f"exit code {code}: {said}")
    if not points:
        return int(part[-1][0]) / int(part[-1][1]) or None
    return float(points[-1]) / float(SETTINGS["full_points"] or max(1, float(points[-1]))) or None


def check(folder: Path) -> tuple[int, str]:
    errors = (folder / "stderr.txt").open("w", encoding="utf-8")
    printed = (folder / "stdout.txt").open("w", encoding="utf-8")
    output = printed if SETTINGS["protocol"] == "cms" else sys.stdout
    with errors, printed, contextlib.redirect_stderr(errors), contextlib.redirect_stdout(output):
        try:
            code = run_program(folder)
        except Exception:
            if SETTINGS["protocol"] != "exit-code":
                raise
            code = 1
    said = (folder / "stderr.txt").read_text(encoding="utf-8", errors="replace")
    credit: float | None = 1 if code == 0 else None
    if SETTINGS["protocol"] == "cms":
        if code != 0:
            raise RuntimeError(f"exit code {code}: {said}")
        credit = float((folder / "stdout.txt").read_bytes().split(b"\n")[0]) or None
    elif SETTINGS["protocol"] != "exit-code":
        is_icpc = SETTINGS["protocol"] == "icpc"
        credit = icpc_credit(code, folder) if is_icpc else testlib_credit(code, said)
    if (folder / "judgemessage.txt").exists():
        said = (folder / "judgemessage.txt").read_text(encoding="utf-8", errors="replace")
    # On one line, so that none of its words passes for a verdict.
    said = " ".join(said.split())
    if credit is not None and not 0 <= credit <= 1 + 1e-6:
        raise RuntimeError(f"the credit {credit} is not from 0 to 1")
    is_full = credit is not None and (credit > 1 - 1e-6 or SETTINGS["credit"] == "any")
    if credit and not is_full and SETTINGS["credit"] == "never":
        raise RuntimeError('partial credit was not foreseen; state "points" and export again')
    if not is_full and (not credit or SETTINGS["credit"] == "whole"):
        return 1, f"wrong answer {said}"
    points = "" if is_full else f"{100 * (credit or 0):.10f}"
    if SETTINGS["relays"]:
        Path(WORDS[2]).write_text(points)
    return (0, f"ok {said}") if is_full or SETTINGS["relays"] else (7, f"points {points} {said}")


def main() -> int:
    with tempfile.TemporaryDirectory(dir=".") as name:
        folder = Path(name).resolve()
        if SETTINGS["role"] == "validator":
            valid = (42,) if SETTINGS["protocol"] == "icpc" else (0, 42)
            return 0 if run_program(folder) in valid else 3
        try:
            code, message = check(folder)
        except Exception as error:
            code, message = 3, f"FAIL {error!r}"
    print(message, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
