"""What one object has: its numbers, its targets, and the values that it may share with others."""

from functools import lru_cache

from castable.board.context import Context, Undecided
from castable.board.evaluate.doubt import hidden, left_open, unknown_size, unstated
from castable.board.evaluate.facts import object_or_player
from castable.board.evaluate.subtypes import every_creature_type
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import MELDED_VALUE, stated
from castable.structs import replace
from castable_models.vocabulary import type_words
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.continuous import BasePower, Continuous
from castable_models.vocabulary.terms import THIS, Aspect, Stat, Zone

_TYPES_OF = {
    "card_type": type_words.CARD_TYPES,
    "permanent_type": type_words.PERMANENT_TYPES,
    "land_type": type_words.LAND_TYPES,
    "basic_land_type": type_words.BASIC_LAND_TYPES,
}
MOST_VALUES = {"color": 5} | {aspect: len(words) for aspect, words in _TYPES_OF.items()}
"""How many values an aspect has in all, where that is known."""


def known(obj: GameObject) -> Characteristics:
    if obj.traits.hidden:
        raise hidden()
    return obj.traits


def check_stated(obj: GameObject, aspect: str) -> None:
    """Raises Undecided if an unstated choice may have given it such a colour, type or keyword."""
    for line in obj.traits.of(Unread):
        if line.aspect == aspect:
            raise left_open(obj, line)


def colors_of(obj: GameObject) -> frozenset[str]:
    check_stated(obj, "color")
    return known(obj).colors


def is_being_played(obj: GameObject, context: Context) -> bool:
    attempt = context.attempt
    return attempt is not None and attempt.subject.entry is obj.entry and obj.on_stack is None


def is_being_cast(obj: GameObject, context: Context) -> bool:
    attempt = context.attempt
    return (
        attempt is not None
        and attempt.action == "cast"
        and obj.zone is Zone.STACK
        and attempt.subject.entry.id == obj.entry.id
    )


def mana_value_of(obj: GameObject) -> int:
    """That of a melded permanent is undecided: the card data does not give its pair (CR 202.3c)."""
    traits, entry = obj.traits, obj.entry
    if traits.mana_cost is None and entry.card is not None and entry.card.layout == "meld":
        is_melded = not (entry.token or entry.face_down or traits.mana_value)
        if is_melded and "Land" not in entry.card.faces[0].type_line:
            raise Undecided("unread", obj.name, MELDED_VALUE)
    return traits.mana_value


def stat_of(stat: Stat, obj: GameObject, context: Context) -> int | None:
    """None where it has no such number."""
    if stat == "level":
        return obj.entry.level
    if stat == "targets":
        return len(targets_of(obj, context))
    traits = obj.traits
    if traits.hidden:
        raise hidden(least=0)
    if stat == "mana_value":
        cost = traits.mana_cost
        if cost is not None and cost.xs and context.attempt and is_being_cast(obj, context):
            return cost.mana_value(context.attempt.x)  # CR 202.3e
        return mana_value_of(obj)
    if stat == "colors":
        return len(colors_of(obj))
    if obj.zone is Zone.BATTLEFIELD and "creature" not in traits.types:
        return None  # CR 208.3
    if stat == "base_power" or stat == "base_toughness":
        return _base_size(stat == "base_power", obj, context)
    number = traits.power if stat == "power" else traits.toughness
    if number is None and "creature" in traits.types:
        raise unknown_size(obj, stat)
    return number


def _base_size(is_power: bool, obj: GameObject, context: Context) -> int | None:
    """The printed number, if nothing on the board could have set another (CR 208.4b)."""
    entry = obj.entry
    printed = stated(replace(entry, counters=()), obj.zone)
    number = printed.power if is_power else printed.toughness
    is_set = any(
        (source.id == obj.id or effect.affects.filter != THIS)
        and any(isinstance(change, BasePower) for change in effect.changes)
        for source, effect in context.board.statics(Continuous)
    )
    if is_set or number is None or (entry.power if is_power else entry.toughness) is not None:
        raise unstated("its base power and toughness", obj)
    return number


def targets_of(obj: GameObject, context: Context) -> tuple[GameObject | int, ...]:
    """Those of the play being made, or of a spell or ability on the stack."""
    if context.attempt and (is_being_played(obj, context) or is_being_cast(obj, context)):
        return context.attempt.targets
    on_stack = obj.on_stack
    if on_stack and on_stack.targets:
        found = [object_or_player(id, context) for id in on_stack.targets]
        return tuple(target for target in found if target is not None)
    if obj.zone is Zone.STACK and ((on_stack and on_stack.ability) or _may_target(obj)):
        raise unstated("what it targets", obj, least=0)
    return ()


def _may_target(spell: GameObject) -> bool:
    for ability in known(spell).of(SpellAbility):
        modes = ability.targeting.modes
        if ability.targeting.targets or (modes and any(mode.targets for mode in modes.modes)):
            return True
    return "aura" in spell.traits.types  # CR 702.103b: a bestowed spell has gained its target.


def values_of(aspect: Aspect, obj: GameObject, context: Context) -> frozenset[str | int]:
    if aspect == "counter":
        return frozenset(kind for kind, count in obj.entry.counters if count)
    if aspect == "mana_value" or aspect == "power" or aspect == "toughness":
        number = stat_of(aspect, obj, context)
        return frozenset(() if number is None else (number,))
    traits = known(obj)
    if aspect == "name":
        return frozenset(name.casefold() for name in traits.names if name)
    check_stated(obj, "basic_land_type" if aspect == "land_type" else aspect)
    if aspect == "color":
        return traits.colors
    if aspect != "creature_type":
        return traits.types & _TYPES_OF[aspect]
    every = every_creature_type(context) if "changeling" in traits.keywords else None
    return _creature_types(traits.types, every)


@lru_cache(maxsize=4096)
def _creature_types(types: frozenset[str], every: frozenset[str] | None) -> frozenset[str | int]:
    if types.isdisjoint(("creature", "kindred")):
        return frozenset()
    own = types - type_words.NOT_CREATURE_TYPES
    return own | every if every else own
