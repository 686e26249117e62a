"""The line of rules text behind a reason, and the numbers of a condition that is not met."""

from contextlib import suppress

from castable.board.context import Context, Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.explain import words
from castable.legality.candidate import Candidate
from castable.structs import replace
from castable_models.oracle.facts import limit_to_quote, without_reminders
from castable_models.oracle.reader import read_face
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability, Action, Plays
from castable_models.vocabulary.casting import (
    AlternativeCost,
    CastOnly,
    CostProhibition,
    Permission,
    Prohibition,
    SpellAbility,
)
from castable_models.vocabulary.terms import YOURS, Compare, Condition, Count


def quoted(candidate: Candidate, reason: Reason) -> Reason:
    """With `text`, where exactly one line can be meant."""
    proposal, board = candidate.proposal, candidate.analysis.board
    ability = proposal.ability
    if ability is not None and reason.card is None:
        only = limit_to_quote(ability)
        if only is None or reason.rule not in ("602.5", "602.5b"):
            return reason
        unmet = ability.condition if reason.rule == "602.5" else None
        return _counted(candidate, replace(reason, text=only), proposal.object, unmet)
    others = (obj for obj in (*board.seen, *board.effects) if obj.name == reason.card)
    own = reason.card in (None, proposal.object.name) or reason.code == "targets"
    source = proposal.object if own else next(others, None)
    card = source.entry.card if source else None
    if source is None or card is None:
        return reason
    found = {
        without_reminders(line.text): each
        for index, face in enumerate(card.faces)
        if not own or face.name in proposal.face
        for line in read_face(card, index).lines
        for each in line.abilities
        if _could_give(each, reason) and _speaks_of(each, proposal.attempt.action)
    }
    if len(found) != 1:
        return reason
    ((text, cause),) = found.items()
    unmet = cause.only if isinstance(cause, CastOnly) else None
    if isinstance(cause, Permission | AlternativeCost) and "condition" in reason.message:
        unmet = cause.condition
    return _counted(candidate, replace(reason, text=text), source, unmet)


def _speaks_of(ability: Ability, action: Action) -> bool:
    plays: Plays | None = getattr(ability, "plays", None)
    return plays is None or action in plays.actions


def _could_give(ability: Ability, reason: Reason) -> bool:
    match reason.code, reason.rule:
        case "prohibited", "601.3" | "602.5" | "101.2":
            return isinstance(ability, Prohibition if reason.card else CastOnly)
        case "timing", "601.3":
            return isinstance(ability, CastOnly)
        case "permission", rule if reason.card:
            return isinstance(ability, AlternativeCost if rule == "118.9" else Permission)
        case "targets", _:
            return isinstance(ability, SpellAbility) and not ability.targeting.modes
        case "cost", "101.2":
            return isinstance(ability, CostProhibition)
    return False


def _counted(
    candidate: Candidate, reason: Reason, source: GameObject, unmet: Condition | None
) -> Reason:
    """For a condition that is only "so many of yours": threshold, metalcraft."""
    match unmet:
        case Compare(Count(objects) as count, ">=", int(need)) if source.controller == YOU:
            with suppress(Undecided):
                have = value(count, Context(candidate.analysis.board, source))
                if have < need and YOURS in words.conjuncts(objects.filter):
                    some = words.counted(need, words.noun(objects, need != 1))
                    lack = f"{some}{words.whereabouts(objects)}; you have {words.number(have)}"
                    message = f"{reason.message} It needs {lack}."
                    return replace(reason, message=message, need=need, have=have)
    return reason
