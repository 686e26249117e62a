"""What a mana ability and the triggers that it sets off do to your life."""

from typing import TYPE_CHECKING, Final

from castable.board import life
from castable.board.objects import GameObject
from castable.board.tapping import applying
from castable.structs import FrozenStruct
from castable_models.position.state import YOU
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger

if TYPE_CHECKING:
    from castable.board.board import Board


class Pain(FrozenStruct):
    """What one ability would do to you, before any effect replaces it."""

    dealer: GameObject
    damage: int = 0
    loss: int = 0
    gain: int = 0
    waits: bool = False
    """It is a trigger's, which waits on the stack until the play is made (CR 603.3)."""


class LifeChange(FrozenStruct):
    """What some pains come to on a board, if damage meets no floor."""

    loss: int = 0
    gain: int = 0
    is_plain: bool = True
    """False if a keyword of a dealer's decides it, so that only the referee can tell it all."""


NO_CHANGE: Final = LifeChange()


def of_ability(obj: GameObject, ability: ManaAbility) -> tuple[Pain, ...]:
    if not (ability.damage or ability.life_gain):
        return ()
    return (Pain(obj, ability.damage - ability.life_lost, ability.life_lost, ability.life_gain),)


def of_trigger(source: GameObject, trigger: TapTrigger, tapped: GameObject) -> tuple[Pain, ...]:
    if not trigger.damage:
        return ()
    dealer = tapped if trigger.by_tapped else source
    waits = not trigger.adds  # CR 605.1b, 605.4a
    return (Pain(dealer, trigger.damage - trigger.life_lost, trigger.life_lost, 0, waits),)


def of_tapping(board: "Board", obj: GameObject) -> tuple[Pain, ...]:
    """Those of the "becomes tapped" triggers, which any tap sets off."""
    found: tuple[Pain, ...] = ()
    for source, trigger in applying(board, TapTrigger, obj):
        found += () if trigger.for_mana else of_trigger(source, trigger, obj)
    return found


def life_change(board: "Board", pains: tuple[Pain, ...], waiting: bool) -> LifeChange:
    """That of the pains which wait on the stack, or of the others."""
    if not pains:
        return NO_CHANGE
    loss, gain, is_plain = 0, 0, True
    for pain in pains:
        if pain.waits != waiting:
            continue
        loss += life.lost(board, YOU, pain.loss)
        gains = [pain.gain]
        if pain.damage:
            dealt = life.dealt(board, YOU, pain.damage, pain.dealer)
            loss += 0 if dealt.as_counters else life.lost(board, YOU, dealt.amount, by_damage=True)
            gains += [amount for player, amount in dealt.gains if player == YOU]
            is_plain = is_plain and not (dealt.as_counters or dealt.gains)
        for amount in gains:
            change, _ = life.gained(board, YOU, amount, pain.dealer.controller)
            gain += max(change, 0)
            loss += life.lost(board, YOU, max(-change, 0))
    return LifeChange(loss, gain, is_plain)
