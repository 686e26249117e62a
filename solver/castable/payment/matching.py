"""Matches mana to symbols, where mana can only pay for what comes after it is made."""

Lot = tuple[int, int, int]
"""(mask, how many, when)."""


def match(mana: list[Lot], symbols: list[Lot]) -> list[dict[int, int]] | None:
    """For each lot of symbols, how much each lot of mana pays of it; None if some stay unpaid.

    Earlier lots of mana are used before later ones, as far as any matching allows.
    """
    unpaid, missing = [], 0
    paid: list[dict[int, int]] = []
    for _, count, _ in symbols:
        unpaid.append(count)
        paid.append({})
        missing += count
    full: set[int] = set()  # Symbols where no room could be made, and so never can be.
    for lot, (_, count, _) in enumerate(mana):
        while missing and count:
            seen = set(full)
            if not (moved := _push(lot, count, mana, symbols, unpaid, paid, seen)):
                full = seen
                break
            count -= moved
            missing -= moved
    return None if missing else paid


def _push(
    lot: int,
    amount: int,
    mana: list[Lot],
    symbols: list[Lot],
    unpaid: list[int],
    paid: list[dict[int, int]],
    seen: set[int],
) -> int:
    """Spend up to so much of one lot, moving other mana aside if need be. Returns how much."""
    mask, _, when = mana[lot]
    fitting = []
    for index, (wanted, _, due) in enumerate(symbols):
        if mask & wanted and when < due:
            if room := unpaid[index]:
                amount = room if room < amount else amount
                unpaid[index] = room - amount
                paid[index][lot] = paid[index].get(lot, 0) + amount
                return amount
            fitting.append(index)
    for index in fitting:
        if index in seen:
            continue
        seen.add(index)
        for other, held in list(paid[index].items()):
            if held and other != lot:
                moved = _push(other, min(amount, held), mana, symbols, unpaid, paid, seen)
                if moved:
                    paid[index][other] -= moved
                    paid[index][lot] = paid[index].get(lot, 0) + moved
                    return moved
    return 0
