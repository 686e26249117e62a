"""The record of a payment, and the locked-in cost that it must meet."""

import msgspec

from castable.board.context import Attempt
from castable_models.mana import ManaCost
from castable_models.position.state import Id
from castable_models.vocabulary.costs import Costs


class Spent(msgspec.Struct, frozen=True, omit_defaults=True):
    """Mana taken from the pool."""

    mana: str
    id: Id | None = None
    """The object that made it; None for mana that was floating in the position."""


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that the payer does, to one object at most.

    `do` is `mana` (activate a mana ability), `pay` (spend mana from the pool), a `Verb`, `convoke`,
    `delve`, `improvise`, `waterbend`, `life`, `player_counters`, `remove_counters`,
    `put_counters`, `mill` or `exile_top`.
    """

    do: str
    id: Id | None = None
    card: str | None = None
    mana: str | None = None
    """All that a mana ability adds, triggered mana included, or all that `pay` spends."""
    ability: str | None = None
    """The mana ability's text."""
    costs: tuple["Step", ...] = ()
    """What pays for the mana ability, its own {T} included."""
    spent: tuple[Spent, ...] = ()
    """Which mana `pay` takes. Without it, the referee finds mana that fits."""
    amount: int | None = None
    """Of life, counters or cards; for a mana ability, its X."""
    counter: str | None = None
    before: bool = False
    """The mana ability is activated before the play is announced."""


class TotalCost(msgspec.Struct, frozen=True, eq=False):
    """A cost as it is locked in (CR 601.2f): every choice made, every amount a number."""

    attempt: Attempt
    mana: ManaCost
    """X is folded in. Hybrid symbols may remain; Phyrexian and two-brid ones are decided."""
    others: Costs = ()
    """No PayMana, PayManaCost, Waterbend or OneOf. Filters are read from the attempt's subject.
    An object that reduced the cost is pinned with the filter `WithId`."""
    x_mana: int = 0
    """How much of the generic mana may be paid only with `x_types`."""
    x_types: str = ""
    waterbend: int = 0
    """How much of the generic mana may be paid by waterbending."""
    had_x: bool = False
    any_mana: str | None = None
    """`color` or `type`: the permission lets mana be spent as though it were of any (CR 118.14)."""
    has_mana: bool = True
    """False if it has no mana part, not even {0}: then no mana ability fits in (CR 601.2g)."""


def face_cast(attempt: Attempt) -> int:
    """The number of the card's face that is being cast."""
    card, names = attempt.subject.entry.card, attempt.subject.traits.names
    if card is not None and len(card.faces) > 1:
        for number, face in enumerate(card.faces):
            if names == (face.name,):
                return number
    return 0


class Refusal(Exception):
    """A step that the rules do not allow. The referee says which step it was."""

    def __init__(self, why: str, rule: str) -> None:
        super().__init__(f"{why} (CR {rule})")


class Receipt(msgspec.Struct, frozen=True):
    """What a payment has taken so far: card names, by what happened to them."""

    tapped: tuple[str, ...] = ()
    sacrificed: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    exiled: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    life: int = 0
    """Paid, lost or owed to a trigger."""
    lethal: bool = False
    floating: str = ""
