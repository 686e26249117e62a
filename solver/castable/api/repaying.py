"""Pays for a line's plays as a good player would, where the line still works then."""

from contextlib import suppress

import msgspec

from castable.api.inquiry import certain, inquire
from castable.api.play import Play, plays_of
from castable.api.request import Request
from castable.board.board import Board
from castable.budget import OutOfWorkError, Ration
from castable.casting.announcing import id_of
from castable.casting.keys import key_of, uid_of
from castable.planning.goal import Goal
from castable.planning.line import FoundLine, Played, replay
from castable.planning.moves import Edge
from castable.planning.profile import SUBSTITUTES
from castable.planning.search import blurred
from castable.resolving import PaidPlay
from castable.structs import replace
from castable_models.errors import CastableError
from castable_models.position.state import YOU, GameState, Id
from castable_models.vocabulary.terms import Zone

_MOST_PLAYS = 6
"""Only so many of a long line's last plays are paid anew."""
_WORK = 100_000
"""For each attempt."""


def repaid(found: FoundLine, goal: Goal, keep: list[Id]) -> list[Played]:
    """The search takes any payment that serves. This tries the best: for all, else the last."""
    line = found.line or []
    paid = [at for at, each in enumerate(line) if each.edge.price]
    attempts = [(start, False) for start in paid[-_MOST_PLAYS:][:1]]
    attempts += [(start, True) for start, _ in attempts if start < paid[-1]]
    attempts += [(start, False) for start in paid[-1:]]
    for start, looks_ahead in dict.fromkeys(attempts):
        with suppress(CastableError, OutOfWorkError), certain(), Ration(_WORK):
            rest = _paid_anew(found, line[start:], goal, keep, looks_ahead)
            if rest and (goal.keeps is None or goal.keeps(rest[-1].game.state) is True):
                return line[:start] + rest
    return line


def _paid_anew(
    found: FoundLine, line: list[Played], goal: Goal, keep: list[Id], looks_ahead: bool
) -> list[Played] | None:
    """If it `looks_ahead`, each payment keeps the later spells, which is slower."""
    state, done = line[0].before.state, []
    for at, old in enumerate(line):
        move, edge = old.edge.move, old.edge
        if move and goal.maximize == "mana" and _pays_otherwise(move):
            return None
        if move:
            better = _best_edge(state, old, line[at + 1 :] if looks_ahead else [], keep)
            if better is None:
                return None
            edge = better
        if state.stack != old.before.state.stack:
            return None
        if any(edge.script) and not _has_same_cards(state, old.before.state):
            return None
        [new] = replay(state, [edge], found.survey)
        if (new.game.decisions, new.game.gaps) != (old.game.decisions, old.game.gaps):
            return None
        done.append(new)
        state = blurred(new.game)
    end, old_end = done[-1].game.state, line[-1].game.state
    keeps_life = end.players[YOU].life >= old_end.players[YOU].life
    return done if keeps_life and end.stack == old_end.stack else None


def _has_same_cards(one: GameState, other: GameState) -> bool:
    """If so, a choice has the same options in both."""
    ids = [
        [
            [entry.id for entry in zone]
            for each in state.players
            for zone in (each.hand, each.battlefield, each.graveyard, each.library)
        ]
        for state in (one, other)
    ]
    return ids[0] == ids[1]


def _best_edge(state: GameState, old: Played, later: list[Played], keep: list[Id]) -> Edge | None:
    move = old.edge.move
    assert move is not None
    analysis = inquire(state)
    if not old.edge.price:  # Another payment may not have returned this land to your hand.
        key, id = key_of(move.proposal), move.proposal.object.id
        ways = [p for p in plays_of(analysis) if p.key == key and id in (p.id, *p.same_as)]
        return old.edge if any(each.verdict == "legal" for each in ways) else None
    uid, attempt = uid_of(move.proposal), move.total.attempt
    play: Play | None = next((each for each in plays_of(analysis) if each.uid == uid), None)
    if play is None or play.verdict != "legal":
        return None
    request = Request(
        x=attempt.x if move.proposal.has_x else None,
        repeats=dict(move.repeats) if move.proposal.repeatable else None,
        modes=move.modes or None,
        targets=[id_of(old.before, aim) for aim in attempt.targets] or None,
        keep=keep,
    )
    # What the line casts later may lean on mana that is yet to come, and then cannot be kept.
    with_later = msgspec.structs.replace(
        request, keep=[*keep, *_spells_in_hand(analysis.board, later)]
    )
    for each in (with_later, request) if with_later != request else (request,):
        if best := next(play._scored_payments(each), None):
            aims = [id_of(analysis.board, aim) for aim in best.total.attempt.targets]
            is_same = aims == list(request.targets or ()) and best.total.mana == move.total.mana
            if not is_same or best.doubts:
                return None
            made = PaidPlay(best.proposal, best.total, best.steps, move.modes, move.repeats)
            return replace(old.edge, move=made, price=best.price)
    return None


def _pays_otherwise(move: PaidPlay) -> bool:
    """Whether life or objects could stand in for its mana, and so change what it spends."""
    keywords = move.total.attempt.subject.traits.keywords
    return any("P" in symbol for symbol in move.total.mana.symbols) or not SUBSTITUTES.isdisjoint(
        keywords
    )


def _spells_in_hand(board: Board, later: list[Played]) -> list[Id]:
    held = {obj.id for obj in board.zone(YOU, Zone.HAND)}
    moves = [each.edge.move for each in later if each.edge.move and each.edge.price]
    return [move.proposal.object.id for move in moves if move.proposal.object.id in held]
