"""The kinds of mana on a board, and which symbols of a cost each of them can pay."""

from collections import Counter
from functools import lru_cache

from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.pool import Mana
from castable.board.spending import as_though, may_spend, only_colorless, spendable_types
from castable.payment.problem import FIRST_KIND, FOR_GENERIC, FOR_WATERBEND, TYPES, Pips
from castable.referee.steps import TotalCost
from castable.structs import KeyStruct, replace
from castable.worth import ManaBonus
from castable_models.caching import cached
from castable_models.mana import COLORS, MANA_TYPES, ManaCost, type_bits
from castable_models.position.state import Id
from castable_models.vocabulary.mana_abilities import ManaAbility, SpendAsThough, SpendOnly

_PLAIN, _SNOW = 0, 1
_SUBSTITUTES = frozenset({"convoke", "improvise", "delve"})


class Spendable(KeyStruct):
    """Which labels may go toward one cost. Each number has the bit of W in each such label."""

    any: int
    generic: int
    snow: int
    types: str = MANA_TYPES
    further: tuple[tuple[str, str], ...] = ()
    """Each mana type with those that it may be spent as."""
    colorless: str = ""
    """The types that can be spent only as colourless mana."""
    snow_as_any: bool = False
    """Mana from snow sources may be spent as any colour."""


def _first_bit(label: int) -> int:
    return 1 << (FIRST_KIND + label * TYPES)


def every_label(types: str) -> int:
    """The mask of mana of these types, under whatever restriction."""
    return _MANY_LABELS * type_bits(types)


_MANY_LABELS = sum(map(_first_bit, range(64)))
_BOTH = _first_bit(_PLAIN) | _first_bit(_SNOW)
_UNRESTRICTED = Spendable(_BOTH, _BOTH, _first_bit(_SNOW))


class ManaKinds:
    """Mana gets a label for each way in which costs can tell it apart."""

    def __init__(self, board: Board, by_source: bool, marked: frozenset[Id] = frozenset()) -> None:
        """`by_source` tells the mana of all sources apart; else only the `marked` objects' is."""
        self.marked = marked
        self.board = board
        self.by_source = by_source
        self.labels: dict[object, tuple[int, Mana, ManaAbility | None]] = {}
        """Each label's number, a mana that has it, and for a marked object the ability."""
        self.doubt: Undecided | None = None

    def mask(self, mana: Mana, ability: ManaAbility | None = None) -> int:
        source = mana.source
        snow = source is not None and "snow" in source.traits.types  # CR 107.4h
        label = _SNOW if snow else _PLAIN
        if source is None or source.entry.id not in self.marked:
            ability = None
        if source is not None and (mana.restriction or self.by_source or ability):
            key = mana.restriction, source.traits, source.zone, source.entry.chosen, ability
            sample = Mana(MANA_TYPES, source, mana.restriction)
            label = self.labels.setdefault(key, (len(self.labels) + 2, sample, ability))[0]
        return _first_bit(label) * type_bits(mana.types)

    def unrestricted(self) -> Spendable:
        """The mana that may go toward any cost."""
        if not self.labels:
            return _UNRESTRICTED
        free = sum([_first_bit(n) for n, mana, _ in self.labels.values() if not mana.restriction])
        return Spendable(_BOTH | free, _BOTH | free, self._snow() & (_BOTH | free))

    def _snow(self) -> int:
        sources = [(n, mana.source) for n, mana, _ in self.labels.values() if mana.source]
        return sum(
            [_first_bit(n) for n, obj in sources if "snow" in obj.traits.types], _first_bit(_SNOW)
        )

    def earning(self, bonus: ManaBonus) -> int:
        """The kinds that count toward the bonus. Its makers must be among the marked."""
        labels = _BOTH if bonus.makers is None else 0
        for label, mana, ability in self.labels.values():
            by_maker = ability and mana.source and mana.source.id in (bonus.makers or ())
            if bonus.makers is None or (by_maker and bonus.ability in (None, ability)):
                labels |= _first_bit(label)
        return (labels & self._snow() if bonus.snow else labels) * type_bits(bonus.types)

    def spendable(self, attempt: Attempt, cost: ManaCost, hopeful: bool = False) -> Spendable:
        board = self.board
        own = attempt.subject.traits.by_kind
        picky = attempt.action == "cast" and (SpendOnly in own or SpendAsThough in own)
        picky = picky or bool(attempt.only_mana)
        if not (self.labels or picky or board.statics(SpendAsThough)):
            return _UNRESTRICTED
        usable = generic = snow = 0
        unlabelled = Mana(MANA_TYPES)
        labelled = [(label, mana) for label, mana, _ in self.labels.values()]
        for label, mana in ((_PLAIN, unlabelled), (_SNOW, unlabelled), *labelled):
            try:
                allowed = may_spend(board, mana, attempt, cost)
            except Undecided as doubt:
                self.doubt, allowed = doubt, hopeful
            if allowed:
                usable |= _first_bit(label)
                if not (mana.restriction and mana.restriction.not_generic):
                    generic |= _first_bit(label)
                if label == _SNOW or (mana.source and "snow" in mana.source.traits.types):
                    snow |= _first_bit(label)
        further = tuple(as_though(board, attempt).items())
        types = spendable_types(attempt) or MANA_TYPES
        return Spendable(usable, generic, snow, types, further, only_colorless(board, attempt))

    def pips(self, total: TotalCost, hopeful: bool = False) -> Pips:
        mana = total.mana
        seen = ManaCost(mana.generic, mana.symbols, 1) if total.had_x else mana
        spendable = self.spendable(total.attempt, seen, hopeful)
        if total.any_mana == "snow":
            spendable = replace(spendable, snow_as_any=True)
        elif total.any_mana:  # CR 118.14
            as_any = MANA_TYPES if total.any_mana == "type" else COLORS
            further = (*spendable.further, *[(letter, as_any) for letter in MANA_TYPES])
            spendable = replace(spendable, further=further)
        substituted = bool(substitutes_for(total))
        if substituted or total.x_mana:
            return _pips(mana, spendable, substituted, total.x_mana, total.x_types, total.waterbend)
        return pips_of(mana, spendable)


def substitutes_for(total: TotalCost) -> tuple[str, ...]:
    """The keywords that let objects pay in place of mana."""
    attempt = total.attempt
    substitutes = ("waterbend",) if total.waterbend else ()
    keywords = attempt.subject.traits.keywords
    if attempt.action == "cast" and keywords and not keywords.isdisjoint(_SUBSTITUTES):
        return (*sorted(keywords & _SUBSTITUTES), *substitutes)
    return substitutes


def pips_of(cost: ManaCost, spendable: Spendable) -> Pips:
    """The symbols of a cost that only mana pays."""
    return _unrestricted_pips(cost) if spendable is _UNRESTRICTED else _pips(cost, spendable)


@cached(4096)
def _unrestricted_pips(cost: ManaCost) -> Pips:
    return _pips(cost, _UNRESTRICTED)


@lru_cache(maxsize=4096)
def _pips(
    cost: ManaCost,
    spendable: Spendable,
    substituted: bool = False,
    x_mana: int = 0,
    x_types: str = "",
    waterbend: int = 0,
) -> Pips:
    """CR 107.4. Phyrexian and two-brid symbols have been decided by now."""
    allowed = type_bits(spendable.types)

    def payers(types: str) -> int:
        also = "".join(real for real, pretend in spendable.further if set(pretend) & set(types))
        barred = 0 if "C" in types else type_bits(spendable.colorless)
        return type_bits(types + also) & allowed & ~barred

    counts: dict[int, int] = {}
    for symbol, times in Counter(cost.symbols).items():
        if symbol == "S":
            mask = spendable.snow * allowed
        else:
            types = symbol.replace("/", "")
            mask = spendable.any * payers(types)
            if spendable.snow_as_any and types != "C":
                mask |= spendable.snow * (allowed & ~type_bits(spendable.colorless))
            mask |= type_bits(types.replace("C", "")) if substituted else 0
        counts[mask] = counts.get(mask, 0) + times
    aid = FOR_GENERIC if substituted else 0
    generic = spendable.generic * allowed | aid
    waterbend = min(waterbend, cost.generic - x_mana)
    for mask, count in (
        (spendable.generic * payers(x_types) | aid, x_mana),
        (generic | FOR_WATERBEND, waterbend),
        (generic, cost.generic - x_mana - waterbend),
    ):
        if count:
            counts[mask] = counts.get(mask, 0) + count
    return tuple(counts.items())
