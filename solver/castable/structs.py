"""Bases for the Structs of compiled modules.

mypyc drops the keywords of a class statement, such as `frozen=True`. Options that are inherited
survive, so they are set here, in a module that is never compiled.
"""

from typing import dataclass_transform

from msgspec import Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class ValueStruct(Struct, frozen=True):
    """Frozen, and equal to another with the same fields."""


class KeyStruct(ValueStruct, cache_hash=True):
    """A value that remembers its hash."""


class FrozenStruct(ValueStruct, eq=False):
    """Frozen, and equal only to itself."""


class MutableStruct(Struct, eq=False):
    """Mutable, and equal only to itself."""
