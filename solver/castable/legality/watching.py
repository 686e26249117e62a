"""Whether any card minds the plain things that mana abilities do: tapping, and changing life."""

from functools import lru_cache

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostModifier, Prohibition
from castable_models.vocabulary.costs import PayLife, Use
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import (
    AllOf,
    HasType,
    Is,
    OfPlayers,
    Term,
    ThisTurn,
    Who,
    Zone,
    walk,
)

TAPS, LIFE = "taps", "life"
_CREATURE_TAPS = "creature taps"
_TAPPED = Is("tapped")
_TAP_STATES = (_TAPPED, Is("untapped"))
_PILES = (Zone.GRAVEYARD, Zone.EXILE)
_ASKING = ("targeting", "condition", "times", "only", "adds", "modifiers")
_LIFE_TALLIES = ("life_gained", "life_lost")
_NOTHING: frozenset[str] = frozenset()


def watched(board: Board) -> frozenset[str]:
    """Which of TAPS and LIFE matter to a static ability here, or to a card that you might play."""
    known: frozenset[str] | None = board.memo.get(watched)
    if known is None:
        known = board.memo[watched] = _on_board(board)
    return known


def _on_board(board: Board) -> frozenset[str]:
    found = _NOTHING
    for kind in (CostModifier, Prohibition):
        for source, ability in board.statics(kind):
            if source.controller == YOU and _speaks_of_taps(ability):
                found |= {TAPS}
    for zone in (Zone.HAND, Zone.BATTLEFIELD, Zone.COMMAND, *_PILES):
        for obj in board.zone(YOU, zone):
            asked: frozenset[str] | None = obj.traits.memo.get(watched)
            if asked is None:
                asked = obj.traits.memo[watched] = _asked(obj.traits.abilities)
            if asked and (zone not in _PILES or _may_be_played(board, obj)):
                found |= asked
    if _CREATURE_TAPS in found:
        found = found - {_CREATURE_TAPS} | ({TAPS} if _may_tap_a_creature(board) else _NOTHING)
    return found - {LIFE} if LIFE in found and not _may_change_life(board) else found


def _may_change_life(board: Board) -> bool:
    return any(trigger.damage for _, trigger in board.statics(TapTrigger)) or any(
        ability.damage or ability.life_gain or any(isinstance(c, PayLife) for c in ability.cost)
        for obj in board.seen
        for ability in obj.traits.of(ManaAbility)
        if obj.controller == YOU and obj.zone in ability.zones
    )


def _may_be_played(board: Board, obj: GameObject) -> bool:
    return bool(obj.entry.exiled_by) or has_use(board, obj)


def _asked(abilities: tuple[Term, ...]) -> frozenset[str]:
    terms = [t for a in abilities for name in _ASKING for t in walk(getattr(a, name, None))]
    tests = [term.parts for term in terms if isinstance(term, AllOf) and _TAPPED in term.parts]
    found = {LIFE} if any(map(_is_your_life, terms)) else set()
    if terms.count(_TAPPED) > sum(HasType("creature") in parts for parts in tests):
        found.add(TAPS)
    elif tests:
        found.add(_CREATURE_TAPS)
    return frozenset(found)


def _is_your_life(term: Term) -> bool:
    if isinstance(term, OfPlayers):
        return term.what == "life" and term.who is not Who.OPPONENT
    return isinstance(term, ThisTurn) and term.key in _LIFE_TALLIES and term.who is not Who.OPPONENT


def _may_tap_a_creature(board: Board) -> bool:
    return any(
        "creature" in obj.traits.types or any(isinstance(cost, Use) for cost in ability.cost)
        for obj in board.zone(YOU, Zone.BATTLEFIELD)
        for ability in obj.traits.of(ManaAbility)
    )


@lru_cache(maxsize=1024)
def _speaks_of_taps(ability: Term) -> bool:
    return any(term in _TAP_STATES for term in walk(ability))
