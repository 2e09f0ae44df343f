#!/usr/bin/env python3
"""The same as described_validator.py for a function's arguments, or the calls of a class.

Each argument becomes words, with marks for its brackets. Another validator checks its type.
"""

from __future__ import annotations

import json
import sys
from decimal import Decimal
from typing import Any

from described_validator import (
    Element,
    Fault,
    Node,
    Number,
    Reader,
    Step,
    check_brackets,
    check_range,
    main,
)

OPEN, CLOSE, NULL = "\n[", "\n]", "\nnull"  # no described string has a line feed


class Map(list):  # type: ignore[type-arg]
    """The keys and values of an object, in turn."""


def words_of(value: Any) -> list[str]:
    if isinstance(value, list):
        return [OPEN, *(word for part in value for word in words_of(part)), CLOSE]
    if isinstance(value, Decimal):
        text = format(value, "f") if abs(value.adjusted()) < 400 else "?"
        return [text.rstrip("0").rstrip(".") if "." in text else text]
    return [NULL if value is None else value if isinstance(value, str) else json.dumps(value)]


def length_in(value: Any, depth: int) -> int | None:
    if not isinstance(value, (list, str)):
        return None
    if depth > 0:
        return length_in(value[0], depth - 1) if value else None
    return sum(part is not None for part in value) // (2 if isinstance(value, Map) else 1)


def in_order(name: str, shape: str, level_order: list[str]) -> list[str]:
    """The values of a TreeNode from left to right, if it has the shape."""
    values = [word for word in level_order if word != NULL]
    children = [[-1, -1] for _ in values]
    places = [place for place, word in enumerate(level_order) if word != NULL]
    for node, place in enumerate(places[1:], 1):
        children[(place - 1) // 2][(place - 1) % 2] = node
    heights = [0] * (len(values) + 1)  # the last is that of -1
    is_complete = places == list(range(len(values)))
    for node in reversed(range(len(values))):
        left, right = (heights[child] for child in children[node])
        heights[node] = 1 + max(left, right)
        fits = {
            "path": not (left and right),
            "left": not right,
            "right": not left,
            "balanced": abs(left - right) <= 1,
            "complete": is_complete,
            "full": (not left) == (not right),
            "perfect": is_complete and len(values) & (len(values) + 1) == 0,
        }
        if not fits.get(shape, True):
            raise Fault(f"{name} must have the shape {shape}")
    ordered: list[str] = []
    ancestors: list[int] = []
    node = 0 if values else -1
    while node >= 0 or ancestors:
        while node >= 0:
            ancestors.append(node)
            node = children[node][0]
        ordered.append(values[ancestors[-1]])
        node = children[ancestors.pop()][1]
    return ordered


class ArgumentReader(Reader):
    def __init__(self, slot_count: int, calls: list[list[Any]], called: list[str]) -> None:
        super().__init__([], slot_count)
        self.calls, self.called = iter(calls), called
        self.arguments = next(self.calls)
        self.items = 0  # that the calls so far have left in the object

    def end_line(self) -> None:
        pass

    def take_array(self) -> list[str]:
        self.words.pop()
        return list(iter(self.words.pop, CLOSE))

    def real(self, node: Node) -> Element:
        return super().real({**node, "fixed": False})

    def string(self, node: Node) -> Element:
        def read(least: int, most: int) -> str:
            text = "".join(self.take_array()) if self.words[-1] == OPEN else self.words.pop()
            if text.lstrip(node["of"]):
                raise Fault(f"{node['name']} has a character that is not in {node['of']!r}")
            check_range(f"the length of {node['name']}", len(text), least, most)
            check_brackets(node["name"], node["pairs"], text)
            return text

        return read

    def choice(self, node: Node) -> Element:
        read_option = super().choice(node)
        methods = {option["word"]: option for option in node["options"]}

        def read_call(least: int, most: int) -> Any:
            method = methods.get(self.words[-1], {})
            if method.get("needs item") and self.items == 0:
                raise Fault(f"{method['word']} is called on an empty object")
            self.items += method.get("growth", 0)
            self.arguments = next(self.calls)
            return read_option(least, most)

        return read_call if node["call"] else read_option

    def many(self, node: Node, axis: int, steps: list[Step]) -> Number:
        words, slots, slot = self.words, self.slots, node["slot"]
        least_of, most_of = self.ends(node["sizes"][axis])

        def expect(mark: str) -> None:
            if words.pop() != mark:
                raise Fault(f"an element of {node['name']} has the wrong number of values")

        if node["tuple"] or node["kind"] == "graph":
            steps = [lambda: expect(OPEN), *steps, lambda: expect(CLOSE)]

        def read() -> int:
            count = 0
            expect(OPEN)
            while words[-1] != CLOSE:
                slots[slot + 1] = count = count + 1
                for step in steps:
                    step()
            words.pop()
            check_range(f"the count of {node['name']}", count, least_of(), most_of())
            slots[slot] = count
            return count

        return read

    def size(self, node: Node) -> Number:
        """A value that no argument states follows from the first length that shows it."""
        least_of = self.ends(node["range"])[0]
        sources = [(each, self.expression(each["size"])) for each in node["size sources"]]

        def infer() -> int:
            for source, size_of in sources:
                length = length_in(self.arguments[source["argument"]], source["depth"])
                self.slots[node["slot"]] = least_of()
                if length is None:
                    continue
                low, high = (least_of(),) * 2 if size_of() == length else (0, 2**48)
                while low < high:
                    self.slots[node["slot"]] = middle = (low + high) // 2
                    low, high = (middle + 1, high) if size_of() < length else (low, middle)
                return low
            return least_of()

        return infer

    def step(self, node: Node) -> Step:
        read = super().step(node)
        infer = self.size(node) if node["inferred"] else None

        def read_value() -> None:
            if infer:
                self.words.append(str(infer()))
            elif node["calls"]:
                self.words += reversed(words_of(self.called))
            elif node["argument"] is not None:
                self.words += reversed(words_of(self.arguments[node["argument"]]))
            if node.get("tree shape"):
                values = in_order(node["name"], node["tree shape"], self.take_array())
                self.words += reversed(words_of(values))
            read()

        return read_value


def find_fault(description: Node, data: bytes) -> str | None:
    def entries(pairs: list[tuple[str, Any]]) -> Map:
        return Map(part for pair in pairs for part in pair)

    try:
        lines = [line for line in data.decode().split("\n") if line.strip()]
        values = [
            json.loads(line, parse_float=Decimal, object_pairs_hook=entries) for line in lines
        ]
        is_class = any(node["calls"] for node in description["nodes"])
        calls, called = (values[1], values[0][1:]) if is_class else ([values], [])
        for step in ArgumentReader(description["slots"], calls, called).sequence(
            description["nodes"]
        ):
            step()
    except Fault as fault:
        return str(fault)
    except (ValueError, LookupError, TypeError, StopIteration):
        return "the input does not have the types of the signature"
    return None


if __name__ == "__main__":
    sys.exit(main(find_fault))
