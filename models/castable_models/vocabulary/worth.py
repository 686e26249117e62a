"""What a card's text says about which payment is the better one. No verdict rests on these."""

from enum import StrEnum
from typing import Literal

from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.vocabulary.terms import ANYTHING, Filter, Term

GraveyardUse = Literal["battlefield", "hand", "cast", "number", "card_types", "leaves"]
"""Where cards are taken to, what is counted of them, or that their leaving pays off."""


class Drawback(StrEnum):
    """What tapping a permanent, or making mana with it, brings on you."""

    STAYS_TAPPED = "stays_tapped"
    SKIPS_UNTAP = "skips_untap"
    HURTS_LATER = "hurts_later"
    STOPS_WORKING = "stops_working"
    RETURNS = "returns"
    IS_LOST = "is_lost"
    GIVES_PERMANENT = "gives_permanent"
    GIVES_LIFE = "gives_life"
    POISONS = "poisons"


class Benefit(StrEnum):
    """What a spell gains from the mana spent on it."""

    COPY = "copy"
    CARD = "card"
    COUNTER = "counter"
    HASTE = "haste"
    UNCOUNTERABLE = "uncounterable"
    SCRY = "scry"
    LIFE = "life"
    STAYS = "stays"
    """It is not sacrificed."""
    OTHER = "other"


class Hindrance(Term, frozen=True):
    """What a permanent does to other permanents that pass the filter."""

    filter: Filter
    drawback: Drawback | None = None
    """What tapping one of them brings."""
    stops_attack: bool = False
    stops_block: bool = False


class FaceFacts(Term, frozen=True):
    """What one face is good for, and what using it up brings."""

    lasting_lines: int = 0
    """How many of its lines still do something once it has entered."""
    has_entry_effect: bool = False
    enters_tapped: bool = False
    gives_haste: bool = False
    """To its own kind, once it is on the battlefield."""
    draws: bool = False
    pays_off_dying: bool = False
    returns_from_dying: bool = False
    pays_off_discarded: bool = False
    pays_off_tapped: bool = False
    madness: ManaCost | None = None
    cannot_attack: bool = False
    cannot_block: bool = False
    when_tapped: tuple[Drawback, ...] = ()
    when_tapped_for_mana: tuple[Drawback, ...] = ()
    hinders: tuple[Hindrance, ...] = ()


class Rider(Term, frozen=True):
    """What a mana ability's mana does for a spell that it is spent on (CR 106.6)."""

    benefit: Benefit
    spells: Filter = ANYTHING


class SpentMana(Term, frozen=True):
    """A benefit that depends on which mana was spent on a play (CR 601.2h)."""

    benefit: Benefit
    types: str = MANA_TYPES
    at_least: int = 1
    repeats: bool = False
    """It comes again for each further `at_least` mana."""
    each_color: bool = False
    """It is earned by each colour apart: converge, sunburst."""
    source: Filter | None = None
    snow: bool = False
    spells: Filter | None = None
    """The spells of yours that a permanent watches. None is its own spell or ability."""


class PaidReward(Term, frozen=True):
    """What a play makes of the objects that pay its cost."""

    verbs: tuple[str, ...]
    filter: Filter = ANYTHING
    stat: Literal["power", "toughness", "mana_value"] | None = None
    """The more of this, the better. With None, each object that passes the filter earns it."""


class AbilityFacts(Term, frozen=True):
    """What an activated ability does with its own source, and with what pays for it."""

    animates: bool = False
    improves_itself: bool = False
    draws: bool = False
    spent: tuple[SpentMana, ...] = ()
    rewards: tuple[PaidReward, ...] = ()


class GraveyardWant(Term, frozen=True):
    """Cards in your graveyard that a face returns, counts or likes to see leave."""

    how: GraveyardUse
    filter: Filter = ANYTHING
    count: int | None = None
    """How many it takes, or must count. None is all: the more, the better."""
    every_graveyard: bool = False
    lasting: bool = False
    """It goes on wanting them once it is on the battlefield."""
