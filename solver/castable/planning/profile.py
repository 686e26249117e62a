"""What one card could mean to a line, worked out once from its abilities."""

from functools import lru_cache

import msgspec

from castable.board import mana
from castable.board.printed import of_face
from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.oracle.reader import read_effect_text, read_granted
from castable_models.oracle.resolution import (
    ability_program,
    script_of,
    script_of_text,
    spell_program,
)
from castable_models.oracle.spells import is_spell
from castable_models.vocabulary import casting, continuous, costs, effects, terms
from castable_models.vocabulary.abilities import Ability, Keyword, Unread
from castable_models.vocabulary.effects import Instruction, Reach
from castable_models.vocabulary.mana_abilities import Adds, ManaAbility, Production
from castable_models.vocabulary.terms import Term, Zone, walk

ENDLESS = 10**6
_AIDS = frozenset({"convoke", "improvise", "delve"})
_SIZES = (continuous.Boost, continuous.BasePower, continuous.SwitchPower)
_ONLY_ITSELF = (
    *(casting.SpellAbility, casting.Activated, casting.EntersWith, casting.LeavesTo, casting.XRule),
    *(casting.CastOnly, casting.Escalate, casting.Prototype, continuous.Shield, Keyword),
)
_NO_MANA = (
    *(effects.Draw, effects.Discard, effects.Mill, effects.Shuffle, effects.Life, effects.Damage),
    *(effects.AddCounters, effects.Enters, effects.May, effects.OneWay, effects.If, effects.IfDone),
    effects.WithX,
)


class Profile(msgspec.Struct, frozen=True, eq=False):
    terms: frozenset[Term]
    """All the terms of its abilities and effects, and of the tokens that it makes."""
    gain: int
    """The most mana that playing it can add beyond its cost, or ENDLESS if that is not plain."""
    gain_in_play: int
    """The same for a permanent, beyond its mana abilities as they stand."""
    fetches: bool
    """It can exchange itself for one land, which is not counted in the gains."""
    digs: bool
    """It can bring cards of the library within reach."""
    least: int
    """No way to cast it that it gives itself takes less mana."""
    is_land: bool


@lru_cache(maxsize=1024)
def terms_of_text(text: str) -> frozenset[Term]:
    """For a rules line that an object has gained or a position states."""
    readings = (read_effect_text(text), read_granted(text))
    return frozenset(walk((*(each.abilities for each in readings), script_of_text(text))))


def _terms(card: Card, tokens_too: bool = True) -> frozenset[Term]:
    found: set[Term] = set()
    for index, face in enumerate(card.faces):
        traits = of_face(card, index)
        own = set(walk((traits.abilities, script_of(card, index))))
        texts = [
            term.text for term in own if isinstance(term, casting.Activated) and not term.special
        ]
        found |= own | set(walk(tuple(ability_program(text, face) for text in texts)))
        found.update(walk(spell_program(face)) if is_spell(face) else ())
        found.update([costs.PayMana(traits.mana_cost)] if traits.mana_cost else ())
    for term in list(found):
        if isinstance(term, effects.Lasting):
            found.update(walk(read_effect_text(term.text).abilities))
        elif isinstance(term, effects.Create) and tokens_too:
            token = catalog.find_token(term.token) if isinstance(term.token, str) else term.token
            found |= _terms(token, tokens_too=False) if token else set()
    return frozenset(found)


@lru_cache(maxsize=4096)
def profile_of(card: Card) -> Profile:
    found = _terms(card)
    faces = [of_face(card, index) for index in range(len(card.faces))]
    is_land = any("land" in traits.types for traits in faces)
    abilities = [term for term in found if isinstance(term, ManaAbility)]
    added = [term.made for term in found if isinstance(term, effects.AddMana)]
    fetches = is_land and _is_fetch(found)
    plain = all(_is_plain(term, fetches) for term in found) and all(map(_is_simple, abilities))
    least = min(_least(found, traits.mana_cost, traits.keywords) for traits in faces)
    repeats = any(
        isinstance(
            t, effects.Trigger | casting.Activated | casting.Permission | casting.OptionalCost
        )
        for t in found
    )
    makes_more = any(isinstance(term, effects.Create | effects.Lasting) for term in found)
    if not plain or (added and repeats) or (abilities and makes_more):
        return Profile(found, ENDLESS, ENDLESS, fetches, _digs(found), least, is_land)
    is_sick = all("creature" in t.types and "haste" not in t.keywords for t in faces)
    made = sum(map(_most, added)) + _yield([a for a in abilities if not (is_sick and mana.taps(a))])
    cost = 0 if is_land or any(Zone.BATTLEFIELD not in a.zones for a in abilities) else least
    gain = min(ENDLESS, max(0, made - cost))
    return Profile(found, gain, 0, fetches, _digs(found), least, is_land)


def _most(production: Production) -> int:
    if isinstance(production, Adds) and isinstance(production.times, int):
        return max(map(len, production.choices)) * production.times
    return ENDLESS


def _yield(abilities: list[ManaAbility]) -> int:
    """Only one of those that tap it can be used."""
    nets = [
        (
            mana.taps(a),
            sum(map(_most, a.adds))
            - sum(c.mana.mana_value() for c in a.cost if isinstance(c, costs.PayMana)),
        )
        for a in abilities
    ]
    tapping = max((net for taps, net in nets if taps), default=0)
    return max(0, tapping) + sum(max(0, net) for taps, net in nets if not taps)


def _is_simple(ability: ManaAbility) -> bool:
    """It can be used once, and nothing else changes what it makes."""
    own = [c for c in ability.cost if isinstance(c, costs.Use) and c.objects.filter == terms.THIS]
    rest = [
        c
        for c in ability.cost
        if not isinstance(c, costs.TapSymbol | costs.PayMana | costs.PayLife)
    ]
    steady = ability.condition is None and all(_most(each) < ENDLESS for each in ability.adds)
    return (
        steady and own == rest and bool(own or mana.taps(ability)) and not ability.only_beforehand
    )


def _is_fetch(found: frozenset[Term]) -> bool:
    searches = [term for term in found if isinstance(term, effects.Search)]
    abilities = [term for term in found if isinstance(term, casting.Activated)]
    sacrifice = costs.Use(costs.Verb.SACRIFICE, terms.Objects(terms.THIS))
    once = len(abilities) == 1 and sacrifice in abilities[0].cost
    triggers = any(isinstance(term, effects.Trigger) for term in found)
    return once and not triggers and len(searches) == 1 and searches[0].most == 1


def _is_plain(term: Term, fetches: bool) -> bool:
    """Whether it cannot lead to more mana or a cheaper cost, beyond the mana that it plainly adds."""
    if isinstance(term, Instruction):
        return (
            _adds_no_mana(term)
            or isinstance(term, effects.AddMana)
            or (fetches and isinstance(term, effects.Search))
        )
    if isinstance(term, effects.Replacement):
        return term.filter == terms.THIS or term.of == "explore"
    if isinstance(term, costs.Use):
        return term.verb not in (costs.Verb.UNTAP, costs.Verb.RETURN)
    if isinstance(term, continuous.Continuous):
        return is_only_size(term)
    if isinstance(term, casting.Activated) and term.special:
        return False
    if isinstance(term, Ability) and not isinstance(term, (*_ONLY_ITSELF, ManaAbility)):
        hinders = isinstance(
            term, casting.Prohibition | casting.CostProhibition | continuous.ExileInstead
        )
        return not isinstance(term, Unread) and not hinders and getattr(term, "plays", 0) is None
    return not isinstance(term, costs.UntapSymbol)


def is_only_size(effect: continuous.Continuous) -> bool:
    """It changes power, toughness or keywords that bear on no play."""
    for change in effect.changes:
        gained = change.abilities if isinstance(change, continuous.AddAbilities) else (change,)
        for each in gained:
            idle = isinstance(each, Keyword) and each.name not in {"haste", "flash", *_AIDS}
            if not (idle or isinstance(each, _SIZES)):
                return False
    return True


def _adds_no_mana(instruction: Instruction) -> bool:
    match instruction:
        case effects.NotModelled():
            return instruction.reach < Reach.ANYTHING
        case effects.Search():
            return not {"battlefield", "tapped"} & set(instruction.places)
        case effects.Look():
            return not {"battlefield", "tapped"} & {instruction.to, instruction.rest}
        case effects.Put():
            return instruction.to in ("exile", "graveyard")
        case effects.Act():
            return instruction.verb not in ("untap", "transform", "copy")
        case effects.WithX():
            return not instruction.repeat or not any(
                isinstance(t, effects.AddMana) for t in walk(instruction)
            )
    return isinstance(instruction, (*_NO_MANA, effects.Lasting, effects.Create))


def _digs(found: frozenset[Term]) -> bool:
    return any(
        isinstance(term, effects.Draw | effects.Mill | effects.Look | effects.Search | effects.Top)
        or isinstance(term, costs.FromLibrary)
        or (isinstance(term, effects.Act) and term.verb in ("explore", "connive"))
        or (isinstance(term, effects.NotModelled) and term.reach > Reach.NOTHING)
        for term in found
    )


def _least(found: frozenset[Term], cost: ManaCost | None, keywords: frozenset[str]) -> int:
    cheapens = any(
        isinstance(term, casting.CostModifier | costs.Waterbend | casting.Prototype)
        or (isinstance(term, costs.Use) and bool(term.reduces_by or term.reduces_each))
        for term in found
    )
    if cheapens or cost is None or not keywords.isdisjoint(_AIDS):
        return 0
    ways: list[costs.Costs] = [(costs.PayMana(cost),)]
    ways += [t.cost for t in found if isinstance(t, casting.AlternativeCost)]
    ways += [
        t.instead for t in found if isinstance(t, casting.Permission) and t.instead is not None
    ]
    return min(sum(_least_of(part, cost) for part in way) for way in ways)


def _least_of(part: costs.Cost, own: ManaCost) -> int:
    if isinstance(part, costs.PayManaCost):
        part = costs.PayMana(own)
    if not isinstance(part, costs.PayMana) or part.times != 1:
        return 0
    return part.mana.generic + sum("P" not in symbol for symbol in part.mana.symbols)
