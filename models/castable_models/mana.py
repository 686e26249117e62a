"""Mana costs and their symbols (CR 107.4, 202)."""

import re
from functools import lru_cache

import msgspec

from castable_models.caching import cached

COLORS = "WUBRG"
MANA_TYPES = "WUBRGC"
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
BASIC_LAND_MANA = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}

_COST = re.compile(r"(?:\{[^{}]+\})*")
_SYMBOL = re.compile(r"[WUBRGCS]|[WUBRGC2]/[WUBRG]|[WUBRGC]/P|[WUBRG]/[WUBRG]/P")
_GENERIC = re.compile(r"[0-9]{1,7}")


class ManaCost(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    """`symbols` holds all but generic mana and X, without braces: W, S, W/U, 2/W, W/P, G/U/P."""

    generic: int = 0
    symbols: tuple[str, ...] = ()
    xs: int = 0

    def __add__(self, other: "ManaCost") -> "ManaCost":
        return ManaCost(
            self.generic + other.generic, self.symbols + other.symbols, self.xs + other.xs
        )

    def __mul__(self, times: int) -> "ManaCost":
        return ManaCost(self.generic * times, self.symbols * times, self.xs * times)

    def __str__(self) -> str:
        generic = f"{{{self.generic}}}" if self.generic else ""
        return "{X}" * self.xs + generic + braced(self.symbols) or "{0}"

    def mana_value(self, x: int = 0) -> int:
        """CR 202.3e-g: a hybrid symbol counts as its largest half."""
        return self.generic + self.xs * x + _value_of(self.symbols)

    def colors(self) -> frozenset[str]:
        """CR 202.2."""
        return frozenset(letter for s in self.symbols for letter in s if letter in COLORS)


@cached(4096)
def _value_of(symbols: tuple[str, ...]) -> int:
    return sum(2 if symbol[0] == "2" else 1 for symbol in symbols)


@cached(1024)
def type_bits(types: str) -> int:
    """A bit for each of WUBRGC that is among these letters."""
    return sum(1 << MANA_TYPES.index(letter) for letter in set(types))


def spent_in(word: str) -> str | None:
    """The letters of mana that is written out in full, as `{W}{U}` or `{0}`; otherwise None."""
    if word == "{0}":
        return ""
    letters = word.upper()[1::3]
    is_mana = letters and braced(letters) == word.upper() and set(letters) <= set(MANA_TYPES)
    return letters if is_mana else None


def braced(symbols: tuple[str, ...] | list[str] | str) -> str:
    """`"BBC"` as `{B}{B}{C}`."""
    return "{" + "}{".join(symbols) + "}" if symbols else ""


@lru_cache(maxsize=4096)
def parse_mana_cost(text: str) -> ManaCost | None:
    """The cost that `text` spells, in either letter case, or None if it spells none."""
    if not text or not _COST.fullmatch(text):
        return None
    generic, xs, symbols = 0, 0, []
    for symbol in text.upper()[1:-1].split("}{"):
        if _GENERIC.fullmatch(symbol):
            generic += int(symbol)
        elif symbol == "X":
            xs += 1
        elif _SYMBOL.fullmatch(symbol):
            symbols.append(symbol)
        else:
            return None
    return ManaCost(generic, tuple(symbols), xs)
