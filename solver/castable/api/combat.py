"""What it costs to attack or to block with some creatures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from castable.api.answers import paying_answer
from castable.api.inquiry import certain, every_way, inquire
from castable.api.naming import objects_named
from castable.api.play import Play
from castable.api.position import Position, state_with_priority
from castable.api.replies import Answer
from castable.api.settings import QuestionSettings
from castable.api.wishes import as_list, target_ids
from castable.board.board import Board
from castable.casting.combat_costs import Deed, declared
from castable.payment.solve import Engine
from castable_models.errors import ChoiceError
from castable_models.position.state import PROMPT_ID, YOU, Id
from castable_models.vocabulary.terms import Zone

Creatures = Iterable[Id | Sequence[Id]] | Mapping[Id, Id]
"""Creatures, each alone or with what it attacks or blocks."""


def combat_cost(
    position: Position,
    *,
    attackers: Creatures | None = None,
    blockers: Creatures | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Play:
    """The play that pays for these creatures to attack or block, whether or not they may."""
    with QuestionSettings(engine, time_limit):
        if (attackers is None) == (blockers is None):
            raise ChoiceError("give either attackers or blockers")
        board = Board(state_with_priority(position))
        deed: Deed = "block" if attackers is None else "attack"
        declaration = list(_declaration(board, deed, blockers if attackers is None else attackers))
        with certain():
            state = declared(board, deed, declaration)
        return Play(every_way(inquire(state), [PROMPT_ID])[0])


def combat_answer(
    position: Position,
    attackers: Creatures | None = None,
    blockers: Creatures | None = None,
    all: bool = False,
    limit: int | None = None,
    **choices: Any,
) -> Answer:
    """The answer to `pay` for attackers or blockers."""
    play = combat_cost(position, attackers=attackers, blockers=blockers)
    return paying_answer(play, all, limit, **choices)


def _declaration(
    board: Board, deed: Deed, creatures: Creatures | None
) -> Iterator[tuple[Id, Id | None]]:
    """A name means the first untapped creature of yours that has it and is not yet declared."""
    free = {
        obj.id
        for obj in board.zone(YOU, Zone.BATTLEFIELD)
        if "creature" in obj.traits.types and not obj.entry.tapped
    }
    for item in creatures.items() if isinstance(creatures, Mapping) else as_list(creatures):
        word, other = item if isinstance(item, tuple | list) and len(item) == 2 else (item, None)
        named = [obj for obj in objects_named(board, word) if obj.id in free]
        if not named:
            raise ChoiceError(f"{word!r} is no untapped creature of yours that is left to {deed}")
        chosen = min(named, key=lambda obj: obj.entry.summoning_sick).id
        free.remove(chosen)
        yield chosen, _defender(board, other) if deed == "attack" else _attacker(board, other)


def _defender(board: Board, word: Id | None) -> Id:
    opponents = [player.id for player in board.state.players[1:]]
    if word is None and len(opponents) > 1:
        raise ChoiceError("there are several opponents: say whom each creature attacks")
    if word is None:
        return opponents[0]
    if word == "opponent" and word not in opponents:
        return opponents[0]
    if str(word) in map(str, opponents):
        return target_ids(board, [word])[0]
    for obj in objects_named(board, word) if word != "you" else ():
        types = obj.traits.types if obj.zone is Zone.BATTLEFIELD else ()
        if "battle" in types or ("planeswalker" in types and obj.controller != YOU):
            return obj.id
    raise ChoiceError(f"{word!r} is no opponent, planeswalker of one, or battle (CR 508.1b)")


def _attacker(board: Board, word: Id | None) -> Id | None:
    if word is None:
        return None
    for obj in objects_named(board, word):
        if obj.zone is Zone.BATTLEFIELD and obj.controller != YOU:
            return obj.id
    raise ChoiceError(f"{word!r} is no creature of an opponent's")
