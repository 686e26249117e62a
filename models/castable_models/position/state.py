"""A position as immutable data. docs/positions.md says what each field means."""

from dataclasses import dataclass, field

import msgspec

from castable_models.cards.card import Card
from castable_models.cards.names import ReadAs
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Zone

Id = str | int
YOU = 0
"""Players are numbered by their place in `GameState.players`."""

STEPS = (
    *("upkeep", "draw", "main1", "begin_combat", "declare_attackers", "declare_blockers"),
    *("first_strike_damage", "combat_damage", "end_combat", "main2", "end", "cleanup"),
)
Tally = tuple[tuple[str, int], ...]
"""Counts by name, sorted by name."""


class Entry(msgspec.Struct, frozen=True, gc=False):
    """One object in a zone, as the position states it."""

    id: Id
    card: Card | None
    """None is an unknown card. A token that copies no card has a card made up for it."""
    owner: int = YOU
    timestamp: int = 0
    token: bool = False
    tapped: bool = False
    summoning_sick: bool = False
    attacking: bool = False
    blocked: bool = False
    blocking: bool = False
    face_down: bool = False
    phased_out: bool = False
    entered_this_turn: bool = False
    discarded_this_turn: bool = False
    counters: Tally = ()
    """A planeswalker's default loyalty is filled in."""
    used: bool | tuple[str, ...] = False
    attached_to: Id | None = None
    imprinted: Id | None = None
    chosen: tuple[str | int, ...] = ()
    face: int = 0
    unlocked: tuple[int, ...] = ()
    level: int = 1
    type_line: str | None = None
    colors: str | None = None
    power: int | None = None
    toughness: int | None = None
    gains: tuple[str, ...] = ()
    commander: bool = False
    casts: int = 0
    exiled_by: str | None = None
    prepared: bool = False
    damage: int = 0
    cast_from: str | None = None
    """The zone. Once it is stated, `cast_with` is all that the spell was cast with."""
    playable_until: str | None = None
    """When `exiled_by: impulse` ends."""
    cast_with: tuple[str, ...] = ()
    original: Card | None = None
    """What it is in itself, while an effect makes it a copy of `card` (CR 707.2)."""


class StackEntry(msgspec.Struct, frozen=True, gc=False):
    entry: Entry
    """The spell, or the source of the ability."""
    controller: int
    ability: bool = False
    targets: tuple[Id, ...] = ()
    x: int = 0
    modes: tuple[int, ...] = ()
    text: str | None = None
    """Which of its source's abilities it is."""
    source: Id | None = None
    """The ability's source, while that has not changed zones (CR 400.7)."""
    cause: Id | None = None
    """The object that set off a triggered ability, likewise."""
    goes_to: str | None = None
    enters_with: Tally = ()
    copy: bool = False


class FloatingMana(msgspec.Struct, frozen=True, gc=False):
    """One mana in a pool."""

    type: str
    source: Card | None = None
    """The card that the position says it came from."""


class Effect(msgspec.Struct, frozen=True, gc=False):
    """A resolved effect or an emblem: a card's, or one rules line."""

    card: Card | None = None
    face: int = 0
    text: str | None = None
    target: Id | None = None
    chosen: tuple[str | int, ...] = ()
    used: bool | tuple[str, ...] = False


class CastSpell(msgspec.Struct, frozen=True, gc=False):
    card: Card | None
    face: int = 0


class Player(msgspec.Struct, frozen=True, gc=False):
    id: Id
    life: int = 20
    lands_played: int = 0
    mana_pool: tuple[FloatingMana, ...] = ()
    counters: Tally = ()
    cast_this_turn: tuple[CastSpell, ...] = ()
    this_turn: Tally = ()
    effects: tuple[Effect, ...] = ()
    companion: Entry | None = None
    hand: tuple[Entry, ...] = ()
    battlefield: tuple[Entry, ...] = ()
    graveyard: tuple[Entry, ...] = ()
    exile: tuple[Entry, ...] = ()
    command: tuple[Entry, ...] = ()
    library: tuple[Entry, ...] = ()
    """The known top of it, top first."""
    library_size: int | None = None
    """None is large and unknown."""
    shuffled: tuple[Entry, ...] = ()
    """Cards known to be in the library, somewhere under its known top."""


PLAYER_ZONES = (Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.LIBRARY)


@dataclass(frozen=True)
class Spelling:
    """How a position was typed, which makes it no different from any other."""

    read_as: tuple[ReadAs, ...] = field(default=(), compare=False)


TRIGGERED = "a triggered ability"
"""The `text` of a stack entry that stands for a trigger which a mana ability has set off."""
PROMPT_ID = "the prompt"
"""The id of the object that stands for a prompt's source."""


class Prompt(msgspec.Struct, frozen=True):
    """What a resolving spell or ability asks of you: to pay a cost, or to cast a card."""

    source: Card | None = None
    face: int = 0
    text: str = ""
    """The cost as it is written; for a card to cast, it may be `normal` or `free`."""
    costs: Costs | None = None
    """None is the card's normal cost."""
    cast: Id | None = None
    priority: bool = False
    """Nothing is resolving: a caller asks how you could pay this cost. No position says so."""


class GameState(msgspec.Struct, frozen=True):
    players: tuple[Player, ...]
    """You, then at least one opponent."""
    name: str | None = None
    lang: str = "en"
    active: int = YOU
    step: str = "main1"
    turn: int | None = None
    stack: tuple[StackEntry, ...] = ()
    """Bottom first."""
    warnings: tuple[str, ...] = ()
    """What the file that it was converted from held, and it does not."""
    spelling: Spelling = Spelling()
    prompt: Prompt | None = None

    @property
    def has_priority(self) -> bool:
        """False while something is resolving (CR 117.2e)."""
        return self.prompt is None or self.prompt.priority
