"""Marks constants as `Final`. mypyc otherwise looks one up by name each time it is used."""

import ast
import re
from collections.abc import Iterator

_CONSTANT = re.compile(r"_?[A-Z][A-Z0-9_]+")


def with_final_constants(source: str) -> str:
    """The module with each assignment to capitals made final, on the line where it stood."""
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if finals := list(_finals(node)):
            start, end = node.lineno - 1, node.end_lineno or node.lineno
            lines[start:end] = ["; ".join(finals), *[""] * (end - node.lineno)]
    return "\n".join([*lines, "from typing import Final\n"])


def _finals(node: ast.stmt) -> Iterator[str]:
    mark = "Final"
    match node:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            pass
        case ast.Assign([name], value):
            names, values = [name], [value]
        case ast.AnnAssign(name, annotation, ast.expr() as value):
            names, values, mark = [name], [value], ast.unparse(annotation)
            mark = mark if mark.startswith("Final") else f"Final[{mark}]"
        case _:
            return
    if all(_CONSTANT.fullmatch(ast.unparse(name)) for name in names):
        for name, value in zip(names, values, strict=True):
            yield f"{ast.unparse(name)}: {mark} = {ast.unparse(value)}"
