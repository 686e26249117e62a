"""The words after "add"."""

import re
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

import castable_models.oracle.phrases  # noqa: F401  (registers the slots)
from castable_models.mana import COLORS
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsDevotion,
    AddsEither,
    AddsFrom,
    Palette,
    Production,
)
from castable_models.vocabulary.terms import THIS, Amount, Objects, Scaled, StatOf, Sum, X

ANY_COLOR = tuple(COLORS)
_RUN = r"(?:\{[wubrgc]\})+"
_RUNS = rf"{_RUN}(?:(?:, or |, and/or |, | or | and/or ){_RUN})*"
_PAID = r"the (?:sacrificed|exiled|discarded) [a-z]+'s (mana value|power|toughness)"

_PRODUCTIONS: Rules[Production] = Rules()
_KINDS: Rules[Production] = Rules()
_AMOUNTS: Rules[Amount] = Rules()


@lru_cache(maxsize=1024)
def read_production(text: str) -> Production | None:
    """ "{g} or {u}", "two mana of any one color", "{b} for each swamp you control"..."""
    return _PRODUCTIONS.read(text)


slot("mana_made", read_production)
slot("mana_kind", _KINDS.read)
slot("mana_amount", _AMOUNTS.read)


def _runs(text: str) -> tuple[str, ...]:
    return tuple(re.sub(r"[{}]", "", run).upper() for run in re.findall(_RUN, text))


def with_times(production: Production, times: Amount) -> Production | None:
    """The production with another count, if it has one."""
    return replace(production, times=times) if isinstance(production, Adds | AddsFrom) else None


@_PRODUCTIONS.on(rf"({_RUNS})")
def _symbols(runs: str) -> Production | None:
    return None if "and/or" in runs else Adds(_runs(runs))


@_PRODUCTIONS.on(r"two mana of different colors")
def _different() -> Production:
    return Adds(tuple(map("".join, combinations(COLORS, 2))))


@_PRODUCTIONS.on(r"<number> mana <mana_kind>")
def _so_many(count: int, kind: Production) -> Production | None:
    return with_times(kind, count)


@_PRODUCTIONS.on(r"(?:x|that much) mana <mana_kind>")
def _x_of_kind(kind: Production) -> Production | None:
    return with_times(kind, X())


@_PRODUCTIONS.on(rf"<number> ({_RUN})")
def _so_many_symbols(count: int, run: str) -> Production:
    return Adds((_runs(run)[0] * count,))


@_PRODUCTIONS.on(rf"(?:x|that much) ({_RUN}(?: or x {_RUN})*)")
def _x_symbols(runs: str) -> Production:
    return Adds(_runs(runs), X())


@_PRODUCTIONS.on(r"an amount of mana of any one color equal to your devotion to that color")
def _devotion() -> Production:
    return AddsDevotion()


@_PRODUCTIONS.on(rf"an amount of ({_RUN}) equal to <mana_amount>")
def _amount_of_symbol(run: str, amount: Amount) -> Production:
    return Adds(_runs(run), amount)


@_PRODUCTIONS.on(r"(?:an amount of )?mana <mana_kind> equal to <mana_amount>")
def _amount_of_kind(kind: Production, amount: Amount) -> Production | None:
    return with_times(kind, amount)


@_PRODUCTIONS.on(r"<mana_made>, where x is <mana_amount>")
def _defined_x(made: Production, amount: Amount) -> Production | None:
    return with_times(made, amount) if getattr(made, "times", None) == X() else None


@_PRODUCTIONS.on(r"<mana_made> for each [a-z+/0-9 -]+ (?:removed|revealed|sacrificed) this way")
def _for_each_paid(made: Production) -> Production | None:
    return _for_each(made, X())


@_PRODUCTIONS.on(r"<mana_made> for each <each_this>")
def _for_each(made: Production, each: Amount) -> Production | None:
    times = getattr(made, "times", None)
    if not isinstance(times, int):
        return None
    return with_times(made, each if times == 1 else Scaled(each, times))


@_PRODUCTIONS.on(rf"({_RUN}) or <mana_made>")
def _either(run: str, other: Production) -> Production:
    return AddsEither((Adds(_runs(run)), other))


@_KINDS.on(r"of any (?:one )?color(?: they choose)?")
def _any_color() -> Production:
    return Adds(ANY_COLOR)


@_KINDS.on(r"in any combination of colors")
def _any_colors() -> Production:
    return Adds(ANY_COLOR, mixed=True)


@_KINDS.on(rf"in any combination of ({_RUNS})")
def _any_of(runs: str) -> Production:
    return Adds(_runs(runs), mixed=True)


@_KINDS.on(
    r"of (?:the chosen color|a chosen color|either of the (?:chosen|circled) colors)",
    r"of any color chosen as you drafted cards named ~",
)
def _chosen() -> Production:
    return AddsFrom(Palette("chosen"))


@_KINDS.on(r"of ~'s last noted type")
def _noted() -> Production:
    """The position gives it as `chosen`."""
    return AddsFrom(Palette("chosen", colors_only=False))


@_KINDS.on(r"of any color in your commander's color identity")
def _identity() -> Production:
    return AddsFrom(Palette("commander"))


@_KINDS.on(r"of any of the exiled (?:card's|cards') colors")
def _imprinted() -> Production:
    return AddsFrom(Palette("imprinted"))


@_KINDS.on(r"of any color among <objects>", r"of any color of <some>")
def _among(objects: Objects) -> Production:
    return AddsFrom(Palette("colors", objects))


@_KINDS.on(r"of any of ~'s colors")
def _own_colors() -> Production:
    return AddsFrom(Palette("colors", Objects(THIS)))


@_KINDS.on(r"of each color among <objects>")
def _each_among(objects: Objects) -> Production:
    return AddsFrom(Palette("colors", objects), how="each")


@_KINDS.on(r"of any (color|type) that <some> could produce")
def _could_produce(what: str, objects: Objects) -> Production:
    return AddsFrom(Palette("could_produce", objects, colors_only=what == "color"))


@_KINDS.on(r"of any (color|type) (?:(?:that )?the sacrificed|that) land could produce")
def _paid_could_produce(what: str) -> Production:
    return AddsFrom(Palette("paid", colors_only=what == "color"))


@_AMOUNTS.on(_PAID)
def _stat_of_paid(stat: str) -> Amount:
    if stat == "mana value":
        return StatOf("mana_value", "subject")
    return StatOf("power" if stat == "power" else "toughness", "subject")


@_AMOUNTS.on(r"<amount_this>")
def _amount(amount: Amount) -> Amount:
    return amount


@_AMOUNTS.on(r"<mana_amount> plus <mana_amount>")
def _plus(first: Amount, second: Amount) -> Amount:
    return Sum((first, second))
