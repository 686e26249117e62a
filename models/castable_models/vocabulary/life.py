"""Effects that replace or prevent damage and changes of life (CR 614, 615)."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import ANYTHING, Amount, Filter, Who

DamageChange = Literal[
    "times", "plus", "minus", "half", "at_most", "raised_to", "none", "to_life",
    "to_counters", "unpreventable", "infect", "wither", "unknown",
]  # fmt: skip


class ChangesDamage(Ability, frozen=True):
    """What happens in place of damage that such a source would deal outside combat."""

    how: DamageChange
    """`half` is rounded down. With `to_life`, its controller gains that much life instead. `infect`
    and `wither` deal it as though the source had that keyword. With `to_counters`, a creature
    gets that many -1/-1 counters instead."""
    amount: Amount = 0
    players: Who | None = None
    permanents: Filter | None = None
    """Whose damage it changes; None is nobody's."""
    dealer: Filter = ANYTHING
    at_least: int = 1
    """It applies only to this much damage or more."""
    prevents: bool = False
    """It is a prevention effect, so it does nothing to damage that can't be prevented."""
    does_more: bool = False
    """It also does something that is not modelled, and that no payment depends on."""
    text: str = ""


class ChangesLife(Ability, frozen=True):
    """What happens in place of a change to these players' life."""

    event: Literal["gain", "loss", "damage", "payment"]
    """`damage` is the loss of life that damage causes (CR 120.3a). It is a `loss` too, as a
    `payment` is (CR 119.4)."""
    how: Literal["times", "plus", "lose", "floor", "exile", "unknown"]
    """`floor` leaves the life total at `amount` or more. `exile` takes that many cards from the
    library, if it has them."""
    amount: int = 0
    who: Who = Who.YOU
    by_own_effect: bool = False
    """Only where the player controls the spell or ability that causes it."""
    text: str = ""
