"""Each way in which a card can be used within one step, with its least price and its most gains."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import msgspec

from castable.board.printed import of_face
from castable.planning.ability_gains import GainsReader, colors_of_types
from castable.planning.gains import (
    FIELD,
    HAND,
    YARD,
    Boon,
    Gains,
    happenings_of,
    parts_of,
)
from castable.planning.profile import ENDLESS, SUBSTITUTES
from castable_models.cards.card import Card
from castable_models.mana import ManaCost, type_bits
from castable_models.oracle.resolution import facts_of, script_of, spell_program
from castable_models.oracle.spells import is_spell
from castable_models.vocabulary import casting, continuous, costs, effects, mana_abilities, terms
from castable_models.vocabulary.abilities import OWN, Ability, Keyword, Touches, Unread
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import THIS, Amount, Condition, Filter, Term, Who, Zone, walk

Kind = Literal["cast", "land", "enter", "ability", "static"]
_BURIED = frozenset({"discard", "cycle", "graveyard", "mill", "leaves graveyard"})
_FROM_ANYWHERE = frozenset({"draw", "exile", "moved", "search"})
_ONCE = frozenset({"dies", "leaves", "sacrifice", "graveyard", "cycle", "discard", "mill"})
_WAITING = ("foretell", "plot", "suspend")
"""Nothing comes of these special actions in this turn."""


class LeastPrice(msgspec.Struct, frozen=True, cache_hash=True):
    """The least mana that a cost comes to."""

    generic: int = 0
    symbols: tuple[int, ...] = ()
    """For each coloured symbol, the types that pay it, as bits."""
    xs: int = 0

    @property
    def total(self) -> int:
        return self.generic + len(self.symbols)

    def less(self, mana: ManaCost, times: int) -> "LeastPrice":
        if not times:
            return self
        generic = max(0, self.generic - mana.mana_value() * times)
        return LeastPrice(generic, () if mana.symbols else self.symbols)


class LeverWay(msgspec.Struct, frozen=True):
    zones: frozenset[Zone]
    """The card must be in one of them."""
    price: LeastPrice = LeastPrice()
    condition: Condition | None = None
    """It cannot change within a step."""
    reductions: tuple[tuple[ManaCost, Amount], ...] = ()
    """Its own, each with how many times it applies."""


class Lever(msgspec.Struct, frozen=True, eq=False):
    """`enter` is all that comes of entering, and `static` also any other trigger."""

    kind: Kind
    ways: tuple[LeverWay, ...]
    gains: Gains
    face: int = 0
    taps: bool = False
    times: int = 1
    """How often one object can use it, unless that untaps or comes back."""
    is_mana_ability: bool = False
    after: tuple[str, Filter] | None = None
    """It waits for such an object to `enter`, or to be `cast`."""
    is_permanent: bool = False
    """It casts a permanent spell."""
    needs_attacker: bool = False
    loyalty: int = 0
    """The counters that it takes."""
    targets: tuple[tuple[terms.Objects, ...], ...] = ()
    """It cannot be cast without one object of each (CR 601.2c)."""

    def __post_init__(self) -> None:
        self.gains.close()


def _price_of(whole: costs.Costs, own: ManaCost | None = None) -> LeastPrice:
    parts = [cost.mana for cost in whole if isinstance(cost, costs.PayMana) and cost.times == 1]
    parts += [own] if own and costs.PayManaCost() in whole else []
    cost = sum(parts, ManaCost())
    paid = [symbol for symbol in cost.symbols if "P" not in symbol]
    colored = [s for s in paid if not any(letter in s for letter in "2S")]
    bits = [type_bits("".join(c for c in symbol if c in "WUBRGC")) for symbol in colored]
    return LeastPrice(cost.generic + len(paid) - len(colored), tuple(sorted(bits)), cost.xs)


def _lessened(way: LeverWay, found: list[Term]) -> LeverWay:
    """After the reductions and substitutes among a spell's or an ability's own terms."""
    price, reductions = way.price, []
    for term in found:
        match term:
            case casting.CostModifier(change="less", plays=None):
                reductions.append((term.mana, term.times))
            case Keyword() if term.name in SUBSTITUTES:
                price = LeastPrice() if term.name == "convoke" else LeastPrice(0, price.symbols)
            case costs.Use() if term.reduces_by or term.reduces_each:
                is_generic = term.reduces_by in ("power", "mana_value")
                price = LeastPrice(0, price.symbols) if is_generic else LeastPrice()
            case mana_abilities.SpendAsThough(plays=None) | casting.Permission(any_mana=str()):
                price = LeastPrice(price.total, (), price.xs)
    return LeverWay(way.zones, price, way.condition, tuple(reductions))


def _way(
    zones: tuple[Zone, ...], price: LeastPrice, condition: Condition | None = None
) -> LeverWay:
    is_fixed = all(isinstance(term, terms.During | terms.Not) for term in walk(condition))
    return LeverWay(frozenset(zones), price, condition if is_fixed else None)


def _is_about_casting(ability: Ability) -> bool:
    """Whether it says only how its own card may be cast."""
    kinds = casting.Permission | casting.AlternativeCost | mana_abilities.SpendAsThough
    return isinstance(ability, kinds) and ability.plays is None


def _ways_to_cast(card: Card, index: int) -> tuple[LeverWay, ...]:
    traits, front = of_face(card, index), of_face(card, 0)
    own = traits.mana_cost
    is_back = index and card.layout in ("transform", "flip", "meld", "battle")
    zones: tuple[Zone, ...] = () if is_back else (HAND,)
    if index and card.layout in ("prepare", "split"):
        zones = (HAND, FIELD if card.layout == "prepare" else YARD)
    zones += (Zone.LIBRARY,) if facts_of(card, index).may_be_cast_in_a_search else ()
    if any(Touches.OWN_CAST in each.touches for each in traits.of(Unread)):
        return (_way(tuple(Zone), LeastPrice()),)
    ways = []
    for each in (front if is_back else traits).of(casting.Permission):
        if each.plays is None and each.instead is None:
            zones += each.zones
        elif each.plays is None and each.instead is not None:
            ways.append(_way(each.zones, _price_of(each.instead + each.extra, own), each.condition))
    usual = [own] if own else []
    usual += [each.mana_cost for each in traits.of(casting.Prototype)]
    ways += [_way(zones, _price_of((costs.PayMana(cost),))) for cost in usual]
    for other in traits.of(casting.AlternativeCost):
        if other.plays is None:
            where = zones + (other.from_zones or ())
            ways.append(_way(where, _price_of(other.cost, own), other.condition))
    for trigger in script_of(card, index).triggers:
        for offer in _offers(trigger) if happenings_of(trigger, True) else ():
            cost = offer.cost.costs or () if offer.cost else (costs.PayManaCost(),)
            ways.append(_way(_zones_of(trigger), _price_of(cost, own)))
    found = list(walk(tuple(a for a in traits.abilities if not isinstance(a, casting.Activated))))
    return tuple(_lessened(way, found) for way in ways)


def _offers(trigger: effects.Trigger) -> list[effects.Cast]:
    """Madness, miracle and their kin."""
    casts = (each for each in trigger.program.do if isinstance(each, effects.Cast))
    return [each for each in casts if each.what == effects.SOURCE and not each.copy]


def _zones_of(trigger: effects.Trigger) -> tuple[Zone, ...]:
    """Where its card must have got to."""
    if THIS not in parts_of(trigger.filter):
        return (trigger.zone,)
    if trigger.happenings & _FROM_ANYWHERE:
        return tuple(Zone)
    return (trigger.zone, YARD) if trigger.happenings & _BURIED else (trigger.zone,)


def _abilities(card: Card, index: int) -> Iterator[Ability]:
    """With those that it gives itself."""
    for ability in of_face(card, index).abilities:
        if not (
            isinstance(ability, continuous.Continuous) and ability.affects == terms.Objects(THIS)
        ):
            yield ability
            continue
        for change in ability.changes:
            typed = isinstance(change, continuous.AddTypes | continuous.SetTypes) and change
            if typed and (colors := colors_of_types(typed, ability.affects)):
                yield ManaAbility("", (costs.TapSymbol(),), (mana_abilities.Adds(tuple(colors)),))
                change = continuous.RemoveTypes()
            yield msgspec.structs.replace(ability, changes=(change,))


@lru_cache(maxsize=4096)
def lever_of(
    ability: ManaAbility | casting.Activated, card: Card | None, index: int, yours: bool
) -> Lever:
    reader = GainsReader(card, index, yours)
    reader.activated(ability)
    is_mana = isinstance(ability, ManaAbility)
    found = list(walk((ability.cost, getattr(ability, "modifiers", ()))))
    uses_up = any(
        costs.is_own(cost) and costs.verb_of(cost) not in ("untap", "reveal", "choose")
        for cost in ability.cost
    )
    is_limited = ability.limit or getattr(ability, "keyword", None) == "loyalty"
    times = 1 if uses_up else getattr(ability, "times", 1) if is_limited else ENDLESS
    taps = any(costs.is_own(cost) and costs.verb_of(cost) == "tap" for cost in ability.cost)
    way = _lessened(_way(ability.zones, _price_of(ability.cost), ability.condition), found)
    taps = taps and costs.TapSymbol() in ability.cost
    loyalty = sum(
        cost.amount
        for cost in ability.cost
        if isinstance(cost, costs.RemoveCounters) and cost.kind == "loyalty" and not cost.among
        if isinstance(cost.amount, int)
    )
    return Lever(
        "ability",
        (way,),
        reader.gains,
        index,
        taps,
        times,
        is_mana,
        needs_attacker=terms.Is("unblocked") in found,
        loyalty=loyalty,
    )


def _of_face(card: Card, index: int, yours: bool) -> Iterator[Lever]:
    traits, script = of_face(card, index), script_of(card, index)
    cast, enter = GainsReader(card, index, yours), GainsReader(card, index, yours)
    for ability in _abilities(card, index):
        if isinstance(ability, ManaAbility | casting.Activated):
            is_open = (
                ability.for_anyone if isinstance(ability, ManaAbility) else ability.by != Who.YOU
            )
            if (yours or is_open) and getattr(ability, "keyword", None) not in _WAITING:
                yield lever_of(ability, card, index, yours)
        elif _is_about_casting(ability):
            _as_it_is_cast(cast, ability)
        elif isinstance(ability, casting.Splice):
            reader = GainsReader(card, index, yours)
            reader.program(spell_program(card.faces[index]))
            way = _way((HAND,), _price_of(ability.cost))
            yield Lever("ability", (way,), reader.gains, index, times=ENDLESS)
        elif ability.zones == OWN:
            cast.static(ability)
        else:
            yield _static(ability, GainsReader(card, index, yours), index)
    if is_spell(card.faces[index]):
        cast.program(spell_program(card.faces[index]))
    standing = GainsReader(card, index, yours)
    for replacement in script.replacements:
        (enter if replacement.filter == THIS else standing).replacement(replacement)
    for rule in script.rules:
        standing.rule(rule)
    if yours and facts_of(card, index).controls_its_host:
        cast.give(Boon.ANYTHING)
        enter.give(Boon.ANYTHING)
    for trigger in script.triggers:
        happenings = happenings_of(trigger, yours)
        if trigger.filter == THIS:
            for reader, name in ((cast, "cast"), (enter, "enter")):
                if name in happenings:
                    reader.trigger(trigger)
            happenings -= {"cast", "enter"}
        if happenings:
            yield _of_trigger(trigger, happenings, GainsReader(card, index, yours), index)
    here = (_way((FIELD,), LeastPrice()),)
    yield Lever("static", here, standing.gains, index)
    yield Lever("enter", here, enter.gains, index)
    if "land" in traits.types:
        zones = [z for each in traits.of(casting.Permission) if not each.plays for z in each.zones]
        is_back = index and card.layout != "modal_dfc"
        yield Lever(
            "land", (_way(() if is_back else (HAND, *zones), LeastPrice()),), Gains(), index
        )
    else:
        stays = not is_spell(card.faces[index])
        ways, aims = _ways_to_cast(card, index), _targets_needed(card, index)
        times = 1 if all(way.zones <= {HAND} for way in ways) else ENDLESS
        yield Lever("cast", ways, cast.gains, index, times=times, is_permanent=stays, targets=aims)


def _targets_needed(card: Card, index: int) -> tuple[tuple[terms.Objects, ...], ...]:
    traits = of_face(card, index)
    has_others = any(each.targeting or each.becomes for each in traits.of(casting.AlternativeCost))
    if has_others or traits.of(Unread):
        return ()
    return tuple(
        target.objects
        for spell in traits.of(casting.SpellAbility)
        for target in spell.targeting.targets
        if not (spell.condition or target.condition or target.players)
        and isinstance(target.least, int)
        and target.least > 0
    )


def _as_it_is_cast(cast: GainsReader, ability: Ability) -> None:
    if isinstance(ability, casting.Permission):
        cast.pay(ability.extra + (ability.instead or ()))
    elif isinstance(ability, casting.AlternativeCost):
        cast.pay(ability.cost)
        cast.aim_at(ability.more_targets)
        if ability.via == "overload":
            cast.targets += [Target(each.objects, most=None) for each in cast.targets]
        elif ability.targeting and not ability.becomes:
            cast.give(Boon.ANYTHING)
        cast.give(Boon.HASTE if ability.via in ("dash", "blitz") else Boon(0))


def _static(ability: Ability, reader: GainsReader, index: int) -> Lever:
    if isinstance(ability, mana_abilities.TapTrigger) and ability.tapped in (THIS, terms.HOST):
        reader.mana(ability.adds)
        way = _way(ability.zones, LeastPrice())
        return Lever("static", (way,), reader.gains, index, is_mana_ability=True)
    reader.static(ability)
    is_own = isinstance(ability, Unread) and Touches.OWN_ABILITY in ability.touches
    zones = (HAND, FIELD, YARD) if is_own and ability.zones != (FIELD,) else ability.zones
    return Lever("static", (_way(zones, LeastPrice()),), reader.gains, index)


def _of_trigger(
    trigger: effects.Trigger, happenings: frozenset[str], reader: GainsReader, index: int
) -> Lever:
    rest = tuple(each for each in trigger.program.do if each not in _offers(trigger))
    program = msgspec.structs.replace(trigger.program, do=rest)
    reader.trigger(msgspec.structs.replace(trigger, program=program))
    is_once = trigger.filter == THIS and happenings <= _ONCE
    times = len(happenings) if is_once else 1 if trigger.once else ENDLESS
    after = (min(happenings), trigger.filter) if happenings in ({"enter"}, {"cast"}) else None
    way = _way(_zones_of(trigger), LeastPrice())
    return Lever("static", (way,), reader.gains, index, times=times, after=after)


@lru_cache(maxsize=4096)
def levers_of(card: Card, yours: bool) -> tuple[Lever, ...]:
    """The ways to play it, and whatever else could gain you something."""
    found = (each for index in range(len(card.faces)) for each in _of_face(card, index, yours))
    return tuple(each for each in found if each.gains or (yours and each.kind in ("cast", "land")))
