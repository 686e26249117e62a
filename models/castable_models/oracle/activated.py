"""Activated abilities: "cost: effect" (CR 602.1), loyalty abilities (CR 606) and their keywords."""

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.mana import parse_mana_cost
from castable_models.oracle import families
from castable_models.oracle.activation import Riders, read_riders
from castable_models.oracle.costs import read_cost
from castable_models.oracle.modes import read_targeting
from castable_models.oracle.patterns import Rewordings, lazy
from castable_models.oracle.phrases import read_amount, read_condition
from castable_models.oracle.shapes import is_mana_ability, split_ability, working_zones
from castable_models.oracle.targets import EffectSource
from castable_models.oracle.text import unquoted
from castable_models.oracle.verdicts import enforced
from castable_models.vocabulary.abilities import OWN, Line
from castable_models.vocabulary.casting import Activated, CostModifier, XRule
from castable_models.vocabulary.continuous import Continuous, SetTypes
from castable_models.vocabulary.costs import Costs, PutCounters, RemoveCounters
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    Aggregate,
    AttachedTo,
    Compare,
    Count,
    During,
    Is,
    Not,
    Objects,
    OfPlayers,
    ThisIs,
    Who,
    X,
    Zone,
    both,
    walk,
)

_X = lazy(r"\bx\b")
_BECOMES_AN_AURA = lazy(
    r"~ loses this ability and becomes an aura enchantment with enchant creature\. attach it to "
    r"target creature\. you may pay (\S+) to end this effect"
)
_PLAINER = Rewordings(
    (r"(remove one or more .*: .*target .* equal to )the number of \S+ counters removed this way",
     r"\1x"),
    (r"^(tap enchanted creature: .* other than )the creature tapped this way",
     r"\1enchanted creature"),
    (r", choose (\w+(?:, [\w ]+)+, or \w+)(: .* with )the chosen ability", r"\2\1"),
    (r"^\{x\}(, .*target spell.*)\. x is twice the mana value of that spell$",
     r"{2} for each point of its target's mana value\1"),
    (r"(only if ~ is in your graveyard and )its ", r"\1~'s "),
)  # fmt: skip
_DEFINES_X = lazy(r"(?:^|\. |, where )x is ([^.]+)")


def read_activated(line: str, items: list[str], face: Face) -> Line | None:
    """None unless its cost, its instructions, its targets and its modes are all read."""
    keyword, cost_words, effect = split_ability(_PLAINER.apply(line))
    implied = _implied_by(keyword, face)
    if implied is None:
        return None
    if is_mana_ability(keyword, cost_words, " ".join([effect, *items])):
        return _mana_ability(" ".join([f"{cost_words}: {effect}", *items]), implied, face)
    cost = _loyalty(cost_words) if keyword == "loyalty" else read_cost(cost_words)
    instructed = read_riders(effect)
    if cost is None or instructed is None:
        return None
    # An instruction that every mode repeats is the ability's own.
    modes = [mode for item in items if (mode := read_riders(item))]
    of_modes = modes[0][1] if modes else Riders()
    if len(modes) < len(items) or any(riders != of_modes for _, riders in modes):
        return None
    items = [text for text, _ in modes]
    effect, has_x = (
        instructed[0],
        bool(_X.search(cost_words))
        or (" equal to x" in effect and "remove one or more" in cost_words),
    )
    of_cost = _about_the_cost(cost, has_x, effect)
    targeting = read_targeting(effect, items, EffectSource(spell=False, has_x=has_x))
    if of_cost is None or targeting is None:
        return None
    riders = implied + instructed[1] + of_modes + of_cost
    ability = Activated(
        line,
        cost,
        targeting,
        keyword,
        timing=riders.timing or "instant",
        limit=riders.limit,
        by=riders.by,
        modifiers=riders.modifiers,
        x_rule=riders.x_rule,
        zones=riders.zones or working_zones(cost_words, effect),
        condition=riders.condition,
        times=riders.times,
        only_chosen_mana=riders.only_chosen_mana,
    )
    if licid := _BECOMES_AN_AURA.fullmatch(effect):
        return _as_an_aura(ability, licid[1])
    return enforced([ability])


def _as_an_aura(ability: Activated, price: str) -> Line | None:
    """While it is attached its effect applies, and paying to end that is a special action."""
    cost, attached = read_cost(price), ThisIs(AttachedTo(ANYTHING))
    if cost is None:
        return None
    aura = Continuous(Objects(THIS), (SetTypes(("enchantment", "aura")),), condition=attached)
    end = Activated("End its effect.", cost, special=True, condition=attached)  # CR 116.2c
    return enforced([replace(ability, condition=both(ability.condition, Not(attached))), aura, end])


def _about_the_cost(cost: Costs, has_x: bool, effect: str) -> Riders | None:
    """What the cost needs in order to have a value at all."""
    riders = Riders()
    if OfPlayers("identity_colors") in walk(cost):
        riders += Riders(Compare(OfPlayers("commanders"), ">=", 1))  # CR 903.4f
    if has_x and (defined := _DEFINES_X.search(unquoted(effect))):
        words = defined[1]
        if "the exiled card" in effect:
            words = words.replace("that card", "the exiled card")
        amount = read_amount(words)  # CR 107.3c
        if amount is None:
            return None
        riders += Riders(x_rule=XRule(equals=amount, zones=OWN))
        if isinstance(amount, Aggregate) and amount.objects.filter == Is("imprinted"):
            # With no card, X is undefined and cannot be paid (ruling on Prototype Portal).
            riders += Riders(Compare(Count(amount.objects), ">=", 1))
    return riders


def _implied_by(keyword: str | None, face: Face) -> Riders | None:
    match keyword:
        case "loyalty":  # CR 606.3
            return Riders(timing="sorcery", limit="turn")
        case "exhaust":  # CR 702.177a
            return Riders(limit="game")
        case "forecast":  # CR 702.57
            return Riders(During(Who.YOU, ("upkeep",)), limit="turn", zones=(Zone.HAND,))
        case "boast":  # CR 702.142a
            attacked = read_condition("~ attacked this turn")
            return None if attacked is None else Riders(attacked, limit="turn")
        case "power-up":  # CR 702.193a
            mana, new = parse_mana_cost(face.mana_cost), read_condition("~ entered this turn")
            if mana is None or new is None:
                return None
            discount = CostModifier("less", replace(mana, xs=0), zones=OWN, condition=new)
            return Riders(limit="game", modifiers=(discount,))
    return Riders()


def _loyalty(symbol: str) -> Costs | None:
    """CR 606.4."""
    number = symbol.strip("[]-")
    amount = X() if number.endswith("x") else int(number)
    if "-" in symbol:
        return (RemoveCounters("loyalty", amount),)
    if amount == 0:
        return ()
    return (PutCounters("loyalty", amount),) if number.startswith("+") else None


def _mana_ability(text: str, implied: Riders, face: Face) -> Line | None:
    found = families.read_mana(text, face)
    if found is None or implied.modifiers or implied.zones:
        return None
    return enforced(
        replace(
            ability,
            limit=implied.limit or ability.limit,
            condition=both(implied.condition, ability.condition),
        )
        if isinstance(ability, ManaAbility)
        else ability
        for ability in found
    )
