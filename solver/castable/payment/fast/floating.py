"""What mana a payment might gain by leaving in the pool, and in what amounts."""

from collections.abc import Iterator

from castable.budget import spend
from castable.payment.capacity import ENDLESS
from castable.payment.fast.finishing import Finisher
from castable.payment.fast.options import Option, is_prerequisite
from castable.payment.fast.stranding import LARGEST
from castable.payment.problem import MAY_FLOAT, Pips, size


def floatable_mana(finisher: Finisher, options: list[Option]) -> dict[Option, Pips]:
    """What each option makes, marked where leaving it in the pool could be of use."""
    best, bill = finisher.best, finisher.bill
    room = best.cost - finisher.least() - best.objective.floating
    live = [option for option in options if option.activation and option.cost < room]
    wanted = {m.place for demand in bill.demands for m in demand.moves}
    wanted.update([move.place for option in live for move, _ in option.moves])
    found = {}
    for option in live:
        assert option.activation
        makes, source = option.makes, option.activation.source
        # Any other source might as well wait for the play that would spend its mana.
        has_effect = (
            any([move.to in wanted and move.to != move.place for move, _ in option.moves])
            or source.gain > 0
            or source.needs_priority
            or option.net < 0
            or is_prerequisite(option, bill)
            or (bool(best.bound.others) and _may_be_lost(option, wanted))
        )
        if has_effect or len(makes) > 1:
            found[option] = tuple([(mask | MAY_FLOAT, count) for mask, count in makes])
        elif makes and makes[0][1] > 1:
            found[option] = ((makes[0][0], 1), (makes[0][0] | MAY_FLOAT, makes[0][1] - 1))
    return found


def _may_be_lost(option: Option, wanted: set[int]) -> bool:
    """Whether the payment might take away the source of the option, or the life for it."""
    assert option.activation
    source = option.activation.source
    return bool(source.life) or not wanted.isdisjoint(source.needs)


def amounts_to_float(
    need: int, pool: Pips, floatable: dict[Option, Pips], uses: dict[Option, int]
) -> Iterator[int]:
    """Those that some set of options adds up to, from 1 upward, given the `uses` of each."""
    most = size(pool)
    for option, makes in floatable.items():
        each = sum([count for mask, count in makes if mask & MAY_FLOAT])
        most += each * uses[option]
    spare = sum([-each.net * count for each, count in uses.items() if each.net < 0])
    top = min(need + most + spare, LARGEST)
    spend(len(uses) * (1 + max(top, 0) // 1000))
    if top < 0:
        return
    totals = 1
    for option in uses:
        gain = abs(option.net)
        times = min(uses[option], top // gain) if gain else 0
        for bit in range(times.bit_length()):
            totals |= totals << (gain * min(1 << bit, times)) & ((2 << top) - 1)
            times -= min(1 << bit, times)
    # A source that loses mana counts here as the gain of not using it.
    floats = max(1, -need - spare)
    totals >>= need + floats + spare
    while totals and floats <= most:
        skipped = (totals & -totals).bit_length() - 1
        floats, totals = floats + skipped + 1, totals >> (skipped + 1)
        if floats - 1 <= most:
            yield floats - 1


def symbols_helped(option: Option, finisher: Finisher, options: list[Option]) -> int:
    """How many symbols a source that never runs out could be of use for."""
    bill = finisher.bill
    symbols, filtered = bill.pips, 0
    taken = {move.place for demand in bill.demands for move in demand.moves}
    for each in options:
        taken.update([move.place for move, _ in each.moves])
        if each.most < ENDLESS:
            symbols += tuple([(mask, count * each.most) for mask, count in each.pips])
        else:
            for mask, _ in each.makes:
                filtered |= mask
    if option.net or not option.pips or _may_be_lost(option, taken):
        return size(symbols)
    every_kind = finisher.best.bound.have.kinds
    return sum([count for mask, count in symbols if mask & filtered and every_kind & ~mask])
