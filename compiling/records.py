"""Writes records out as ordinary classes, which mypyc turns into C structures.

Compiled code reads a field of a msgspec Struct more slowly than the interpreter does.
"""

import ast
from typing import NamedTuple

_BASES = ("FrozenStruct", "KeyStruct", "MutableStruct", "ValueStruct")


class Field(NamedTuple):
    name: str
    annotation: str
    default: str | None

    @property
    def parameter(self) -> str:
        if self.default in ("[]", "{}"):
            return f"{self.name}: {self.annotation + ' | None'!r} = None"
        return f"{self.name}: {self.annotation!r}" + (f" = {self.default}" if self.default else "")

    @property
    def assignment(self) -> str:
        """An empty list or dict is made anew for each record, as msgspec does."""
        name = self.name
        fresh = f" if {name} is not None else {self.default}" * (self.default in ("[]", "{}"))
        return f"self.{name}: {self.annotation!r} = {name}{fresh}"


def written_out(sources: list[str]) -> list[str]:
    """The modules, with methods in place of the fields of each record."""
    trees = [ast.parse(source) for source in sources]
    classes = [[node for node in tree.body if isinstance(node, ast.ClassDef)] for tree in trees]
    by_name = {node.name: node for some in classes for node in some}
    results = []
    for source, nodes in zip(sources, classes, strict=True):
        lines = source.split("\n")
        for node in reversed(nodes):
            fields = _fields(node, by_name)
            if fields is not None:
                _rewrite(lines, node, _methods(node, fields))
        results.append("\n".join([*lines, "from typing import Any\n"]))
    return results


def _fields(node: ast.ClassDef, by_name: dict[str, ast.ClassDef]) -> list[Field] | None:
    """Inherited ones first; None if the class is no record."""
    base = ast.unparse(node.bases[0]) if node.bases else ""
    if base in _BASES:
        return _own_fields(node)
    inherited = _fields(by_name[base], by_name) if base in by_name else None
    return inherited and inherited + _own_fields(node)


def _own_fields(node: ast.ClassDef) -> list[Field]:
    return [
        Field(
            ast.unparse(line.target),
            ast.unparse(line.annotation).replace("'", ""),
            line.value and ast.unparse(line.value),
        )
        for line in node.body
        if isinstance(line, ast.AnnAssign)
    ]


def _methods(node: ast.ClassDef, fields: list[Field]) -> list[str]:
    own = _own_fields(node)
    inherited = ", ".join(field.name for field in fields if field not in own)
    body = [f"super().__init__({inherited})"] if inherited else []
    body += [field.assignment for field in own]
    # The types of inherited fields may not be imported here.
    parameters = ", ".join(
        (field if field in own else field._replace(annotation="Any")).parameter for field in fields
    )
    values = "".join(f"self.{field.name}, " for field in fields)
    return [
        f"    def __init__(self, {parameters}) -> None: {'; '.join(body)}",
        f"    def _copy(self) -> {node.name!r}: return {node.name}({values})",
        f"    def _values(self) -> tuple[object, ...]: return ({values})",
    ]


def _rewrite(lines: list[str], node: ast.ClassDef, methods: list[str]) -> None:
    """Uses the lines of the fields and the blank ones after, so that tracebacks stay true."""
    start = node.body[0].lineno - 1
    end = max(
        line.end_lineno or 0 for line in node.body if isinstance(line, ast.AnnAssign | ast.Expr)
    )
    while end - start < len(methods) and lines[end : end + 1] == [""]:
        end += 1
    lines[start:end] = methods + [""] * (end - start - len(methods))
