"""A permanent's mana, and a cost's symbols, each as one integer that is kept for the card.

There are only 63 sets of mana types. With a field for every set, Hall's condition for a whole board
is a sum and a subtraction.
"""

from functools import lru_cache

import msgspec

from castable.board.mana import taps
from castable.board.objects import Characteristics
from castable.payment.encode.mana_kinds import type_bits
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    PayLife,
    PayMana,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Use,
    Verb,
)
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsFrom,
    DoublesPool,
    ManaAbility,
    Production,
)
from castable_models.vocabulary.terms import THIS, Is, Quantity, Topmost, Zone, walk

_SETS = range(1, 1 << len(MANA_TYPES))
_ALL = _SETS[-1]
_FIELD_BITS = 30
GUARDS = sum(1 << (_FIELD_BITS * (at + 1) - 1) for at in range(len(_SETS)))
PLENTY = 10_000
"""More than any cost read here. Ten thousand objects of it still fit in a field."""
_ORDERED = (Is("tapped"), Is("untapped"))
_OWN_VERBS = (Verb.SACRIFICE, Verb.DISCARD, Verb.EXILE, Verb.RETURN)


GENERIC = 1 << (_FIELD_BITS * (len(_SETS) - 1))
"""One mana that pays only generic costs."""
ANY_TYPE = GUARDS >> (_FIELD_BITS - 1)


def _pack(amounts: list[int]) -> int:
    return sum(min(amount, PLENTY) << (_FIELD_BITS * at) for at, amount in enumerate(amounts))


class SourceSums(msgspec.Struct, frozen=True):
    """What one untapped permanent can make."""

    sure: int
    most: int
    loss: int
    """The life that making `sure` may cost."""


@lru_cache(maxsize=1024)
def _output(abilities: tuple[ManaAbility, ...]) -> SourceSums | None:
    """None if one of them does more than tap its source for mana."""
    for ability in abilities:
        lone = taps(ability) and all(type(c) in (TapSymbol, PayMana, PayLife) for c in ability.cost)
        special = ability.only_beforehand or ability.then_sacrifice or ability.life_gain
        if not lone or special or isinstance(ability.adds[0], DoublesPool):
            return None
    most = [max(_at_most(ability, wanted) for ability in abilities) for wanted in _SETS]
    singles, several, loss = 0, "", 0
    for ability in abilities:
        life = [cost.amount for cost in ability.cost if isinstance(cost, PayLife)]
        adds = ability.adds[0]
        free = len(ability.cost) == 1 + len(life) and all(type(each) is int for each in life)
        if (
            free
            and footprint(ability).is_fixed
            and not ability.restriction
            and isinstance(adds, Adds)
        ):
            assert isinstance(adds.times, int)
            loss = max(loss, ability.damage + sum(each for each in life if isinstance(each, int)))
            for mana in (choice * adds.times for choice in adds.choices):
                singles |= type_bits(mana) if len(mana) == 1 else 0
                several = mana if len(mana) > max(len(several), 1) else several
    masks = [type_bits(letter) for letter in several] or [singles]
    sure = [sum(bool(mask & wanted) for mask in masks) for wanted in _SETS]
    return SourceSums(_pack(sure), _pack(most), loss)


@lru_cache(maxsize=1024)
def is_mere_tap(ability: ManaAbility) -> bool:
    """It costs and does nothing else, and makes the same whatever has been tapped before it."""
    more = len(ability.cost) > 1 or ability.restriction or ability.damage or ability.marks
    return not more and not any(term in _ORDERED for term in walk(ability))


@lru_cache(maxsize=1024)
def sure_of(lots: tuple[tuple[str, int], ...]) -> int:
    """Packed: for each lot, so much mana of any of the types that it lists."""
    masks = [(type_bits(types), count) for types, count in lots]
    return _pack([sum(count for mask, count in masks if mask & wanted) for wanted in _SETS])


def _at_most(ability: ManaAbility, wanted: int) -> int:
    made = sum(_adds_at_most(production, wanted) for production in ability.adds)
    if wanted == _ALL:
        made -= sum(_least_mana(cost).mana_value() for cost in ability.cost)
    return max(made, 0)


def _adds_at_most(production: Production, wanted: int) -> int:
    if isinstance(production, Adds) and isinstance(production.times, int):
        fitting = (sum(bool(type_bits(each) & wanted) for each in c) for c in production.choices)
        return max(fitting) * production.times
    if isinstance(production, AddsFrom) and isinstance(production.times, int):
        return production.times * (len(MANA_TYPES) if production.how == "each" else 1)
    return PLENTY


def _least_mana(cost: Cost) -> ManaCost:
    """The mana that this part asks for however it is paid."""
    if not isinstance(cost, PayMana) or type(cost.times) is not int:
        return ManaCost()
    loose = sum(symbol[0] in "2S" for symbol in cost.mana.symbols)
    symbols = tuple(s for s in cost.mana.symbols if s[0] not in "2S" and "P" not in s)
    return ManaCost(cost.mana.generic + loose, symbols) * cost.times


class CostVector(msgspec.Struct, frozen=True):
    need: int
    """The least mana, packed."""
    simple: bool
    """That mana, and what the fields below say, are the whole of it."""
    taps: bool
    life: int
    counters: tuple[tuple[str, int], ...]
    leaves: tuple[Zone, ...]
    """The zones from which the source itself is to be sacrificed, discarded or the like."""
    use: Use | None = None
    """One cost that takes other objects, whether they are tapped or not."""


@lru_cache(maxsize=8192)
def vector_of(costs: Costs, tax: int) -> CostVector | None:
    """None if something in it could make the mana less."""
    mana, simple, life = ManaCost(tax), True, 0
    counters: list[tuple[str, int]] = []
    leaves: list[Zone] = []
    uses: list[Use] = []
    for cost in costs:
        match cost:
            case PayMana(printed, int(times)):
                mana += _least_mana(cost)
                simple &= _least_mana(cost) == ManaCost(printed.generic, printed.symbols) * times
            case PayLife(int(amount)):
                life += amount
            case RemoveCounters(str(kind), int(amount), None):
                counters.append((kind, amount))
            case Use(verb, objects, 1) if objects.filter == THIS and verb in _OWN_VERBS:
                leaves += objects.zones
            case TapSymbol() | PutCounters(on=None):
                pass
            case Use(reduces_by=None, reduces_each=None, verb=verb) if verb is not Verb.UNTAP:
                uses.append(cost)
                simple &= verb in _OWN_VERBS and type(cost.count) is int and not _minds_order(cost)
                simple &= cost.tie is None
            case _:
                return None
    if mana.mana_value() >= PLENTY:
        return None
    masks = [type_bits(symbol.replace("/", "")) for symbol in mana.symbols]
    need = [sum(not mask & ~wanted for mask in masks) for wanted in _SETS]
    need[-1] += mana.generic
    simple &= len(leaves) < 2 and len(counters) < 2 and costs.count(TapSymbol()) < 2
    use = uses[0] if uses else None
    return CostVector(
        _pack(need),
        simple and len(uses) < 2,
        TapSymbol() in costs,
        life,
        tuple(counters),
        tuple(leaves),
        use,
    )


def _minds_order(cost: Use) -> bool:
    return any(term in _ORDERED or isinstance(term, Quantity | Topmost) for term in walk(cost))


def output_of(traits: Characteristics) -> SourceSums | None:
    found: SourceSums | None = traits.memo.get(SourceSums)
    if found is None:
        working = tuple(each for each in traits.of(ManaAbility) if Zone.BATTLEFIELD in each.zones)
        found = traits.memo[SourceSums] = _output(working) if working else SourceSums(0, 0, 0)
    return found
