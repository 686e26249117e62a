"""Abilities that make mana, change what is made, or change how it may be spent (CR 106, 605)."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability, Plays
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Amount, Filter, Term, Who


class Production(Term, frozen=True):
    """Mana that an ability adds."""


class Adds(Production, frozen=True):
    """One of these strings of mana types, `times` over: "{G} or {U}" is ("G", "U")."""

    choices: tuple[str, ...]
    times: Amount = 1
    mixed: bool = False
    """Each of the `times` is chosen apart: "in any combination of colors"."""


class Restriction(Term, frozen=True):
    """What mana may be spent on (CR 106.6). Its filters are read from the mana's source."""

    only: tuple[Plays, ...] | None = None
    never: tuple[Plays, ...] = ()
    not_generic: bool = False
    needs_symbol: str | None = None
    """Only on costs that contain this symbol: X, C."""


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


class TapTrigger(Ability, frozen=True):
    """What happens when such a permanent is tapped: more mana (CR 605.1b), or damage."""

    tapped: Filter
    adds: tuple[Production, ...] = ()
    damage: int = 0
    for_mana: bool = True
    """False for "becomes tapped", which any tap sets off."""


class ManaReplacement(Ability, frozen=True):
    """Such a permanent, tapped for mana, makes other mana instead (CR 106.12b)."""

    tapped: Filter
    factor: int = 1
    at_least: int = 1
    """It applies only when this much mana or more would be made."""
    types: str = ""
    """The mana is of one of these types instead."""
    amount: int | None = None


class SpendAsThough(Ability, frozen=True):
    """CR 609.4b. With `plays` None: its own spell."""

    plays: Plays | None = None
    these: str = "WUBRGC"
    as_types: str = "WUBRG"


class SpendOnly(Ability, frozen=True):
    """Which mana may pay for its own spell. With no `source` and no `types`, none may."""

    source: Filter | None = None
    types: str = ""


class PayWithLife(Ability, frozen=True):
    """Each symbol of this colour in a cost may be paid with life."""

    color: str
    life: int = 2
    who: Who = Who.YOU
