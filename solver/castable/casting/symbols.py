"""Choices and arithmetic on the symbols of a cost (CR 601.2b, 118.7)."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement, product

from castable.structs import ValueStruct
from castable_models.mana import ManaCost

PHYREXIAN_LIFE = 2  # CR 107.4f


class DecidedCost(ValueStruct):
    """A cost whose player has said how to pay each symbol that offers a choice."""

    mana: ManaCost
    life: int = 0
    for_life: int = 0
    """How many Phyrexian symbols are paid with life."""


class Adjustment(ValueStruct):
    """One increase, reduction or minimum, as it applies to one play."""

    change: str
    mana: ManaCost
    card: str | None
    colored_only: bool = False
    floor: int = 0


def _halves(symbol: str, hybrids_too: bool) -> list[str]:
    parts = symbol.split("/")
    if "P" in parts and not hybrids_too:
        return ["/".join(parts[:-1]), "P"]
    return parts if hybrids_too or "2" in parts else [symbol]


@lru_cache(maxsize=4096)
def decisions(cost: ManaCost, hybrids_too: bool = False) -> tuple[DecidedCost, ...]:
    """Each way to announce its Phyrexian and two-brid symbols (CR 601.2b), those for mana first."""
    if not any("/" in symbol for symbol in cost.symbols):
        return (DecidedCost(cost),)
    ways = [
        combinations_with_replacement(_halves(symbol, hybrids_too), count)
        for symbol, count in Counter(cost.symbols).items()
    ]
    found = []
    for way in product(*ways):
        chosen = [half for halves in way for half in halves]
        symbols = tuple(half for half in chosen if half not in ("2", "P"))
        mana = ManaCost(cost.generic + 2 * chosen.count("2"), symbols)
        found.append(DecidedCost(mana, PHYREXIAN_LIFE * chosen.count("P"), chosen.count("P")))
    return tuple(dict.fromkeys(found))


def paid_with_life(cost: ManaCost, prices: dict[str, int]) -> list[DecidedCost]:
    """Each way to pay life for symbols of the colours that an effect allows that for."""
    if not prices:
        return [DecidedCost(ManaCost(cost.generic, cost.symbols))]
    ways = []
    for symbol, count in Counter(cost.symbols).items():
        price = min((prices[half] for half in symbol.split("/") if half in prices), default=None)
        counts = range(count + 1) if price is not None else (0,)
        ways.append([((symbol,) * (count - n), n * (price or 0)) for n in counts])
    return [
        DecidedCost(
            ManaCost(cost.generic, sum((symbols for symbols, _ in way), ())),
            sum(life for _, life in way),
        )
        for way in product(*ways)
    ]


def reduce(cost: ManaCost, by: Adjustment) -> ManaCost:
    """CR 118.7a-d: coloured mana that the cost lacks comes off its generic part."""
    symbols, generic = list(cost.symbols), by.mana.generic
    for symbol in by.mana.symbols:
        if symbol in symbols:
            if cost.generic + len(symbols) > by.floor:
                symbols.remove(symbol)
        elif not by.colored_only:
            generic += 1
    least = min(cost.generic, max(0, by.floor - len(symbols)))
    return ManaCost(max(least, cost.generic - generic), tuple(symbols))


def adjusted(cost: ManaCost, adjustments: list[Adjustment]) -> ManaCost:
    """CR 601.2f: reductions in the order that leaves least to pay, then any minimum."""
    reductions = [each for each in adjustments if each.change == "less"]
    for reduction in sorted(reductions, key=lambda each: (-each.floor, not each.colored_only)):
        cost = reduce(cost, reduction)
    for each in adjustments:
        short = each.mana.mana_value() - cost.mana_value()
        if each.change == "minimum" and short > 0:
            cost += ManaCost(short)
    return cost
