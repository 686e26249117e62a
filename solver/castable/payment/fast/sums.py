"""Amounts of mana, and the symbols of a cost, each packed into one integer.

There are only 63 sets of mana types. With a field for every set, Hall's condition for a whole board
is a sum and a subtraction: the mana is enough if no field borrows from its guard bit.
"""

from functools import lru_cache

from castable.board.tapping import Outcome
from castable.casting.symbols import decisions
from castable.casting.total_cost import choices
from castable.structs import MutableStruct, replace
from castable_models.caching import cached
from castable_models.mana import MANA_TYPES, ManaCost, type_bits
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    Gesture,
    PayLife,
    PayMana,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    Use,
    Verb,
    Waterbend,
)
from castable_models.vocabulary.terms import (
    THIS,
    Filter,
    Is,
    Objects,
    Quantity,
    Topmost,
    X,
    Zone,
    walk,
)

_SETS = range(1, 1 << len(MANA_TYPES))
_FIELD_BITS = 30
_GUARD = _FIELD_BITS - 1
_ONES = [1 << (_FIELD_BITS * (wanted - 1)) for wanted in _SETS]
_MANA = [sum(_ONES[s - 1] for s in _SETS if s & types) for types in (0, *_SETS)]
_SYMBOLS = [sum(_ONES[s - 1] for s in _SETS if not types & ~s) for types in (0, *_SETS)]

ANY_TYPE = _MANA[-1]
"""One mana that pays for any symbol."""
GENERIC = _ONES[-1]
"""One mana that pays only generic costs; or a cost of {1}."""
GUARDS = ANY_TYPE << _GUARD
PLENTY = 10_000
"""More than any cost read here. Fifty thousand objects of it still fit in a field."""
ENDLESS_MANA = ANY_TYPE * PLENTY
OWN_VERBS = (Verb.SACRIFICE, Verb.DISCARD, Verb.EXILE, Verb.RETURN)
_COUNTED_VERBS = (*OWN_VERBS, Verb.REVEAL, Verb.CHOOSE)
_COUNTED_OR_TAPPED = (*_COUNTED_VERBS, Verb.TAP)
_TAPPED, _UNTAPPED = Is("tapped"), Is("untapped")


def packed(lots: Outcome) -> int:
    """For each lot, so much mana of any of the types that it lists."""
    return sum([_MANA[type_bits(types)] * min(count, PLENTY) for types, count in lots])


def field_of(types: str) -> int:
    """The bit that is set in one packed mana if it can be of one of these types."""
    return _ONES[type_bits(types) - 1]


def amount_in(mana: int) -> int:
    """How much packed mana there is, of all types together."""
    return mana // GENERIC


def greater(one: int, other: int) -> int:
    """The greater of two packed amounts, field by field."""
    guards = ((one | GUARDS) - other) & GUARDS
    mask = guards - (guards >> _GUARD)
    return one & mask | other & ~mask


def without_end(mana: int) -> int:
    """PLENTY of each type of which there is any."""
    return ((((mana | GUARDS) - ANY_TYPE) & GUARDS) >> _GUARD) * PLENTY


def least_mana(cost: Cost) -> ManaCost:
    """The mana that this part asks for however it is paid."""
    if not isinstance(cost, PayMana) or type(cost.times) is not int:
        return ManaCost()
    loose = sum(symbol[0] in "2S" for symbol in cost.mana.symbols)
    symbols = tuple(s for s in cost.mana.symbols if s[0] not in "2S" and "P" not in s)
    return ManaCost(cost.mana.generic + loose, symbols) * cost.times


def needed(cost: ManaCost) -> int:
    """A cost of plain and hybrid symbols, packed; 0 if it is too large to bound."""
    if cost.mana_value() >= PLENTY:
        return 0
    symbols = [_SYMBOLS[type_bits(symbol.replace("/", ""))] for symbol in cost.symbols]
    return GENERIC * cost.generic + sum(symbols)


class CostVector(MutableStruct):
    """One way to pay a cost, with every choice of symbols and alternatives made."""

    need: int = 0
    """Its mana, packed."""
    amount: int = 0
    """How much mana that is."""
    saving: int = 0
    """The most that its own parts could take off that, packed."""
    simple: bool = True
    """That mana, and what the fields below say, are enough to pay it."""
    taps: bool = False
    life: int = 0
    counters: tuple[tuple[str, int], ...] = ()
    """Those that come off the source."""
    player_counters: tuple[tuple[str, int], ...] = ()
    leaves: tuple[Zone, ...] = ()
    """The zones from which the source itself is to be sacrificed, revealed or the like."""
    use: Use | None = None
    """One cost that takes other objects."""


def vectors_of(costs: Costs, tax: int, x: int) -> tuple[CostVector, ...]:
    """Each way to pay these costs with so much generic mana more. Callers change none."""
    return _vectors(costs, tax, x) if tax or x else _as_printed(costs)


@cached(8192)
def _as_printed(costs: Costs) -> tuple[CostVector, ...]:
    return _vectors(costs, 0, 0)


@lru_cache(maxsize=8192)
def _vectors(costs: Costs, tax: int, x: int) -> tuple[CostVector, ...]:
    found = []
    for way in choices(costs):
        rest, mana = CostVector(), ManaCost(tax)
        for cost in way:
            mana += _add(rest, cost, x)
        for decided in decisions(ManaCost(mana.generic + mana.xs * x, mana.symbols)):
            least = least_mana(PayMana(decided.mana))
            simple = rest.simple and least.mana_value() < PLENTY and "S" not in decided.mana.symbols
            life = rest.life + decided.life
            need = needed(least)
            found.append(replace(rest, need=need, amount=amount_in(need), simple=simple, life=life))
    return tuple(found)


def _add(vector: CostVector, cost: Cost, x: int) -> ManaCost:
    """Note one part of a cost in the vector, and return its mana."""
    stated = getattr(cost, "amount", None)
    amount = x if stated == X() else stated if type(stated) is int else None
    match cost:
        case PayMana(mana, int(times)):
            return mana * times
        case Waterbend() if amount is not None:
            vector.saving += GENERIC * min(amount, PLENTY)
            return ManaCost(amount)
        case PayLife() if amount is not None:
            vector.life += amount
        case RemoveCounters(str(kind), _, None) if amount is not None and not vector.counters:
            vector.counters = ((kind, amount),)
        case PayPlayerCounters(kind) if amount is not None and not vector.player_counters:
            vector.player_counters = ((kind, amount),)
        case TapSymbol() if not vector.taps:
            vector.taps = True
        case PutCounters(on=None) | Gesture():
            pass
        case PutCounters(_, _, Filter() as on) if vector.use is None:
            bearer = Use(Verb.CHOOSE, Objects(on))
            vector.simple &= _is_a_count(bearer)
            vector.use = bearer if _is_a_count(bearer) else None
        case Use() if cost.reduces_by or cost.reduces_each:
            vector.saving = ENDLESS_MANA
            vector.simple &= cost.reduces_by is None  # It may take no object at all.
        case Use(verb, objects, 1) if objects.filter == THIS and verb in _COUNTED_VERBS:
            vector.simple &= not vector.leaves
            vector.leaves = objects.zones
        case Use() if vector.use is None and _is_a_count(cost):
            vector.use = cost
        case _:
            vector.simple = False
    return ManaCost()


def _is_a_count(cost: Use) -> bool:
    """Whether any of the objects that fit it now will do, if they come to its number."""
    count = cost.count
    if isinstance(count, Total):
        plain = type(count.at_least) is int and not count.exactly and count.of != "card_types"
    else:
        plain = type(count) is int
    if (
        not plain
        or cost.tie is not None
        or cost.is_chosen_first
        or cost.verb not in _COUNTED_OR_TAPPED
    ):
        return False
    return not any(
        term == _TAPPED
        or (term == _UNTAPPED and cost.verb is not Verb.TAP)
        or isinstance(term, Quantity | Topmost)
        for term in walk(cost)
    )
