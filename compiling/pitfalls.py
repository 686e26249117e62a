"""Finds code that mypyc cannot compile, or runs differently from Python without a word."""

import ast
import re
from collections.abc import Collection, Iterator

_NARROWED = re.compile(r"^def (\S+)\(|(\w+) = \w+\.(\w+)\n +\w+ = unbox\(None, \2\)", re.MULTILINE)


def stale_narrowings(operations: str) -> Iterator[str]:
    """Where mypyc's listing of operations reads an attribute that it takes to be still None.

    mypy overlooks that a call may have set it, and the compiled code then raises TypeError.
    """
    function = ""
    for found in _NARROWED.finditer(operations):
        if found[1]:
            function = found[1]
        else:
            yield f"{function}: `{found[3]}` is taken to be None: read it in another function"


def pitfalls(source: str) -> Iterator[tuple[int, str]]:
    """The line of each, and what to write instead."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ClassDef(keywords=[_, *_]):
                yield node.lineno, "class keywords are dropped: inherit from castable.structs"
            case ast.Name(id="cached_property") | ast.Attribute(attr="cached_property"):
                yield node.lineno, "cached_property does not cache: keep the value in an attribute"
            case ast.Compare(comparators=[ast.Tuple(items) | ast.List(items)]) if _unpacks(items):
                yield node.lineno, "mypyc fails on `in (*some, other)`: name the tuple"
            case ast.Global():
                yield node.lineno, "a name in a module is looked up only once: do not rebind it"
            case ast.Attribute(attr="__new__"):
                yield node.lineno, "__new__ calls __init__, or crashes: call the class"
            case ast.Call(ast.Attribute(target, "extend" | "update"), [ast.GeneratorExp() as new]):
                if ast.dump(target) in map(ast.dump, ast.walk(new)):
                    yield node.lineno, "the generator will not see what it adds: write a loop"
            case ast.MatchAs(pattern=ast.pattern() as pattern) if not _is_bound(pattern):
                yield node.lineno, "`as` binds only a class or a value: test this in a guard"


def heirs(source: str, compiled: Collection[str]) -> Iterator[tuple[int, str]]:
    """The same for a module that is not compiled, given the names of those that are."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module in compiled]
    names = {alias.name for node in imports for alias in node.names}
    for node in nodes:
        if isinstance(node, ast.ClassDef) and not names.isdisjoint(map(ast.unparse, node.bases)):
            yield node.lineno, "its base is compiled: list this module in pyproject.toml too"


def _unpacks(items: list[ast.expr]) -> bool:
    return any(isinstance(item, ast.Starred) for item in items)


def _is_bound(pattern: ast.pattern) -> bool:
    if isinstance(pattern, ast.MatchOr):
        return all(map(_is_bound, pattern.patterns))
    return isinstance(pattern, ast.MatchClass | ast.MatchValue)
