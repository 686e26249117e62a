"""What mana a position can make, and why a permanent makes none."""

from collections.abc import Iterator
from typing import Any

import msgspec

from castable.api.answers import base_reply
from castable.api.asking import play_of_cost
from castable.api.inquiry import certain, inquire
from castable.api.position import Position, state_of
from castable.api.replies import Answer, BaseReply, as_json
from castable.api.settings import QuestionSettings
from castable.board import mana
from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.mana import is_yours_to_use
from castable.board.objects import GameObject
from castable.board.pool import Yield
from castable.board.reasons import Reason, Unusable
from castable.budget import is_late
from castable.casting.doubts import weigh
from castable.casting.prompts import payment_of_cost
from castable.casting.proposal import Proposal
from castable.explain.unusable import idle_sources, why_not_activated
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate
from castable.legality.ruling import Ruling
from castable.payment.solve import Engine
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.position.state import GameState, Id, Prompt
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import X


class ManaSource(msgspec.Struct, frozen=True):
    """A mana ability that you can use now."""

    id: Id
    card: str
    text: str
    makes: tuple[str, ...]
    """Each outcome of one activation, with any X as 1. `{W/U}` is one mana of either type.
    There is none if a hidden card or the way in which its cost is paid decides."""
    restricted: bool
    """Its `text` limits what the mana may be spent on (CR 106.6)."""


class AvailableMana(msgspec.Struct, frozen=True):
    """The most mana that you could pay toward a cost that belongs to no play."""

    total: int | None
    """None is unbounded."""
    types: dict[str, int | None]
    """The most of each type, taken alone."""
    exact: bool
    """False if unread text, a hidden card or a work limit could change these numbers."""
    sources: tuple[ManaSource, ...]
    unusable: tuple[Unusable, ...]
    """The permanents that look as if they could make mana, and why they cannot."""

    def to_dict(self) -> dict[str, Any]:
        return as_json(self)


class ManaReportReply(BaseReply):
    """The answer to `mana`."""

    mana: AvailableMana


def available_mana(
    position: Position, *, engine: Engine = "auto", time_limit: float | None = None
) -> AvailableMana:
    """How much mana you can make now, in all and of each type, and from which sources."""
    with QuestionSettings(engine, time_limit):
        return _available(state_of(position))


def total_mana(state: GameState) -> int | None:
    """`AvailableMana.total`, without the rest."""
    return _most(state, ManaCost(1))[0]


def _available(state: GameState) -> AvailableMana:
    analysis = inquire(state)
    total, exact = _most(state, ManaCost(1))
    types = {letter: _most(state, ManaCost(0, (letter,))) for letter in MANA_TYPES}
    with certain():
        usable = list(_usable(analysis))
        unusable = idle_sources(analysis.board, {obj for obj, _ in usable})
    exact = exact and not is_late()  # A source may be listed that was not proved usable.
    return AvailableMana(
        total,
        {letter: most for letter, (most, _) in types.items()},
        exact and all(sure for _, sure in types.values()) and not _may_be_more(analysis.board),
        tuple(source for _, source in usable),
        unusable,
    )


def mana_answer(position: Position) -> Answer:
    found = available_mana(position)
    reply: ManaReportReply = {**base_reply(Board(position._state)), "mana": found}
    return as_json(reply)


def _most(state: GameState, unit: ManaCost) -> tuple[int | None, bool]:
    """How many times this mana can be paid, and whether that is sure."""
    if is_late():
        return 0, False
    play = play_of_cost(state, Prompt(costs=(PayMana(unit, X()),), priority=True))
    return play.x.max if play.x else 0, not play.reasons


def _may_be_more(board: Board) -> bool:
    """Whether unread text could pay a cost for which there is too little mana."""
    return bool(weigh(board, payment_of_cost(board, Prompt()), [Reason("mana", None, "")]))


def _usable(analysis: Analysis) -> Iterator[tuple[GameObject, ManaSource]]:
    board = analysis.board
    for obj in dict.fromkeys((*board.seen, *board.effects)):
        for ability in dict.fromkeys(obj.traits.of(ManaAbility)):
            works = is_yours_to_use(obj, ability)
            if works and not why_not_activated(board, obj, ability):
                makes = _outcomes(board, obj, ability)
                if makes != () and _is_affordable(analysis, obj, ability):
                    restricted = ability.restriction is not None
                    yield obj, ManaSource(obj.id, obj.name, ability.text, makes or (), restricted)


def _outcomes(board: Board, obj: GameObject, ability: ManaAbility) -> tuple[str, ...] | None:
    """None if they are not known before its cost is paid."""
    if mana.reads_payment(ability):
        return None
    try:
        outcomes = mana.yields(board, obj, ability, 1)
    except Undecided:
        return None
    if any(each.doubles_pool for each in outcomes):
        return None
    return tuple(dict.fromkeys(map(_spelled, outcomes)))


def _spelled(outcome: Yield) -> str:
    return "".join(f"{{{'/'.join(each.types)}}}" for each in outcome.mana)


def _is_affordable(analysis: Analysis, obj: GameObject, ability: ManaAbility) -> bool:
    activated = Activated(ability.text, ability.cost)
    attempt = mana.activation(obj, ability=ability)
    proposal = Proposal(obj, attempt, obj.name, ability.cost, ability=activated)
    return Ruling(Candidate(analysis, proposal)).verdict != "illegal"
