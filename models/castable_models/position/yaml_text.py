"""Positions in YAML, built from the parser's events.

PyYAML's own loader would keep the last of two equal keys, read `No` as false and `2024-01-01` as a
date, and expand aliases without bound. Here only null, true, false and integers are not text.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from castable_models.position import limits
from castable_models.position.documents import Document, Lines
from castable_models.position.fields import InlineList, shown

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")

# Things that people type and YAML forbids. Each repair keeps the line numbers.
_TABS = re.compile(r"^\t+", re.M)
_MANA = re.compile(
    r"\b((?:mana_pool|mana|mana_cost|total_cost|floating): +)"
    r"((?:\{[\w/]{1,5}\})+)(?= *[,}\]#\n])"
)
_QUESTION_MARK = re.compile(r"([\[,]\s*)((?:\d+x? )?\?)(?=[ ]*[,\]\n])")


class _RefusedError(Exception):
    """The rest of the file is not read."""


def read_yaml(text: str, source: str) -> Iterator[Document]:
    """Each document, or each item of a document that is a list."""
    text = text.replace("\xa0", " ")  # as copied from a web page
    done = 0
    failure = None
    for repair in (False, True):
        reader = _Reader(_repaired(text) if repair else text, source)
        try:
            for number, document in enumerate(reader.documents()):
                if number >= done:
                    done += 1
                    yield document
            return
        except _RefusedError as error:
            yield Document(source, reader.line, problem=str(error))
            return
        except yaml.YAMLError as error:
            failure = _malformed(error, text, source)
            if len(text) > limits.MAX_REPAIRED_BYTES:
                break
    if failure:
        yield failure


def _repaired(text: str) -> str:
    # Among lines indented with spaces, a tab's depth would be a guess.
    if "\n " not in text:
        text = _TABS.sub(lambda match: match[0].expandtabs(4), text)
    text = _MANA.sub(r'\1"\2"', text + "\n")
    return _QUESTION_MARK.sub(r'\1"\2"', text)


def _malformed(error: yaml.YAMLError, text: str, source: str) -> Document:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        control = re.search("[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        line = text.count("\n", 0, control.start()) + 1 if control else None
        what = f"the character {control[0]!r}" if control else "a character that YAML forbids"
        return Document(source, line, problem=f"not a YAML or JSON text: it has {what}")
    mark = error.problem_mark
    if "nesting depth" in (error.problem or ""):
        return Document(source, mark.line + 1, problem=limits.TOO_DEEP)
    if text[mark.index : mark.index + 1] == "\t" or "tab character" in (error.problem or ""):
        return Document(source, mark.line + 1, problem="YAML is indented with spaces, not tabs")
    problem = f"not valid YAML at column {mark.column + 1}: {error.problem}"
    if error.context and error.context_mark:
        problem += f" {error.context} from line {error.context_mark.line + 1}"
    hint = "check the indentation and brackets, and put text with `: ` or `{` in quotes"
    return Document(source, mark.line + 1, problem=f"{problem}; {hint}")


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.line = 1
        self.anchors: dict[str, tuple[object, int, int, int]] = {}
        """Each anchor's value, with the values, characters and levels that it stands for."""
        self.lines: Lines = {}
        self.values = self.size = self.deepest = 0
        self.problem: tuple[int, str] | None = None

    def documents(self) -> Iterator[Document]:
        self.next = _Loader(self.text).get_event
        empty = 0
        while (event := self.next()) is not None:
            if type(event) is yaml.SequenceStartEvent:
                while type(event := self.next()) is not yaml.SequenceEndEvent:
                    yield self.document(event)
            elif isinstance(event, yaml.NodeEvent):
                document = self.document(event)
                empty = empty + 1 if document.data is None else 0
                if not empty:
                    yield document
                elif empty > limits.MAX_STRAYS:
                    raise _RefusedError(limits.TOO_MANY_STRAYS)

    def document(self, event: Any) -> Document:
        self.lines, self.problem = {}, None
        self.values = self.size = 0
        start = event.start_mark.line + 1
        data = self.value(event, 0)
        line, problem = self.problem or (start, None)
        return Document(self.source, line, data, problem, self.lines)

    def complain(self, problem: str) -> None:
        self.problem = self.problem or (self.line, problem)

    def value(self, event: Any, depth: int) -> object:
        self.line = event.start_mark.line + 1
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event.anchor, depth)
        values, size, deepest = self.values, self.size, self.deepest
        self.deepest = depth
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            self.complain(f"the YAML tag {shown(event.tag)} has no meaning here")
        found: object
        if kind is yaml.ScalarEvent:
            self.weigh(1, len(event.value), depth)
            found = _scalar(event)
        else:
            self.weigh(1, 0, depth + 1)
            is_list = kind is yaml.SequenceStartEvent
            found = self.sequence(event, depth + 1) if is_list else self.mapping(depth + 1)
        if event.anchor:
            weight = (self.values - values, self.size - size, self.deepest - depth)
            self.anchors[event.anchor] = (found, *weight)
        if deepest > self.deepest:
            self.deepest = deepest
        return found

    def weigh(self, values: int, size: int, depth: int, note: str = "") -> None:
        self.values += values
        self.size += size
        if depth > self.deepest:
            self.deepest = depth
        if self.values > limits.MAX_VALUES:
            raise _RefusedError(limits.TOO_MANY_VALUES + note)
        if self.size > limits.MAX_BYTES:
            raise _RefusedError(limits.TOO_MANY_BYTES + note)
        if depth > limits.MAX_DEPTH:
            raise _RefusedError(limits.TOO_DEEP + note)

    def alias(self, anchor: str, depth: int) -> object:
        if anchor not in self.anchors:
            self.complain(f"the alias {shown('*' + anchor)} has no anchor that ends before it")
            self.weigh(1, 0, depth)
            return ""
        found, values, size, levels = self.anchors[anchor]
        self.weigh(values, size, depth + levels, ", once its YAML aliases are expanded")
        return found

    def sequence(self, start: Any, depth: int) -> list[object]:
        found: list[object] = InlineList() if start.flow_style else []
        lines: dict[object, int] = {}
        quoted = set()
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            if len(found) == limits.MAX_OBJECTS:
                raise _RefusedError(limits.TOO_MANY_OBJECTS)
            if getattr(event, "style", None):
                quoted.add(len(found))
            lines[len(found)] = event.start_mark.line + 1
            found.append(self.value(event, depth))
        if isinstance(found, InlineList):
            found.quoted = quoted
        self.lines[id(found)] = lines
        return found

    def mapping(self, depth: int) -> dict[object, object]:
        found: dict[object, object] = {}
        merged: dict[object, object] = {}
        lines: dict[object, int] = {}
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key = self.value(event, depth)
            if isinstance(key, list | dict):
                self.complain("a key must be text; put text that starts with `{` or `[` in quotes")
                key = ""
            elif key in lines:
                self.complain(f"the key {shown(key)} is repeated (first on line {lines[key]})")
            lines[key] = self.line
            value = self.value(self.next(), depth)
            if key != "<<":
                found[key] = value
                continue
            for other in reversed(value if isinstance(value, list) else [value]):
                if isinstance(other, dict):
                    merged |= other
                else:
                    self.complain("`<<` merges only mappings")
        found = merged | found if merged else found
        self.lines[id(found)] = {key: line for key, line in lines.items() if key in found}
        return found


def _scalar(event: Any) -> object:
    text: str = event.value
    if event.style or event.tag or len(text) > 21:
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    return _WORDS.get(text.lower(), text)
