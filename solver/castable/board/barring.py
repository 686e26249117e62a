"""Costs that cannot be paid because what they do cannot happen (CR 614.17b, 119.7)."""

from typing import TYPE_CHECKING

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players
from castable.board.objects import GameObject
from castable.structs import replace
from castable_models.oracle.clues import clues_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.clues import Clue
from castable_models.vocabulary.continuous import Cannot, ChangesCounters
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    Gesture,
    OneOf,
    PutCounters,
    UntapSymbol,
    Use,
    Verb,
)
from castable_models.vocabulary.terms import (
    AnyOf,
    Filter,
    Non,
    Objects,
    WithId,
    Zone,
    all_of,
    narrowed,
)

if TYPE_CHECKING:
    from castable.board.board import Board

_UNPAYABLE = Use(Verb.CHOOSE, Objects(AnyOf(())))


def within_reach(board: "Board", payer: GameObject, costs: Costs) -> Costs:
    """The costs of this spell or source, without the ways to pay them that an effect rules out."""
    return tuple(_narrowed(board, payer, cost) for cost in costs)


def may_pay(board: "Board", source: GameObject, costs: Costs) -> bool:
    """For a mana ability, whose cost is taken as printed."""
    left = within_reach(board, source, costs)
    if _UNPAYABLE in left:
        return False
    if left != costs:
        raise Undecided("unread", source.name, "a cost that only some permanents can now pay")
    return True


def is_barred(board: "Board", event: str, player: int, kind: str | None = None) -> bool:
    """Whether the player can't gain life, lose life (CR 119.7-8), or get counters of this kind."""
    bans = _bans(board, event)
    return any([ban.kind in (None, kind) and player in players(ban.who, its) for its, ban in bans])


def _narrowed(board: "Board", payer: GameObject, cost: Cost) -> Cost:
    match cost:
        case OneOf(choices):
            return OneOf(tuple(within_reach(board, payer, choice) for choice in choices))
        case PutCounters(kind, amount, None) if amount != 0:
            return _UNPAYABLE if Non(WithId(payer.id)) in _spared(board, "counters", kind) else cost
        case PutCounters(kind, _, Filter() as on):
            return replace(cost, on=all_of(on, *_spared(board, "counters", kind)))
        case UntapSymbol():
            return _UNPAYABLE if Non(WithId(payer.id)) in _spared(board, "untap") else cost
        case Use(Verb.UNTAP, objects):
            return replace(cost, objects=narrowed(objects, *_spared(board, "untap")))
        case Gesture(text) if text.endswith(" life"):
            able = _may_gain_life(board)
            return cost if (all(able) if "each" in text else any(able)) else _UNPAYABLE
    return cost


def _bans(board: "Board", event: str) -> list[tuple[Context, Cannot]]:
    found = [(Context(board, source), ban) for source, ban in board.statics(Cannot)]
    return [(its, ban) for its, ban in found if ban.event == event and holds(ban.condition, its)]


def _spared(board: "Board", event: str, kind: str | None = None) -> list[Filter]:
    """A test that leaves out each permanent to which it cannot happen."""
    return [
        Non(WithId(obj.id))
        for context, ban in _bans(board, event)
        if ban.kind in (None, kind)
        for obj in board.objects(Zone.BATTLEFIELD)
        if matches(ban.filter, obj, context)
    ]


def _may_gain_life(board: "Board") -> list[bool]:
    """For each opponent."""
    opponents = [player for player in range(len(board.state.players)) if player != YOU]
    return [not is_barred(board, "gain_life", player) for player in opponents]


def changes_counters(board: "Board") -> GameObject | None:
    """An object that may change how many counters are put on a permanent."""
    found = [source for source, _ in board.statics(ChangesCounters)]
    found += [source for source, rule in board.statics(Cannot) if rule.event == "counters"]
    found += [
        source
        for source, line in board.statics(Unread)
        if Clue.CHANGES_COUNTERS in clues_of(line, source.entry.card)
    ]
    return found[0] if found else None
