#!/usr/bin/env python3
"""Has a released judge fill a data folder, and notes what its server answers.

Usage: record.py RELEASED_JUDGE NEW_FOLDER
"""

import base64
import io
import json
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

Files = dict[str, str | bytes]

TWICE = "read n; echo $((2 * n))"
TWICE_BELOW_TEN = "read n; echo $((n < 10 ? 2 * n : 2 * n - 1))"
GREETING = '# 인사\nprint("안녕")\n'.encode("cp949")


def twice_tests(numbers: dict[str, int]) -> Files:
    return {
        f"{name}.{extension}": f"{factor * number}\n"
        for name, number in numbers.items()
        for extension, factor in (("in", 1), ("ans", 2))
    }


PROBLEMS: dict[str, Files] = {
    "korean": {
        "judge.yaml": """name: 인사
statement: statement.md
checker: {program: check.py, protocol: testlib}
include: {python: {files: [words.py]}}
groups:
  - {name: 예제, sample: true, tests: [{input: 1, answer: 안녕}]}
  - {name: 비밀, points: 100, tests: [{input: 2, answer: 안녕}]}
""".encode("cp949"),
        "statement.md": "# 인사\n\n안녕을 출력하시오.\n\n![손](hand.svg)\n".encode("cp949"),
        "hand.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "check.py": 'import sys\nsys.exit(open(sys.argv[2]).read() != "안녕\\n")\n'.encode("cp949"),
        "words.py": 'HELLO = "안녕"\n'.encode("cp949"),
    },
    # The first release stored this no-break space as one byte, which is not UTF-8.
    "german": {"judge.yaml": 'name: "Ein\\_Wort"\ntests: [{input: 1, answer: Grüß}]'},
    "icpc": {
        "problem.yaml": "type: scoring\nlimits: {time_limit: 5}",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30",
        "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: 70",
        **twice_tests({"data/sample/1": 1, "data/secret/a/1": 2, "data/secret/b/1": 20}),
    },
    "polygon": {
        "problem.xml": """<problem><judging><testset name="tests">
<time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>
<tests><test method="manual" group="1" points="4"/>
<test method="manual" group="2" points="6"/></tests>
<groups><group name="1" points-policy="complete-group"/><group name="2" points-policy="each-test">
<dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<assets><checker><source path="check.py" type="python.3"/></checker></assets></problem>""",
        "check.py": """import sys
if open(sys.argv[2]).read() != open(sys.argv[3]).read():
    print("points 3", file=sys.stderr)
    sys.exit(7)
""",
        **twice_tests({"1": 2, "2": 20}),
    },
    "dmoj": {
        "init.yml": """checker: check.py
test_cases:
- {points: 10, batched: [{in: 1.in, out: 1.ans}]}
- {points: 20, dependencies: [1], batched: [{in: 2.in, out: 2.ans}]}""",
        "check.py": "def check(got, answer, **_):\n    return got.split() == answer.split()\n",
        **twice_tests({"1": 2, "2": 20}),
    },
    "function": {
        "judge.yaml": """function: {name: half, arguments: {n: int}, returns: double}
tests: [{input: 1, answer: 0.5}]"""
    },
}

SUBMISSIONS: list[tuple[str, str, bytes]] = [
    ("korean", "인사.py", GREETING),
    ("korean", "included.py", b"import words\nprint(words.HELLO)"),
    ("korean", "wrong.py", 'print("잘 가")'.encode("cp949")),
    ("korean", "wide.py", 'print("안녕")'.encode("utf-16")),
    ("german", "also-korean.py", 'print("Grüß")'.encode("cp1252")),
    ("german", "western.py", 'print("Grüß")  # café\n'.encode("cp1252")),
    ("german", "declared.py", '# coding: cp437\nprint("Grüß")'.encode("cp437")),
    ("icpc", "small.sh", TWICE_BELOW_TEN.encode()),
    ("polygon", "small.sh", TWICE_BELOW_TEN.encode()),
    ("dmoj", "small.sh", TWICE_BELOW_TEN.encode()),
    ("function", "half.py", b"def half(n): return n / 2"),
    ("far", "right.sh", TWICE.encode()),
]


def zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


class Server:
    def __init__(self, judge: str, data: Path, problems: Path) -> None:
        options = ["--listen", "127.0.0.1:0", "--data", str(data), "--problems", str(problems)]
        self.process = subprocess.Popen(
            [judge, "serve", "--json", "-j", "1", *options], stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout
        self.url = next(line for line in self.process.stdout if "http" in line).split('"')[-2]

    def send(self, token: str, method: str, target: str, body: Any = None, key: str = "") -> Any:
        headers = {"X-Auth-Token": token, "Content-Type": "application/json"}
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        if key:
            headers["Idempotency-Key"] = key
        request = urllib.request.Request(self.url + target, body, headers, method=method)
        with urllib.request.urlopen(request) as answer:
            return json.load(answer)

    def submit(self, token: str, problem: str, name: str, source: bytes, wait: str) -> Any:
        form = {"problem": problem, "file_name": name, "source_base64": in_base64(source)}
        key = f"{problem}-{len(source)}"
        submission = self.send(token, "POST", f"/v1/submissions?wait={wait}", form, key)
        return {"id": submission["id"], "key": key, "form": form}


def record(judge: str, folder: Path, scratch: Path) -> None:
    data = folder / "data"

    def token(*words: str) -> str:
        return subprocess.check_output([judge, "token", *words, "--data", data], text=True).strip()

    teacher, student = token("add", "teacher", "--role", "admin"), token("add", "학생")
    tokens = {"teacher": teacher, "학생": student, "gone": token("add", "gone")}
    tokens["worker"] = token("add", "worker", "--role", "worker")
    token("revoke", "gone")

    # This problem reaches outside its folder, and is not there when the data is opened again.
    problems = scratch / "problems"
    (problems / "far").mkdir(parents=True)
    (scratch / "right.sh").write_text(TWICE)
    (problems / "far/judge.yaml").write_text("reference: ../../right.sh\ntests: [{input: 4}]")

    server = Server(judge, data, problems)
    targets = ["/v1/submissions?problem=icpc"]
    for name, files in PROBLEMS.items():
        server.send(teacher, "PUT", f"/v1/problems/{name}", zipped(files))
        targets.append(f"/v1/problems/{name}")
    finished = [server.submit(student, *each, wait="true") for each in SUBMISSIONS]
    targets += [f"/v1/submissions/{each['id']}?view=full" for each in finished]
    order = {"language_id": 46, "source_code": in_base64("echo 안녕".encode("cp949"))}
    run = server.send(student, "POST", "/submissions?wait=true&base64_encoded=true", order)
    targets.append(f"/submissions/{run['token']}?base64_encoded=true&fields=*")
    answers = {target: server.send(teacher, "GET", target) for target in targets}
    server.process.terminate()
    server.process.wait()

    # A kill leaves these unfinished, and in SQLite's log alone.
    server = Server(judge, data, problems)
    waiting = [
        server.submit(student, "far", "slow.sh", f"sleep 0.5; {TWICE}".encode(), wait="false"),
        server.submit(student, "korean", "waiting.py", GREETING + b"\n", wait="false"),
    ]
    order = {"language_id": 46, "source_code": "cat word"}
    order["additional_files"] = in_base64(zipped({"word": "waited"}))
    run = server.send(student, "POST", "/submissions", order)
    server.process.kill()
    server.process.wait()
    (data / "judge.db-shm").unlink()

    facts = {"tokens": tokens, "finished": finished, "waiting": waiting, "answers": answers}
    text = json.dumps({**facts, "waiting_judge0": run["token"]}, ensure_ascii=False)
    (folder / "facts.json").write_text(text + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(sys.argv[1], Path(sys.argv[2]), Path(temporary))
