"""Spending mana from the pool on a cost's symbols (CR 106.6, 107.4, 601.2h)."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from castable.board.board import Board
from castable.board.floating import carries_rider
from castable.board.pool import Mana
from castable.board.spending import as_though, may_spend, only_colorless
from castable.game.events import Event
from castable.referee.state import Held, PaymentState
from castable.referee.steps import Refusal, Spent, Step, TotalCost
from castable.referee.symmetry import mana_kind
from castable.structs import ValueStruct
from castable_models.caching import cached
from castable_models.mana import COLORS, MANA_TYPES, ManaCost, braced

GENERIC, FOR_X = "1", "X"
Slots = frozenset[str]
"""The symbols that one mana, or one thing used in its place, can pay."""

_SHORT = 100
_TYPES = re.compile(r"(?:\{[WUBRGC]\}|[WUBRGC])*")


def letters(text: str) -> Counter[str]:
    """`{B}{B}{C}` or `BBC`, counted. Callers do not change it."""
    return _short_letters(text) if len(text) < _SHORT else _letters(text)


def _letters(text: str) -> Counter[str]:
    if not _TYPES.fullmatch(text.upper()):
        raise Refusal(f"{text!r} is not a list of mana", "106.1b")
    return Counter([letter for letter in text.upper() if letter in MANA_TYPES])


_short_letters = cached(1024)(_letters)


def spelled(types: Sequence[str]) -> str:
    return braced(sorted(types, key=MANA_TYPES.index))


def symbols_of(total: TotalCost) -> dict[str, int]:
    """How many of each symbol are to be paid."""
    for_x = min(total.x_mana, total.mana.generic) if total.x_types else 0
    counts = Counter(total.mana.symbols)
    counts.update({GENERIC: total.mana.generic - for_x, FOR_X: for_x})
    return {symbol: count for symbol, count in counts.items() if count}


def most_paid(payers: Sequence[tuple[Slots, int]], symbols: dict[str, int]) -> int:
    """How many symbols these payers can pay at once, by augmenting paths."""
    placed: dict[str, list[Slots]] = {symbol: [] for symbol in symbols}
    for slots, count in payers:
        for _ in range(count):
            if not _place(slots, set(), placed, symbols):
                break
    return sum(map(len, placed.values()))


def _place(
    slots: Slots, tried: set[str], placed: dict[str, list[Slots]], symbols: dict[str, int]
) -> bool:
    fresh = [symbol for symbol in placed if symbol in slots and symbol not in tried]
    tried.update(fresh)
    for symbol in fresh:
        if len(placed[symbol]) < symbols[symbol]:
            placed[symbol].append(slots)
            return True
    for symbol in fresh:
        for other in set(placed[symbol]):
            if _place(other, tried, placed, symbols):
                placed[symbol].remove(other)
                placed[symbol].append(slots)
                return True
    return False


def _slots(board: Board, mana: Mana, total: TotalCost, further: dict[str, str]) -> Slots:
    cost = ManaCost(total.mana.generic, total.mana.symbols, int(total.had_x))
    if not may_spend(board, mana, total.attempt, cost):
        return frozenset()
    types = set(mana.types + further.get(mana.types, ""))
    is_snow = mana.source is not None and "snow" in mana.source.traits.types
    if total.any_mana and (is_snow or total.any_mana != "snow"):
        types.update(MANA_TYPES if total.any_mana == "type" else COLORS)
    if mana.types in only_colorless(board, total.attempt):
        types = {"C"}
    slots = {symbol for symbol in cost.symbols if not types.isdisjoint(symbol)}
    if is_snow:  # CR 107.4h
        slots.add("S")
    if not (mana.restriction and mana.restriction.not_generic):
        slots.add(GENERIC)
        if not types.isdisjoint(total.x_types):
            slots.add(FOR_X)
    return frozenset(slots)


class _Lot(ValueStruct):
    """Interchangeable mana, and the quota of the step that it counts toward."""

    mana: list[Held]
    slots: Slots
    quota: Hashable


def _quotas(step: Step) -> Counter[Hashable] | None:
    """What the step says is spent: by type and source, or by type; None if it does not say."""
    if not step.spent:
        return None if step.mana is None else Counter(letters(step.mana).elements())
    named = [(letter, s.id) for s in step.spent for letter in letters(s.mana).elements()]
    if step.mana is not None and letters(step.mana) != Counter([letter for letter, _ in named]):
        raise Refusal("its `mana` and its `spent` differ", "601.2h")
    return Counter(named)


def _lots(
    now: PaymentState, total: TotalCost, step: Step, quotas: Counter[Hashable] | None
) -> list[_Lot]:
    groups: dict[tuple[Hashable, Hashable], list[Held]] = {}
    for each in now.pool:
        quota = (each.mana.types, each.made_by) if step.spent else each.mana.types
        if quotas is None or quota in quotas:
            groups.setdefault((quota, mana_kind(each.mana)), []).append(each)
    board = now.board
    further = as_though(board, total.attempt)
    lots = [
        _Lot(mana, _slots(board, mana[0].mana, total, further), quota)
        for (quota, _), mana in groups.items()
    ]
    # Restricted mana is spent first, since what is left is then of more use.
    return sorted(lots, key=lambda lot: lot.mana[0].mana.restriction is None)


def spendings(
    now: PaymentState, total: TotalCost, step: Step, substitutes: Sequence[Slots] = ()
) -> Iterator[list[Held]]:
    """Each pick of mana that agrees with the step and, with the stand-ins, pays every symbol."""
    symbols, quotas = symbols_of(total), _quotas(step)
    due = sum(symbols.values())
    if quotas is not None and quotas.total() + len(substitutes) != due:
        return
    lots = _lots(now, total, step, quotas)
    if quotas is None or len({lot.quota for lot in lots}) < len(lots):
        yield from _choices(lots, symbols, substitutes, quotas)
    else:
        shares = [(lot.slots, lot.mana[: quotas[lot.quota]]) for lot in lots]
        exact = [*Counter(substitutes).items(), *[(slots, len(mana)) for slots, mana in shares]]
        if most_paid(exact, symbols) == due:
            yield [each for _, mana in shares for each in mana]


def _choices(
    lots: list[_Lot],
    symbols: dict[str, int],
    substitutes: Sequence[Slots],
    quotas: Counter[Hashable] | None,
) -> Iterator[list[Held]]:
    """Takes so many of each lot in turn, as long as all that is taken can be part of a payment."""
    due = sum(symbols.values())

    def extend(
        index: int,
        payers: list[tuple[Slots, int]],
        taken: list[Held],
        left: Counter[Hashable] | None,
    ) -> Iterator[list[Held]]:
        paid = len(taken) + len(substitutes)
        rest = [(lot.slots, len(lot.mana)) for lot in lots[index:]]
        if most_paid(payers, symbols) < paid or most_paid(payers + rest, symbols) < due:
            return
        if paid == due:
            yield taken
            return
        lot = lots[index]
        most, least = min(len(lot.mana), due - paid), 0
        if left is not None:
            most = min(most, left[lot.quota])
            later = sum(len(other.mana) for other in lots[index + 1 :] if other.quota == lot.quota)
            least = max(0, left[lot.quota] - later)
        for n in range(most, least - 1, -1):
            still = None if left is None else left - Counter({lot.quota: n})
            yield from extend(index + 1, [*payers, (lot.slots, n)], taken + lot.mana[:n], still)

    yield from extend(0, list(Counter(substitutes).items()), [], quotas)


def spending(now: PaymentState, taken: list[Held]) -> PaymentState:
    gone = set(map(id, taken))
    for each in taken:
        source = each.mana.source
        if source and each.stated.source and carries_rider(each.mana.types, source):
            now = now.noting(Event("spent", source))
    return now.with_pool(tuple(each for each in now.pool if id(each) not in gone))


def pay_step(taken: list[Held]) -> Step:
    spent = tuple(Spent(braced(each.mana.types), each.made_by) for each in taken)
    return Step("pay", mana=spelled([each.mana.types for each in taken]), spent=spent)


def refusal(now: PaymentState, total: TotalCost, step: Step, substitutes: int) -> Refusal:
    """Why no mana fits."""
    pool = spelled([each.mana.types for each in now.pool]) or "nothing"
    quotas = _quotas(step)
    if quotas is None:
        return Refusal(f"a pool of {pool} cannot pay {total.mana}", "601.2h")
    have = Counter[Hashable](
        [(each.mana.types, each.made_by) if step.spent else each.mana.types for each in now.pool]
    )
    if quotas - have:
        return Refusal(f"the pool, which holds {pool}, does not have that mana", "106.4")
    given, due = quotas.total() + substitutes, sum(symbols_of(total).values())
    if given != due:
        return Refusal(f"{total.mana} takes {due} mana, not {given}", "601.2h")
    return Refusal(f"that mana is of the wrong type or may not be spent on {total.mana}", "106.6")
