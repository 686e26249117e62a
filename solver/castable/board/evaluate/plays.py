"""Whether a play is of the kind that a tax, a ban or a restriction speaks of."""

from collections.abc import Callable
from math import inf

from castable.board.context import Attempt, Context
from castable.board.evaluate import filters, quantities
from castable.board.evaluate.doubt import Interval, compare, every, interval_of, unstated
from castable.board.evaluate.facts import about_player, players, this_turn
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.terms import Who


def covers(plays: Plays, attempt: Attempt, context: Context) -> bool:
    if attempt.action not in plays.actions:
        return False
    if plays.by is not Who.ANYONE and attempt.player not in players(plays.by, context):
        return False
    if plays.from_zones is not None and attempt.zone not in plays.from_zones:
        return False
    if plays.mana_abilities != "too" and attempt.mana_ability != (plays.mana_abilities == "only"):
        return False
    if plays.keywords and attempt.keywords.isdisjoint(plays.keywords):
        return False
    if plays.but_keywords and not attempt.keywords.isdisjoint(plays.but_keywords):
        return False
    if context.attempt is not attempt:
        context = Context(context.board, context.source, attempt, context.subject, context.player)
    test = filters.matcher(plays.filter)
    if plays.nth is None:
        return test(attempt.subject, context)
    least, most = plays.nth[0] - 1, inf if plays.nth[1] is None else plays.nth[1] - 1
    earlier = _earlier(plays, attempt, context)
    checks: tuple[Callable[[], bool], ...] = (
        lambda: test(attempt.subject, context),
        lambda: compare(earlier, ">=", Interval(least, least)),
        lambda: compare(earlier, "<=", Interval(most, most)),
    )
    return every(lambda check: check(), checks)


def _earlier(plays: Plays, attempt: Attempt, context: Context) -> Interval:
    """How many such plays its player has made this turn."""
    state = context.board.state
    if attempt.action == "cast":
        parts = [plays.filter]
        if plays.from_zones is not None:
            parts.append(terms.CastFrom(plays.from_zones))
        if plays.keywords:
            parts.append(terms.any_of(*map(terms.CastWith, plays.keywords)))
        spells = quantities.number(terms.SpellsCast(terms.all_of(*parts), Who.THAT))
        return interval_of(spells, about_player(context, attempt.player))
    if attempt.action == "land":
        count = state.players[attempt.player].lands_played
    else:
        keys = [f"{keyword}_activated" for keyword in plays.keywords] or ["abilities_activated"]
        keys = ["cards_cycled", *keys] if plays.keywords == ("cycling",) else keys
        stated = sum(this_turn(state, attempt.player, key) for key in keys)
        used = context.source.entry.used is True
        count = max(stated, used)
        if stated and plays.filter != terms.ANYTHING:
            return Interval(used, count, unstated("which abilities were activated", context.source))
    return Interval(count, count)
