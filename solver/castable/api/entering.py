"""The counters that a permanent spell gets from the mana spent on it (CR 106.6)."""

from collections import Counter

from castable.board.board import Board
from castable.board.floating import floating, with_riders
from castable.legality.scored import ScoredPayment
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone


def mana_may_add_counters(board: Board) -> bool:
    sources = [obj for obj in board.zone(YOU, Zone.BATTLEFIELD) if with_riders(obj)]
    sources += [mana.source for mana in floating(board) if mana.source and with_riders(mana.source)]
    if not sources:
        return False
    from castable.resolving.riders import gives_counters  # Few boards need the resolver.

    return any(map(gives_counters, sources))


def counters_when_paid(board: Board, scored: ScoredPayment) -> dict[str, int]:
    """Those of its way of casting, and those that the riders of this payment's mana add."""
    from castable.resolving import PaidPlay, branches, make

    play = PaidPlay(scored.proposal, scored.total, scored.steps)
    game = next(branches(board, lambda game: make(game, play)))
    spells = [item for item in game.state.stack[len(board.state.stack) :] if not item.ability]
    found = Counter(dict(scored.proposal.counters))
    return dict(found | Counter(dict(spells[0].enters_with if spells else ())))
