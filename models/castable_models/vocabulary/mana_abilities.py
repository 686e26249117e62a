"""Abilities that make mana, change what is made, or change how it may be spent (CR 106, 605)."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability, Plays
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Amount, Condition, Filter, Objects, Term, Who


class Production(Term, frozen=True):
    """Mana that an ability adds."""


class Adds(Production, frozen=True):
    """One of these strings of mana types, `times` over: "{G} or {U}" is ("G", "U")."""

    choices: tuple[str, ...]
    times: Amount = 1
    mixed: bool = False
    """Each of the `times` is chosen apart: "in any combination of colors"."""


class Palette(Term, frozen=True):
    """Mana types that the game state decides."""

    of: Literal["colors", "could_produce", "commander", "chosen", "imprinted", "paid"]
    """The colours of `objects`, or what they could produce (CR 106.7); your commanders' colour
    identity; the source's chosen colours; its imprinted card's; what the object that paid the
    cost could produce."""
    objects: Objects | None = None
    colors_only: bool = True


class AddsFrom(Production, frozen=True):
    """`times` mana from the palette: all of one type, in any mix, or that many of each type."""

    palette: Palette
    times: Amount = 1
    how: Literal["one", "mixed", "each"] = "one"


class AddsEither(Production, frozen=True):
    choices: tuple[Production, ...]


class AddsIf(Production, frozen=True):
    """ "If..., add... instead"."""

    condition: Condition
    then: tuple[Production, ...]
    otherwise: tuple[Production, ...] = ()


class AddsDevotion(Production, frozen=True):
    """Mana of one colour, as much as your devotion to it (CR 700.5)."""


class AddsProduced(Production, frozen=True):
    """In a trigger: one more mana of a type that was just made, and is among these."""

    among: str | Palette = "WUBRGC"
    times: Amount = 1


class DoublesPool(Production, frozen=True):
    """As much again of each type of unspent mana (CR 701.10f)."""


class Restriction(Term, frozen=True):
    """What mana may be spent on (CR 106.6). Its filters are read from the mana's source."""

    only: tuple[Plays, ...] | None = None
    never: tuple[Plays, ...] = ()
    not_generic: bool = False
    needs_symbol: str | None = None
    """It may go toward costs that contain this symbol, X or C, and otherwise only to `only`."""
    unread: str = ""
    """For floating mana: the line of its source that restricts it and cannot be read."""


class ManaAbility(Ability, frozen=True):
    """An activated mana ability (CR 605.1a). An X in its cost is chosen on each activation."""

    text: str
    cost: Costs
    adds: tuple[Production, ...]
    restriction: Restriction | None = None
    damage: int = 0
    """Damage dealt to you, or life lost, by its effect. It is no payment (CR 119.4)."""
    life_gain: int = 0
    limit: Literal["turn", "game"] | None = None
    only_beforehand: bool = False
    """"Activate only as an instant": it needs priority, so not while casting (CR 304.5)."""
    sorcery_timing: bool = False
    then_sacrifice: Literal["always", "when_empty"] | None = None
    """Its effect sacrifices the source: at once, or when its cost took the last counter."""
    marks: tuple[str, int] | None = None
    """Counters that its effect puts on the tapped source, or takes off. No payment reads them."""
    life_lost: int = 0
    """The part of `damage` that is loss of life, which nothing prevents (CR 119.3, 615.1)."""
    opponents_gain: int = 0
    """The life that each opponent gains by its effect or, if negative, loses."""
    for_anyone: bool = False
    """Any player may activate it, and gets the mana (CR 602.2, 109.5)."""
    borrowed: bool = False
    """As in `Activated`."""


class SharesMana(Ability, frozen=True):
    """Marks a permanent with a mana ability `for_anyone`, so that no board is searched for one."""


class TapTrigger(Ability, frozen=True):
    """What happens when such a permanent is tapped: more mana (CR 605.1b), or damage."""

    tapped: Filter
    adds: tuple[Production, ...] = ()
    damage: int = 0
    for_mana: bool = True
    """False for "becomes tapped", which any tap sets off."""
    needs_tap: bool = True
    """False where any mana ability of the permanent sets it off, with {T} or without."""
    life_lost: int = 0
    """The part of `damage` that is loss of life."""
    by_tapped: bool = False
    """The permanent that is tapped deals the damage, and not the trigger's source."""
    restriction: Restriction | None = None


class ManaReplacement(Ability, frozen=True):
    """Such a permanent, tapped for mana, makes other mana instead (CR 106.12b)."""

    tapped: Filter
    factor: int = 1
    at_least: int = 1
    """It applies only when this much mana or more would be made."""
    types: str = ""
    """The mana is of one of these types instead."""
    amount: int | None = None
    colored_only: bool = False
    """"Instead of any other color": colourless mana stays as it is."""


class SpendAsThough(Ability, frozen=True):
    """CR 609.4b. With `plays` None: its own spell."""

    plays: Plays | None = None
    these: str = "WUBRGC"
    as_types: str = "WUBRG"
    only: bool = False
    """They cannot be spent as anything else, whatever other effects allow (CR 101.2)."""


class SpendOnly(Ability, frozen=True):
    """Which mana may pay for its own spell. With no `source` and no `types`, none may."""

    source: Filter | None = None
    types: str = ""


class PayWithLife(Ability, frozen=True):
    """Each symbol of this colour in a cost may be paid with life."""

    color: str
    life: int = 2
    who: Who = Who.YOU
