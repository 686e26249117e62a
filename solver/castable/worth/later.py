"""Mana worth leaving: for cards in hand together, and for the cards still to be drawn."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from castable.board.objects import GameObject
from castable.worth.losses import Loss, Reserve
from castable.worth.profile import name_of, profile
from castable.worth.survey import Survey, leaves_color
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone

_MOST_CARDS = 6
_MOST_SETS = 2
_MOST_COLORS = 3
_TOO_LATE = ("end", "cleanup")

Sources = tuple[tuple[str, int], ...]


class Outlay(NamedTuple):
    """An estimate of the mana that a play takes."""

    least: int
    most: int
    pips: str


class _Spell(NamedTuple):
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
                if (mana := sum([spell.mana for spell in some])) <= spare:
                    sets.append((mana, some))
            if len(sets) == before:
                break
        sets.sort(key=lambda each: -each[0])
        # With no two together, it still matters which one stays castable.
        singles = [(s.mana, (s,)) for s in sorted(spells, key=lambda spell: -spell.mana)]
        return self._best(sets, outlay, _MOST_SETS) or self._best(singles, outlay, 1)

    def _best(
        self, sets: Sequence[tuple[int, tuple[_Spell, ...]]], outlay: Outlay, most: int
    ) -> list[Reserve]:
        """Reserves for the first sets that may be castable, down to one that is sure to be."""
        survey = self._survey
        found: dict[tuple[int, str], Reserve] = {}
        for mana, some in sets:
            pips = "".join(sorted("".join([spell.pips for spell in some])))
            if (mana, pips) in found or not _covers(survey.sources, pips + outlay.pips):
                continue
            cost = sum([spell.cost for spell in some], ManaCost())
            is_sure = survey.mana - outlay.most >= mana and len(pips) == len(cost.symbols)
            if is_sure and _always_left(survey.sources, pips, outlay):
                break
            names = " and ".join([name_of(spell.obj) for spell in some])
            why = f"leaves mana for {names}" + " together" * (len(some) > 1)
            amount = 10 * len(some) + 6 * min(mana, 20) >> len(found)
            found[mana, pips] = Reserve(Loss(amount, why), cost)
            if len(found) == most:
                break
        return list(found.values())


def _wants(sources: Sources, pips: str) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    """For each set of these colours: how many pips have one, and the sources that make one."""
    colors = set(pips)
    for size in range(1, len(colors) + 1):
        for some in map(set, combinations(colors, size)):
            makers = [source for source in sources if not some.isdisjoint(source[0])]
            yield sum(map(pips.count, some)), makers


@lru_cache(maxsize=4096)
def _covers(sources: Sources, pips: str) -> bool:
    """Whether the sources could make all these pips at once, by Hall's theorem."""
    return all([sum([n for _, n in makers]) >= need for need, makers in _wants(sources, pips)])


@lru_cache(maxsize=4096)
def _always_left(sources: Sources, pips: str, outlay: Outlay) -> bool:
    """Whether these pips can still be made, whichever sources pay for the play."""
    for need, makers in _wants(sources, pips):
        made = "".join([colors for colors, _ in makers])
        taken = outlay.most - sum([pip not in made for pip in outlay.pips])
        if sum([n for _, n in makers]) - taken < need:
            return False
    return True


def color_reserves(survey: Survey, outlay: Outlay, draws: bool) -> list[Reserve]:
    """One mana of each colour that the library wants, if it is known or the play draws from it."""
    shares = survey.shares()
    if len(shares) < 2 or not (draws or survey.knows_library):
        return []  # The loss in tapping each source is enough for one colour.
    return [
        Reserve(Loss(4 + round(8 * shares[color]), leaves_color(color)), ManaCost(0, (color,)))
        for color in sorted(shares, key=lambda color: -shares[color])[:_MOST_COLORS]
        if _covers(survey.sources, outlay.pips + color)
        and not _always_left(survey.sources, color, outlay)
    ]
