"""Additional costs (CR 118.8)."""

import re

from msgspec.structs import replace

from castable_models.mana import ManaCost
from castable_models.oracle.casting.table import RIDERS, SENTENCES, Abilities, Rider
from castable_models.oracle.costs import evidence, read_cost
from castable_models.vocabulary.abilities import OWN, Plays
from castable_models.vocabulary.casting import AdditionalCost, CostModifier, OptionalCost
from castable_models.vocabulary.costs import Costs, OneOf, PayLife, PayMana, Use
from castable_models.vocabulary.terms import Amount, Chose, Who, X

_LEAD = r"as an additional cost to cast ~, "
OPTION = "additional"
"""The option of an optional cost that no keyword names."""


@SENTENCES.on(rf"{_LEAD}<cost>")
def _mandatory(cost: Costs) -> Abilities:
    return (AdditionalCost(cost, zones=OWN),)


@SENTENCES.on(rf"{_LEAD}you may (.+)")
def _optional(words: str) -> Abilities | None:
    cost = read_cost(words)
    if cost is None:
        return None
    if isinstance(cost[0], OneOf) and () in cost[0].choices:
        return _mandatory(cost)
    option = "collect evidence" if words.startswith("collect evidence") else OPTION
    return (OptionalCost(option, cost, zones=OWN),)


@SENTENCES.on(
    rf"{_LEAD}you may (remove any number of .+)\. "
    r"~ costs <mana> less to cast for each counter removed this way"
)
def _counters_for_mana(removal: str, mana: ManaCost) -> Abilities | None:
    """The number removed is the play's X."""
    cost = read_cost(removal)
    less = CostModifier("less", mana, X(), zones=OWN)
    return (AdditionalCost(cost, zones=OWN), less) if cost else None


@SENTENCES.on(rf"{_LEAD}collect evidence x, where x is <amount>")
def _evidence(amount: Amount) -> Abilities:
    return (AdditionalCost((evidence(amount),), zones=OWN),)


@SENTENCES.on(
    r"as an additional cost to cast <plays>, you may pay any amount of mana\. "
    r"if you do, that creature enters with that many additional \S+ counters on it"
)
def _any_amount(plays: Plays) -> Abilities:
    cost = (PayMana(ManaCost(1)),)
    return (OptionalCost("any amount", cost, True, replace(plays, by=Who.YOU)),)


@SENTENCES.on(rf"{_LEAD}you may pay <mana> any number of times")
def _repeatable(mana: ManaCost) -> Abilities:
    return (OptionalCost(OPTION, (PayMana(mana),), repeatable=True, zones=OWN),)


@SENTENCES.on(rf"{_LEAD}you may pay <mana> and/or <mana> any number of times")
def _two_repeatable(*costs: ManaCost) -> Abilities:
    return tuple(OptionalCost(f"{OPTION} {m}", (PayMana(m),), True, zones=OWN) for m in costs)


@RIDERS.on(
    r"~ costs <mana> less to cast for each (?:card|creature|permanent|artifact) "
    r"(?:exiled|sacrificed|tapped|discarded) this way( and \{.+)?"
)
def _each_reduces(mana: ManaCost, more: str | None) -> Rider:
    def rider(abilities: Abilities) -> Abilities | None:
        rest = SENTENCES.read(re.sub("^ and", "~ costs", more)) if more else ()
        match abilities:
            case (AdditionalCost(cost=(OneOf(choices=((), (Use() as use,))),)),) if (
                rest is not None
            ):
                cost = (replace(use, count="all", reduces_each=mana),)
                return (AdditionalCost(cost, zones=OWN), *rest)
        return None

    return rider


@RIDERS.on(r"when you do, copy ~(?: for each \w+ sacrificed this way)?")
def _reflexive_copy() -> Rider:
    """A trigger that copies the spell once it has been cast."""
    return lambda abilities: abilities if isinstance(abilities[-1], OptionalCost) else None


@SENTENCES.on(
    r"as an additional cost to cast <plays>, you may pay <number> life\. "
    r"those spells cost <mana> less to cast if you paid life this way"
)
def _life_for_mana(plays: Plays, life: int, mana: ManaCost) -> Abilities:
    option, yours = f"life for {mana}", replace(plays, by=Who.YOU)
    return (
        OptionalCost(option, (PayLife(life),), plays=yours),
        CostModifier("less", mana, plays=yours, condition=Chose(option)),
    )


@SENTENCES.on(
    r"you may cast ~ as though it had flash by <cost> in addition to paying its other costs",
    r"you may cast ~ as though it had flash if you <cost> as an additional cost to cast it",
    r"you may cast ~ as though it had flash if you <cost> more to cast it",
)
def _flash_for_a_price(cost: Costs) -> Abilities:
    """CR 601.3c."""
    return (OptionalCost("as though flash", cost, timing="instant", zones=OWN),)
