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
            moved = _place(lot, count, mana, symbols, unpaid, paid)
            if not moved:
                seen = set(full)
                if not (moved := _make_room(lot, count, mana, symbols, unpaid, paid, seen)):
                    full = seen
                    break
            count -= moved
            missing -= moved
    return None if missing else paid


def _place(
    lot: int,
    amount: int,
    mana: list[Lot],
    symbols: list[Lot],
    unpaid: list[int],
    paid: list[dict[int, int]],
) -> int:
    """Spend up to so much of one lot on the first unpaid symbols that it fits. Returns how much."""
    mask, _, when = mana[lot]
    for index, room in enumerate(unpaid):
        if room and mask & symbols[index][0] and when < symbols[index][2]:
            amount = min(room, amount)
            unpaid[index] = room - amount
            paid[index][lot] = paid[index].get(lot, 0) + amount
            return amount
    return 0


def _make_room(
    lot: int,
    amount: int,
    mana: list[Lot],
    symbols: list[Lot],
    unpaid: list[int],
    paid: list[dict[int, int]],
    seen: set[int],
) -> int:
    """Likewise on symbols that are paid already, by moving their mana to others."""
    mask, _, when = mana[lot]
    for index, (wanted, _, due) in enumerate(symbols):
        if index in seen or not (mask & wanted and when < due):
            continue
        seen.add(index)
        for other, held in list(paid[index].items()):
            if held and other != lot:
                most = min(amount, held)
                moved = _place(other, most, mana, symbols, unpaid, paid)
                moved = moved or _make_room(other, most, mana, symbols, unpaid, paid, seen)
                if moved:
                    paid[index][other] -= moved
                    paid[index][lot] = paid[index].get(lot, 0) + moved
                    return moved
    return 0
