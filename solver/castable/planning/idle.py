"""Plays and responses that cannot bring a line any nearer, and so are not tried."""

from collections.abc import Sequence

from castable.board.board import Board
from castable.casting.proposal import Proposal
from castable.planning.profile import is_only_size, moves_permanents, profile_of
from castable.planning.stakes import may_gain_by
from castable.planning.survey import LineSurvey
from castable.resolving.stack import program_of
from castable_models.cards.card import Face
from castable_models.oracle.guesses import is_boost, may_shrink
from castable_models.oracle.reader import read_effect_text
from castable_models.oracle.resolution import ability_program, spell_program
from castable_models.oracle.resolution.triggers.quoted import quoted_triggers
from castable_models.oracle.spells import is_spell
from castable_models.position.state import YOU
from castable_models.vocabulary import casting, costs, effects, terms
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.continuous import (
    AddAbilities,
    AddTypes,
    Boost,
    Continuous,
    ExileInstead,
)
from castable_models.vocabulary.effects import Instruction, Program
from castable_models.vocabulary.terms import Term, walk

_HINDERING = (
    *(casting.Prohibition, casting.CostProhibition, casting.AdditionalCost),
    *(ExileInstead, effects.EventRule),
)
_ONLY_GIVES = (effects.AddMana, effects.Create, effects.May, effects.Enters, effects.Storm)


def program_for(proposal: Proposal) -> Program | None:
    """None for a permanent spell or a special action."""
    card = proposal.object.entry.card
    faces = card.faces if card else (Face(""),)
    face = next((each for each in faces if each.name == proposal.face), faces[0])
    if proposal.ability:
        return None if proposal.ability.special else ability_program(proposal.ability.text, face)
    return spell_program(face) if is_spell(face) else None


def is_idle(program: Program | None, survey: LineSurvey, proposal: Proposal) -> bool:
    """Whether nothing that it does bears on a later play."""
    if program is None:
        return False
    instructions = [
        term for term in walk((program.do, program.modes)) if isinstance(term, Instruction)
    ]
    return all(_is_idle(each, survey, proposal) for each in instructions)


def explores_only(program: Program | None) -> bool:
    """Its target then decides only where a counter goes."""
    return program is not None and program.do == (effects.Act("explore", effects.Targeted(0)),)


def _is_idle(instruction: Instruction, survey: LineSurvey, proposal: Proposal) -> bool:
    match instruction:
        case effects.NotModelled(text, effects.Reach.NOTHING):
            return not may_gain_by(survey, text)
        case effects.Lasting(text) if not may_shrink(instruction):
            abilities = read_effect_text(text).abilities
            return bool(abilities) and _only_sizes(abilities) and not survey.minds_size
        case effects.AddCounters(kind="+1/+1"):
            return not survey.minds_size
        case effects.Act(verb="attach", attached=effects.SOURCE):
            card = proposal.object.entry.card
            found = profile_of(card).terms if card else frozenset()
            grants = [term for term in found if isinstance(term, Continuous)]
            shrinks = card is None or any(map(_may_lower_toughness, found))
            others = any(isinstance(term, effects.Trigger | terms.AttachedTo) for term in found)
            return _only_sizes(grants) and not (
                survey.minds_size or shrinks or others or survey.has(terms.Bears)
            )
    return False


def _may_lower_toughness(term: Term) -> bool:
    if isinstance(term, Boost):
        return not isinstance(term.toughness, int) or term.toughness < 0
    return isinstance(term, Unread)


def _only_sizes(abilities: Sequence[Ability]) -> bool:
    return not quoted_triggers(tuple(abilities)) and all(
        isinstance(each, Continuous) and is_only_size(each) for each in abilities
    )


def is_pointless(proposal: Proposal, survey: LineSurvey) -> bool:
    """An ability that does nothing of note, and whose cost moves nothing."""
    ability = proposal.ability
    if (
        ability is None
        or survey.minds_targets
        or survey.tallies
        or survey.watched & {"activate", "tap"}
    ):
        return False
    plain = all(isinstance(cost, costs.PayMana | costs.TapSymbol) for cost in ability.cost)
    return plain and is_idle(program_for(proposal), survey, proposal)


def invites_response(board: Board, survey: LineSurvey) -> bool:
    """False if what could be done now can be done as well before or after the top entry."""
    top = board.stack[-1]
    card = top.entry.card
    if survey.minds_stack or top.controller != YOU or card is None:
        return True
    program, trigger = program_of(top)
    if any(_takes_its_source(term) for term in walk(program)):
        return True
    if trigger is None and not survey.minds_timing and _could_have_waited(board, survey):
        return False
    if top.on_stack and not top.on_stack.ability and not is_spell(card.faces[top.entry.face]):
        found = profile_of(card).terms
        legend = "legendary" in top.traits.types and any(
            obj.entry.card == card for obj in board.zone(YOU, terms.Zone.BATTLEFIELD)
        )
        watched = "enter" in survey.watched and any(
            t.filter != terms.THIS for t in survey.all(effects.Trigger)
        )
        return legend or watched or moves_permanents(card) or any(map(_may_hinder, found))
    return not all(
        _only_gives(term, survey)
        for term in walk((program.do, program.modes, trigger and trigger.condition))
    )


def _takes_its_source(term: Term) -> bool:
    """The source is then there to be used only between paying and resolving."""
    leaves = isinstance(term, effects.Put) or getattr(term, "verb", None) == "sacrifice"
    return leaves and getattr(term, "what", None) == effects.SOURCE


def _could_have_waited(board: Board, survey: LineSurvey) -> bool:
    """A response to the top of the stack could then have come before it was played instead."""
    item = board.state.stack[-1]
    assert item.entry.card is not None
    if item.copy or item in survey.board.state.stack:
        return False
    moves_cards = any(isinstance(term, costs.Use) for term in profile_of(item.entry.card).terms)
    return not (moves_cards and (survey.minds_graveyard or survey.minds_leaving))


def _may_hinder(term: Term) -> bool:
    if isinstance(term, casting.CostModifier):
        return term.change != "less"
    if isinstance(term, effects.Replacement):
        return term.do != (effects.Enters("tapped"),) and term.of == "enter"
    return isinstance(term, _HINDERING) or (
        isinstance(term, Continuous) and _shrinks_or_strips(term)
    )


def _shrinks_or_strips(effect: Continuous) -> bool:
    return not all(
        isinstance(change, AddAbilities | AddTypes)
        or (
            isinstance(change, Boost)
            and isinstance(change.toughness, int)
            and change.toughness >= 0
        )
        for change in effect.changes
    )


def _only_gives(term: Term, survey: LineSurvey) -> bool:
    """It takes nothing away, and how much it gives does not depend on what comes first."""
    match term:
        case effects.NotModelled():
            return term.reach is effects.Reach.NOTHING
        case effects.Create() | effects.Draw() if survey.has(effects.EventRule):
            return False
        case effects.Life():
            return term.change == "gain" and not survey.minds_life
        case effects.AddCounters():
            return term.kind == "+1/+1"
        case effects.Lasting():
            return is_boost(term)
        case effects.Draw() | effects.Mill():
            return not (survey.rearranges or survey.minds_hand)
        case Instruction():
            return isinstance(term, _ONLY_GIVES)
        case terms.Quantity():
            return isinstance(term, terms.X | terms.Scaled)
    return not isinstance(term, terms.Condition)
