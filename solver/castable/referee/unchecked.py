"""Takes the steps of a payment that is known to be legal, without asking the rules about each."""

from collections.abc import Sequence
from typing import Final

from castable.board import mana
from castable.board.board import Board
from castable.board.objects import Characteristics, GameObject
from castable.game.edits import announced
from castable.game.snapshot import Snapshot
from castable.game.state_based import state_based
from castable.referee.activation import with_side_effects
from castable.referee.debts import do_to, named
from castable.referee.state import PaymentState
from castable.referee.steps import Step, TotalCost, face_cast
from castable_models.oracle.facts import follows_its_mana, has_rider
from castable_models.oracle.triggers import has_reflexive_trigger
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import Use, Verb
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import Zone

_VERBS: Final = {verb.value: verb for verb in Verb} | {
    "delve": Verb.EXILE,
    "convoke": Verb.TAP,
    "improvise": Verb.TAP,
    "waterbend": Verb.TAP,
}
_BATTLEFIELD: Final = Zone.BATTLEFIELD
_ONLY_ADD: Final = "mana abilities that only add mana"


def paid_unchecked(board: Board, total: TotalCost, steps: Sequence[Step]) -> Snapshot | None:
    """What `Referee.pay` comes to, for a legal payment that leaves no mana in the pool.

    None if it takes the referee to tell what some step does.
    """
    state, attempt = board.state, total.attempt
    if (len(total.others) > 1 and _repeats_a_verb(total)) or _may_have_riders(board, steps):
        return None
    if attempt.action == "cast":
        card = board.by_id(attempt.subject.entry.id)
        if card is None:
            return None
        if card.zone is not _BATTLEFIELD:
            state = announced(state, card, face_cast(attempt))
    now = PaymentState(state, [board])
    doing, together, at, only_tapped = "", board, 0, True
    while at < len(steps):
        step = steps[at]
        if step.do == "mana" and (sources := _only_tapped(now.rules, steps[at:])):
            now, at = now.tapping_for_mana(sources), at + len(sources)
            continue
        if step.do == "mana":
            after = _activated(now, step)
            if after is None:
                return None
            now = after
        elif step.do in _VERBS and step.id is not None:
            if step.do != doing:  # The objects of one cost are used at once.
                together = now.board
            now = do_to(now, _VERBS[step.do], named(together, step), together)
        elif step.do == "life" and step.amount is not None:
            now = now.paying_life(step.amount)
        elif step.do != "pay":
            return None
        doing, at, only_tapped = step.do, at + 1, only_tapped and step.do == "pay"
    if now.you.mana_pool:
        now = now.with_player(YOU, mana_pool=())
    if only_tapped and not board.statics(Continuous):
        return now
    return state_based(board, now).with_nothing_owed()


def _may_have_riders(board: Board, steps: Sequence[Step]) -> bool:
    """Only the referee follows each mana from its source to what it pays for."""
    for each in board.state.players[YOU].mana_pool:
        if each.source and follows_its_mana(each.source):
            return True
    return any(step.ability and has_rider(step.ability) for step in steps)


def _repeats_a_verb(total: TotalCost) -> bool:
    verbs = [cost.verb for cost in total.others if isinstance(cost, Use)]
    return len(set(verbs)) < len(verbs)


def _only_tapped(board: Board, steps: Sequence[Step]) -> list[GameObject]:
    """The sources of the first steps, as long as each taps its source and only adds mana."""
    sources: list[GameObject] = []
    if board.statics(TapTrigger):
        return sources
    for step in steps:
        if len(step.costs) != 1 or step.before or step.id is None:
            break
        cost, source = step.costs[0], board.by_id(step.id)
        if source is None or cost.do != "tap" or cost.id != step.id:
            break
        if step.ability not in _only_adding(source.traits):
            break
        sources.append(source)
    return sources


def _only_adding(traits: Characteristics) -> frozenset[str]:
    """The texts of its mana abilities whose effect is mana and nothing else."""
    found: frozenset[str] | None = traits.memo.get(_ONLY_ADD)
    if found is None:
        found = traits.memo[_ONLY_ADD] = frozenset(
            ability.text
            for ability in traits.of(ManaAbility)
            if not (ability.damage or ability.life_gain or ability.limit or ability.marks)
            and not (
                ability.then_sacrifice or ability.opponents_gain or has_reflexive_trigger(ability)
            )
        )
    return found


def _activated(now: PaymentState, step: Step) -> PaymentState | None:
    """After a mana ability whose cost is mana, life and things done to its own source."""
    if step.before:
        return None
    source = named(now.board, step)
    abilities = {each for each in source.traits.of(ManaAbility) if each.text == step.ability}
    if len(abilities) != 1:
        return None
    ability, zone = abilities.pop(), source.zone
    for cost in step.costs:
        if cost.do in _VERBS and cost.id == step.id:
            source = named(now.board, step)
            now = do_to(now, _VERBS[cost.do], source, now.board)
        elif cost.do == "life" and cost.amount is not None:
            now = now.paying_life(cost.amount)
        elif cost.do != "pay":
            return None
    board = now.board
    still = board.by_id(source.entry.id)
    is_there = still is not None and still.zone is zone
    if still is not None and is_there:  # CR 608.2h
        source = still
    outcomes = mana.yields(board, source, ability, step.amount or 0)
    if not outcomes:
        return None
    return with_side_effects(now, source, ability, outcomes[0], board, is_there)
