"""`castable.structs` in a compiled build. `records.py` writes the methods that depend on fields."""

from typing import Any, TypeVar, cast

from msgspec.structs import force_setattr
from msgspec.structs import replace as _replace

T = TypeVar("T")


class Record:
    def _copy(self) -> "Record":
        raise NotImplementedError

    def _values(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._values()!r}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()


class ValueStruct(Record):
    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(self) is type(other) and self._values() == cast("Record", other)._values()
        )

    def __hash__(self) -> int:
        return hash(self._values()) >> 2  # So that it fits a machine word beside mypyc's tag.


class KeyStruct(ValueStruct):
    _hash: int = 0

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash(self._values()) >> 2
        return self._hash


class FrozenStruct(Record):
    pass


class MutableStruct(Record):
    pass


def replace(struct: T, /, **changes: Any) -> T:
    copy = _copied(struct)
    for name, value in changes.items():
        _set(copy, name, value)
    return copy


def _copied(struct: T) -> T:
    copy = struct._copy() if isinstance(struct, Record) else _replace(cast("Any", struct))
    return cast("T", copy)


def _set(copy: T, name: str, value: object) -> T:
    if isinstance(copy, Record):
        setattr(copy, name, value)
    else:
        force_setattr(cast("Any", copy), name, value)
    return copy
