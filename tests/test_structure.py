"""Rules about the source itself: only the reader sees card text, and class names are unique."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
READER = "castable_models.oracle"
PATTERN_TOOLS = {"patterns", "templates", "text", "mentions", "phrases", "clauses", "costs"}
"""The reader's modules that take words apart."""
SHOWING = {"api", "checking", "cli", "explain", "service"}
"""The packages that may fetch text to show it."""
RULES = {
    "board",
    "casting",
    "game",
    "legality",
    "payment",
    "planning",
    "referee",
    "resolving",
    "worth",
}
PARSES_NO_RULES_TEXT = {"board/printed.py", "casting/choosing.py", "referee/pool.py"}
"""Their patterns are for numbers, counters' names, target relations and mana symbols."""
OWN_TEXT = {"checking/splicing.py", "service/page_operations.py"}
"""Their `text` is a case file's, or what a user typed."""
SEARCHES = {
    *("startswith", "endswith", "partition", "rpartition", "split", "splitlines", "find", "count"),
    *("index", "replace", "search", "match", "fullmatch", "findall", "finditer", "sub"),
}


@cache
def modules(folder):
    root = CHECKOUT / folder
    return {
        path.relative_to(root).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for path in sorted(root.rglob("*.py"))
    }


def is_text(node):
    """Whether it is `something.text`, perhaps with methods such as `lower` called on it."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    return isinstance(node, ast.Attribute) and node.attr == "text"


def imported(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [f"{node.module}.{alias.name}" for alias in node.names]


def reads_text(name, node):
    package = name.partition("/")[0]
    match node:
        case ast.Attribute(attr="oracle_text") | ast.keyword(arg="oracle_text"):
            return True
        case ast.Name(id="text_to_show"):
            return package not in SHOWING
        case ast.Constant(value="oracle_text"):
            return package != "service"  # It is a key of the page's replies.
        case ast.Import() | ast.ImportFrom():
            paths = [f"{path}." for path in imported(node)]
            if package in RULES and name not in PARSES_NO_RULES_TEXT:
                return any(path.startswith(("re.", *tools())) for path in paths)
            return any(path.startswith(tools()) for path in paths)
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[right]):
            return is_text(right)
        case ast.Call(func=ast.Attribute(attr=method, value=owner)) if method in SEARCHES:
            is_pattern = method not in ("index", "count", "find")
            return name not in OWN_TEXT and (
                is_text(owner) or (is_pattern and any(map(is_text, node.args)))
            )
    return False


def tools():
    return tuple(f"{READER}.{module}." for module in PATTERN_TOOLS)


def test_only_the_reader_sees_card_text():
    found = [
        f"{name}:{node.lineno}"
        for name, tree in modules("solver/castable").items()
        for node in ast.walk(tree)
        if reads_text(name, node)
    ]
    assert found == []


@pytest.mark.parametrize(
    "code",
    [
        "face.oracle_text",
        "getattr(face, 'oracle_text')",
        "text_to_show(face)",
        "import re",
        "from castable_models.oracle import patterns",
        "from castable_models.oracle.text import normalise",
        "'damage' in ability.text.lower()",
        "line.text.startswith('when')",
        "PATTERN.search(ability.text)",
    ],
)
def test_a_way_to_read_text_is_noticed(code):
    assert any(reads_text("board/new.py", node) for node in ast.walk(ast.parse(code)))


def test_no_class_name_is_defined_twice():
    homes = defaultdict(list)
    for folder in ("solver", "models"):
        for name, tree in modules(folder).items():
            for node in ast.walk(tree):
                if isinstance(node, ast.ClassDef):
                    homes[node.name.lstrip("_")].append(name)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}
