"""Readers for single values. Each takes the value's place, to name it in an error."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from castable_models.errors import PositionError, UnknownCardError
from castable_models.mana import COLOR_WORDS, COLORS
from castable_models.position import limits
from castable_models.position.state import Id, Tally

Place = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""

_INTEGER = re.compile(r"[-+]?[0-9]+(?:\.0*)?")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class FieldError(PositionError):
    """A fault at one place in a position."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def __str__(self) -> str:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.place)
        return f"{path.removeprefix('.')}: {self.cause}" if path else self.cause


class CardNameError(FieldError, UnknownCardError):
    """A position names a card that does not exist."""


class InlineList(list[Any]):
    """A list typed as `[a, b]`, where a comma between unquoted items may be part of a name."""

    quoted: frozenset[int] | set[int] = frozenset()


def shown(value: object) -> str:
    """A value as an error quotes it: short, and with control characters escaped."""
    if isinstance(value, str):
        return repr(value if len(value) <= 60 else value[:57] + "...")
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "a huge number" if isinstance(value, int) and abs(value) > 10**30 else str(value)
    if isinstance(value, Mapping):
        return "a mapping"
    return "a list" if isinstance(value, list | tuple) else f"a {type(value).__name__}"


def nearest(word: str, choices: Collection[str]) -> str:
    """The end of a message that suggests one of `choices`, or else lists them."""
    from difflib import get_close_matches

    if close := get_close_matches(word[:60].lower(), choices, n=1):
        return f"did you mean {close[0]!r}?"
    return f"expected one of {', '.join(sorted(choices))}"


def as_key(word: str) -> str:
    return re.sub(r"[\s-]+", "_", word.strip().lower())


def mapping(value: object, place: Place, keys: frozenset[str]) -> dict[str, Any]:
    """A mapping with only these keys. A null value stands for an absent key."""
    if type(value) is dict and keys.issuperset(value):
        return value
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise FieldError(place, f"expected a mapping of keys to values, got {shown(value)}")
    found: dict[str, Any] = {}
    last = ""
    for written, item in value.items():
        key = as_key(written[: limits.MAX_NAME]) if isinstance(written, str) else ""
        if key in found:
            raise FieldError((*place, written), f"the key {key!r} is repeated")
        if key in keys:
            found[key], last = item, key
        elif key and item is None and _continues(last, found.get(last)):
            found[last] += f", {written}"
        else:
            raise FieldError(
                (*place, written) if key and written.isprintable() and len(written) < 60 else place,
                f"unknown key {shown(written)}; {nearest(key, keys)}",
            )
    return found


def _continues(key: str, value: object) -> bool:
    # YAML reads `{card: Uro, Titan of Nature's Wrath}` as two keys, the second with no value.
    # Only names and costs are mended: a wrong guess there is caught when they are read.
    named = key in ("card", "ability", "from", "face", "source", "cast", "pay")
    return named and isinstance(value, str) and len(value) < limits.MAX_NAME


def listed(value: object, place: Place) -> list[Any] | tuple[Any, ...]:
    """A list; one item may stand alone."""
    if isinstance(value, list | tuple):
        if len(value) > limits.MAX_OBJECTS:
            raise FieldError(place, limits.TOO_MANY_OBJECTS)
        return value
    return () if value is None else (value,)


def number(value: object, place: Place) -> int:
    if type(value) is not int:
        if isinstance(value, str) and _INTEGER.fullmatch(digits := value.strip()):
            if len(digits) > 20:
                raise FieldError(place, limits.TOO_LARGE_A_NUMBER)
            value = int(digits.partition(".")[0])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        elif hasattr(value, "__index__") and not isinstance(value, bool):
            value = value.__index__()
    if type(value) is not int:
        raise FieldError(place, f"expected a whole number, got {shown(value)}")
    if abs(value) > limits.MAX_NUMBER:
        raise FieldError(place, limits.TOO_LARGE_A_NUMBER)
    return value


def count(value: object, place: Place) -> int:
    if (found := number(value, place)) < 0:
        raise FieldError(place, f"a count cannot be negative, got {found}")
    return found


def flag(value: object, place: Place) -> bool:
    if value is True or value is False:
        return value
    if isinstance(value, str) and (word := value.strip().lower()) in _FLAGS:
        return _FLAGS[word]
    if type(value) is int and value in (0, 1):
        return bool(value)
    raise FieldError(place, f"expected true or false, got {shown(value)}")


def text(value: object, place: Place, limit: int = limits.MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise FieldError(place, f"expected text, got {shown(value)}")
    if len(value) > limit:
        raise FieldError(place, f"past the limit of {limit:,} characters for this text")
    if not value.isascii() and _SURROGATE.search(value):
        raise FieldError(place, f"{shown(value)} is not valid Unicode")
    return value


def title(value: object, place: Place) -> str:
    """A position's name: any text, even text that YAML takes for a number."""
    return shown(value) if isinstance(value, int | float) else text(value, place)


def name(value: object, place: Place) -> str:
    """Short text that is not blank."""
    if not (found := text(value, place, limits.MAX_NAME).strip()):
        raise FieldError(place, "expected a name, got empty text")
    return found


def choice(value: object, place: Place, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    word = as_key(name(value, place))
    for spelling in (word, word.replace("_", "")):
        if spelling in choices:
            return spelling
    raise FieldError(place, f"unknown value {shown(value)}; {nearest(word, choices)}")


def label(value: object, place: Place) -> Id:
    """An id. Integers may be as large as an engine's 64-bit keys."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if type(value) is int:
        if abs(value) >= 2**64:
            raise FieldError(place, "past the limit of 64 bits for an id; write it as text")
        return value
    if not isinstance(value, str) or not value:
        raise FieldError(place, f"an id is text or an integer, got {shown(value)}")
    return text(value, place, limits.MAX_NAME)


def tally(value: object, place: Place) -> Tally:
    """Counts by lower-case name, zeros included."""
    if not isinstance(value, Mapping):
        if value in ([], ""):
            return ()
        raise FieldError(place, f"expected counts by name, as {{energy: 3}}, got {shown(value)}")
    found: dict[str, int] = {}
    for written, amount in listed(list(value.items()), place):
        key = name(written, place).lower().replace("−", "-")
        if key in found:
            raise FieldError(place, f"the key {shown(key)} is repeated")
        found[key] = int(amount) if isinstance(amount, bool) else count(amount, (*place, written))
    return tuple(sorted(found.items()))


def colors(value: object, place: Place) -> str:
    """Colour letters in WUBRG order, from letters or words."""
    letters = ""
    for item in listed(value, place):
        for word in re.findall(r"[^\s,{}]+", text(item, place, limits.MAX_NAME).lower()):
            if word in COLOR_WORDS:
                letters += COLOR_WORDS[word]
            elif set(word) <= set("wubrg"):
                letters += word.upper()
            elif word not in ("c", "colorless", "colourless"):
                raise FieldError(place, f"{shown(item)} is not a colour; use W, U, B, R or G")
    return "".join(letter for letter in COLORS if letter in letters)


def type_line(value: object, place: Place) -> str:
    """A type line, with the dash that keyboards lack."""
    return re.sub(r"\s+(?:--?|–)\s+|\s*—\s*", " — ", name(value, place))


def unbraced(value: object) -> object:
    """`{B}` as text again, where YAML read it as a mapping."""
    if isinstance(value, Mapping) and len(value) == 1:
        ((symbol, nothing),) = value.items()
        if nothing is None and isinstance(symbol, str | int) and symbol not in ("mana", "from"):
            return f"{{{symbol if isinstance(symbol, str) else shown(symbol)}}}"
    return value


def lines(value: object, place: Place) -> tuple[str, ...]:
    items = (text(item, (*place, i)) for i, item in enumerate(listed(value, place)))
    return tuple(line.strip() for item in items for line in item.splitlines() if line.strip())


def chosen(value: object, place: Place) -> tuple[str | int, ...]:
    return tuple(
        name(item, place) if isinstance(item, str) else number(item, place)
        for item in listed(value, place)
    )


def used(value: object, place: Place) -> bool | tuple[str, ...]:
    if isinstance(value, list | tuple) or (isinstance(value, str) and value.lower() not in _FLAGS):
        return tuple(text(item, place).strip().lower() for item in listed(value, place)) or False
    return flag(value, place)
