"""The signature in signature.json beside this file, and which JSON values have its types."""

from __future__ import annotations

import json
import math
import re
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SIGNATURE = json.loads((HERE / "signature.json").read_bytes())
METHODS = {method["name"]: method for method in SIGNATURE["methods"]}
NODES = ("ListNode", "TreeNode")
BOUNDS = {"int": 2**31, "long": 2**63}


def finite(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(f"{text[:60]} is not a finite number")
    return float(text)


def parse(text: bytes) -> Any:
    """Raises ValueError unless it is one JSON value."""
    try:
        return json.loads(
            text.decode(),
            parse_float=finite,
            parse_int=lambda digits: int(digits) if len(digits) <= 20 else finite(digits),
            parse_constant=finite,
        )
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def filled_lines(text: bytes) -> list[bytes]:
    return [line for line in text.split(b"\n") if line.strip()]


def element_of(kind: str) -> str:
    """The type of what an array, a map, a list or a tree holds. Empty for any other."""
    if kind.endswith("[]"):
        return kind[:-2]
    if kind.startswith("map<"):
        return kind[:-1].split(",", 1)[1]
    return "int" if kind in NODES else ""


def is_tree(nodes: list[Any]) -> bool:
    """Each node but the root takes one of the two places that an earlier node has."""
    places = 1
    for node in nodes:
        if node is not None and (places == 0 or not has_type(node, "int")):
            return False
        places = max(places - 1, 0) if node is None else places + 1
    return nodes[:1] != [None]


def is_key(key: str, kind: str) -> bool:
    if kind not in BOUNDS:
        return has_type(key, kind)
    return bool(re.fullmatch("0|-?[1-9][0-9]{0,18}", key)) and has_type(int(key), kind)


def has_type(value: Any, kind: str) -> bool:
    if kind in BOUNDS:
        return type(value) is int and -BOUNDS[kind] <= value < BOUNDS[kind]
    element = element_of(kind)
    if kind.endswith(">"):
        key_kind = kind[len("map<") : kind.index(",")]
        return isinstance(value, dict) and all(
            is_key(key, key_kind) and has_type(each, element) for key, each in value.items()
        )
    if kind == "TreeNode":
        return isinstance(value, list) and is_tree(value)
    if element:
        return isinstance(value, list) and all(has_type(each, element) for each in value)
    if kind == "char":
        return isinstance(value, str) and len(value) == 1 and value.isascii()
    if kind == "double":
        return type(value) in (int, float)
    return type(value) is {"bool": bool, "string": str, "void": type(None)}[kind]
