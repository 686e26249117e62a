"""Filters, compiled into tests of one object."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from typing import Any

from castable.board.context import Context, Undecided
from castable.board.evaluate import conditions, quantities, selection
from castable.board.evaluate.doubt import (
    CACHE_SIZE,
    OPERATORS,
    Interval,
    compare,
    every,
    hidden,
    how_many,
    interval_of,
    some,
    unstated,
)
from castable.board.evaluate.facts import (
    chosen_for,
    may_have_happened,
    object_or_player,
    players,
    subject_of,
    tallied,
)
from castable.board.evaluate.states import STATES, Test, attachments
from castable.board.evaluate.subtypes import is_creature_type
from castable.board.evaluate.traits import (
    check_stated,
    colors_of,
    is_being_cast,
    known,
    stat_of,
    targets_of,
    values_of,
)
from castable.board.objects import GameObject
from castable_models.caching import cached
from castable_models.mana import COLOR_WORDS
from castable_models.oracle.choices import could_name
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.mana_abilities import Adds, ManaAbility
from castable_models.vocabulary.terms import Filter, Who, Zone
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES, NOT_CREATURE_TYPES

_ABILITY = terms.Is("ability")
_ACTIVATED = terms.Is("activated")
_TRIGGERED = terms.Is("triggered")


def matches(filter: Filter, obj: GameObject, context: Context) -> bool:
    return matcher(filter)(obj, context)


@cached(CACHE_SIZE)
def matcher(filter: Filter) -> Test:
    """The filter as a function of an object and a context, for use in a loop."""
    return _COMPILERS[type(filter)](filter)


def _all_of(filter: terms.AllOf) -> Test:
    return _settled_by(False, [matcher(part) for part in filter.parts])


def _any_of(filter: terms.AnyOf) -> Test:
    words = {part.word if isinstance(part, terms.HasType) else "" for part in filter.parts}
    if words and words <= NOT_CREATURE_TYPES - BASIC_LAND_TYPES:
        return lambda obj, context: not words.isdisjoint(known(obj).types)
    return _settled_by(True, [matcher(part) for part in _of_either_kind(filter.parts)])


def _settled_by(answer: bool, tests: list[Test]) -> Test:
    """The test that gives this answer if any of these does, even where others are undecided."""

    def test(obj: GameObject, context: Context) -> bool:
        doubt = None
        for part in tests:
            try:
                if part(obj, context) == answer:
                    return answer
            except Undecided as undecided:
                doubt = undecided
        if doubt:
            raise doubt
        return not answer

    return test


def _of_either_kind(parts: tuple[Filter, ...]) -> list[Filter]:
    """An ability on the stack is activated or triggered (CR 113.3), said or not."""
    found: list[Filter] = []
    for part in parts:
        needs = part.parts if isinstance(part, terms.AllOf) else (part,)
        if _ACTIVATED in needs:
            twin = terms.all_of(*[_TRIGGERED if need == _ACTIVATED else need for need in needs])
            if twin in parts:
                found.append(terms.all_of(*[_ABILITY if n == _ACTIVATED else n for n in needs]))
                continue
        found.append(part)
    return found


def _non(filter: terms.Non) -> Test:
    test = matcher(filter.part)
    return lambda obj, context: not test(obj, context)


def _has_type(filter: terms.HasType) -> Test:
    word = filter.word

    def plain(obj: GameObject, context: Context) -> bool:
        traits = obj.traits
        if traits.hidden:
            raise hidden()
        return word in traits.types

    def land_type(obj: GameObject, context: Context) -> bool:
        if word in known(obj).types:
            return True
        check_stated(obj, "basic_land_type")
        return False

    def creature_type(obj: GameObject, context: Context) -> bool:
        traits = obj.traits
        if word in traits.types:
            return True
        if traits.hidden:
            raise hidden()
        if "changeling" not in traits.keywords or traits.types.isdisjoint(("creature", "kindred")):
            check_stated(obj, "creature_type")
            return False
        return is_creature_type(word, context)  # CR 702.73a

    if word in BASIC_LAND_TYPES:
        return land_type
    return plain if word in NOT_CREATURE_TYPES else creature_type


def _has_color(filter: terms.HasColor) -> Test:
    color = filter.color
    return lambda obj, context: color in known(obj).colors or color in colors_of(obj)


def _has_keyword(filter: terms.HasKeyword) -> Test:
    keyword = filter.keyword

    def plain(obj: GameObject, context: Context) -> bool:
        if keyword in known(obj).keywords:
            return True
        check_stated(obj, keyword)
        return False

    if keyword != "flashback":
        return plain

    def test(obj: GameObject, context: Context) -> bool:
        """CR 400.7g: the card keeps, as it is cast, what was granted to it in the graveyard."""
        card = context.board.by_id(obj.id) if is_being_cast(obj, context) else None
        return keyword in known(obj).keywords or (
            card is not None and keyword in card.traits.keywords
        )

    return test


def _controlled_by(filter: terms.ControlledBy) -> Test:
    who = filter.who
    if who is Who.YOU:
        return lambda obj, context: obj.controller == context.source.controller
    if who is Who.OPPONENT:
        return lambda obj, context: obj.controller != context.source.controller
    return lambda obj, context: obj.controller in players(who, context)


def _owned_by(filter: terms.OwnedBy) -> Test:
    return lambda obj, context: obj.entry.owner in players(filter.who, context)


def _stat_is(filter: terms.StatIs) -> Test:
    stat, comparison, number = filter.stat, filter.comparison, quantities.number(filter.amount)
    passes = OPERATORS[comparison]

    def test(obj: GameObject, context: Context) -> bool:
        own = stat_of(stat, obj, context)
        if own is None:
            return False
        try:
            return passes(own, number(context))
        except Undecided:
            return compare(Interval(own, own), comparison, interval_of(number, context))

    return test


def _compares(filter: terms.Compares) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        left, right = stat_of(filter.left, obj, context), stat_of(filter.right, obj, context)
        return left is not None and right is not None and OPERATORS[filter.comparison](left, right)

    return test


def _has_counters(filter: terms.HasCounters) -> Test:
    number = quantities.number(filter.amount)

    def test(obj: GameObject, context: Context) -> bool:
        own = tallied(obj.entry.counters, filter.kind)
        return compare(Interval(own, own), filter.comparison, interval_of(number, context))

    return test


def _has_symbol(filter: terms.HasSymbol) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        cost = known(obj).mana_cost
        if cost is None:
            return False
        if filter.symbol == "X":
            return cost.xs > 0
        return any(filter.symbol in symbol for symbol in cost.symbols)

    return test


def _named(filter: terms.Named) -> Test:
    name = filter.name.casefold()
    return lambda obj, context: name in values_of("name", obj, context)


def _has_chosen(filter: terms.HasChosen) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        if filter.what == "name" and _cannot_be_named(obj, context.source):
            return False
        chosen = chosen_for(context.source)[: 1 if filter.what == "first_type" else None]
        options = [_as_chosen(filter.what, choice) for choice in chosen]
        return some(lambda option: option is not None and option(obj, context), options)

    return test


def _cannot_be_named(obj: GameObject, chooser: GameObject) -> bool:
    """Whatever name the position leaves out, it is not of the kind that this object has."""
    asker, card = chooser.entry.card, obj.entry.card
    if chooser.entry.chosen or asker is None or card is None:
        return False
    keeps_its_name = any(face.name == obj.name for face in card.faces)
    return keeps_its_name and not could_name(asker.faces[chooser.entry.face], card)


@lru_cache(maxsize=CACHE_SIZE)
def _as_chosen(what: str, choice: str | int) -> Test | None:
    if isinstance(choice, int):
        return matcher(terms.StatIs("mana_value", "==", choice)) if what == "mana_value" else None
    word = choice.casefold()
    color = chosen_color(word)
    if what == "color":
        return matcher(terms.HasColor(color)) if color else None
    if what in ("type", "first_type"):
        return None if color else matcher(terms.HasType(word))
    if what == "name":
        return matcher(terms.any_of(*[terms.Named(name) for name in word.split(" // ")]))
    return matcher(terms.Parity(word == "even")) if word in ("odd", "even") else None


def chosen_color(choice: str | int) -> str | None:
    word = str(choice).lower()
    return COLOR_WORDS.get(word) or (word.upper() if word in ("w", "u", "b", "r", "g") else None)


def _meets(filter: terms.Meets) -> Test:
    return lambda obj, context: conditions.holds(
        filter.condition,
        Context(context.board, context.source, context.attempt, obj, context.player),
    )


def _could_produce(filter: terms.CouldProduce) -> Test:
    """CR 106.7."""

    def test(obj: GameObject, context: Context) -> bool:
        made = [part for ability in known(obj).of(ManaAbility) for part in ability.adds]
        plain = [part for part in made if isinstance(part, Adds)]
        if any(filter.mana_type in choice for part in plain for choice in part.choices):
            return True
        unread = [line for line in obj.traits.of(Unread) if Touches.MORE_MANA in line.touches]
        if unread or len(plain) < len(made):
            raise Undecided("unread", obj.name, "what mana it could produce")
        return False

    return test


def _parity(filter: terms.Parity) -> Test:
    return lambda obj, context: ((stat_of("mana_value", obj, context) or 0) % 2 == 0) == filter.even


def _shares(filter: terms.Shares) -> Test:
    aspect, of_subject = filter.aspect, filter.objects.filter == terms.SUBJECT

    def test(obj: GameObject, context: Context) -> bool:
        if of_subject and (it := subject_of(context)) and it.zone in filter.objects.zones:
            theirs = values_of(aspect, it, context)  # An anthem asks this of every pair.
            return bool(theirs) and not theirs.isdisjoint(values_of(aspect, obj, context))

        def shared(other: GameObject) -> bool:
            theirs = values_of(aspect, other, context)
            return bool(theirs) and not theirs.isdisjoint(values_of(aspect, obj, context))

        return selection.any_object(filter.objects, context, shared)

    return test


def _is_meant(
    found: GameObject | int | None, filter: Filter | None, who: Who | None, context: Context
) -> bool:
    if isinstance(found, int):
        return who is not None and found in players(who, context)
    return found is not None and filter is not None and matches(filter, found, context)


def _attached_to(filter: terms.AttachedTo) -> Test:
    return lambda obj, context: _is_meant(
        object_or_player(obj.entry.attached_to, context), filter.host, filter.player, context
    )


def _bears(filter: terms.Bears) -> Test:
    fits, least = matcher(filter.attachment), Interval(filter.least, filter.least)

    def test(obj: GameObject, context: Context) -> bool:
        count = interval_of(lambda c: how_many(lambda o: fits(o, c), attachments(obj, c)), context)
        return compare(count, ">=", least)

    return test


def _attacks(filter: terms.Attacks) -> Test:
    """A position says that a creature attacks but not what, so only a lack of choice tells."""

    def test(obj: GameObject, context: Context) -> bool:
        if not obj.entry.attacking:
            return False
        board = context.board
        others = set(range(len(board.state.players))) - {obj.controller}
        meant = others.intersection(players(filter.who, context))
        if not meant:
            return False
        instead = ("battle",) if filter.or_walkers else ("battle", "planeswalker")
        if meant != others or any(
            not o.traits.types.isdisjoint(instead)
            and (o.controller in meant or "battle" in o.traits.types)
            for o in board.objects(Zone.BATTLEFIELD)
        ):
            raise unstated("what it attacks", obj)
        return True

    return test


def _topmost(filter: terms.Topmost) -> Test:
    fits, count = matcher(filter.filter), Interval(filter.count, filter.count)

    def test(obj: GameObject, context: Context) -> bool:
        pile = context.board.zone(obj.controller, Zone.GRAVEYARD)
        above = takewhile(lambda card: card.entry.id != obj.entry.id, reversed(pile))
        nearer = interval_of(lambda cards: how_many(lambda card: fits(card, context), cards), above)
        return fits(obj, context) and compare(nearer, "<", count)

    return test


def _aims(filter: terms.Aims) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        targets = targets_of(obj, context)
        return bool(targets) and (every if filter.only else some)(
            lambda target: _is_meant(target, filter.filter, filter.player, context), targets
        )

    return test


def _cast_from(filter: terms.CastFrom) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        if context.attempt and is_being_cast(obj, context):
            return context.attempt.zone in filter.zones
        if obj.zone not in (Zone.STACK, Zone.BATTLEFIELD):
            return obj.zone in filter.zones
        if obj.entry.cast_from:
            return obj.entry.cast_from in filter.zones
        raise unstated("where it was cast from", obj)

    return test


def _cast_with(filter: terms.CastWith) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        if context.attempt and is_being_cast(obj, context):
            return filter.option in context.attempt.keywords
        if obj.entry.cast_from or obj.entry.cast_with:
            return filter.option in obj.entry.cast_with
        if filter.option not in known(obj).keywords:
            return False
        raise unstated(f"whether it was cast with {filter.option}", obj)

    return test


def _unstated(filter: terms.Unstated) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        if may_have_happened(filter.needs, context.board.state):
            raise Undecided("hidden", filter.card or obj.name, filter.text)
        return False

    return test


def _in_zone(filter: terms.InZone) -> Test:
    return lambda obj, context: obj.zone in filter.zones


def _with_id(filter: terms.WithId) -> Test:
    return lambda obj, context: obj.entry.id == filter.id


_COMPILERS: dict[type[Filter], Callable[[Any], Test]] = {
    terms.AllOf: _all_of,
    terms.AnyOf: _any_of,
    terms.Non: _non,
    terms.HasType: _has_type,
    terms.HasColor: _has_color,
    terms.HasKeyword: _has_keyword,
    terms.Is: lambda filter: STATES[filter.state],
    terms.ControlledBy: _controlled_by,
    terms.OwnedBy: _owned_by,
    terms.InZone: _in_zone,
    terms.WithId: _with_id,
    terms.StatIs: _stat_is,
    terms.Compares: _compares,
    terms.Meets: _meets,
    terms.CouldProduce: _could_produce,
    terms.Parity: _parity,
    terms.HasCounters: _has_counters,
    terms.HasSymbol: _has_symbol,
    terms.Named: _named,
    terms.HasChosen: _has_chosen,
    terms.Shares: _shares,
    terms.AttachedTo: _attached_to,
    terms.Bears: _bears,
    terms.Attacks: _attacks,
    terms.Topmost: _topmost,
    terms.Aims: _aims,
    terms.CastFrom: _cast_from,
    terms.CastWith: _cast_with,
    terms.Unstated: _unstated,
}
