"""The first tier: Hall's condition straight from sums kept for each card, with no problem built.

There are only 63 sets of mana types. A permanent's mana and a cost's symbols are each one integer
with a field for every set, so a board is a sum and a verdict is a subtraction.
"""

from functools import lru_cache

import msgspec

from castable.board.board import Board
from castable.board.mana import is_fixed, taps
from castable.board.objects import Characteristics, GameObject
from castable.pricing.purse import type_bits
from castable.pricing.total import COMMANDER_TAX
from castable.proposals.proposal import Proposal
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import (
    AdditionalCost,
    CostModifier,
    CostProhibition,
    Prohibition,
)
from castable_models.vocabulary.continuous import AsThoughHaste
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
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsFrom,
    DoublesPool,
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    Production,
    SpendAsThough,
    SpendOnly,
    TapTrigger,
)
from castable_models.vocabulary.terms import THIS, Zone

_SETS = range(1, 1 << len(MANA_TYPES))
_ALL = _SETS[-1]
_FIELD_BITS = 30
_GUARDS = sum(1 << (_FIELD_BITS * (at + 1) - 1) for at in range(len(_SETS)))
_PLENTY = 10_000
"""More than any cost read here. Ten thousand objects of it still fit in a field."""
_MEDDLING = (
    *(ManaReplacement, SpendAsThough, PayWithLife, AsThoughHaste, CostProhibition),
    *(AdditionalCost, Unread),
)
_PILES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)
_AIDS = frozenset({"convoke", "improvise", "delve"})
_OWN_VERBS = (Verb.SACRIFICE, Verb.DISCARD, Verb.EXILE, Verb.RETURN)
_BATTLEFIELD, _COMMAND = Zone.BATTLEFIELD, Zone.COMMAND


def _pack(amounts: list[int]) -> int:
    return sum(min(amount, _PLENTY) << (_FIELD_BITS * at) for at, amount in enumerate(amounts))


class _Output(msgspec.Struct, frozen=True):
    """What one untapped permanent can make."""

    sure: int
    most: int
    loss: int
    """The life that making `sure` may cost."""


@lru_cache(maxsize=1024)
def _output(abilities: tuple[ManaAbility, ...]) -> _Output | None:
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
        if free and is_fixed(ability) and not ability.restriction and isinstance(adds, Adds):
            assert isinstance(adds.times, int)
            loss = max(loss, ability.damage + sum(each for each in life if isinstance(each, int)))
            for mana in (choice * adds.times for choice in adds.choices):
                singles |= type_bits(mana) if len(mana) == 1 else 0
                several = mana if len(mana) > max(len(several), 1) else several
    masks = [type_bits(letter) for letter in several] or [singles]
    sure = [sum(bool(mask & wanted) for mask in masks) for wanted in _SETS]
    return _Output(_pack(sure), _pack(most), loss)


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
    return _PLENTY


def _least_mana(cost: Cost) -> ManaCost:
    """The mana that this part asks for however it is paid."""
    if not isinstance(cost, PayMana) or type(cost.times) is not int:
        return ManaCost()
    loose = sum(symbol[0] in "2S" for symbol in cost.mana.symbols)
    symbols = tuple(s for s in cost.mana.symbols if s[0] not in "2S" and "P" not in s)
    return ManaCost(cost.mana.generic + loose, symbols) * cost.times


class _Tab(msgspec.Struct, frozen=True):
    need: int
    """The least mana, packed."""
    simple: bool
    """That mana, and what the fields below say, are the whole of it."""
    taps: bool
    life: int
    counters: tuple[tuple[str, int], ...]
    leaves: tuple[Zone, ...]
    """The zones from which the source itself is to be sacrificed, discarded or the like."""


@lru_cache(maxsize=8192)
def _tab(costs: Costs, tax: int) -> _Tab | None:
    """None if something in it could make the mana less."""
    mana, simple, life = ManaCost(tax), True, 0
    counters: list[tuple[str, int]] = []
    leaves: list[Zone] = []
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
                simple = False
            case _:
                return None
    if mana.mana_value() >= _PLENTY:
        return None
    masks = [type_bits(symbol.replace("/", "")) for symbol in mana.symbols]
    need = [sum(not mask & ~wanted for mask in masks) for wanted in _SETS]
    need[-1] += mana.generic
    simple &= len(leaves) < 2 and len(counters) < 2 and costs.count(TapSymbol()) < 2
    return _Tab(_pack(need), simple, TapSymbol() in costs, life, tuple(counters), tuple(leaves))


class Glance:
    __slots__ = ("life", "loss", "modified", "most", "outputs", "sure")

    def __init__(self, life: int, modified: set[str]) -> None:
        self.life, self.modified = life, modified
        self.sure = self.most = _GUARDS
        self.loss = 0
        self.outputs: dict[GameObject, _Output] = {}

    def affordable(self, proposal: Proposal) -> bool | None:
        """Whether its own costs can be paid, with X zero; None if it takes more than a glance."""
        attempt, obj = proposal.attempt, proposal.object
        if attempt.action == "land":
            return True
        if proposal.modifiers or proposal.any_mana or attempt.action in self.modified:
            return None
        tax = 0
        if attempt.action == "cast":
            if _is_unusual(attempt.subject.traits):
                return None
            tax = COMMANDER_TAX * obj.entry.casts if attempt.zone is _COMMAND else 0
        tab = _tab(proposal.costs, tax)
        if tab is None:
            return None
        need = most_need = tab.need
        if tab.taps:
            if obj.entry.tapped:
                return False
            if own := self.outputs.get(obj):
                need, most_need = need + own.sure, need + own.most
        if (self.most - most_need) & _GUARDS != _GUARDS:
            return False
        if not tab.simple or (self.sure - need) & _GUARDS != _GUARDS:
            return None
        if (tab.life or self.loss) and self.life < tab.life + self.loss:
            return None
        for kind, amount in tab.counters:
            if dict(obj.entry.counters).get(kind, 0) < amount:
                return False
        if tab.leaves or tab.taps or tab.counters:
            ours = obj.controller == YOU and attempt.action != "cast"
            return True if ours and obj.zone in (tab.leaves or (_BATTLEFIELD,)) else None
        return True


def _is_unusual(traits: Characteristics) -> bool:
    kinds = traits.by_kind
    return SpendOnly in kinds or SpendAsThough in kinds or not _AIDS.isdisjoint(traits.keywords)


def glance_at(board: Board) -> Glance | None:
    """None unless all your mana comes from tapping permanents, and nothing meddles with it."""
    you = board.state.players[YOU]
    if you.mana_pool or any(map(board.statics, _MEDDLING)):
        return None
    for _, trigger in board.statics(TapTrigger):
        if trigger.adds:
            return None
    modified: set[str] = set()
    for _, rule in (*board.statics(CostModifier), *board.statics(Prohibition)):
        if rule.plays and "activate" in rule.plays.actions and rule.plays.mana_abilities != "not":
            return None
        if rule.plays and isinstance(rule, CostModifier):
            modified.update(rule.plays.actions)
    for zone in _PILES:
        for obj in board.zone(YOU, zone):
            for ability in obj.traits.by_kind.get(ManaAbility, ()):
                if zone in ability.zones:
                    return None
    glance = Glance(you.life, modified)
    for obj in board.zone(YOU, _BATTLEFIELD):
        traits = obj.traits
        if ManaAbility in traits.by_kind:
            output = _output_of(traits)
            if output is None:
                return None
            sick = obj.entry.summoning_sick and "creature" in traits.types  # CR 302.6
            if not obj.entry.tapped and (not sick or "haste" in traits.keywords):
                glance.outputs[obj] = output
                glance.sure += output.sure
                glance.most += output.most
                glance.loss += output.loss
    return glance


def _output_of(traits: Characteristics) -> _Output | None:
    found: _Output | None = traits.memo.get(_Output)
    if found is None:
        working = tuple(each for each in traits.of(ManaAbility) if _BATTLEFIELD in each.zones)
        found = traits.memo[_Output] = _output(working) if working else _Output(0, 0, 0)
    return found
