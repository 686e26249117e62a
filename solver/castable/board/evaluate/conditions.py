"""Conditions, compiled into tests of a context."""

from collections.abc import Callable
from functools import partial
from typing import Any

from castable.board.context import Context, Undecided
from castable.board.evaluate import filters, quantities, selection
from castable.board.evaluate.doubt import (
    CACHE_SIZE,
    OPERATORS,
    compare,
    every,
    interval_of,
    some,
    unstated,
)
from castable.board.evaluate.facts import chosen_for, players
from castable_models.caching import cached
from castable_models.mana import COLOR_WORDS
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Condition, Zone

Check = Callable[[Context], bool]


def holds(condition: Condition | None, context: Context) -> bool:
    return condition is None or _check(condition)(context)


@cached(CACHE_SIZE)
def _check(condition: Condition) -> Check:
    if isinstance(condition, terms.Compare):
        return _compare(condition)
    return partial(_EVALUATORS[type(condition)], condition)


def _compare(condition: terms.Compare) -> Check:
    comparison = condition.comparison
    if isinstance(condition.left, terms.Count) and (comparison, condition.right) == (">=", 1):
        return partial(selection.any_object, condition.left.objects)
    left, right = quantities.number(condition.left), quantities.number(condition.right)
    passes = OPERATORS[comparison]

    def check(context: Context) -> bool:
        try:
            return passes(left(context), right(context))
        except Undecided:
            return compare(interval_of(left, context), comparison, interval_of(right, context))

    return check


def _during(condition: terms.During, context: Context) -> bool:
    state = context.board.state
    if condition.steps and state.step not in condition.steps:
        return False
    return state.active in players(condition.whose, context)


def _chose(condition: terms.Chose, context: Context) -> bool:
    entry, attempt = context.source.entry, context.attempt
    if attempt and attempt.action == "cast" and condition.option in attempt.keywords:
        return True
    if entry.cast_from or entry.cast_with:
        return condition.option in entry.cast_with
    if context.attempt is not None:
        return condition.option in context.attempt.keywords
    if context.source.zone is Zone.BATTLEFIELD and not entry.token:
        raise unstated(f"whether it was cast with {condition.option}", context.source)
    return False


def _both(condition: terms.Both, context: Context) -> bool:
    return every(lambda part: holds(part, context), condition.parts)


def _either(condition: terms.Either, context: Context) -> bool:
    return some(lambda part: holds(part, context), condition.parts)


def _targets(condition: terms.Targets, context: Context) -> bool:
    test = filters.matcher(condition.filter)
    targets = context.attempt.targets if context.attempt else ()
    return some(lambda target: not isinstance(target, int) and test(target, context), targets)


_EVALUATORS: dict[type[Condition], Callable[[Any, Context], bool]] = {
    terms.Both: _both,
    terms.Either: _either,
    terms.Not: lambda negation, context: not holds(negation.part, context),
    terms.During: _during,
    terms.ThisIs: lambda this, context: filters.matches(this.filter, context.source, context),
    terms.Chose: _chose,
    terms.Targets: _targets,
    terms.WasChosen: lambda chosen, context: any(
        str(choice).casefold() == chosen.word or str(choice).upper() == COLOR_WORDS.get(chosen.word)
        for choice in chosen_for(context.source)
    ),
}
