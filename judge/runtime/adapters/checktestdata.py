#!/usr/bin/env python3
"""Runs the Checktestdata script that lies beside this file on standard input, as a validator.

The script is translated into one Python function, since inputs have millions of tokens. The exit
code is 42 for a valid input, 43 for an invalid one, and 127 for a script that cannot be read.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable
from decimal import Decimal, getcontext
from pathlib import Path
from typing import Any, NoReturn

TOKEN = re.compile(
    r"""\s+|\#.*|(?P<token>"(?:[^"\\]|\\[\s\S])*"|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?"""
    r"""|[A-Z]+|[a-z][a-z0-9]*|&&|\|\||[<>=!]=|.)"""
)
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", '"': '"', "\\": "\\", "\n": ""}
CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
REGEX_PIECE = re.compile(r"\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|\{\d+(?:,\d*)?\}|.", re.DOTALL)
INTEGER = re.compile(r"(?:0|-?[1-9][0-9]*)(?![0-9])")
FLOAT = r"-?(0|[1-9][0-9]*)(?:\.([0-9]+)|(?!\.))(?![0-9])"
EXPONENT = r"([eE][-+]?(?:0|[1-9][0-9]*)(?![0-9]))"
FLOATS = {
    "": re.compile(f"{FLOAT}(?:{EXPONENT}|(?![eE]))"),
    "FIXED": re.compile(FLOAT + "()"),
    "SCIENTIFIC": re.compile(FLOAT + EXPONENT),
}
UNBOUNDED = 10**9


class ScriptError(Exception):
    pass


class InvalidError(Exception):
    pass


def bracket_of(piece: str) -> str:
    """In POSIX a backslash between brackets stands for itself."""
    negation = "^" if piece.startswith("[^") else ""
    parts = re.findall(r"\[:\w+:\]|.", piece[1 + len(negation) : -1], re.DOTALL)
    inside = (
        CLASSES[part[2:-2]] if len(part) > 1 else part if part == "-" else re.escape(part)
        for part in parts
    )
    return f"[{negation}{''.join(inside)}]"


def alternatives_of(pieces: list[str]) -> tuple[str, int]:
    """Takes pieces up to a closing bracket, and gives their pattern and its longest match.

    POSIX takes the longest alternative and Python the first, so the longest are put first.
    """
    choices: list[list[tuple[str, int]]] = [[]]
    while pieces and (piece := pieces.pop()) != ")":
        own = choices[-1]
        if piece == "|":
            choices.append([])
        elif piece == "(":
            inner, width = alternatives_of(pieces)
            own.append((f"(?:{inner})", width))
        elif own and (piece in "*+?" or (piece[0] == "{" and len(piece) > 1)):
            bound = "1" if piece == "?" else piece.strip("{}*+").split(",")[-1]
            inner, width = own.pop()
            repeated = inner[-1] in "*+?}" and inner[-2:-1] != "\\"
            own.append(
                ((f"(?:{inner})" if repeated else inner) + piece, width * int(bound or UNBOUNDED))
            )
        elif piece[0] == "[" and len(piece) > 1:
            own.append((bracket_of(piece), 1))
        else:
            own.append(({"^": "", "$": r"\Z"}.get(piece, piece), 1))
    widths = [("".join(text for text, _ in own), sum(size for _, size in own)) for own in choices]
    widths.sort(key=lambda choice: -choice[1])
    return "|".join(text for text, _ in widths), widths[0][1]


class Regexes(dict[str, re.Pattern[str]]):
    def __missing__(self, pattern: str) -> re.Pattern[str]:
        translated = alternatives_of(REGEX_PIECE.findall(pattern)[::-1])[0]
        compiled = self[pattern] = re.compile(translated, re.DOTALL)
        return compiled


class Indexed(dict[object, object]):
    """A variable that INARRAY searches, which so keeps count of its values."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[object] = Counter()

    def __setitem__(self, index: object, value: object) -> None:
        if index in self:
            self.counts[self[index]] -= 1
        self.counts[value] += 1
        super().__setitem__(index, value)

    def clear(self) -> None:
        super().clear()
        self.counts.clear()


def divide(left: Any, right: Any) -> Any:
    if not (isinstance(left, int) and isinstance(right, int)):
        return Decimal(left) / right
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def remainder(left: int, right: int) -> int:
    return int(left - divide(left, right) * right)


def power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, int) or exponent < 0:
        raise ArithmeticError("an exponent must be a whole number that is not negative")
    return base**exponent


def are_unique(*arrays: dict[object, object]) -> bool:
    first = arrays[0]
    if any(array.keys() != first.keys() for array in arrays):
        return False
    return len(set(zip(*([array[index] for index in first] for array in arrays)))) == len(first)


def has_decimals(match: re.Match[str], least: int, most: int) -> bool:
    whole, decimals, exponent = match.groups()
    is_normal = not exponent or (len(whole) == 1 and whole != "0" and decimals is not None)
    return is_normal and 0 <= least <= len(decimals or "") <= most


class Translator:
    """Reads a script, and writes the function that checks the text `d` from the offset `p` on."""

    def __init__(self, script: str) -> None:
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for match in TOKEN.finditer(script):
            if match["token"]:
                self.tokens.append((match["token"], line))
            line += match[0].count("\n")
        self.tokens.append(("", line))
        self.at = 0
        self.depth = 2
        self.lines: list[tuple[str, int]] = []
        self.variables: dict[str, str] = {}

    def translate(self) -> tuple[str, list[int]]:
        """Gives the function's text, and for each of its lines that of the script."""
        self.block()
        if self.peek():
            self.fail("a command")
        self.require("p == len(d)", "'expected the end of the input'")
        start = ["def check(d, where):", " p = 0"]
        start += [f" v_{name} = {kind}()" for name, kind in self.variables.items()] + [" try:"]
        body = [text for text, _ in self.lines] + [" finally: where.append(p)"]
        return "\n".join(start + body), [1] * len(start) + [line for _, line in self.lines]

    def peek(self) -> str:
        return self.tokens[self.at][0]

    def fail(self, wanted: str) -> NoReturn:
        token, line = self.tokens[self.at]
        raise ScriptError(f"{line}: expected {wanted}, not {repr(token) if token else 'the end'}")

    def accept(self, *tokens: str) -> str:
        token = self.peek()
        if token not in tokens:
            return ""
        self.at += 1
        return token

    def expect(self, *tokens: str) -> str:
        return self.accept(*tokens) or self.fail(" or ".join(map(repr, tokens)))

    def several(self, read: Callable[[], str]) -> list[str]:
        items = [read()]
        while self.accept(","):
            items.append(read())
        return items

    def emit(self, text: str) -> None:
        self.lines.append((" " * self.depth + text, self.tokens[max(self.at - 1, 0)][1]))

    def require(self, condition: str, reason: str) -> None:
        self.emit(f"if not ({condition}): raise InvalidError({reason})")

    def name(self) -> str:
        name = self.peek()
        if not "a" <= name[:1] <= "z":
            self.fail("a variable")
        self.at += 1
        self.variables.setdefault(name, "dict")
        return f"v_{name}"

    def variable(self) -> str:
        name = self.name()
        if not self.accept("["):
            return f"{name}[()]"
        indices = self.several(self.expression)
        self.expect("]")
        return f"{name}[{', '.join(indices)}]"

    def primary(self) -> str:
        token = self.peek()
        if self.accept("-"):
            return f"(-{self.factor()})"
        if self.accept("(", "STRLEN"):
            if token == "STRLEN":
                self.expect("(")
            inner = self.expression()
            self.expect(")")
            return f"{'len' if token == 'STRLEN' else ''}({inner})"
        if token[:1].isdigit():
            self.at += 1
            return str(int(token)) if token.isdigit() else f"Decimal({token!r})"
        if len(token) > 1 and token[0] == '"':
            self.at += 1
            return repr(re.sub(r"\\([0-7]{1,3}|[\s\S])", self.unescape, token[1:-1]))
        return self.variable() if "a" <= token[:1] <= "z" else self.fail("a value")

    @staticmethod
    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code, 8)) if "0" <= code[0] <= "7" else ESCAPES.get(code, match[0])

    def factor(self) -> str:
        value = self.primary()
        while self.accept("^"):
            exponent = self.primary()
            is_plain = exponent.isdigit() and len(exponent) < 4
            value = f"({value} ** {exponent})" if is_plain else f"power({value}, {exponent})"
        return value

    def term(self) -> str:
        value = self.factor()
        forms = {"*": "({} * {})", "/": "divide({}, {})", "%": "remainder({}, {})"}
        while sign := self.accept(*forms):
            value = forms[sign].format(value, self.factor())
        return value

    def expression(self) -> str:
        value = self.term()
        while sign := self.accept("+", "-"):
            value = f"({value} {sign} {self.term()})"
        return value

    def test(self) -> str:
        """As in Checktestdata, && and || bind alike, and ! takes all that follows."""
        value = self.simple_test()
        while sign := self.accept("&&", "||"):
            value = f"({value} {'and' if sign == '&&' else 'or'} {self.simple_test()})"
        return value

    def simple_test(self) -> str:
        if self.accept("!"):
            return f"(not {self.test()})"
        if self.accept("ISEOF"):
            return "(p == len(d))"
        if word := self.accept("MATCH", "UNIQUE", "INARRAY"):
            self.expect("(")
            value = self.named_test(word)
            self.expect(")")
            return value
        if self.peek() == "(" and self.brackets_hold_test():
            self.at += 1
            value = self.test()
            self.expect(")")
            return value
        left = self.expression()
        sign = self.expect("<", ">", "<=", ">=", "==", "!=")
        return f"({left} {sign} {self.expression()})"

    def brackets_hold_test(self) -> bool:
        depth = 0
        for index in range(self.at, len(self.tokens)):
            token = self.tokens[index][0]
            depth += (token == "(") - (token == ")")
            if depth == 0:
                return False
            if token in "< > <= >= == != ! ISEOF MATCH UNIQUE INARRAY".split():
                return True
        return False

    def named_test(self, word: str) -> str:
        if word == "UNIQUE":
            return f"are_unique({', '.join(self.several(self.name))})"
        value = self.expression()
        if word == "MATCH":
            return f"(p < len(d) and d[p] in {value})"
        self.expect(",")
        array = self.name()
        self.variables[array[2:]] = "Indexed"
        return f"({array}.counts[{value}] > 0)"

    def block(self) -> None:
        self.emit("pass")
        while self.peek() not in ("", "END", "ELSE"):
            self.command()

    def inner_block(self) -> None:
        self.depth += 1
        self.block()
        self.depth -= 1

    def command(self) -> None:
        if word := self.accept("SPACE", "NEWLINE"):
            symbol = " " if word == "SPACE" else "\n"
            self.require(f"d[p:p + 1] == {symbol!r}", f"'expected a {word.lower()}'")
            return self.emit("p += 1")
        if self.accept("EOF"):
            return self.require("p == len(d)", "'expected the end of the input'")
        readers: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("INT", "FLOAT", "FLOATP"), self.number),
            **dict.fromkeys(("STRING", "REGEX"), self.text),
            **dict.fromkeys(("ASSERT", "SET", "UNSET"), self.statement),
            **dict.fromkeys(("REP", "REPI", "WHILE", "WHILEI"), self.loop),
            "IF": self.branch,
        }
        word = self.accept(*readers) or self.fail("a command")
        self.expect("(")
        return readers[word](word)

    def number(self, word: str) -> None:
        bounds = [self.expression()]
        while len(bounds) < (4 if word == "FLOATP" else 2) and self.expect(","):
            bounds.append(self.expression())
        target = self.variable() if self.accept(",") else ""
        form = self.expect(*list(FLOATS)[1:]) if word != "INT" and self.accept(",") else ""
        self.expect(")")
        pattern = "INTEGER" if word == "INT" else f"FLOATS[{form!r}]"
        self.emit(f"m = {pattern}.match(d, p)")
        self.require("m", "'expected an integer'" if word == "INT" else "'expected a number'")
        if word == "FLOATP":
            self.require(
                f"has_decimals(m, {bounds[2]}, {bounds[3]})", "'the number of decimals is wrong'"
            )
        self.emit(f"x = {'int' if word == 'INT' else 'Decimal'}(m[0])")
        reason = f"'%.40s is not from %s to %s' % (m[0], {bounds[0]}, {bounds[1]})"
        self.require(f"{bounds[0]} <= x <= {bounds[1]}", reason)
        self.emit("p = m.end()" + (f"; {target} = x" if target else ""))

    def text(self, word: str) -> None:
        self.emit(f"x = {self.expression()}")
        if word == "STRING":
            self.require("d.startswith(x, p)", "'expected %.60r' % x")
            self.emit("p += len(x)")
        else:
            self.emit("m = REGEXES[x].match(d, p)")
            self.require("m", "'expected a match of %.60r' % x")
            self.emit("p = m.end()" + (f"; {self.variable()} = m[0]" if self.accept(",") else ""))
        self.expect(")")

    def assignment(self) -> str:
        target = self.variable()
        self.expect("=")
        return f"{target} = {self.expression()}"

    def statement(self, word: str) -> None:
        if word == "ASSERT":
            self.require(self.test(), "'the assertion fails'")
        elif word == "SET":
            self.emit("; ".join(self.several(self.assignment)))
        else:
            self.emit("; ".join(f"{name}.clear()" for name in self.several(self.name)))
        self.expect(")")

    def loop(self, word: str) -> None:
        counter = self.variable() if word.endswith("I") else ""
        index = f"i{self.depth}"
        if counter:
            self.expect(",")
            self.emit(f"{counter} = 0")
        if word.startswith("REP"):
            self.emit(f"x = {self.expression()}")
            self.require("x >= 0", "'it cannot be repeated %s times' % x")
            self.emit(f"for {index} in range(1, x + 1):")
            self.depth += 1
        else:
            self.emit(f"{index} = 0")
            self.emit(f"while {self.test()}:")
            self.depth += 1
            self.emit(f"{index} += 1")
        if self.accept(","):
            self.emit(f"if {index} > 1:")
            self.depth += 1
            self.command()
            self.depth -= 1
        self.expect(")")
        self.block()
        if counter:
            self.emit(f"{counter} = {index}")
        self.depth -= 1
        self.expect("END")

    def branch(self, _word: str) -> None:
        self.emit(f"if {self.test()}:")
        self.expect(")")
        self.inner_block()
        if self.accept("ELSE"):
            self.emit("else:")
            self.inner_block()
        self.expect("END")


REGEXES = Regexes()


def main() -> int:
    path = next(file for file in Path(__file__).parent.iterdir() if file.suffix.lower() == ".ctd")
    names: dict[str, Any] = dict(globals())
    try:
        code, lines = Translator(path.read_bytes().decode("latin-1")).translate()
        exec(compile(code, "<script>", "exec"), names)
    except (ScriptError, SyntaxError, RecursionError) as error:
        reason = str(error) if isinstance(error, ScriptError) else " it is nested too deeply"
        print(f"{path.name}:{reason}", file=sys.stderr)
        return 127
    getcontext().prec = 200
    data = sys.stdin.buffer.read().decode("latin-1")
    where: list[int] = []
    try:
        names["check"](data, where)
    except (InvalidError, ArithmeticError, KeyError, TypeError, ValueError, re.error) as error:
        frame = error.__traceback__
        while frame and frame.tb_frame.f_code.co_filename != "<script>":
            frame = frame.tb_next
        rule = f"{path.name}:{lines[frame.tb_lineno - 1]}" if frame else path.name
        line = data.count("\n", 0, where[0]) + 1
        column = where[0] - data.rfind("\n", 0, where[0])
        reason = "a variable is not set" if isinstance(error, KeyError) else str(error)
        print(f"line {line}, column {column}: {reason} ({rule})", file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
