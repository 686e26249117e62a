"""Alternative costs (CR 118.9), a card's own and those that it offers to other plays."""

import re

from msgspec.structs import replace

from castable_models.mana import ManaCost
from castable_models.oracle.casting.modifiers import cast_by
from castable_models.oracle.casting.table import RIDERS, SENTENCES, Abilities, Rider, changing, when
from castable_models.vocabulary.abilities import OWN, Plays
from castable_models.vocabulary.casting import AdditionalCost, AlternativeCost, CostModifier
from castable_models.vocabulary.costs import Costs, PayLife, PayMana, Use, Verb
from castable_models.vocabulary.mana_abilities import SpendOnly
from castable_models.vocabulary.terms import (
    SUBJECT,
    THIS,
    YOURS,
    Both,
    CastFrom,
    Chose,
    CommanderCasts,
    Compare,
    Condition,
    During,
    InZone,
    Objects,
    Scaled,
    Shares,
    SpellsCast,
    StatOf,
    ThisIs,
    UnstatedNumber,
    Who,
    X,
    Zone,
    all_of,
    walk,
)

_FREE = r"without paying (?:its|their) mana costs?"
_WITH_FLASH = r"( and as though (?:it|they) had flash)?"


@SENTENCES.on(
    r"you may <cost> rather than pay ~'s mana cost",
    r"rather than pay ~'s mana cost, you may <cost>",
    r"you may cast ~ by <cost> rather than paying its mana cost",
    r"you may (?=pay)<cost> to cast ~",
)
def _own(cost: Costs) -> Abilities:
    return (AlternativeCost(cost, zones=OWN),)


@SENTENCES.on(rf"you may cast ~ {_FREE}{_WITH_FLASH}")
def _own_free(flash: str | None) -> Abilities:
    return (AlternativeCost((), timing="instant" if flash else None, zones=OWN),)


@SENTENCES.on(r"(you may .+ mana cost) (?:if|as long as) <condition_this>")
def _trailing_condition(offer: str, condition: Condition) -> Abilities | None:
    return when(condition, SENTENCES.read(offer))


def _offered(cost: Costs, plays: Plays | None, by: Who, flash: bool = False) -> Abilities | None:
    # From any zone but the hand, the same words would also be a permission to cast.
    if plays is None or plays.actions != ("cast",) or plays.from_zones not in (None, (Zone.HAND,)):
        return None
    return (
        AlternativeCost(cost, plays=replace(plays, by=by), timing="instant" if flash else None),
    )


@SENTENCES.on(rf"(you|any player) may cast (?!an? )<plays> {_FREE}{_WITH_FLASH}")
def _others_free(who: str, plays: Plays, flash: str | None) -> Abilities | None:
    """ "A spell" is left out: that is an effect that casts one as it resolves (CR 608.2g)."""
    return _offered((), plays, Who.YOU if who == "you" else Who.ANYONE, bool(flash))


@SENTENCES.on(
    r"you may cast (?!an? )<plays> by <cost> rather than paying (?:its|their) mana costs?"
)
def _others_by(plays: Plays, cost: Costs) -> Abilities | None:
    return _offered(cost, plays, Who.YOU)


@SENTENCES.on(r"you may <cost> rather than pay the mana cost for <plays>")
def _others(cost: Costs, plays: Plays) -> Abilities | None:
    has_x = any(part == X() or (isinstance(part, PayMana) and part.mana.xs) for part in walk(cost))
    return None if has_x else (AlternativeCost(cost, plays=plays),)


@SENTENCES.on(
    r"you may pay \{x\} rather than pay the mana cost for <plays>, "
    r"where x is (?:that spell's|its) mana value"
)
def _others_for_mana_value(plays: Plays) -> Abilities:
    return (AlternativeCost((PayMana(ManaCost(1), StatOf("mana_value", "subject")),), plays=plays),)


@SENTENCES.on(r"(you may .+) with mana value x or less, where x is (the number of .+)")
def _up_to_x(offer: str, amount: str) -> Abilities | None:
    return SENTENCES.read(f"{offer} with mana value less than or equal to {amount}")


@SENTENCES.on(
    r"rather than pay the mana cost for a spell, "
    r"its controller may discard a card that shares a color with that spell"
)
def _discard_alike() -> Abilities:
    alike = all_of(Shares("color", Objects(SUBJECT, (Zone.STACK,))), YOURS)
    return (AlternativeCost((Use(Verb.DISCARD, Objects(alike, (Zone.HAND,))),), plays=Plays()),)


@SENTENCES.on(rf"if ~ is the first spell you've cast this game, you may cast it {_FREE}")
def _first_of_the_game() -> Abilities:
    """A position lists only this turn's spells."""
    earlier = Compare(
        UnstatedNumber("how many spells you cast on earlier turns", "earlier_turn"), "==", 0
    )
    first = Both((Compare(SpellsCast(), "==", 0), earlier))
    return (AlternativeCost((), zones=OWN, condition=first),)


@SENTENCES.on(rf"the first spell each player casts during each of their turns may be cast {_FREE}")
def _first_of_the_turn() -> Abilities:
    return (AlternativeCost((), plays=Plays(nth=(1, 1)), condition=cast_by(Who.ACTIVE)),)


@SENTENCES.on(r"once (each turn|during each of your turns), (you may .+)")
def _once(turn: str, offer: str) -> Abilities | None:
    found = SENTENCES.read(re.sub(r"^you may cast an? ", "you may cast each ", offer))
    once = found and changing(AlternativeCost, limit="once")(found)
    return once if turn == "each turn" else when(During(Who.YOU), once)


@RIDERS.on(r"if you cast a spell this way, you may cast it as though it had flash")
def _with_flash() -> Rider:
    return changing(AlternativeCost, timing="instant")


@RIDERS.on(r"spend only mana produced by <objects> to cast it this way")
def _only_their_mana(sources: Objects) -> Rider:
    only = SpendOnly(
        all_of(sources.filter, InZone(sources.zones)), zones=OWN, condition=Chose("alternative")
    )
    return lambda found: (*found, only) if isinstance(found[-1], AlternativeCost) else None


def _for_abilities(cost: Costs, keyword: str, nth: tuple[int, int] | None = None) -> Abilities:
    return (
        AlternativeCost(cost, plays=Plays(("activate",), Who.YOU, keywords=(keyword,), nth=nth)),
    )


@SENTENCES.on(r"you may <cost> rather than pay (equip|cycling) costs")
def _every_ability(cost: Costs, keyword: str) -> Abilities:
    return _for_abilities(cost, keyword)


@SENTENCES.on(
    r"you may <cost> rather than pay the (equip|cycling|unearth) cost of the first "
    r"(?:\w+ ability you activate|card you cycle) (each turn|during each of your turns)"
)
def _first_ability(cost: Costs, keyword: str, turn: str) -> Abilities | None:
    found = _for_abilities(cost, keyword, (1, 1))
    return found if turn == "each turn" else when(During(Who.YOU), found)


@SENTENCES.on(r"you may <cost> rather than pay ~'s (crew|equip) cost")
def _own_ability(cost: Costs, keyword: str) -> Abilities:
    return (AlternativeCost(cost, plays=Plays(("activate",), Who.YOU, THIS, keywords=(keyword,))),)


@SENTENCES.on(
    r"rather than pay \{2\} for each previous time you've cast ~ from the command zone this game, "
    r"pay <number> life that many times"
)
def _tax_in_life(life: int) -> Abilities:
    """CR 903.8."""
    casts, taxed = CommanderCasts(THIS), ThisIs(CastFrom((Zone.COMMAND,)))
    return (
        CostModifier("less", ManaCost(2), casts, zones=OWN, condition=taxed),
        AdditionalCost((PayLife(Scaled(casts, life)),), zones=OWN, condition=taxed),
    )
