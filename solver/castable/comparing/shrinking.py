"""Takes things out of a position for as long as what is of interest stays."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby
from typing import Any

from castable.checking.results import Data
from castable_models.errors import CastableError
from castable_models.position.keys import FLAGS, ZONES

Path = tuple[str | int, ...]
Holds = Callable[[Data], bool]

MOST_TRIES = 2000
_MOST_PAIRED = 14
"""With more parts than this left, pairs of them are too many to try."""
_LISTS = (*ZONES, "effects", "cast_this_turn", "mana_pool", "stack", "cards", "expect")
_DEFAULTS: Data = {"format": 1, "lang": "en", "active": "you", "step": "main1", "life": 20}
_FACTS = frozenset(
    {"active", "step", "turn", "prompt", "warnings", "life", "lands_played", "mana_pool"}
    | {"counters", "this_turn", "companion", "library_size"}
)
_MARKS = FLAGS | {"used", "casts", "damage", "gains", "owner", "timestamp"}
"""An entry's keys that may go. Without its counters or its host, a permanent might not live."""


class ShrinkingCutShortError(Exception):
    """Raised by a test that can afford no more tries."""


def shrunk(data: Data, holds: Holds) -> Data:
    """A position, from `to_dict`, in which it still holds and no one part or pair can go."""
    return _Shrinker(data, holds).run()


class _Shrinker:
    def __init__(self, data: Data, holds: Holds) -> None:
        self._data, self._holds, self._tries = data, holds, 0

    def run(self) -> Data:
        try:
            while self._drop_runs(_parts) | self._drop_runs(_details) or self._drop_a_pair():
                pass
        except ShrinkingCutShortError:
            pass
        return self._data

    def _drop_runs(self, paths_of: Callable[[Data], Iterable[Path]]) -> bool:
        """Delta debugging: tries all at once, then halves, and so on down to each alone."""
        paths, has_shrunk = list(paths_of(self._data)), False
        size = len(paths)
        while size:
            at = 0
            while at < len(paths):
                if self._drop(paths[at : at + size]):
                    paths, has_shrunk = list(paths_of(self._data)), True
                else:
                    at += size
            size = min((size + 1) // 2, len(paths)) if size > 1 else 0
        return has_shrunk

    def _drop_a_pair(self) -> bool:
        """A tax and the land that pays it can go only together."""
        paths = list(_parts(self._data))
        return len(paths) <= _MOST_PAIRED and any(map(self._drop, combinations(paths, 2)))

    def _drop(self, paths: Iterable[Path]) -> bool:
        self._tries += 1
        if self._tries > MOST_TRIES:
            raise ShrinkingCutShortError
        smaller = _without(self._data, frozenset(paths))
        try:
            if not self._holds(smaller):
                return False
        except CastableError:  # Something that is left names what has gone.
            return False
        self._data = smaller
        return True


def _without(value: Any, gone: frozenset[Path], path: Path = ()) -> Any:
    if isinstance(value, dict):
        kept = {
            k: _without(v, gone, (*path, k)) for k, v in value.items() if (*path, k) not in gone
        }
        return {k: v for k, v in kept.items() if v != [] or not value[k] or k == "expect"}
    if isinstance(value, list):
        return [
            _without(v, gone, (*path, n)) for n, v in enumerate(value) if (*path, n) not in gone
        ]
    return value


def _holders(data: Data) -> Iterator[tuple[Path, Data]]:
    """The position itself, and each player."""
    yield (), data
    yield from (((who,), data[who]) for who in ("opponent", "you") if who in data)
    yield from ((("opponents", at), each) for at, each in enumerate(data.get("opponents", ())))


def _items(data: Data) -> Iterator[tuple[Path, Any]]:
    for path, holder in _holders(data):
        for key in _LISTS:
            if isinstance(holder.get(key), list):
                yield from (((*path, key, at), item) for at, item in enumerate(holder[key]))


def _parts(data: Data) -> Iterator[Path]:
    yield from (path for path, _ in _items(data))
    yield from (("opponents", at) for at in range(1, len(data.get("opponents", ()))))


def _details(data: Data) -> Iterator[Path]:
    for path, holder in _holders(data):
        for key, value in holder.items():
            if key in _FACTS and value != _DEFAULTS.get(key):
                yield (*path, key)
    for path, item in _items(data):
        if isinstance(item, dict) and path[-2] in (*ZONES, "stack"):
            yield from ((*path, key) for key in item if key in _MARKS)


def count_objects(data: Data) -> int:
    return sum(path[-2] in (*ZONES, "stack") for path, _ in _items(data))


def tidy(case: Data) -> Data:
    """As a person would write it: without defaults or unused ids, and with copies counted."""
    mentioned = [str(word) for word in _words(case)]

    def entry(item: Any) -> Any:
        if not isinstance(item, dict):
            return item
        is_unused = mentioned.count(str(item.get("id"))) == 1
        item = {key: value for key, value in item.items() if key != "id" or not is_unused}
        return item["card"] if list(item) == ["card"] else item

    def holder(data: Data) -> Data:
        kept: Data = {}
        for key, value in data.items():
            if key in (*ZONES, "stack"):
                value = list(_counted(map(entry, value)))
            elif key in ("you", "opponent"):
                value = holder(value)
            elif key == "opponents":
                value = list(map(holder, value))
            if value != _DEFAULTS.get(key, {}):
                kept[key] = value
        return kept

    return holder(case)


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    for item, copies in groupby(items):
        count = len(list(copies))
        if count == 1:
            yield item
        else:
            yield f"{count} {item}" if isinstance(item, str) else item | {"count": count}


def _words(value: Any) -> Iterator[object]:
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
    else:
        yield value
