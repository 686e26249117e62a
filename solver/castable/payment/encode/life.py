"""Keeps the problem a relaxation where what a source does to your life depends on what went before.

Such a source is counted at its best, and marked so that the referee replays each payment with it.
"""

from castable.board import life
from castable.board.context import Undecided
from castable.payment.encode.inventory import Inventory
from castable.payment.problem import GONE, Source
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.footprint import LIFE
from castable_models.vocabulary.life import ChangesLife

_ENDLESS = 1 << 30


def for_the_referee(source: Source) -> Source:
    """The source as one that reads what it changes, so that its payments are replayed."""
    return replace(source, reads=source.reads | LIFE, changes=source.changes | LIFE)


def at_their_best(
    sources: list[Source], inventory: Inventory
) -> tuple[list[Source], Undecided | None]:
    """The sources under the effects on your life, and why they may be better still."""
    board, doubt = inventory.board, None
    try:
        if life.changes_payments(board, YOU):
            sources, doubt = _paying_otherwise(sources, inventory)
        have = board.state.players[YOU].life
        floor = life.floor(board, YOU, have)
    except Undecided as undecided:
        return [each for each in sources if not (each.life or _hurt(each))], undecided
    most = sum([(each.life + _hurt(each)) * _times(each, inventory) for each in sources])
    if floor is not None:  # Triggers come after the life that the play itself takes.
        is_near = have - most < floor
        sources = [_painless(e) if _hurt(e) > (0 if is_near else e.damage) else e for e in sources]
    return sources, doubt


def _paying_otherwise(
    sources: list[Source], inventory: Inventory
) -> tuple[list[Source], Undecided | None]:
    """The life must still be there to pay (CR 119.4), whatever is lost by paying it."""
    board, found, doubt = inventory.board, [], None
    most = sum([each.life * _times(each, inventory) for each in sources])
    for each in sources:
        if not each.life:
            found.append(each)
        elif not life.pays_in_cards(board, YOU, each.life):
            more = life.lost(board, YOU, each.life) - each.life
            found.append(for_the_referee(replace(each, damage=each.damage + max(more, 0))))
        elif most < _ENDLESS and life.pays_in_cards(board, YOU, most):
            found.append(for_the_referee(replace(each, gain=each.gain + each.life)))
        else:
            source = next(s for s, change in board.statics(ChangesLife) if change.how == "exile")
            doubt = Undecided("unread", source.name, "how often the library pays in place of life")
            found.append(for_the_referee(each))
    return found, doubt


def _hurt(source: Source) -> int:
    later = [move.damage for demand in source.demands for move in demand.moves]
    return source.damage + max(later, default=0)


def _times(source: Source, inventory: Inventory) -> int:
    """The most that it can be activated, unless something untaps it."""
    is_limited = source.home != GONE and source.growth is None
    return len(inventory.groups[source.origin.group].members) if is_limited else _ENDLESS


def _painless(source: Source) -> Source:
    demands = [
        replace(demand, moves=tuple([replace(move, damage=0) for move in demand.moves]))
        for demand in source.demands
    ]
    return for_the_referee(replace(source, damage=0, demands=tuple(demands)))
