"""The terms of the objective's `worth` level. Tapping a basic land loses about 10."""

from castable.structs import ValueStruct
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.position.state import Id
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.mana_abilities import ManaAbility

GREATEST_LOSS = 1000


class Loss(ValueStruct):
    amount: int
    why: str = ""
    """A phrase for the payment that avoids it: "spares Griselbrand for Reanimate"."""

    def __add__(self, other: "Loss") -> "Loss":
        """Both losses, with the phrase of the greater one that has any."""
        first, second = (self, other) if self.amount >= other.amount else (other, self)
        return Loss(min(self.amount + other.amount, GREATEST_LOSS), first.why or second.why)


NO_LOSS = Loss(0)


class ManaBonus(ValueStruct):
    """A loss, unless at least so much of such mana is spent on the play itself."""

    loss: Loss
    types: str = MANA_TYPES
    at_least: int = 1
    makers: frozenset[Id] | None = None
    """The objects that must have made it. None is any."""
    snow: bool = False
    ability: ManaAbility | None = None
    """The ability of theirs that must have made it. None is any."""


class Reserve(ValueStruct):
    """A loss, unless the payment leaves this mana to be made and `count` of these objects."""

    loss: Loss
    mana: ManaCost = ManaCost()
    objects: tuple[Id, ...] = ()
    count: int = 0
    by_card_types: bool = False
    """`count` is of the card types among the objects that stay where they are."""


def target_stays(ids: tuple[Id, ...], count: int) -> Reserve:
    """A play should not be paid for with the objects that it needs as targets."""
    return Reserve(Loss(600, "spares its target"), objects=ids, count=count)


Uses = dict[tuple[Id, Verb], Loss]


class PlayWorth(ValueStruct):
    """The terms that belong to one play."""

    uses: Uses
    """These replace `Worth.of_use`."""
    bonuses: tuple[ManaBonus, ...]
    reserves: tuple[Reserve, ...]
