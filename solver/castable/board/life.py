"""What damage and changes of life come to once effects have replaced them (CR 614-616).

`Snapshot` makes the changes that these functions return, and a payment problem counts the same.
Each raises Undecided if an effect that is not modelled would apply.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final, TypeVar

from castable.board.barring import is_barred
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players, value
from castable.board.objects import GameObject
from castable.budget import spend
from castable.structs import FrozenStruct
from castable_models.vocabulary.continuous import Cannot, Shield
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.terms import ANYTHING

if TYPE_CHECKING:
    from castable.board.board import Board

T = TypeVar("T")

_TERMS_OF_DEALING: Final = ("unpreventable", "infect", "wither")
_PROTECTION: Final = ChangesDamage("none", prevents=True)


class Dealt(FrozenStruct):
    """The damage that one player or permanent is dealt."""

    amount: int
    as_counters: bool = False
    """By infect or wither: poison counters, or -1/-1 counters on a creature (CR 120.3b, 120.3d)."""
    gains: tuple[tuple[int, int], ...] = ()
    """Each player who would gain life by it, and how much (CR 120.3f)."""
    spends_shield: bool = False
    """A shield counter is removed (CR 122.1c)."""
    does_more: tuple[GameObject, ...] = ()
    """The sources of effects that applied, and did something else that is not modelled."""
    ordered: GameObject | None = None
    """The source of one of several effects whose order makes a difference (CR 616.1)."""
    counters: int = 0
    """The -1/-1 counters that a creature gets in place of damage."""


class _Applying(FrozenStruct):
    source: GameObject
    change: ChangesDamage
    amount: int


def has_rules(board: "Board") -> bool:
    """False only if you surely lose no more life than is printed, and gain no other amount."""
    if board.statics(ChangesLife):
        return True
    for _, shield in board.statics(Shield):  # It may rest on a choice that is not stated.
        if shield.player and shield.kind == "protection" and shield.against != ANYTHING:
            return True
    return any([change.players is not None for _, change in board.statics(ChangesDamage)])


def dealt(board: "Board", victim: GameObject | int, amount: int, dealer: GameObject) -> Dealt:
    """What happens when the dealer would deal this much damage (CR 120.4)."""
    found = _changes_to(board, victim, amount, dealer)
    terms = {each.change.how for each in found}
    changes = [each for each in found if each.change.how not in _TERMS_OF_DEALING]
    if "to_counters" in terms and not isinstance(victim, int):
        has_rival = "shield" in dict(victim.entry.counters)
        if has_rival or any([each.change.how != "to_counters" for each in changes]):
            raise Undecided("hidden", victim.name, "the order of the effects on its damage")
        return Dealt(0, counters=amount)
    if "unpreventable" in terms:  # CR 615.12
        does_more = [each.source for each in changes if each.change.does_more]
        changes = [e for e in changes if not e.change.prevents or e.change.how == "unknown"]
    else:
        does_more = []
    gains: list[tuple[int, int]] = []
    whole = [each for each in changes if each.change.how in ("none", "to_life")]
    plainest = min(whole, key=_side_effects) if whole else None
    if plainest is None or _side_effects(plainest):
        _refuse_unknown([(each.source, each.change) for each in changes])
    shielded = not isinstance(victim, int) and bool(dict(victim.entry.counters).get("shield"))
    order_matters = len(changes) > 1 and any([_side_effects(each) for each in whole])
    if plainest is not None:  # CR 616.1: it goes first, and leaves the others nothing to change.
        does_more += [plainest.source] if plainest.change.does_more else []
        gains += [(plainest.source.controller, amount)] if plainest.change.how == "to_life" else []
        amount, shielded = 0, False
    elif changes:
        ends = in_any_order(amount, changes, _damage_after)
        amount, order_matters = min(ends), len(ends) > 1
    shielded = shielded and amount > 0
    amount = 0 if shielded and "unpreventable" not in terms else amount
    keywords = dealer.traits.keywords
    if amount and "lifelink" in keywords:  # CR 702.15b
        gains.append((dealer.controller, amount))
    withers = not isinstance(victim, int) and ("wither" in keywords or "wither" in terms)
    as_counters = withers or "infect" in keywords or "infect" in terms
    ordered = changes[0].source if order_matters else None
    return Dealt(amount, as_counters, tuple(gains), shielded, tuple(does_more), ordered)


def _side_effects(each: _Applying) -> int:
    """A rank: an effect that only prevents the damage is preferred."""
    return 2 if each.change.does_more else int(each.change.how == "to_life")


def _changes_to(
    board: "Board", victim: GameObject | int, amount: int, dealer: GameObject
) -> list[_Applying]:
    found = []
    for source, change in board.statics(ChangesDamage):
        context = Context(board, source)
        if _is_about(change, victim, dealer, context) and holds(change.condition, context):
            found.append(_Applying(source, change, value(change.amount, context)))
    for source, shield in board.statics(Shield):
        if shield.kind == "protection" and _protects(
            shield, victim, dealer, Context(board, source)
        ):
            found.append(_Applying(source, _PROTECTION, 0))
    return found


def _is_about(
    change: ChangesDamage, victim: GameObject | int, dealer: GameObject, context: Context
) -> bool:
    if isinstance(victim, int):
        is_meant = change.players is not None and victim in players(change.players, context)
    else:
        is_meant = change.permanents is not None and matches(change.permanents, victim, context)
    return is_meant and matches(change.dealer, dealer, context)


def _protects(
    shield: Shield, victim: GameObject | int, dealer: GameObject, context: Context
) -> bool:
    """CR 702.16e."""
    if isinstance(victim, int):
        is_meant = shield.player is not None and victim in players(shield.player, context)
    else:
        is_meant = shield.player is None and victim.id == context.source.id
    return (
        is_meant
        and dealer.controller in players(shield.by, context)
        and matches(shield.against, dealer, context)
        and holds(shield.condition, context)
    )


def _damage_after(each: _Applying, amount: int) -> int | None:
    """None if the effect does not apply to so little."""
    how = each.change.how
    if amount < each.change.at_least:
        return None
    if how == "half":
        return amount // 2
    if how == "at_most":
        return min(amount, each.amount)
    if how == "raised_to":
        return each.amount if amount < each.amount else None
    if how == "times":
        return amount * each.amount
    return max(0, amount + (each.amount if how == "plus" else -each.amount))


def in_any_order(
    amount: int, effects: list[T], after: Callable[[T, int], int | None]
) -> frozenset[int]:
    """All that the amount can come to. The affected player picks the order (CR 616.1, 614.5)."""
    ends: set[int] = set()
    reached = {(amount, frozenset(range(len(effects))))}
    while reached:
        spend(len(reached) * len(effects))
        following: set[tuple[int, frozenset[int]]] = set()
        for now, left in reached:
            results = [(after(effects[at], now), at) for at in left]
            steps = [(result, left - {at}) for result, at in results if result is not None]
            following.update(steps)
            if not steps:
                ends.add(now)
        reached = following
    return frozenset(ends)


def _refuse_unknown(effects: Sequence[tuple[GameObject, ChangesDamage | ChangesLife]]) -> None:
    for source, change in effects:
        if change.how == "unknown":
            raise Undecided("unread", source.name, change.text)


def _on_life(board: "Board", event: str, player: int) -> list[tuple[GameObject, ChangesLife]]:
    found = []
    for source, change in board.statics(ChangesLife):
        context = Context(board, source)
        is_meant = change.event == event and player in players(change.who, context)
        if is_meant and holds(change.condition, context):
            found.append((source, change))
    return found


def _gain_after(change: ChangesLife, amount: int) -> int | None:
    if amount <= 0:
        return None
    if change.how == "lose":
        return -amount
    return amount * change.amount if change.how == "times" else amount + change.amount


def gained(board: "Board", player: int, amount: int, by: int) -> tuple[int, GameObject | None]:
    """The most life that the player gains in place of this much; if negative, they would lose it.

    `by` controls the spell or ability that causes it. The object is as `Dealt.ordered`.
    """
    if not amount or (board.statics(Cannot) and is_barred(board, "gain_life", player)):  # CR 119.7
        return 0, None
    found = [e for e in _on_life(board, "gain", player) if by == player or not e[1].by_own_effect]
    _refuse_unknown(found)
    if not found:
        return amount, None
    ends = in_any_order(amount, [change for _, change in found], _gain_after)
    return max(ends), found[0][0] if len(ends) > 1 else None


def lost(board: "Board", player: int, amount: int, by_damage: bool = False) -> int:
    """The life that the player loses in place of this much, before any `floor`."""
    if not amount or (board.statics(Cannot) and is_barred(board, "lose_life", player)):  # CR 119.8
        return 0
    for event in ("loss", "damage") if by_damage else ("loss",):
        for _, change in _on_life(board, event, player):
            amount *= change.amount if change.how == "times" else 1
    return amount


def floor(board: "Board", player: int, life: int) -> int | None:
    """The least to which damage can bring this life total; None if there is no such limit."""
    floors = [
        change.amount for _, change in _on_life(board, "damage", player) if change.how == "floor"
    ]
    return max([each for each in floors if each <= life], default=None)


def pays_in_cards(board: "Board", player: int, amount: int) -> bool:
    """Whether the top cards of the library are exiled in place of paying this much life."""
    size = board.state.players[player].library_size
    return (size is None or size >= amount) and bool(_on_life(board, "payment", player))


def changes_payments(board: "Board", player: int) -> bool:
    """Whether paying life may change the player's life by another amount."""
    return bool(board.statics(ChangesLife)) and any(
        [_on_life(board, event, player) for event in ("payment", "loss")]
    )
