"""Puts what the interpreter runs fastest into the forms that mypyc turns into plain loops."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

Edit = tuple[int, int, bytes]
"""The bytes from a start to an end, and what takes their place."""

_TAKE_ALL = ("sum", "tuple")
_STOP_EARLY = ("all", "any")
_IMPORTS_REPLACE = re.compile(r"^from castable\.structs import .*\breplace$", re.MULTILINE)


def with_native_idioms(source: str) -> str:
    """The module with the same meaning, and everything on the line where it stood."""
    text = source.encode()
    lines = [0, *accumulate(map(len, text.splitlines(keepends=True)))]
    nodes = list(ast.walk(ast.parse(source)))
    edits = [edit for node in nodes for edit in _edits(node, lines, text)]
    replaces = _IMPORTS_REPLACE.search(source)
    edits += [edit for node in nodes if replaces for edit in _field_by_field(node, lines)]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text.decode() + ("from castable.structs import _copied, _set\n" if replaces else "")


def _edits(node: ast.AST, lines: list[int], text: bytes) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Name(name), [ast.ListComp() as items], []):
            # A call on a later item might raise, so stopping early could change the outcome.
            if name in _TAKE_ALL or (name in _STOP_EARLY and not _calls(items)):
                start, end = _span(items, lines)
                yield from [(start, start + 1, b"("), (end - 1, end, b")")]
        case ast.Name("_", ast.Store()):  # mypyc would make an object of whatever goes in `_`.
            start, end = _span(node, lines)
            yield start, end, f"_{start}".encode()
        case ast.Call(ast.Name("zip"), _, [ast.keyword("strict") as check]):
            yield *_span(check, lines), b""
        case ast.Call(ast.Name("isinstance"), [_, ast.BinOp() as classes]) if _are_named(classes):
            start, end = _span(classes, lines)
            yield start, end, b"(" + re.sub(rb"\s\|", b",", text[start:end]) + b")"


def _field_by_field(node: ast.AST, lines: list[int]) -> Iterator[Edit]:
    """`replace(x, a=1)` as `_set(_copied(x, ), "a", 1)`, which needs no dict of its keywords."""
    match node:
        case ast.Call(ast.Name("replace") as name, [_], fields) if all(f.arg for f in fields):
            yield *_span(name, lines), b"_set(" * len(fields) + b"_copied"
            for field in fields:
                start = _span(field, lines)[0]
                yield start, start + len(f"{field.arg}="), f'), "{field.arg}", '.encode()


def _calls(node: ast.AST) -> bool:
    calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
    return any(ast.unparse(call.func) not in ("isinstance", "len") for call in calls)


def _are_named(union: ast.BinOp) -> bool:
    """A tuple of classes may not hold None."""
    return not any(isinstance(each, ast.Constant) for each in ast.walk(union))


def _span(node: ast.expr | ast.keyword, lines: list[int]) -> tuple[int, int]:
    end = lines[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
    return lines[node.lineno - 1] + node.col_offset, end
