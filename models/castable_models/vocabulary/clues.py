"""What the words of an unread line give away, although its meaning is unknown."""

from enum import IntEnum, auto

import msgspec

from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Zone


class Clue(IntEnum):
    """One thing that a line is, or may do. Without the clue, the line surely is not or does not."""

    BLANK = auto()
    """It has no words: it stands for whatever an unknown card says."""
    KEYWORD = auto()
    ANY_WAY_TO_PLAY = auto()
    """It is a keyword that could mean any way to play its card."""

    PLAYS = auto()
    HASTENS = auto()
    FLASH = auto()
    HASTE = auto()
    MORE_USES = auto()
    """It may allow more land plays or activations."""
    GRANTS_TO_CARDS = auto()
    OTHERS_ACTIVATE = auto()
    """Another player than its controller may activate it."""

    PRICES = auto()
    FREES = auto()
    """It may replace a cost."""
    PRICE_FROM_EXILE = auto()
    """It lets a card be cast from exile for another cost, without saying so."""
    SPENDS_AS_THOUGH = auto()
    OF_MANA = auto()
    """It names mana, or something that makes mana or stands in for it."""
    TAP_IN_COST = auto()
    ON_OWN_EVENT = auto()
    """It triggers on something that happens to its own object."""
    ON_HOSTS_EVENT = auto()
    """It triggers only when the object that it enchants is tapped."""

    CANNOT = auto()
    OF_MANA_ABILITIES = auto()
    SPLIT_SECOND = auto()
    REPLACES = auto()
    """It is a replacement effect for paying or losing life, dying, or going to a zone."""
    REPLACES_LIFE_LOSS = auto()
    REPLACES_FOR_CONTROLLER = auto()
    """The event that it replaces is only its controller's."""
    CHANGES_COUNTERS = auto()
    ANY_KEYWORD = auto()
    """It may give or take a keyword without naming it."""

    TARGETS = auto()
    OF_TARGETED_PLAYS = auto()
    SHIELDS_ITSELF = auto()
    """If it stops targeting, it does so only for its own object."""
    OF_A_COST = auto()

    LOSES = auto()
    TAKES_AWAY = auto()
    """It may leave an object without something that it had."""
    GIVES_A_KIND = auto()
    """It may give an object a type or a colour."""
    OF_CREATURES = auto()
    OF_CARDS = auto()
    """It may change cards or spells, and not only permanents (CR 109.2)."""
    OF_HOST = auto()
    OF_CONTROLLERS_OBJECTS = auto()
    """It changes only objects that its controller controls."""


class Clues(msgspec.Struct, frozen=True, eq=False):
    """All that one unread line gives away. `clue in clues` asks for one."""

    found: frozenset[Clue]
    actions: frozenset[str]
    """The kinds of play that it speaks of. Naming none, it may mean any that has a cost."""
    keywords: frozenset[str]
    """The keywords to whose costs or abilities it confines itself, if it does."""
    words: str
    """The line itself, in which a keyword that it gives or takes is named."""
    banned_type: str | None
    """The card type that a source must have for its ban on activating to apply, if it says."""
    tapped_type: str | None
    """The card type of the objects whose tapping or use alone triggers it, if it says."""
    allowed: frozenset[str]
    """What it says that a player may do, by the first word: `plot`."""
    zones: frozenset[Zone]
    """The zones from which it could let a card be played."""
    others_zones: tuple[frozenset[Zone], frozenset[Zone]]
    """The opponents' zones from which it could let you play: if it is theirs, and if yours."""
    counter: str | None
    """The kind of counter that a card must have for a permission to reach it."""
    mana_cost: Costs
    """For a mana ability: its cost, if that can be read."""
    adds_x: bool
    """For a mana ability: it does nothing when X is zero."""

    def __contains__(self, clue: Clue) -> bool:
        return clue in self.found


ANY_ZONE = frozenset({Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY, Zone.COMMAND, Zone.HAND})
