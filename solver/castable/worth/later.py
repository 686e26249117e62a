"""Mana worth leaving: for cards in hand together, and for the cards still to be drawn."""

from itertools import combinations
from operator import itemgetter

from castable.board.objects import GameObject
from castable.structs import FrozenStruct
from castable.worth.losses import Loss, Reserve
from castable.worth.profile import name_of, profile
from castable.worth.survey import Survey, leaves_color
from castable_models.caching import cached
from castable_models.mana import ManaCost, type_bits
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone

_MOST_CARDS = 6
_MOST_SETS = 2
_TOO_LATE = ("end", "cleanup")
_MANA_OF_SET = itemgetter(0)

Sources = list[tuple[int, int]]


class Outlay(FrozenStruct):
    """An estimate of the mana that a play takes."""

    least: int
    most: int
    pips: str


class _Spell(FrozenStruct):
    mana: int
    pips: str
    cost: ManaCost
    obj: GameObject


class SpellsInHand:
    """The spells that you could still cast before you next untap."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        board = survey.board
        any_time = board.state.active == YOU and board.state.step not in _TOO_LATE
        self._spells: list[_Spell] = []
        self._untimely = 0
        for obj in board.zone(YOU, Zone.HAND) + board.zone(YOU, Zone.COMMAND):
            cost, mana = obj.traits.mana_cost, obj.traits.mana_value
            if cost is None or not 0 < mana < survey.mana:
                continue
            known = profile(obj)
            if not (any_time or known.is_instant):
                self._untimely += 1
                continue
            if cost.xs or obj.entry.casts:
                more = cost.xs + 2 * obj.entry.casts * (obj.zone is Zone.COMMAND)  # CR 903.8
                cost, mana = ManaCost(cost.generic + more, cost.symbols), mana + more
            self._spells.append(_Spell(mana, known.pips, cost, obj))

    def reserves(self, played: GameObject, outlay: Outlay) -> list[Reserve]:
        """The best few sets of them that this play may or may not leave castable together."""
        spare = self._survey.mana - outlay.least
        spells = [s for s in self._spells if s.mana <= spare and s.obj is not played][:_MOST_CARDS]
        if not spells or len(spells) + self._untimely < 2:
            return []
        sets: list[tuple[int, tuple[_Spell, ...]]] = []
        for size in range(2, min(len(spells), spare, 4) + 1):
            before = len(sets)
            for some in combinations(spells, size):
                if (mana := sum(spell.mana for spell in some)) <= spare:
                    sets.append((mana, some))
            if len(sets) == before:
                break
        if found := self._best(sets, outlay, _MOST_SETS):
            return found
        # With no two together, it still matters which one stays castable.
        return self._best([(spell.mana, (spell,)) for spell in spells], outlay, 1)

    def _best(
        self, sets: list[tuple[int, tuple[_Spell, ...]]], outlay: Outlay, most: int
    ) -> list[Reserve]:
        """Reserves for the dearest sets that may be castable, down to one that is sure to be."""
        survey = self._survey
        found: dict[tuple[int, str], Reserve] = {}
        if len(sets) > 1:
            sets.sort(key=_MANA_OF_SET, reverse=True)
        for mana, some in sets:
            pips = _in_order("".join([spell.pips for spell in some]))
            if (mana, pips) in found or not _covers(survey.sources, pips + outlay.pips):
                continue
            symbols: tuple[str, ...] = ()
            for spell in some:
                symbols += spell.cost.symbols
            is_sure = survey.mana - outlay.most >= mana and len(pips) == len(symbols)
            if is_sure and _always_left(survey.sources, pips, outlay):
                break
            names = " and ".join([name_of(spell.obj) for spell in some])
            why = f"leaves mana for {names}" + " together" * (len(some) > 1)
            amount = 10 * len(some) + 6 * min(mana, 20) >> len(found)
            cost = ManaCost(sum([spell.cost.generic for spell in some]), symbols)
            found[mana, pips] = Reserve(Loss(amount, why), cost)
            if len(found) == most:
                break
        return list(found.values())


@cached(4096)
def _in_order(pips: str) -> str:
    return "".join(sorted(pips))


def _covers(sources: Sources, pips: str) -> bool:
    """Whether the sources could make all these pips at once, by Hall's theorem."""
    for colors, need in _wants(pips):
        if sum(amount for made, amount in sources if made & colors) < need:
            return False
    return True


def _always_left(sources: Sources, pips: str, outlay: Outlay) -> bool:
    """Whether these pips can still be made, whichever sources pay for the play."""
    for colors, need in _wants(pips):
        have = theirs = 0
        for made, amount in sources:
            if made & colors:
                have, theirs = have + amount, theirs | made
        taken = outlay.most - sum(1 for pip in outlay.pips if not type_bits(pip) & theirs)
        if have - taken < need:
            return False
    return True


@cached(4096)
def _wants(pips: str) -> tuple[tuple[int, int], ...]:
    """Each set of these colours, as bits, with how many of the pips have one of them."""
    colors = sorted(set(pips))
    sets = [some for size in range(len(colors)) for some in combinations(colors, size + 1)]
    return tuple([(type_bits("".join(some)), sum(map(pips.count, some))) for some in sets])


def color_reserves(survey: Survey, outlay: Outlay, draws: bool) -> list[Reserve]:
    """One mana of each colour that the library wants, if it is known or the play draws from it."""
    shares = survey.shares()
    if len(shares) < 2 or not (draws or survey.knows_library):
        return []  # The loss in tapping each source is enough for one colour.
    return [
        _for_color((color, 4 + round(8 * share)))
        for color, share in survey.most_wanted()
        if color in survey.supply and not _always_left(survey.sources, color, outlay)
        if _covers(survey.sources, outlay.pips + color)
    ]


@cached(64)
def _for_color(key: tuple[str, int]) -> Reserve:
    color, amount = key
    return Reserve(Loss(amount, leaves_color(color)), ManaCost(0, (color,)))
