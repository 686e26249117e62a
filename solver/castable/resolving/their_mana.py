"""Whether an opponent could pay a cost, from the sources that the position shows."""

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.mana import reads_payment, taps, yields
from castable.board.objects import GameObject
from castable_models.mana import MANA_TYPES
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.costs import Costs, PayMana
from castable_models.vocabulary.mana_abilities import (
    ManaAbility,
    ManaReplacement,
    SpendAsThough,
    TapTrigger,
)
from castable_models.vocabulary.terms import Zone

_PLENTY = 1000


def may_afford(board: Board, player: int, costs: Costs) -> bool:
    """False only if an overestimate of the player's mana is too little."""
    paid = [cost.mana for cost in costs if isinstance(cost, PayMana) and cost.times == 1]
    symbols = [symbol for mana in paid for symbol in mana.symbols]
    if any(len(symbol) > 1 and "P" in symbol for symbol in symbols):
        return True
    if any(board.statics(kind) for kind in (ManaReplacement, SpendAsThough, TapTrigger)):
        return True
    made = [(1, mana.type) for mana in board.state.players[player].mana_pool]
    made += [_most(board, obj) for obj in board.zone(player, Zone.BATTLEFIELD)]
    made += [_most(board, obj) for obj in board.zone(player, Zone.HAND) if obj.entry.card]
    return sum(amount for amount, _ in made) >= sum(mana.mana_value() for mana in paid) and all(
        sum(amount for amount, types in made if letter in types) >= symbols.count(letter)
        for letter in MANA_TYPES
    )


def _most(board: Board, obj: GameObject) -> tuple[int, str]:
    """The most mana that it might make now, and of which types."""
    anything = _PLENTY, "".join(MANA_TYPES)
    if obj.traits.hidden or any(
        Touches.MORE_MANA in line.touches and obj.zone in line.zones
        for line in obj.traits.of(Unread)
    ):
        return anything
    most, types = 0, ""
    for ability in obj.traits.of(ManaAbility):
        if obj.zone not in ability.zones or (taps(ability) and obj.entry.tapped):
            continue
        if reads_payment(ability):
            return anything
        try:
            found = yields(board, obj, ability)
        except Undecided:
            return anything
        most = max([most, *[each.amount if taps(ability) else _PLENTY for each in found]])
        types += "".join([mana.types for each in found for mana, _ in each.lots])
    return most, types
