"""What a resolving effect remembers of its own doing, for words such as "this way"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches, stat_of
from castable.board.evaluate.traits import values_of
from castable.board.objects import GameObject
from castable_models.position.state import Id
from castable_models.vocabulary.effects import (
    DamageDealt,
    Deed,
    LifeLost,
    OfThose,
    ThatMany,
    ThisWay,
)
from castable_models.vocabulary.terms import ANYTHING, Quantity, Term, Zone, walk

_PUBLIC = [Zone.GRAVEYARD, Zone.EXILE]
_LEFT_IN = {
    **dict.fromkeys(("destroyed", "sacrificed", "discarded", "milled", "countered"), _PUBLIC),
    **{deed: [Zone.GRAVEYARD] for deed in ("died", "to graveyard")},
    **{deed: [Zone.HAND] for deed in ("drawn", "to hand")},
    "exiled": [Zone.EXILE],
    "returned": [Zone.HAND, Zone.BATTLEFIELD],
}
"""Where each deed that moves its object leaves it."""


class Memory:
    """One for each `Run`."""

    def __init__(self) -> None:
        self.deeds: list[tuple[Deed, GameObject]] = []
        """Each with its object as it was just before."""
        self.pile: list[GameObject] | None = None
        """The cards that were turned up together, less those chosen or moved since."""
        self.picked: set[Id] = set()
        """What the earlier parts of a pick of several parts have taken."""
        self.hits: list[GameObject] = []
        """The cards that the last "reveal until" was looking for."""
        self.spell: GameObject | None = None
        """The spell last spoken of."""
        self.damage = 0
        self.again = False
        """The process is to be repeated."""
        self.able: set[int] | None = None
        """The players who did what the last instruction asked of them."""
        self.doubt: Literal["hidden", "unread"] | None = None
        """Why some of the effect was left undone, so that its deeds are not all known."""

    def note(self, deed: Deed, objects: Sequence[GameObject]) -> None:
        self.deeds += [(deed, obj) for obj in objects]

    def take(self, objects: Sequence[GameObject]) -> None:
        """They are no longer among "the rest"."""
        if self.pile:
            ids = {obj.id for obj in objects}
            self.pile = [obj for obj in self.pile if obj.id not in ids]

    def those(self, pick: ThisWay, context: Context) -> list[GameObject]:
        if self.doubt:
            raise Undecided(self.doubt)
        done = {obj.id: obj for deed, obj in self.deeds if deed == pick.deed}.values()
        return [
            obj for obj in done if pick.filter == ANYTHING or matches(pick.filter, obj, context)
        ]

    def still_there(self, pick: ThisWay, context: Context) -> list[GameObject]:
        """Those objects as they are now, unless they have moved on since (CR 400.7)."""
        found = [(obj, context.board.by_id(obj.id)) for obj in self.those(pick, context)]
        return [
            now for obj, now in found if now and now.zone in _LEFT_IN.get(pick.deed, [obj.zone])
        ]

    def taken_away(self, aims: Sequence[GameObject | int], board: Board) -> list[GameObject]:
        """The cards that these have become, if this effect put them there (CR 400.7j)."""
        gone = {
            obj.id for deed, obj in self.deeds if deed in ("destroyed", "sacrificed", "countered")
        }
        found = [board.by_id(aim.id) for aim in aims if not isinstance(aim, int) and aim.id in gone]
        return [card for card in found if card and card.zone in _PUBLIC]

    def number(self, amount: OfThose, context: Context) -> int:
        objects = self.those(amount.those, context)
        if amount.how == "count":
            return len(objects)
        if amount.how == "card types":
            return len({each for obj in objects for each in values_of("card_type", obj, context)})
        stats = [stat_of(amount.stat, obj, context) or 0 for obj in objects]
        return sum(stats) if amount.how == "total" else max(stats, default=0)


@lru_cache(maxsize=4096)
def remembered_in(term: Term) -> tuple[Quantity, ...]:
    """The amounts in the term that only the resolving effect can give."""
    found = [
        each for each in walk(term) if isinstance(each, OfThose | ThatMany | LifeLost | DamageDealt)
    ]
    return tuple(dict.fromkeys(found))
