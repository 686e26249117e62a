"""The least mana to be paid before a card can add mana, or lower a cost, in no plain way."""

from collections.abc import Iterable
from functools import lru_cache

from castable.board import mana
from castable.board.printed import of_face
from castable.planning import profile
from castable.planning.profile import ENDLESS, profile_of
from castable_models.cards.card import Card, Face
from castable_models.oracle import guesses
from castable_models.oracle.facts import returns_exiled_to
from castable_models.oracle.resolution import ability_program, script_of
from castable_models.oracle.spells import is_spell
from castable_models.vocabulary import casting, continuous, costs, effects
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, YOURS, AllOf, Term, Who, Zone, walk

_PLAYS = frozenset({"cast", "activate", "land"})
_PLAYED = frozenset({Zone.BATTLEFIELD, Zone.STACK})


@lru_cache(maxsize=4096)
def of_permanent(card: Card, yours: bool, can_tap: bool, any_exiled: bool) -> int:
    """With the stack empty, so that its entering is over. ENDLESS if it never can."""
    recast = any(isinstance(term, casting.Permission) for term in profile_of(card).terms)
    holds_none = not any_exiled and not any(
        isinstance(term, casting.Activated) for term in profile_of(card).terms
    )
    moves = profile.moves_permanents(card) and not (holds_none and returns_exiled_to(card))
    if (yours and (recast or any(map(is_spell, card.faces)))) or moves:
        return 0
    least = ENDLESS
    for index, face in enumerate(card.faces):
        script = script_of(card, index)
        waiting = [each for each in script.triggers if not _is_past_or_later(each)]
        waiting = [each for each in waiting if yours or _may_be_set_off(each)]
        waiting = [each for each in waiting if not (holds_none and _returns_linked(each))]
        if not _is_inert((*waiting, *script.replacements, *script.rules), yours):
            return 0
        for ability in of_face(card, index).abilities:
            least = min(least, _of_ability(ability, face, yours, can_tap))
    return least


def _is_past_or_later(trigger: effects.Trigger) -> bool:
    """A line stays in one step."""
    return bool(trigger.happenings) and all(
        name.startswith(effects.beginning_of(""))
        or (name in ("enter", "cast") and trigger.filter == THIS)
        for name in trigger.happenings
    )


def _may_be_set_off(trigger: effects.Trigger) -> bool:
    """For an opponent's, who makes no play."""
    is_own_play = trigger.who is Who.YOU and trigger.happenings <= _PLAYS
    is_own_play |= effects.ON_ITS_MANA in trigger.happenings
    return trigger.zone is Zone.BATTLEFIELD and not is_own_play


def _returns_linked(trigger: effects.Trigger) -> bool:
    linked = effects.Known("linked")
    return all(isinstance(each, effects.Put) and each.what == linked for each in trigger.program.do)


def _is_for_its_controller(ability: Ability) -> bool:
    if isinstance(ability, casting.ExtraLands):
        return ability.who is Who.YOU
    if isinstance(ability, casting.Permission | casting.CostModifier | casting.AlternativeCost):
        return ability.plays is None or ability.plays.by is Who.YOU
    return False


def _of_ability(ability: Ability, face: Face, yours: bool, can_tap: bool) -> int:
    if isinstance(ability, ManaAbility):
        usable = ability.for_anyone or (yours and (can_tap or not mana.taps(ability)))
        return 0 if usable and not (yours and profile.is_simple(ability)) else ENDLESS
    if not yours and _is_for_its_controller(ability):
        return ENDLESS
    if not isinstance(ability, casting.Activated):
        return ENDLESS if _is_inert((ability,), yours) else 0
    if (not yours and ability.by is Who.YOU) or (not can_tap and costs.TapSymbol() in ability.cost):
        return ENDLESS
    if not ability.special and _is_inert((ability, ability_program(ability.text, face)), yours):
        return ENDLESS
    return _price(ability)


def _is_inert(parts: tuple[Term, ...], yours: bool) -> bool:
    """Whether you can dig is in your own cards' profiles."""
    found = profile.with_what_they_make(set(walk(parts)))
    if not yours:
        found = frozenset(term for term in found if not _serves_its_controller(term))
    return (yours or not profile.digs_with(found)) and all(
        profile.is_bounded(term, False) and not isinstance(term, effects.AddMana | ManaAbility)
        for term in found
    )


def _serves_its_controller(term: Term) -> bool:
    match term:
        case effects.Create() | effects.Draw() | effects.Mill() | effects.Search():
            return term.who == effects.CONTROLLER
        case effects.NotModelled():
            return guesses.is_about_its_controller(term)
        case ManaAbility():
            return not term.for_anyone
        case continuous.Continuous():
            test = term.affects.filter
            return not {THIS, YOURS}.isdisjoint(test.parts if isinstance(test, AllOf) else (test,))
        case effects.Top():
            return not term.theirs
    return isinstance(term, effects.Look) or term == effects.Shuffle()


def _price(ability: casting.Activated | casting.Splice) -> int:
    if (isinstance(ability, casting.Activated) and ability.modifiers) or any(
        map(profile.cheapens, walk(ability.cost))
    ):
        return 0
    return sum(
        cost.mana.generic + sum("P" not in symbol for symbol in cost.mana.symbols)
        for cost in ability.cost
        if isinstance(cost, costs.PayMana) and cost.times == 1
    )


@lru_cache(maxsize=4096)
def without_playing(card: Card) -> int:
    """For a card that is neither cast nor played as a land. ENDLESS if it never can."""
    return min(_of_idle_card(card), default=ENDLESS)


def _of_idle_card(card: Card) -> Iterable[int]:
    for term in profile_of(card).terms:
        if isinstance(term, effects.Trigger):
            if term.zone not in _PLAYED and not _is_past_or_later(term):
                yield 0
        elif isinstance(term, Unread) and not profile.is_bounded(term, False):
            yield 0
        elif isinstance(term, Ability) and not _PLAYED.issuperset(term.zones):
            if isinstance(term, casting.Activated | casting.Splice):
                yield _price(term)
            elif isinstance(term, ManaAbility) or not profile.is_bounded(term, False):
                yield 0
