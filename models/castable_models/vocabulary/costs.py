"""Costs (CR 118). A whole cost is a tuple of these parts."""

from enum import StrEnum
from typing import Literal

from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.vocabulary.terms import THIS, AllOf, Amount, Filter, Objects, Term, Zone


class Cost(Term, frozen=True):
    """One part of a cost."""


Costs = tuple[Cost, ...]


class PayMana(Cost, frozen=True):
    mana: ManaCost
    times: Amount = 1


class PayManaCost(Cost, frozen=True):
    """The card's own mana cost, in a cost that another card gives it. Unpayable if it has none."""

    of_host: bool = False
    """It is that of the permanent to which the source is attached."""


class Waterbend(Cost, frozen=True):
    """Generic mana for which artifacts and creatures may be tapped instead."""

    amount: Amount


class TapSymbol(Cost, frozen=True):
    """{T}, which summoning sickness stops (CR 302.6)."""


class UntapSymbol(Cost, frozen=True):
    """{Q}, which summoning sickness stops (CR 302.6)."""


class PayLife(Cost, frozen=True):
    amount: Amount


class PayPlayerCounters(Cost, frozen=True):
    kind: str
    amount: Amount


class Verb(StrEnum):
    TAP = "tap"
    UNTAP = "untap"
    SACRIFICE = "sacrifice"
    DISCARD = "discard"
    EXILE = "exile"
    RETURN = "return"
    """To its owner's hand."""
    TO_LIBRARY = "to_library"
    TO_GRAVEYARD = "to_graveyard"
    REVEAL = "reveal"
    CHOOSE = "choose"
    """The object only has to be there: behold, unattach."""


class Total(Term, frozen=True):
    """What the chosen objects must reach together: crew, collect evidence."""

    of: Literal["power", "crew_power", "saddle_power", "mana_value", "card_types"]
    at_least: Amount
    exactly: bool = False
    """It may not be exceeded either, and at least one object is chosen."""


Tie = Literal["name", "color", "card_type", "creature_type", "owner"]
"""What objects may have to share: "with the same name", "from a single graveyard"."""


class Use(Cost, frozen=True):
    """Do `verb` to some objects. `objects` says whose: the reader adds "you control" (CR 701.21a).

    "Sacrifice this" has the filter THIS and nothing else.
    """

    verb: Verb
    objects: Objects
    count: Amount | Total | Literal["all"] = 1
    at_random: bool = False
    reduces_by: Literal["power", "mana_value", "mana_cost"] | None = None
    """The one object chosen reduces the total cost: harmonize, emerge, offering."""
    reduces_each: ManaCost | None = None
    """Each object chosen reduces the total cost by this, and `count` is only the most allowed."""
    tie: Tie | None = None
    different_names: bool = False
    pays_its_cost: bool = False
    """The mana cost of the one object chosen is paid as well."""
    or_more: bool = False
    """The player may use more than `count`. Such a payment is neither made nor judged."""

    @property
    def is_chosen_first(self) -> bool:
        """Whether pricing goes through the choices of objects, each with costs of its own."""
        return bool(
            self.reduces_by or self.reduces_each or self.different_names or self.pays_its_cost
        )


class RemoveCounters(Cost, frozen=True):
    kind: str | None
    """None is any kind."""
    amount: Amount | Literal["all"] = 1
    among: Filter | None = None
    """The permanents that they may come from; None is the source."""
    from_one: bool = True
    zones: tuple[Zone, ...] = (Zone.BATTLEFIELD,)


class PutCounters(Cost, frozen=True):
    kind: str
    amount: Amount = 1
    on: Filter | None = None
    """The permanents of which one gets them; None is the source."""


class FromLibrary(Cost, frozen=True):
    """Mill, or exile, the top cards of your library."""

    verb: Literal["mill", "exile"]
    amount: Amount


class OneOf(Cost, frozen=True):
    choices: tuple[Costs, ...]
    """An empty choice makes the cost optional without making a play of its own."""


class Gesture(Cost, frozen=True):
    """A cost that can always be paid and changes nothing here: exert, an opponent gains life."""

    text: str


def is_exact(cost: Term) -> bool:
    """It takes objects that come to a total, no less and no more."""
    return isinstance(cost, Use) and isinstance(cost.count, Total) and cost.count.exactly


@cached(4096)
def is_own(cost: Cost) -> bool:
    """Whether it takes the ability's own source."""
    if not isinstance(cost, Use):
        return isinstance(cost, TapSymbol | UntapSymbol)
    test = cost.objects.filter
    return test == THIS or (isinstance(test, AllOf) and THIS in test.parts)


@cached(4096)
def verb_of(cost: Cost) -> str:
    """The `do` of the steps that pay it; empty for mana and life."""
    match cost:
        case Use():
            return cost.verb
        case TapSymbol():
            return Verb.TAP
        case UntapSymbol():
            return Verb.UNTAP
        case RemoveCounters():
            return "remove_counters"
        case PutCounters():
            return "put_counters"
        case PayPlayerCounters():
            return "player_counters"
        case FromLibrary():
            return "mill" if cost.verb == "mill" else "exile_top"
    return ""
