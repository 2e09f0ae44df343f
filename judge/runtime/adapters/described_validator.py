#!/usr/bin/env python3
"""Checks standard input against a description that judge exported, as an ICPC input validator.

The descriptions are in descriptions.json beside this file. A first argument constraints=N picks
one, counting from 0. Exits with 42 if the input is valid, and else with 43.
"""

from __future__ import annotations

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, Callable, Dict, NoReturn, Tuple

Node = Dict[str, Any]
Point = Tuple[int, int]
Side = Tuple[Point, Point]  # with the lesser end first
Step = Callable[[], object]
Number = Callable[[], int]
Element = Callable[[int, int], Any]  # reads one value, given the ends of its range

VALID, INVALID = 42, 43
LINE_END, INPUT_END = "\n", "\n\n"  # no word can be mistaken for these
MOST_INT = 2**63 - 1
HUGE = 2**120  # arithmetic stops here and stays, so that min(2^n, 100) is quick for any n
REAL = re.compile(r"(-?(?:0|[1-9][0-9]{0,18}))(?:\.([0-9]+))?")


class Fault(Exception):
    """Why the input is not valid."""


def clamp(number: int) -> int:
    return number if -HUGE < number < HUGE else HUGE if number > 0 else -HUGE


def add(left: int, right: int) -> int:
    return left if abs(left) == HUGE else right if abs(right) == HUGE else clamp(left + right)


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Fault("a bound divides by zero")
    if abs(left) == HUGE:
        return left if right > 0 else -left
    return left // right


def power(base: int, exponent: int) -> int:
    if exponent < 0 and abs(base) != 1:
        return 0
    return clamp(base ** min(abs(exponent), 120 + exponent % 2))


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": lambda left, right: add(left, -right),
    "*": lambda left, right: clamp(left * right),
    "/": divide,
    "^": power,
    "min": min,
    "max": max,
}


def split_words(text: str) -> list[str]:
    """A stray space leaves an empty word, which no value accepts."""
    words: list[str] = []
    *lines, unfinished = text.split("\n")
    for line in lines:
        if line:
            words += line.split(" ")
        words.append(LINE_END)
    return words + unfinished.split(" ") if unfinished else words


def unexpected(wanted: str, word: str) -> NoReturn:
    names = {LINE_END: "the end of the line", INPUT_END: "the end of the input", "": "a space"}
    raise Fault(f"expected {wanted}, found {names.get(word) or ascii(word[:40])}")


def check_range(label: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        rule = f"at least {least}" if number < least else f"at most {most}"
        raise Fault(f"{label} is {number}, but must be {rule}")


def count_joining_edges(edges: list[tuple[int, int]]) -> int:
    """How many edges a spanning forest has."""
    parents: dict[int, int] = {}

    def root_of(vertex: int) -> int:
        while vertex in parents:
            parent = parents[vertex]
            parents[vertex] = grandparent = parents.get(parent, parent)
            vertex = grandparent
        return vertex

    for source, target in edges:
        source, target = root_of(source), root_of(target)
        if source != target:
            parents[target] = source
    return len(parents)


def has_directed_cycle(edges: list[tuple[int, int]]) -> bool:
    entering = Counter(target for _, target in edges)
    targets = defaultdict(list)
    for source, target in edges:
        targets[source].append(target)
    peeled = [vertex for vertex in targets if vertex not in entering]
    while peeled:
        for target in targets[peeled.pop()]:
            entering[target] -= 1
            if entering[target] == 0:
                peeled.append(target)
    return any(entering.values())


def has_shape(edges: list[tuple[int, int]], shape: str) -> bool:
    if shape not in ("path", "binary", "star", "caterpillar"):
        return True  # the others only steer random inputs
    degrees = Counter(end for edge in edges for end in edge)
    if shape == "caterpillar":
        return has_shape([(u, v) for u, v in edges if degrees[u] > 1 and degrees[v] > 1], "path")
    widest = max(degrees.values(), default=0)
    return widest == len(edges) if shape == "star" else widest <= (2 if shape == "path" else 3)


def check_graph(node: Node, vertices: int, edges: list[tuple[int, int]]) -> None:
    name, is_directed = node["name"], node["directed"]
    if not node["loops"] and any(u == v for u, v in edges):
        raise Fault(f"{name} has a loop")
    if not node["parallel"]:
        if len({(u, v) if is_directed or u < v else (v, u) for u, v in edges}) < len(edges):
            raise Fault(f"{name} has parallel edges")
    is_forest = node["acyclic"] and not is_directed
    joining = count_joining_edges(edges) if is_forest or node["connected"] else 0
    if node["acyclic"] and (has_directed_cycle(edges) if is_directed else joining < len(edges)):
        raise Fault(f"{name} has a cycle")
    if node["connected"] and joining < vertices - 1:
        raise Fault(f"{name} is not connected")
    if not has_shape(edges, node["shape"]):
        raise Fault(f"{name} must have the shape {node['shape']}")


def check_brackets(name: str, pairs: str, text: str) -> None:
    closing: list[str] = []
    for symbol in text:
        kind = pairs.find(symbol)
        if kind % 2 == 0:
            closing.append(pairs[kind + 1])
        elif kind > 0 and (not closing or closing.pop() != symbol):
            raise Fault(f"{name} must be balanced")
    if closing:
        raise Fault(f"{name} must be balanced")


def turn_at(a: Point, b: Point, c: Point) -> int:
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def sides_meet(one: Side, other: Side) -> bool:
    """Neighbours, which share a corner, do not count."""
    (a, b), (c, d) = one, other
    if a in other or b in other or c > b or a > d:
        return False
    return turn_at(a, b, c) * turn_at(a, b, d) <= 0 and turn_at(c, d, a) * turn_at(c, d, b) <= 0


def has_crossing(corners: list[Point]) -> bool:
    """The sweep of Shamos and Hoey, over distinct corners."""
    open_sides: list[Side] = []  # from the lowest up
    for place in sorted(range(len(corners)), key=corners.__getitem__):
        corner = corners[place]
        low, high = 0, len(open_sides)
        while low < high:
            middle = (low + high) // 2
            is_below = turn_at(*open_sides[middle], corner) > 0
            low, high = (middle + 1, high) if is_below else (low, middle)
        while low < len(open_sides) and turn_at(*open_sides[low], corner) == 0:
            if open_sides.pop(low)[1] != corner:
                return True
        ends = [
            end for end in (corners[place - 1], corners[place + 1 - len(corners)]) if end > corner
        ]
        if len(ends) == 2 and turn_at(corner, ends[0], ends[1]) < 0:
            ends.reverse()
        open_sides[low:low] = [(corner, end) for end in ends]
        near = open_sides[max(low - 1, 0) : low + len(ends) + 1]
        if any(map(sides_meet, near, near[1:])):
            return True
    return False


def check_polygon(name: str, rules: Node, corners: list[Point]) -> None:
    bends = list(zip(corners[-1:] + corners, corners, corners[1:] + corners))
    turns = [turn_at(*bend) for bend in bends]
    doubles_back = any(turn == 0 and (a < b) == (c < b) for turn, (a, b, c) in zip(turns, bends))
    if doubles_back or has_crossing(corners):
        raise Fault(f"{name} must be simple")
    way = turns[corners.index(min(corners))]
    if rules["turn"] != "any" and (way < 0) != (rules["turn"] == "clockwise"):
        raise Fault(f"{name} must run {rules['turn']}")
    if rules["convex"] and set(turns) != {way}:
        raise Fault(f"{name} must be strictly convex")


def check_order(node: Node, values: list[Any]) -> None:
    if node["distinct"] and len(set(values)) < len(values):
        raise Fault(f"the values of {node['name']} must be distinct")
    if node["order"] != "any" and values != sorted(values, reverse=node["order"] == "descending"):
        raise Fault(f"{node['name']} must be in {node['order']} order")


class Reader:
    """Turns each node into a function that reads it, so that settings are looked up only once."""

    def __init__(self, words: list[str], slot_count: int) -> None:
        self.empty_rounds = 0
        self.words = [INPUT_END, *reversed(words)]  # the next is last
        # Each node has two: its number or length, then its index or text.
        self.slots: list[Any] = [0] * slot_count
        # By slot: the elements of a row, and their sum, least and greatest.
        self.rows: dict[int, tuple[list[int], dict[str, int]]] = {}

    def expression(self, expression: Any) -> Number:
        if isinstance(expression, str):
            constant = int(expression)
            return lambda: constant
        if expression[0] == "slot":
            slots, slot = self.slots, expression[1]
            return lambda: int(slots[slot])
        if expression[0] not in OPERATIONS:
            return self.of_row(expression[0], expression[1], self.expression(expression[2]))
        operation = OPERATIONS[expression[0]]
        left, right = self.expression(expression[1]), self.expression(expression[2])
        return lambda: operation(left(), right())

    def of_row(self, operation: str, slot: int, place_of: Number) -> Number:
        def evaluate() -> int:
            elements, figures = self.rows[slot]
            if operation != "sum" and not 1 <= place_of() <= len(elements):
                raise Fault("a bound names an element that its row does not have")
            return elements[place_of() - 1] if operation == "element" else figures[operation]

        return evaluate

    def keep_row(self, node: Node, values: list[Any]) -> None:
        row = [len(value) for value in values] if node["kind"] == "string" else values[:]
        least, greatest = min(row, default=0), max(row, default=0)
        self.rows[node["slot"]] = row, {"sum": sum(row), "least": least, "greatest": greatest}
        for total in node["totals"]:
            least_of, most_of = self.ends(total["range"])
            check_range(f"the total of {total['name']}", sum(row), least_of(), most_of())

    def ends(self, bounds: Node) -> tuple[Number, Number]:
        return self.expression(bounds["least"]), self.expression(bounds["most"])

    def end_line(self) -> None:
        word = self.words.pop()
        if word != LINE_END:
            unexpected("the end of the line", word)

    def integer(self, name: str) -> Element:
        take = self.words.pop

        def read(least: int, most: int) -> int:
            word = take()
            try:
                number = int(word[:20])  # a longer word is out of range, and slow to convert
            except ValueError:
                number = 0
            if str(number) != word:
                unexpected(f"an integer for {name}", word)
            if not least <= number <= most:
                check_range(name, number, least, most)
            return number

        return read

    def real(self, node: Node) -> Element:
        """Reals and their bounds are whole numbers of the last decimal place."""
        take, decimals = self.words.pop, node["decimals"]
        fewest = decimals if node["fixed"] else 0
        rule = f"{'exactly' if fewest else 'at most'} {decimals} decimals"

        def read(least: int, most: int) -> int:
            word = take()
            match = REAL.fullmatch(word)
            fraction = match and match[2] or ""
            if not match or not fewest <= len(fraction) <= decimals:
                unexpected(f"a number with {rule} for {node['name']}", word)
            number = int(match[1] + fraction.ljust(decimals, "0"))
            if not least <= number <= most or number < -MOST_INT:
                raise Fault(f"{node['name']} is {word}, which is out of range")
            if number == 0 and word[0] == "-":
                unexpected(f"no minus sign for {node['name']}", word)
            return number

        return read

    def string(self, node: Node) -> Element:
        words, alphabet, pairs = self.words, node["of"], node["pairs"]
        may_hold_spaces = " " in alphabet

        def read(least: int, most: int) -> str:
            text = ""
            # An empty string has no space before it, so it is no word.
            if least > 0 or (most != 0 and words[-1] != LINE_END):
                text = words.pop()
                if may_hold_spaces and text not in (LINE_END, INPUT_END):
                    pieces = [text]
                    while words[-1] not in (LINE_END, INPUT_END):
                        pieces.append(words.pop())
                    text = " ".join(pieces)
                if not text or text.lstrip(alphabet):
                    unexpected(f"characters of {alphabet!r} for {node['name']}", text)
            if not least <= len(text) <= most:
                check_range(f"the length of {node['name']}", len(text), least, most)
            if pairs:
                check_brackets(node["name"], pairs, text)
            return text

        return read

    def choice(self, node: Node) -> Element:
        take = self.words.pop
        options = {option["word"]: self.sequence(option["then"]) for option in node["options"]}

        def read(least: int, most: int) -> str:
            word = take()
            if word not in options:
                unexpected(f"one of {ascii(list(options))} for {node['name']}", word)
            for step in options[word]:
                step()
            return word

        return read

    def element(self, node: Node) -> Element:
        if node["kind"] in ("string", "choice"):
            return self.string(node) if node["kind"] == "string" else self.choice(node)
        read_number = self.integer(node["name"]) if node["kind"] == "int" else self.real(node)
        excluded = [self.expression(expression) for expression in node["not"]]
        modulus = self.expression(node["multiple of"] or "1")

        def read(least: int, most: int) -> Any:
            number = read_number(least, most)
            for forbidden in excluded:
                if number == forbidden():
                    raise Fault(f"{node['name']} has a value that is excluded")
            if modulus() < 1 or (number - int(node["remainder"])) % modulus() != 0:
                raise Fault(f"{node['name']} is {number}, which has the wrong remainder")
            return number

        return read if excluded or node["multiple of"] else read_number

    def symbol_check(self, node: Node) -> Callable[[str], None]:
        counts = [(count["symbol"], *self.ends(count["range"])) for count in node["counts"]]

        def check(text: str) -> None:
            for symbol, least, most in counts:
                label = f"the number of {symbol!r} in {node['name']}"
                check_range(label, text.count(symbol), least(), most())

        return check

    def single(self, node: Node) -> Step:
        slots, slot, element = self.slots, node["slot"], self.element(node)
        least, most = self.ends(node["range"])

        def read() -> None:
            slots[slot] = element(least(), most())

        if node["kind"] != "string":
            return read
        check_symbols = self.symbol_check(node)

        def read_string() -> None:
            text = element(least(), most())
            slots[slot], slots[slot + 1] = len(text), text
            check_symbols(text)

        return read_string

    def many(self, node: Node, axis: int, steps: list[Step]) -> Number:
        """Takes the steps once for each element along an axis, and returns how many there were."""
        words, slots, slot, size = self.words, self.slots, node["slot"], node["sizes"][axis]
        least_of, most_of = self.ends(size)
        label = f"the {'width' if axis else 'count'} of {node['name']}"
        until = node.get("until")
        closing = [] if until is None else split_words(until + "\n")[::-1]
        stops = (INPUT_END,) if node["block"] and axis == 0 else (INPUT_END, LINE_END)
        is_counted = size["exact"] and not closing

        def has_next() -> bool:
            return words[-len(closing) :] != closing if closing else words[-1] not in stops

        def read() -> int:
            count, least, most = 0, least_of(), most_of()
            while count < most if is_counted else has_next():
                if count >= most:
                    unexpected(f"no more of {node['name']}", words.pop())
                left = len(words)
                slots[slot + 1] = count + 1
                for step in steps:
                    step()
                # There may be 10^18 rounds that hold nothing. The rest are taken to be alike.
                self.empty_rounds += len(words) == left
                is_idle = len(words) == left and self.empty_rounds > 1_000_000
                count = max(most, count + 1) if is_idle else count + 1
            check_range(label, count, least, most)
            if closing:
                if has_next():
                    unexpected(f"the closing line {ascii(until)}", words.pop())
                del words[-len(closing) :]
            slots[slot] = count
            return count

        return read

    def cells(self, node: Node) -> Step:
        element, is_indexed = self.element(node), node["indexed"]
        least_of, most_of = self.ends(node["range"])
        least = most = 0
        values: list[Any] = []
        widths: set[int] = set()
        check_symbols = self.symbol_check(node) if node.get("counts") else None

        def read_cell() -> None:
            values.append(element(least_of(), most_of()) if is_indexed else element(least, most))

        steps: list[Step] = [read_cell]
        if len(node["sizes"]) == 2:
            read_row = self.many(node, 1, steps)
            steps = [lambda: widths.add(read_row())]
        read_all = self.many(node, 0, [*steps, self.end_line] if node["block"] else steps)

        def read() -> None:
            nonlocal least, most
            if not is_indexed:
                least, most = least_of(), most_of()
            values.clear()
            widths.clear()
            read_all()
            if len(set(map(len, values)) if node.get("grid") else widths) > 1:
                raise Fault(f"the rows of {node['name']} differ in width")
            check_order(node, values)
            if node["keeps row"]:
                self.keep_row(node, values)
            if check_symbols:
                check_symbols("".join(values))

        return read

    def graph(self, node: Node) -> Step:
        vertex, base = self.integer(f"a vertex of {node['name']}"), node["base"]
        vertices_of = self.expression(node["vertices"])
        last = 0
        edges: list[tuple[int, int]] = []

        def read_ends() -> None:
            edges.append((vertex(base, last), vertex(base, last)))

        read_all = self.many(node, 0, [read_ends, *self.sequence(node["body"]), self.end_line])

        def read() -> None:
            nonlocal last
            vertices = min(vertices_of(), MOST_INT)
            last = vertices - 1 + base
            edges.clear()
            read_all()
            check_graph(node, vertices, edges)

        return read

    def repeat(self, node: Node) -> Step:
        slots, key_slots, totals = self.slots, node["key"], node["totals"]
        terms = [self.expression(total["term"]) for total in totals]
        ranges = [self.ends(total["range"]) for total in totals]
        sums: list[int] = []
        keys: dict[Any, None] = {}  # in their order, as a polygon needs them

        def add_terms() -> None:
            for place, term in enumerate(terms):
                sums[place] = add(sums[place], term())

        def check_key() -> None:
            key = tuple([slots[slot] for slot in key_slots])
            if key in keys:
                raise Fault(f"the rounds of {node['name']} must be distinct")
            keys[key] = None

        checks = [check for check, rules in ((add_terms, terms), (check_key, key_slots)) if rules]
        read_all = self.many(node, 0, [*self.sequence(node["body"]), *checks])

        def read() -> None:
            sums[:] = [0] * len(terms)
            keys.clear()
            read_all()
            for place, (least, most) in enumerate(ranges):
                check_range(f"the total of {totals[place]['name']}", sums[place], least(), most())
            if node["polygon"]:
                check_polygon(node["name"], node["polygon"], list(keys))

        return read

    def step(self, node: Node) -> Step:
        if node["kind"] == "line end":
            return self.end_line
        if node["kind"] in ("graph", "repeat"):
            return self.graph(node) if node["kind"] == "graph" else self.repeat(node)
        return self.cells(node) if node["sizes"] else self.single(node)

    def sequence(self, nodes: list[Node]) -> list[Step]:
        return [self.step(node) for node in nodes]


def find_fault(description: Node, data: bytes) -> str | None:
    words = split_words(data.decode("utf-8", "surrogateescape"))
    reader = Reader(words, description["slots"])
    try:
        for step in reader.sequence(description["nodes"]):
            step()
        if len(reader.words) > 1:
            unexpected("the end of the input", reader.words.pop())
    except Fault as fault:
        before_last_taken = words[: max(len(words) - len(reader.words), 0)]
        return f"line {before_last_taken.count(LINE_END) + 1}: {fault}"
    return None


def main(find: Callable[[Node, bytes], str | None]) -> int:
    picked = re.fullmatch(r"constraints=([0-9]+)", sys.argv[1]) if len(sys.argv) > 1 else None
    descriptions = json.loads(Path(__file__).with_name("descriptions.json").read_bytes())
    fault = find(descriptions[int(picked[1]) if picked else 0], sys.stdin.buffer.read())
    if fault:
        print(fault, file=sys.stderr)
    return INVALID if fault else VALID


if __name__ == "__main__":
    sys.exit(main(find_fault))
