"""Quantities, compiled into functions of a context."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import inf
from typing import Any

from castable.board.context import Context, Undecided
from castable.board.evaluate import conditions, facts, filters, paid, selection
from castable.board.evaluate.doubt import (
    CACHE_SIZE,
    Interval,
    Number,
    combine,
    how_many,
    interval_of,
    unstated,
)
from castable.board.evaluate.earlier_spells import earlier_spell_passes
from castable.board.evaluate.facts import about_player, players
from castable.board.evaluate.traits import MOST_VALUES, stat_of, values_of
from castable.board.objects import GameObject
from castable_models.caching import cached
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Amount, Objects, Quantity, Zone
from castable_models.vocabulary.type_words import PARTY

_YOUR_PERMANENTS = Objects(terms.YOURS)

_ANY_SPELL = (terms.ANYTHING, terms.Is("spell"))
_PLAYER_DESIGNATIONS = (
    *("monarch", "initiative", "dungeons completed", "city's blessing", "enduring story"),
    *("speed", "day", "night"),
)
_HOW: dict[str, Callable[[list[float]], float]] = {
    "total": sum,
    "greatest": lambda numbers: max(numbers, default=0),
    "least": lambda numbers: min(numbers, default=0),
}


def value(amount: Amount, context: Context) -> int:
    """It can be negative, as a power can; an effect's amount is then zero (CR 107.1b)."""
    return amount if isinstance(amount, int) else number(amount)(context)


@cached(CACHE_SIZE)
def number(amount: Amount) -> Number:
    if isinstance(amount, int):
        return lambda context: amount
    if isinstance(amount, terms.Count):
        return partial(selection.count, amount.objects)
    return partial(_EVALUATORS[type(amount)], amount)


def _interval(amount: Amount, context: Context) -> Interval:
    return interval_of(number(amount), context)


def _stat_of(amount: terms.StatOf, context: Context) -> int:
    obj: GameObject | int | None = context.source
    if amount.of == "subject":
        obj = facts.subject_of(context)
    elif amount.of == "host":
        obj = facts.object_or_player(facts.host_id(context.source), context)
    return (stat_of(amount.stat, obj, context) or 0) if isinstance(obj, GameObject) else 0


def _scaled(amount: terms.Scaled, context: Context) -> int:
    left, right = _interval(amount.amount, context), _interval(amount.factor, context)
    products = [a * b if a and b else 0 for a in left[:2] for b in right[:2]]
    return Interval(min(products), max(products), left.doubt or right.doubt).settle()


def _divided(amount: terms.Divided, context: Context) -> int:
    def divide(numbers: list[float]) -> float:
        (whole,) = numbers
        if abs(whole) == inf:
            return whole
        return -(-whole // amount.by) if amount.round_up else whole // amount.by

    return combine(divide, [_interval(amount.amount, context)])


def _if_else(amount: terms.IfElse, context: Context) -> int:
    try:
        taken = amount.then if conditions.holds(amount.condition, context) else amount.otherwise
    except Undecided as doubt:
        a, b = _interval(amount.then, context), _interval(amount.otherwise, context)
        return Interval(min(a.least, b.least), max(a.most, b.most), doubt).settle()
    return value(taken, context)


def _over(
    how: str, objects: Objects, measure: Callable[[GameObject], int], context: Context
) -> int:
    """The total, greatest or least of a measure, bounded where some objects are in doubt."""
    sure, maybe, doubt = selection.sift(objects, context)
    intervals = [interval_of(measure, obj) for obj in sure]
    optional = [interval_of(measure, obj) for obj in maybe]
    if unlisted := selection.unlisted(objects, context).doubt:
        doubt, optional = unlisted, [*optional, Interval(0, inf)]
    # An object that may not count adds what leaves the result alone, or else its own measure.
    absent = 0 if how == "total" or not sure else -inf if how == "greatest" else inf
    if optional and not sure and how != "total":
        ends = [0, *[end for interval in optional for end in interval[:2]]]
        return Interval(min(ends), max(ends), doubt).settle()
    intervals += [Interval(min(s.least, absent), max(s.most, absent), doubt) for s in optional]
    return combine(_HOW[how], intervals)


def _aggregate(amount: terms.Aggregate, context: Context) -> int:
    return _over(
        amount.how, amount.objects, lambda obj: stat_of(amount.stat, obj, context) or 0, context
    )


def _counters_on(amount: terms.CountersOn, context: Context) -> int:
    return _over(
        "total", amount.objects, lambda obj: facts.tallied(obj.entry.counters, amount.kind), context
    )


def _symbols(colors: str, objects: Objects, context: Context) -> int:
    def measure(obj: GameObject) -> int:
        if obj.traits.hidden:
            raise Undecided("hidden", None, "an unknown card", least=0)
        cost = obj.traits.mana_cost
        return sum(any(c in symbol for c in colors) for symbol in cost.symbols) if cost else 0

    return _over("total", objects, measure, context)


def _devotion(amount: terms.Devotion, context: Context) -> int:
    """CR 700.5."""
    colors = amount.colors or "".join(
        filters.chosen_color(choice) or "" for choice in facts.chosen_for(context.source)
    )
    more = facts.added_devotion(context) if colors else 0
    if not more:
        return _symbols(colors, _YOUR_PERMANENTS, context)
    symbols = interval_of(partial(_symbols, colors, _YOUR_PERMANENTS), context)
    return combine(sum, [symbols, Interval(more, more)])


def _values(
    amount: terms.Distinct | terms.MostAlike, context: Context
) -> tuple[dict[str | int, int], float, Undecided | None]:
    """How many objects surely have each value, how many more are in doubt, and why."""
    sure, maybe, doubt = selection.sift(amount.objects, context)
    unlisted = selection.unlisted(amount.objects, context)
    seen: dict[str | int, int] = {}
    open_ = len(maybe) + unlisted.most
    if isinstance(amount, terms.Distinct) and "type" in amount.aspect:
        # Objects that are alike add nothing. Of hidden ones, each may.
        sure = list({obj if obj.traits.hidden else obj.traits: obj for obj in sure}.values())
    for obj in sure:
        try:
            for found in values_of(amount.aspect, obj, context):
                seen[found] = seen.get(found, 0) + 1
        except Undecided as undecided:
            open_, doubt = open_ + 1, undecided
    return seen, open_, doubt or unlisted.doubt


def _distinct(amount: terms.Distinct, context: Context) -> int:
    seen, open_, doubt = _values(amount, context)
    if amount.aspect in ("mana_value", "power", "toughness", "name"):
        return Interval(len(seen), len(seen) + open_, doubt).settle()
    return Interval(len(seen), MOST_VALUES.get(amount.aspect, inf), doubt).settle()


def _most_alike(amount: terms.MostAlike, context: Context) -> int:
    seen, open_, doubt = _values(amount, context)
    most = max(seen.values(), default=0)
    return Interval(most, most + open_, doubt).settle()


def _party(amount: terms.Party, context: Context) -> int:
    """CR 700.8b. The largest matching, by the deficiency form of Hall's theorem."""
    sure, maybe, doubt = selection.sift(terms.YOUR_CREATURES, context)
    roles = [values_of("creature_type", obj, context).intersection(PARTY) for obj in sure]
    size = min(
        4 - n + sum(not fits.isdisjoint(wanted) for fits in roles)
        for n in range(5)
        for wanted in combinations(PARTY, n)
    )
    return Interval(size, min(4, size + len(maybe)), doubt).settle()


def _of_player(what: str, player: int, context: Context) -> int:
    state = context.board.state
    seat = state.players[player]
    if what == "life":
        return seat.life
    if what == "lands_played":
        return seat.lands_played
    if what == "started":
        if state.turn is None:
            raise unstated("the turn number", context.source, least=0)
        return int((state.active - state.turn + 1) % len(state.players) == player)
    if what == "unspent_mana":
        return len(seat.mana_pool)
    if what == "unlocked_doors":
        permanents = context.board.zone(player, Zone.BATTLEFIELD)
        return sum(len(obj.entry.unlocked) for obj in permanents)
    if what == "identity_colors":
        return _identity_colors(player, context)
    if what == "commanders":
        return sum(entry.owner == player for entry in facts.commanders(state))
    if what == "counters":
        return sum(count for kind, count in seat.counters if kind not in _PLAYER_DESIGNATIONS)
    if what == "spells_since":
        return facts.spells_since(context.source, state)
    return 40 if facts.commanders(state) else 20  # CR 103.4, 903.7


def _this_turn(amount: terms.ThisTurn, context: Context) -> int:
    state = context.board.state
    return sum(
        facts.this_turn(state, player, amount.key) for player in players(amount.who, context)
    )


def _unspent(amount: terms.UnspentMana, context: Context) -> int:
    pool = context.board.state.players[context.source.controller].mana_pool
    return sum(mana.type in amount.types for mana in pool)


def _commander_casts(amount: terms.CommanderCasts, context: Context) -> int:
    commanders = Objects(terms.all_of(terms.Is("commander"), amount.filter), tuple(Zone))
    return sum(obj.entry.casts for obj in selection.select(commanders, context))


def _identity_colors(player: int, context: Context) -> int:
    """How many colours are in the identity of the player's commanders (CR 903.4)."""
    commanders = facts.commanders(context.board.state)
    cards = [entry.card for entry in commanders if entry.owner == player]
    if not cards or None in cards:
        raise unstated("who your commander is", context.source, least=0)
    return len({color for card in cards if card for color in card.color_identity})


def _spells_cast(amount: terms.SpellsCast, context: Context) -> int:
    state, casters = context.board.state, players(amount.who, context)
    own = _own_spell(context) if amount.others else None
    if amount.filter in _ANY_SPELL and own is None:
        return sum(len(state.players[player].cast_this_turn) for player in casters)
    test = filters.matcher(amount.filter)
    spells = [spell for player in casters for spell in facts.spells_cast(state, player)]
    if own is not None:
        key = own.entry.original or own.entry.card, own.controller
        same = [spell for spell in spells if (spell.entry.card, spell.controller) == key]
        spells = [spell for spell in spells if spell not in same[-1:]]
    return how_many(lambda spell: earlier_spell_passes(test, spell, context), spells)


def _own_spell(context: Context) -> GameObject | None:
    """The spell that "other" spells differ from, once it has been cast."""
    source, subject = context.source, context.subject
    if context.attempt is not None and context.attempt.action == "cast":
        return None
    for obj in (source, subject):
        if obj is not None and obj.on_stack is not None and not obj.on_stack.ability:
            return None if obj.on_stack.copy else obj
    return source if source.entry.cast_from and source.entry.entered_this_turn else None


def _players_who(amount: terms.PlayersWho, context: Context) -> int:
    return how_many(
        lambda player: conditions.holds(amount.condition, about_player(context, player)),
        players(amount.who, context),
    )


def _among_players(amount: terms.AmongPlayers, context: Context) -> int:
    each = [
        _interval(amount.amount, about_player(context, p)) for p in players(amount.who, context)
    ]
    return combine(_HOW[amount.which], each)


def _target_count(amount: terms.TargetCount, context: Context) -> int:
    targets = dict.fromkeys(context.attempt.targets if context.attempt else ())
    if amount.filter is None:
        return len(targets)
    test = filters.matcher(amount.filter)
    return how_many(lambda t: not isinstance(t, int) and test(t, context), targets)


def _turns_taken(amount: terms.TurnsTaken, context: Context) -> int:
    state = context.board.state
    turns_since = (state.active - context.source.controller) % len(state.players)
    if state.turn is None:
        raise unstated("the turn number", context.source, least=int(turns_since == 0))
    return max(0, -((turns_since - state.turn) // len(state.players)))


def _unstated(amount: terms.UnstatedNumber, context: Context) -> int:
    if facts.may_have_happened(amount.needs, context.board.state):
        raise Undecided("hidden", amount.card or context.source.name, amount.text, least=0)
    return 0


_EVALUATORS: dict[type[Quantity], Callable[[Any, Context], int]] = {
    terms.X: lambda amount, context: context.attempt.x if context.attempt else 0,
    terms.StatOf: _stat_of,
    terms.Scaled: _scaled,
    terms.Sum: lambda amount, context: combine(sum, [_interval(p, context) for p in amount.parts]),
    terms.Divided: _divided,
    terms.Extreme: lambda amount, context: combine(
        _HOW[amount.which], [_interval(part, context) for part in amount.parts]
    ),
    terms.IfElse: _if_else,
    terms.Aggregate: _aggregate,
    terms.Distinct: _distinct,
    terms.MostAlike: _most_alike,
    terms.CountersOn: _counters_on,
    terms.Symbols: lambda amount, context: _symbols(amount.colors, amount.objects, context),
    terms.Devotion: _devotion,
    terms.Party: _party,
    terms.OfPlayers: lambda amount, context: sum(
        _of_player(amount.what, player, context) for player in players(amount.who, context)
    ),
    terms.PlayerCounters: lambda amount, context: sum(
        facts.designation(context.board, player, amount.kind)
        for player in players(amount.who, context)
    ),
    terms.ThisTurn: _this_turn,
    terms.UnspentMana: _unspent,
    terms.CommanderCasts: _commander_casts,
    terms.SpellsCast: _spells_cast,
    terms.PlayersWho: _players_who,
    terms.AmongPlayers: _among_players,
    terms.TargetCount: _target_count,
    terms.TimesPaid: paid.times_paid,
    terms.ManaSpent: paid.mana_spent,
    terms.ChosenNumber: lambda amount, context: next(
        (choice for choice in facts.chosen_for(context.source) if isinstance(choice, int)), 0
    ),
    terms.TurnsTaken: _turns_taken,
    terms.UnstatedNumber: _unstated,
}
