"""Changes values in YAML text and leaves every other character, comments included, as it is.

A round trip through a YAML library would lay the whole file out anew.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from castable.checking.results import Data
from castable.checking.wording import flow
from castable_models.position.fields import as_key
from castable_models.position.yaml_text import _repaired

Edit = tuple[int, int, str]
"""What to put in place of the text between two offsets."""

_STRAY = re.compile("[\udc80-\udcff]")
"""A byte that is not UTF-8."""
_COMMENT = re.compile(r"(?<!\S)#.*")


def case_nodes(text: str) -> tuple[str, list[Node]]:
    """The text, with quotes added where the reader forgave their lack, and each case in it."""
    for each in (text, _repaired(text).removesuffix("\n")):
        with suppress(yaml.YAMLError):
            return each, _nodes(_STRAY.sub("x", each.replace("\xa0", " ")))
    raise ValueError("not plain YAML")


def _nodes(text: str) -> list[Node]:
    nodes: list[Node] = []
    for root in yaml.compose_all(text, yaml.SafeLoader):
        if isinstance(root, SequenceNode):
            nodes += root.value
        elif root.tag != "tag:yaml.org,2002:null":
            nodes.append(root)
    return nodes


def applied(text: str, edits: list[Edit]) -> str:
    parts, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join([*parts, text[done:]])


class Splicer:
    def __init__(self, text: str) -> None:
        self.text = text

    def edits(self, node: Node, old: Any, new: Any) -> Iterator[Edit]:
        """The edits that turn the node, which holds `old`, into `new`."""
        if old == new:
            return
        if isinstance(node, MappingNode) and isinstance(old, dict) and isinstance(new, dict):
            yield from self._mapping(node, old, new)
        elif isinstance(node, SequenceNode) and _is_table(old) and len(new) >= len(old):
            for item, before, after in zip(node.value, old, new, strict=False):
                yield from self.edits(item, before, after)
            if added := [flow(item) for item in new[len(old) :]]:
                yield self._appended(node, added if node.flow_style else [f"- {a}" for a in added])
        else:
            yield self._replaced(node.start_mark.index, node, flow(new))

    def _mapping(self, node: MappingNode, old: Data, new: Data) -> Iterator[Edit]:
        old = {as_key(str(key)): value for key, value in old.items()}
        new = {as_key(str(key)): value for key, value in new.items()}
        written = {as_key(str(key.value)) for key, _ in node.value}
        kept = False
        for index, (key, value) in enumerate(node.value):
            name = as_key(str(key.value))
            kept = kept or name in new
            if name not in old or (name in new and old[name] == new[name]):
                continue
            if name not in new:
                yield self._removed(node, index, kept)
            elif not (_is_table(old[name]) and _is_table(new[name])):
                yield self._replaced(key.start_mark.index, value, self._pair(node, name, new[name]))
            else:
                yield from self.edits(value, old[name], new[name])
        added = [k for k in new if k not in written and (k not in old or old[k] != new[k])]
        if added:
            yield self._appended(node, [self._pair(node, key, new[key]) for key in added])

    def _pair(self, parent: MappingNode, key: str, value: Any) -> str:
        if parent.flow_style or not _is_table(value):
            return f"{key}: {flow(value)}"
        margin = "\n" + " " * (self._column(parent) + 2)
        return f"{key}:" + "".join(f"{margin}- {flow(item)}" for item in value)

    def _column(self, node: Node) -> int:
        """The column of a block's keys or dashes. The node may start earlier, at an anchor."""
        if isinstance(node, MappingNode):
            return int(node.value[0][0].start_mark.column)
        dash = self.text.rfind("-", 0, node.value[0].start_mark.index)
        dash = node.start_mark.index if self.text[node.start_mark.index] == "-" else dash
        return int(dash - self.text.rfind("\n", 0, dash) - 1)

    def _end(self, node: Node) -> int:
        """Where its own text ends. A block's mark is past the comments that follow it."""
        if isinstance(node, ScalarNode):
            start, end = node.start_mark.index, node.end_mark.index
            return int(start + len(self.text[start:end].rstrip()))
        if getattr(node, "flow_style", False):
            return int(node.end_mark.index)
        last = node.value[-1]
        if isinstance(node, SequenceNode):
            return max(self._end(last), node.start_mark.index)
        # An alias has the marks of its anchor, which is earlier.
        return max(self._end(last[0]), self._end(last[1]))

    def _appended(self, node: Node, items: list[str]) -> Edit:
        if not getattr(node, "flow_style", False):
            end = self.text.find("\n", self._end(node))
            end = len(self.text) if end < 0 else end
            return end, end, "".join(f"\n{' ' * self._column(node)}{item}" for item in items)
        end = node.end_mark.index - 1
        before = _COMMENT.sub("", self.text[node.start_mark.index : end]).rstrip()
        comma = "" if before.endswith((",", "{", "[")) else ", "
        return end, end, comma + ", ".join(items)

    def _replaced(self, start: int, node: Node, new: str) -> Edit:
        """Replaces a node, moving the comments inside it to lines of their own above."""
        end = self._end(node)
        gaps, done = [], start
        for scalar in _scalars(node):
            gaps.append(self.text[done : max(done, scalar.start_mark.index)])
            done = max(done, scalar.end_mark.index)
        comments = _COMMENT.findall("\n".join([*gaps, self.text[done:end]]))
        margin = "\n" + " " * (start - self.text.rfind("\n", 0, start) - 1)
        return start, end, margin.join([*comments, new])

    def _removed(self, node: MappingNode, index: int, follows: bool) -> Edit:
        """Removes a key. With `follows`, an earlier key stays, so the comma in front goes."""
        key, value = node.value[index]
        start, end, comments = self._replaced(key.start_mark.index, value, "")
        before, after = self.text[:start], self.text[end : end + 200]
        if not node.flow_style:
            indented = before.rstrip(" ")
            if not comments and indented.endswith("\n") and after[:1] in ("\n", ""):
                start = len(indented) - 1
        elif follows and not comments and (comma := re.search(r", *$", before[-200:])):
            start -= len(comma[0])
        elif comma := re.match(r"\s*, *", after):
            end += comma.end()
        return start, end, comments


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _scalars(node: Node) -> Iterator[Node]:
    if isinstance(node, ScalarNode):
        yield node
        return
    for item in node.value:
        for part in item if isinstance(item, tuple) else (item,):
            yield from _scalars(part)
