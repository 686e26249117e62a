"""Mana sources that a step wastes, so that it is worth trying again with them tapped first."""

from collections.abc import Iterator
from contextlib import suppress

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.mana import can_activate, taps
from castable.board.objects import GameObject
from castable.referee.steps import Step
from castable.resolving import Game, PaidPlay
from castable.resolving.tolls import PAYING
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

Steps = tuple[Step, ...]


def wasted_by(
    before: Board, game: Game, move: PaidPlay | None, mana: Steps, may_change: bool
) -> list[Id]:
    """For a play, mana abilities, or with neither a resolution, that led to this game.

    `may_change` says that a source which stays where it is may cease to be usable.
    """
    taken = _taken(before, game, move.steps if move else (), mana)
    return taken if move or mana else [*taken, *_spoiled(before, game, may_change)]


def _taken(before: Board, game: Game, paid: Steps, mana: Steps) -> list[Id]:
    """Your untapped mana sources that it untapped, took away or changed, without their mana."""
    was, now = before.state.players[YOU].battlefield, game.player(YOU).battlefield
    ids = [*game.untapped]
    if now is not was:
        left = {entry.id for entry in now}
        ids += [entry.id for entry in was if entry.id not in left and not entry.tapped]
    if ids:
        used = {
            part.id for step in paid for part in (step, *step.costs) if part.do in ("mana", "tap")
        }
        found = (before.by_id(id) for id in ids if id not in used)
        if mana:  # Of what a mana ability takes, only one that could also tap is wasted.
            tapped = {part.id for step in mana for part in step.costs if part.do == "tap"}
            return [
                o.id
                for o in found
                if o and o.id not in tapped and any(map(taps, o.traits.of(ManaAbility)))
            ]
        return [
            o.id
            for o in found
            if o and o.zone is Zone.BATTLEFIELD and ManaAbility in o.traits.by_kind
        ]
    return ids


def _spoiled(before: Board, game: Game, may_change: bool) -> Iterator[Id]:
    """Your untapped mana sources that an effect has tapped, handed over or made unusable."""
    if game.state.players == before.state.players:
        return
    tapped = {entry.id for entry in game.player(YOU).battlefield if entry.tapped}
    tapped -= {id for each in game.decisions if each.choice == PAYING for id in each.ids}
    for obj in before.zone(YOU, Zone.BATTLEFIELD):
        if ManaAbility in obj.traits.by_kind and not obj.entry.tapped:
            if obj.id in tapped:
                yield obj.id
            elif may_change and (now := game.board.by_id(obj.id)):
                lost = _usable(before, obj) - _usable(game.board, now)
                yield from [obj.id] if lost else ()


def _usable(board: Board, obj: GameObject) -> set[ManaAbility]:
    with suppress(Undecided):
        return {each for each in obj.traits.of(ManaAbility) if can_activate(board, obj, each)}
    return set()
