"""Matches mana to symbols, where mana can only pay for what comes after it is made."""

Lot = tuple[int, int, int]
"""(mask, how many, when)."""


def match(mana: list[Lot], symbols: list[Lot]) -> list[dict[int, int]] | None:
    """For each lot of symbols, how much each lot of mana pays of it; None if some stay unpaid.

    Earlier lots of mana are used before later ones, as far as any matching allows.
    """
    unpaid = [count for _, count, _ in symbols]
    missing = sum(unpaid)
    paid: list[dict[int, int]] = [{} for _ in symbols]
    fits = [
        [index for index, (wanted, _, due) in enumerate(symbols) if mask & wanted and when < due]
        for mask, _, when in mana
    ]

    def push(lot: int, amount: int, seen: set[int]) -> int:
        for index in fits[lot]:
            if unpaid[index]:
                amount = min(amount, unpaid[index])
                unpaid[index] -= amount
                paid[index][lot] = paid[index].get(lot, 0) + amount
                return amount
        for index in fits[lot]:
            if index not in seen:
                seen.add(index)
                for other, held in list(paid[index].items()):
                    if held and other != lot and (moved := push(other, min(amount, held), seen)):
                        paid[index][other] -= moved
                        paid[index][lot] = paid[index].get(lot, 0) + moved
                        return moved
        return 0

    full: set[int] = set()  # Symbols where no room could be made, and so never can be.
    for lot, (_, count, _) in enumerate(mana):
        while missing and count:
            seen = set(full)
            if not (moved := push(lot, count, seen)):
                full = seen
                break
            count -= moved
            missing -= moved
    return None if missing else paid
