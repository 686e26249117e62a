"""Plays that are made one after another, each as the earlier ones leave it.

A second spell may cost more or less than a first, or be forbidden; a permission may be spent.
"""

from collections.abc import Iterator, Sequence

from castable.api.wishes import Kept, ways_to_play
from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import DOUBTS
from castable.budget import spend
from castable.casting.context import CastingContext
from castable.casting.lands import no_land_left
from castable.casting.parts import parts_of
from castable.casting.proposal import Proposal
from castable.game.edits import announced
from castable.game.snapshot import Snapshot
from castable.legality.analysis import Analysis
from castable.legality.other_plays import OtherPlay
from castable.referee.steps import TotalCost
from castable.structs import replace
from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability, Plays
from castable_models.vocabulary.terms import SpellsCast, ThisTurn, Zone, walk

Ways = tuple[OtherPlay, ...]


def order_matters(board: Board, first: Proposal | None = None) -> bool:
    """False if making a play cannot change what another costs, or whether it is allowed."""
    if board.effects or (first and first.attempt.action == "land"):
        return True
    cards = (obj.entry.card for obj in board.seen if obj.controller == YOU)
    faces = [part.traits for card in cards if card and card.faces[1:] for part in parts_of(card)]
    return any(_counts_plays(t.abilities) for t in (*faces, *(obj.traits for obj in board.seen)))


@cached(4096)
def _counts_plays(abilities: tuple[Ability, ...]) -> bool:
    return any(
        isinstance(term, SpellsCast | ThisTurn)
        or (isinstance(term, Plays) and term.nth is not None)
        or getattr(term, "limit", None) is not None
        for term in walk(abilities)
    )


def after(analysis: Analysis, proposal: Proposal) -> Analysis:
    """The analysis once the play has been made, with nothing paid and the stack as it was."""
    from castable.resolving import PaidPlay, branches, make  # Few boards need the resolver.

    board, obj = analysis.board, proposal.object
    leaves = proposal.attempt.action == "cast" and obj.zone is not Zone.BATTLEFIELD
    begun = announced(board.state, obj, 0) if leaves else board.state
    play = PaidPlay(proposal, TotalCost(proposal.attempt, ManaCost()))
    game = next(branches(board, lambda game: make(game, play, Snapshot(begun, [board]))))
    return Analysis(board.after(replace(game.state, stack=board.state.stack)), analysis.payer)


def sequences(
    start: Analysis, items: Sequence[Kept], first: Proposal | None = None
) -> Iterator[tuple[Ways, ...]]:
    """Each order in which the items could be played after `first`, with the ways to play each.

    Each way has the price that it would have at its place.
    """
    waiting: list[tuple[Analysis, tuple[Ways, ...], list[Kept]]]
    waiting = [(after(start, first) if first else start, (), list(items))]
    while waiting:
        now, made, left = waiting.pop()
        spend((300 + 10 * len(now.board.seen)) * len(left))
        if len(left) == 1:
            if ways := _ways(start, left[0], now):
                yield (*made, ways)
            continue
        for item in reversed(dict.fromkeys(left)):
            rest = list(left)
            rest.remove(item)
            for way in reversed(_ways(start, item, now)):
                waiting.append((after(now, way.proposal), (*made, (way,)), rest))


def _ways(start: Analysis, item: Kept, now: Analysis) -> Ways:
    """Timing stands against none of them, unless these plays use up the land plays (CR 305.2)."""
    ways = ways_to_play(start, item, now)
    played = now.board.state.players[YOU].lands_played - start.board.state.players[YOU].lands_played
    if played and (spent := no_land_left(CastingContext(now.board))):
        lands = [way for way in ways if way.proposal.attempt.action == "land"]
        if lands and spent.code in DOUBTS:
            raise Undecided("unread", spent.card, "how many lands you may play")
        return tuple(way for way in ways if way not in lands)
    return ways
