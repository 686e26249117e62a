"""Changes to a position that take away a reason of timing or a ban, as opposed to a shortage."""

from collections.abc import Iterator, Sequence

import msgspec

from castable.board.board import Board
from castable.board.reasons import Fix, Reason
from castable.game.edits import unlinked, with_entry, with_player, without
from castable.legality.candidate import Candidate
from castable.structs import replace
from castable_models.position.state import STEPS, YOU, GameState
from castable_models.vocabulary.terms import Zone

_MAIN_PHASES = ("main1", "main2")
_STEP_NAMES = {
    **dict.fromkeys(_MAIN_PHASES, "main phase"),
    "begin_combat": "beginning of combat step",
    "end_combat": "end of combat step",
}
_EMPTY_STACK = Fix("empty_stack", 1, "an empty stack")


class Remedy(msgspec.Struct, frozen=True):
    """Fixes that go together, for one reason."""

    reason: Reason
    fixes: tuple[Fix, ...]


def is_obstacle(reason: Reason) -> bool:
    """Whether it would stand however much mana, life or fodder there were."""
    return reason.code not in ("mana", "cost") or reason.rule == "302.6" or _bans_paying(reason)


def _bans_paying(reason: Reason) -> bool:
    kept = any(each.cause == "prohibited" for each in reason.unusable)
    return reason.code == "cost" and (kept or reason.rule == "101.2")


def remedies(candidate: Candidate, reason: Reason) -> Iterator[Remedy]:
    """What might take this reason away, the likeliest first."""
    for fixes in _tries(candidate, reason):
        if fixes:
            yield Remedy(reason, fixes)


def _tries(candidate: Candidate, reason: Reason) -> Iterator[tuple[Fix, ...]]:
    board, own = candidate.analysis.board, candidate.proposal.object
    state = board.state
    cleared = (_EMPTY_STACK,) if state.stack else ()
    if reason.rule == "302.6":
        yield (Fix("ready", 1, f"{own.name} without summoning sickness", id=own.id),)
    elif reason.rule == "305.2" and reason.need is not None and reason.have is not None:
        fewer = reason.need - reason.have
        words = "a land play left" if fewer == 1 else f"{fewer} fewer lands played"
        yield (Fix("land_play", fewer, words, id=state.players[YOU].id),)
    elif reason.rule == "702.61a":
        yield cleared
    elif reason.code in ("timing", "prohibited") or _bans_paying(reason):
        if own.entry.used and own.zone is Zone.BATTLEFIELD:
            yield (Fix("unused", 1, f"{own.name} not yet used", id=own.id),)
        if reason.code == "timing":
            yield cleared
            for moment in _moments(state):
                yield from dict.fromkeys([(moment,), (moment, *cleared)])
        elif reason.card:
            removals = _removals(board, reason.card, own.id)
            yield from dict.fromkeys([*[(each,) for each in removals], removals])


def _moments(state: GameState) -> Iterator[Fix]:
    """Your main phase, then each other step of your turn, then of an opponent's."""
    main = "main2" if state.active == YOU and STEPS.index(state.step) > 2 else "main1"
    for number, whose in ((YOU, "your"), (state.active or 1, "an opponent's")):
        for step in dict.fromkeys((main, *STEPS)):
            name = _STEP_NAMES.get(step, f"{step.replace('_', ' ')} step")
            if (number, step) != (state.active, state.step):
                yield Fix("step", 1, f"{whose} {name}", step, id=state.players[number].id)


def _removals(board: Board, name: str, spared: object) -> tuple[Fix, ...]:
    permanents = [
        Fix("remove", 1, f"{name} off the battlefield", name, "battlefield", obj.id)
        for obj in board.objects(Zone.BATTLEFIELD)
        if obj.name == name and obj.id != spared
    ]
    effects = [
        Fix("remove", 1, f"an end to the effect of {name}", name, "effects", player.id)
        for player in board.state.players
        if any(effect.card and effect.card.name == name for effect in player.effects)
    ]
    return (*permanents, *effects)


def remedied(board: Board, fixes: Sequence[Fix]) -> GameState:
    """The board's position with these changes."""
    state = board.state
    seats = {player.id: number for number, player in enumerate(state.players)}
    for fix in fixes:
        number = seats.get("" if fix.id is None else fix.id, YOU)
        player, obj = state.players[number], None if fix.id is None else board.by_id(fix.id)
        match fix.kind:
            case "empty_stack":
                state = replace(state, stack=())
            case "step":
                state = replace(state, active=number, step=fix.what)
                for seat in seats.values():
                    state = with_player(state, seat, mana_pool=())  # CR 106.4, 500.5
            case "land_play":
                state = with_player(state, number, lands_played=player.lands_played - fix.amount)
            case "ready" if obj:
                state = with_entry(state, obj, summoning_sick=False)
            case "unused" if obj:
                state = with_entry(state, obj, used=False)
            case "remove" if fix.zone == "effects":
                left = tuple(e for e in player.effects if not e.card or e.card.name != fix.what)
                state = with_player(state, number, effects=left)
            case "remove" if obj:
                state = unlinked(without(state, obj), {obj.id})
    return state
