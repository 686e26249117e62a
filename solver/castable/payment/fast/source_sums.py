"""The least and the most mana that one object can make, as packed sums."""

from functools import lru_cache

from castable.board.production import repeated_outcomes
from castable.board.tapping import Outcome, taps
from castable.payment.fast.sums import (
    ANY_TYPE,
    ENDLESS_MANA,
    GENERIC,
    OWN_VERBS,
    PLENTY,
    amount_in,
    field_of,
    greater,
    least_mana,
    needed,
    packed,
    without_end,
)
from castable.structs import FrozenStruct
from castable_models.caching import cached
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.vocabulary.costs import (
    Cost,
    PayLife,
    PayMana,
    PutCounters,
    TapSymbol,
    Use,
    Verb,
)
from castable_models.vocabulary.footprint import LIFE, POOL, footprint
from castable_models.vocabulary.mana_abilities import Adds, AddsFrom, ManaAbility, Production
from castable_models.vocabulary.terms import THIS, YOURS, AllOf, Is, Objects, Zone

_MOST_FED = 5
"""The most mana in an ability's own cost for which it still counts toward the least."""
_WHOLE_HAND = {YOURS, Is("card")}


class SureUse(FrozenStruct):
    """One activation that takes nothing but mana, life and its own source."""

    ability: ManaAbility
    makes: int
    units: tuple[int, ...]
    """Some of that mana, one by one, to pay for other mana abilities."""
    fed: tuple[int, ...]
    """For each mana in its cost, the field of the types that can pay it."""
    loss: int
    """The life that it may cost."""
    gives_up: bool


class AbilitySums(FrozenStruct):
    """What one mana ability can make."""

    ability: ManaAbility
    need: int
    """The least mana that one activation costs."""
    most: int
    """By all its activations together, less the mana that they cost."""
    uses: tuple[SureUse, ...]


class SourceSums(FrozenStruct):
    """What one object can make with all its mana abilities."""

    abilities: tuple[AbilitySums, ...]
    sure: int
    """By a tap that needs no mana, for any use."""
    units: tuple[int, ...]
    loss: int
    """The life that making `sure` may cost."""
    painless: int
    """What such a tap makes at no loss of life."""
    others: tuple[SureUse, ...]
    """What it can surely do in place of that tap."""
    most: int
    most_by_tap: int
    """The part of `most` that needs {T}."""
    is_exact: bool
    """The board has nothing to add, unless it has a static ability that bears on mana."""
    takes_mana: bool
    pays_life: bool
    is_particular: bool
    """One of its abilities may be of no use to some plays, or may itself be beyond your means."""


@cached(4096)
def by_its_text(ability: ManaAbility) -> AbilitySums:
    """The bounds that hold on any board where no static ability bears on mana."""
    most = sum([_at_most(production) for production in ability.adds])
    adds, uses = ability.adds[0], tuple[SureUse, ...]()
    if _is_plain(ability) and isinstance(adds, Adds) and isinstance(adds.times, int):
        outcomes = repeated_outcomes(adds.choices, adds.times, adds.mixed)
        cost = sum([c.mana for c in ability.cost if isinstance(c, PayMana)], ManaCost())
        uses = sure_uses(ability, tuple(outcomes), cost, ability.damage)
    need = needed(sum(map(least_mana, ability.cost), ManaCost()))
    return AbilitySums(ability, need, in_all(ability, most, None), uses)


def _is_plain(ability: ManaAbility) -> bool:
    return footprint(ability).is_fixed and len(ability.adds) == 1 and type(ability.adds[0]) is Adds


def _at_most(production: Production) -> int:
    if isinstance(production, Adds) and isinstance(production.times, int):
        return most_of(tuple(repeated_outcomes(production.choices, production.times, False)))
    if isinstance(production, AddsFrom) and isinstance(production.times, int):
        each = len(MANA_TYPES) if production.how == "each" else 1
        return ANY_TYPE * min(production.times * each, PLENTY)
    return ENDLESS_MANA


@cached(4096)
def most_of(outcomes: tuple[Outcome, ...]) -> int:
    """The most of each set of types that one of these outcomes has."""
    most = 0
    for outcome in outcomes:
        most = greater(most, packed(outcome))
    return most


def in_all(ability: ManaAbility, each: int, times: int | None) -> int:
    """The most from an ability that makes `each`, and can be paid for so many times if known."""
    cost = sum([least_mana(part).mana_value() for part in ability.cost])
    amount = amount_in(each)
    if amount < PLENTY:
        each -= GENERIC * min(cost, amount)
    if taps(ability) or ability.limit or _gives_itself_up(ability):
        return 0 if times == 0 else each
    return without_end(each) if times is None or amount * times >= PLENTY else each * times


def _takes_itself(cost: Cost) -> bool:
    if not isinstance(cost, Use):
        return False
    return cost.objects.filter == THIS and cost.count == 1 and cost.verb in OWN_VERBS


def _gives_itself_up(ability: ManaAbility) -> bool:
    return any(map(_takes_itself, ability.cost))


@cached(4096)
def empties_hand_first(ability: ManaAbility) -> bool:
    """Whether it discards your whole hand before a play can begin (CR 304.5)."""
    return ability.only_beforehand and any(
        isinstance(cost, Use)
        and cost.verb is Verb.DISCARD
        and cost.count == "all"
        and _is_whole_hand(cost.objects)
        for cost in ability.cost
    )


def _is_whole_hand(objects: Objects) -> bool:
    parts = objects.filter.parts if isinstance(objects.filter, AllOf) else (objects.filter,)
    return objects.zones == (Zone.HAND,) and _WHOLE_HAND.issuperset(parts)


@lru_cache(maxsize=4096)
def sure_uses(
    ability: ManaAbility, outcomes: tuple[Outcome, ...], cost: ManaCost, damage: int
) -> tuple[SureUse, ...]:
    """One for each outcome, if it can be activated while paying and `cost` is its mana."""
    life, own = 0, 0
    for part in ability.cost:
        if isinstance(part, PayLife) and isinstance(part.amount, int):
            life += part.amount
        elif isinstance(part, Use) and _takes_itself(part):
            own += 1 if set(ability.zones) <= set(part.objects.zones) else 2
        elif isinstance(part, PutCounters) and part.on is None and ability.limit:
            own += 1  # It may die of them.
        elif not (isinstance(part, TapSymbol) or (isinstance(part, PayMana) and part.times == 1)):
            return ()
    fussy = cost.xs or cost.mana_value() > _MOST_FED or least_mana(PayMana(cost)) != cost
    if fussy or own > 1 or ability.only_beforehand or ability.sorcery_timing:
        return ()
    gives_up = bool(own or ability.then_sacrifice)
    if gives_up and not footprint(ability).is_steady:
        return ()
    fed = (*[field_of(s.replace("/", "")) for s in cost.symbols], *[GENERIC] * cost.generic)
    return tuple(
        SureUse(ability, packed(lots), _units(lots), fed, life + damage, gives_up)
        for lots in outcomes
        if lots
    )


def _units(lots: Outcome) -> tuple[int, ...]:
    return tuple(packed(((types, 1),)) for types, n in lots for _ in range(min(n, _MOST_FED)))


def most_together(abilities: tuple[AbilitySums, ...] | list[AbilitySums]) -> tuple[int, int]:
    """The most that one object makes by these abilities, and how much of that needs {T}."""
    by_tap = rest = 0
    for each in abilities:
        if taps(each.ability):
            by_tap = greater(by_tap, each.most)
        else:
            rest += each.most
    return by_tap + rest, by_tap


def combined(abilities: tuple[AbilitySums, ...]) -> SourceSums:
    """The sums of an object that has these abilities."""
    uses = [use for each in abilities for use in each.uses]
    free = [
        use
        for use in uses
        if taps(use.ability) and not (use.fed or use.gives_up or use.ability.restriction)
    ]
    sure, units, loss = _best_tap(free)
    painless = _best_tap([use for use in free if not use.loss])[0]
    others = tuple([use for use in uses if greater(sure, use.makes) != sure])
    most, by_tap = most_together(abilities)
    exact = all([_is_exact(each.ability) for each in abilities])
    paid = footprint(tuple([part for each in abilities for part in each.ability.cost])).changes
    takes_mana = bool(paid & POOL)
    picky = any([each.ability.restriction or each.ability.only_beforehand for each in abilities])
    return SourceSums(
        abilities, sure, units, loss, painless, others, most, by_tap, exact, takes_mana,
        bool(paid & LIFE), takes_mana or picky,
    )  # fmt: skip


def _best_tap(uses: list[SureUse]) -> tuple[int, tuple[int, ...], int]:
    """The mana of the use that makes the most, the same one by one, and the life it may cost."""
    sure, units, loss = 0, tuple[int, ...](), 0
    for use in uses:
        if amount_in(use.makes) > max(amount_in(sure), 1):
            sure, units, loss = use.makes, use.units, use.loss
        elif amount_in(sure) <= 1:  # One mana, of any of the types that these make.
            sure, loss = greater(sure, use.makes), max(loss, use.loss)
            units = (sure,)
    return sure, units, loss


@cached(4096)
def _is_exact(ability: ManaAbility) -> bool:
    return _is_plain(ability) and not footprint(ability).takes_others
