"""Sentences that follow a keyword on its line and qualify it."""

import re

from msgspec.structs import replace

from castable_models.oracle.activation import read_riders
from castable_models.oracle.casting import read_ability_modifier, read_x_rule
from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.abilities import OWN, Ability, Keyword
from castable_models.vocabulary.casting import Activated, CostModifier, XRule
from castable_models.vocabulary.terms import Chose, both

_ONLY_THIS_WAY = lazy(r"if you cast ~ this way, (.+)|~ (costs .+ to cast) this way(.*)")


def with_rider(abilities: tuple[Ability, ...], sentence: str) -> tuple[Ability, ...] | None:
    """A keyword's abilities as the sentence changes them, or None if it cannot be read."""
    keyword = abilities[0]
    if not isinstance(keyword, Keyword):
        return None
    if keyword.name == "casualty" and sentence.startswith("the copy "):
        return abilities
    if any(isinstance(ability, Activated) for ability in abilities):
        changed = [_activated(a, sentence) if isinstance(a, Activated) else a for a in abilities]
        return None if None in changed else tuple(a for a in changed if a)
    if way := _ONLY_THIS_WAY.fullmatch(sentence):
        sentence = way[1] or f"this ability {way[2]}{way[3]}".replace("to cast", "to activate", 1)
    rule = read_x_rule(sentence)
    added: tuple[XRule | CostModifier, ...] = (
        (rule,) if rule else read_ability_modifier(sentence) or ()
    )
    chosen = Chose(keyword.name)
    gated = tuple(replace(a, condition=both(chosen, a.condition), zones=OWN) for a in added)
    return abilities + gated if gated else None


def _activated(ability: Activated, sentence: str) -> Activated | None:
    if sentence.startswith(("activate only ", "you may also activate ")):
        _, riders = read_riders(sentence) or ("", None)
        if riders is None or riders.timing or riders.times != 1:
            return None
        return replace(
            ability,
            limit=riders.limit or ability.limit,
            condition=both(ability.condition, riders.condition),
            zones=riders.zones or ability.zones,
        )
    if rule := read_x_rule(sentence):
        return replace(ability, x_rule=rule)
    sentence = re.sub(
        r"^this cost is reduced by (\S+)", r"this ability costs \1 less to activate", sentence
    )
    modifiers = read_ability_modifier(sentence)
    return replace(ability, modifiers=ability.modifiers + modifiers) if modifiers else None
