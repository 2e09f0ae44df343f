"""Makes an ICPC output validator of the checker and interactor that settings.json describes.

Arguments: INPUT ANSWER FEEDBACK/ and settings written as KEY=VALUE: what the test is `worth` to the
checker, the `credit` that accepts (whole, partial, any, any and then ignored, or never less than
whole), the `score` to write for full credit, and each `argument`. A credit of None stands for a
rejection.
"""

from __future__ import annotations

import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

HERE = Path(__file__).resolve().parent
FEEDBACK = Path(sys.argv[3])
FLAGS = [word.split("=", 1) for word in sys.argv[4:]]
OPTIONS = dict(FLAGS)


def testlib_credit(code: int, said: str, program: dict[str, Any]) -> float | None:
    percent = re.findall(r"^partially correct \((\d+)\)", said, re.MULTILINE)
    is_echo = re.search(r"^wrong ", said, re.MULTILINE)
    if percent and not is_echo and (code - int(percent[-1])) % 256 in (0, 50):
        return float(percent[-1]) / float(program["points"] or 100) or None
    is_uncaught = any(f"\n{sign.lstrip(chr(10))}" in f"\n{said}" for sign in program["uncaught"])
    if code == program["uncaught_code"] and is_uncaught and not is_echo:
        raise RuntimeError(f"an uncaught exception: {said}")
    if code in (0, 1, 2, 4, 8):
        return 1 if code == 0 else None
    return points_credit(code, said, program) or None


def dmoj_credit(code: int, said: str, program: dict[str, Any]) -> float | None:
    has_points = program["protocol"] == "dmoj-testlib"
    if code in (0, 1) or (has_points and code in (2, 9)):
        return 1 if code == 0 else None
    credit = points_credit(code, said if has_points else "", program)
    return credit if float(OPTIONS["worth"]) else 1


def points_credit(code: int, said: str, program: dict[str, Any]) -> float:
    points = re.findall(r"^points (\S+)", said, re.MULTILINE)
    fraction = re.findall(r"^partial (\d+)/(\d+)", said, re.MULTILINE)
    if code != 7 or not (points or fraction):
        raise RuntimeError(f"exit code {code}: {said}")
    if not points:
        return int(fraction[-1][0]) / int(fraction[-1][1])
    full = float(OPTIONS["worth"] if program["scores_in_test_points"] else program["points"] or 1)
    return float(points[-1]) / full if full else min(float(points[-1]), 1)


def icpc_credit(code: int, program: dict[str, Any]) -> float | None:
    if code not in (42, 43):
        raise RuntimeError(f"exit code {code}")
    credit = 1.0
    score_scale = float(program["points"] or OPTIONS["worth"])
    for name, full in (("score_multiplier.txt", 1.0), ("score.txt", score_scale)):
        if (FEEDBACK / name).exists():
            credit = float((FEEDBACK / name).read_text()) / full if full else 1
            (FEEDBACK / name).unlink()
    return credit if code == 42 else None


def ask(role: str, program: dict[str, Any], output: Path, stdin: IO[bytes] | None) -> float | None:
    files = {"{input}": sys.argv[1], "{output}": str(output), "{answer}": sys.argv[2]}
    orders = {"icpc": sys.argv[1:4], "cms": ["{input}", "{answer}", "{output}"]}
    usual = orders.get(program["protocol"], list(files))
    words = ([] if program["names_its_files"] else usual) + program["arguments"]
    words = [files.get(word, word) for word in words]
    words += [unquote(value) for key, value in FLAGS if key == "argument"]
    # SIGPIPE stays ignored, so that an interactor outlives a submission that has gone.
    run = subprocess.run(
        [str(HERE / role / "run"), *words],
        stdin=stdin,
        stdout=subprocess.PIPE if stdin else None,
        stderr=subprocess.PIPE,
        restore_signals=False,
        check=False,
    )
    code, said = run.returncode, run.stderr.decode(errors="replace")
    with open(FEEDBACK / "judgemessage.txt", "a", encoding="utf-8") as messages:
        messages.write(said)
    if program["protocol"] == "exit-code" and (code >= 0 or code == -signal.SIGABRT):
        return 1 if code == 0 else None
    if code < 0:
        raise RuntimeError(f"the {role} crashed: {said}")
    if program["protocol"] == "cms":
        if code != 0:
            raise RuntimeError(f"exit code {code}: {said}")
        return float(run.stdout.split(b"\n")[0]) or None
    if program["protocol"] == "icpc":
        return icpc_credit(code, program)
    if program["protocol"] == "testlib":
        return testlib_credit(code, said, program)
    return dmoj_credit(code, said, program)


def misses_answer(output: Path) -> bool:
    """With no checker, what a testlib interactor writes must be the answer, if there is one."""
    answer = Path(sys.argv[2]).read_bytes()
    return bool(answer) and output.exists() and output.read_bytes().split() != answer.split()


def main() -> int:
    programs = json.loads((HERE / "settings.json").read_text())
    output = FEEDBACK / "output"
    credit: float | None = 1.0
    if "interactor" in programs:
        credit = ask("interactor", programs["interactor"], output, None)
    else:
        with output.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
    if "checker" in programs and credit is not None:
        output.touch()
        with output.open("rb") as written:
            checked = ask("checker", programs["checker"], output, written)
        credit = None if checked is None else checked if credit == 1 else min(credit, checked)
    elif programs.get("interactor", {}).get("protocol") == "testlib" and misses_answer(output):
        credit = None
    output.unlink(missing_ok=True)
    if credit is None:
        return 43
    if not 0 <= credit <= 1 + 1e-6:
        raise RuntimeError(f"the credit {credit} is not from 0 to 1")
    credit = 1 if credit > 1 - 1e-6 or OPTIONS["credit"] == "ignored" else credit
    if credit < 1 and OPTIONS["credit"] == "never":
        raise RuntimeError('partial credit was not foreseen; state "points" and export again')
    if {"whole": credit < 1, "partial": credit == 0}.get(OPTIONS["credit"]):
        return 43
    if "score" in OPTIONS:
        (FEEDBACK / "score.txt").write_text(f"{credit * float(OPTIONS['score'])}\n")
    elif credit < 1:
        (FEEDBACK / "score_multiplier.txt").write_text(f"{credit}\n")
    return 42


if __name__ == "__main__":
    sys.exit(main())
