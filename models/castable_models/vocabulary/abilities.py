"""What all abilities have in common, keywords, and the verdict on each line of a card."""

from enum import StrEnum
from typing import Literal

from castable_models.vocabulary.terms import ANYTHING, Condition, Filter, Term, Who, Zone

Action = Literal["cast", "land", "activate", "special", "pay"]
"""`pay` is the payment of a cost that belongs to no other play (CR 118.12)."""


class Ability(Term, frozen=True, kw_only=True):
    zones: tuple[Zone, ...] = (Zone.BATTLEFIELD,)
    """Where its card must be for it to work (CR 113.6). OWN: only as the card itself is played."""
    condition: Condition | None = None
    """"As long as", "activate only if", a Class's level..."""
    gained: bool = False
    """An effect that has resolved gave it, though the card quotes it: it is no rules text."""


OWN = (Zone.STACK,)


class Plays(Term, frozen=True):
    """A kind of play: what a tax, a ban or a restriction on mana speaks of."""

    actions: tuple[Action, ...] = ("cast",)
    by: Who = Who.ANYONE
    filter: Filter = ANYTHING
    """On the spell as it is on the stack, the land, or the ability's source."""
    from_zones: tuple[Zone, ...] | None = None
    keywords: tuple[str, ...] = ()
    """One of these is its `via`, an option, or the ability's keyword: flashback, equip, loyalty."""
    mana_abilities: Literal["too", "not", "only"] = "too"
    nth: tuple[int, int | None] | None = None
    """It is at least, and at most, the player's nth such play this turn."""
    but_keywords: tuple[str, ...] = ()
    """It has none of these."""


class Keyword(Ability, frozen=True):
    """A keyword that the object has in every zone. The solver knows some: flash, delve, haste..."""

    name: str


class Touches(StrEnum):
    """What an unread line could change."""

    OWN_CAST = "own_cast"
    """Whether, from where or for what its own card can be played."""
    OWN_TARGETS = "own_targets"
    """Only what its own spell needs chosen, so that it cannot make an illegal cast legal."""
    OWN_ABILITY = "own_ability"
    """It is an activated ability or special action, and no mana ability."""
    MORE_MANA = "more_mana"
    LESS_MANA = "less_mana"
    CHEAPER = "cheaper"
    DEARER = "dearer"
    PERMITS = "permits"
    FORBIDS = "forbids"
    TARGETING = "targeting"
    OWN_CHARACTERISTICS = "own_characteristics"
    CHARACTERISTICS = "characteristics"
    """Other objects' types, colours or abilities."""
    SIZE = "size"
    """Only power, toughness or combat keywords."""


OpenAspect = Literal["color", "basic_land_type", "creature_type", "haste"]
"""What an effect with an unstated choice may leave open about an object."""


class Unread(Ability, frozen=True):
    """A line that the reader cannot read, with all that it could touch."""

    text: str
    touches: frozenset[Touches]
    helps: Who = Who.ANYONE
    """Whose plays it could bear on."""
    lacks: tuple[str | None, str] | None = None
    """If the line is read, and only a hidden fact leaves its effect open: that card and fact."""
    aspect: OpenAspect | None = None
    """If all that it leaves open is whether its object gains this. What reads that is undecided."""


class Line(Term, frozen=True):
    text: str
    status: Literal["enforced", "irrelevant", "unread"]
    abilities: tuple[Ability, ...] = ()
    """For an unread line, its Unread. An irrelevant one may still hold a Keyword or a trigger."""
    rule: str = ""
    """The name of the reader's rule that says why the line is irrelevant."""


class Reading(Term, frozen=True):
    """All that the reader made of one face."""

    lines: tuple[Line, ...]
    abilities: tuple[Ability, ...]
