"""What a card waits for: triggered abilities and replacement effects (CR 603, 614)."""

from typing import Literal

from castable_models.vocabulary.effects.instructions import Instructions
from castable_models.vocabulary.effects.programs import NotModelled, Program
from castable_models.vocabulary.terms import (
    ANYTHING,
    Condition,
    Filter,
    Non,
    Quantity,
    Term,
    Who,
    Zone,
)

Counted = (
    Literal["mana", "colored mana", "treasure mana", "expended", "colors", "amount"] | Quantity
)
"""Of a spell, what was spent or its colours; the event's own amount; or a number of its object."""
Cause = Literal["object", "dealer", "player", "its target"]
"""The last is for a delayed or reflexive trigger: the object that it was set up for."""
A_PLAYER = Non(ANYTHING)
"""As a trigger's filter: the event happens to a player, and to no object."""


class Trigger(Term, frozen=True):
    text: str
    happenings: frozenset[str]
    """The names of the events that set it off: enter, cast, explore, dies..."""
    program: Program
    filter: Filter = ANYTHING
    """On the object of the event."""
    who: Who = Who.ANYONE
    """The player of the event."""
    when: Condition | None = None
    """Tested only as it triggers."""
    condition: Condition | None = None
    """An intervening "if", tested again as it resolves (CR 603.4)."""
    zone: Zone = Zone.BATTLEFIELD
    batched: bool = False
    """ "One or more": once for events that happen together (CR 603.2c)."""
    once: bool = False
    """Each turn."""
    chapter: int = 0
    """Its last number, if a lore counter sets it off, even one that it enters with (CR 715.2b)."""
    unread: NotModelled | None = None
    """Whether it applies cannot be told. Replacement effects that are not modelled come so too."""
    static: bool = False
    """It is such a replacement effect, or another static ability, and never uses the stack."""
    unread_if: bool = False
    """It has an intervening "if" that is not read, and stays among its instructions."""
    dealer: Filter = ANYTHING
    """On the source of damage, or on the spell or ability that targets or is activated."""
    takes_x: bool = False
    """Its X is that of the spell which sets it off."""
    counts: Counted | None = None
    """Its X is this number of the event which sets it off."""
    kinds: frozenset[str] = frozenset()
    """If there are any, the event's `kind` is one of them."""
    one_by_one: bool = False
    """It triggers once for each counter, of those that are put on together."""
    of_a_state: bool = False
    """It does not trigger again while it is waiting or on the stack (CR 603.8)."""
    not_by_itself: bool = False
    """What its own resolution does sets it off no more."""
    lasts: bool = False
    """It is a delayed trigger that is not used up by triggering (CR 603.7b), or an emblem's."""
    cause: Cause = "object"
    """What its entry on the stack keeps of the event."""
    needs_tap: bool = False
    """Only a mana ability that taps its source sets it off (CR 106.12)."""


def beginning_of(step: str) -> str:
    """The happening of a step's beginning. Its player is the one whose turn it is."""
    return f"begin {step}"


def reaching_chapter(number: int) -> str:
    """The happening of a permanent's getting its lore counter of this number."""
    return f"chapter {number}"


def losing_last(kind: str) -> str:
    """The happening of an object's losing its last counter of this kind."""
    return f"last {kind} counter"


def cast_from(zone: str) -> str:
    """The `kind` of a permanent's entering after it was cast. Otherwise that is its last zone."""
    return f"cast from {zone}"


WITH_AN_AMOUNT = frozenset({"gain_life", "lose_life", "damage", "counters", "energy"})
"""The happenings of which "that much" can be said."""
ON_ITS_MANA = "its mana is spent"
"""The happening of a rider on mana (CR 106.6). If `static`, its `Enters` apply to the spell."""
GIVES_KEYWORDS = "gives keywords"
"""Among the `watches` of a card that gives others a keyword which waits for events."""
UNCOUNTERABLE = "This spell can't be countered."


class Replacement(Term, frozen=True):
    """As such a permanent enters, do this too; or do this in place of its exploring (CR 614)."""

    text: str
    of: Literal["enter", "explore"]
    filter: Filter
    do: Instructions


class EventRule(Term, frozen=True):
    """A static ability that stops, multiplies or replaces what would happen to these players."""

    text: str
    of: Literal[
        "no draw", "no search", "no own search", "no trigger", "trigger again", "no entering",
        "exile uncast", "tokens", "draws", "one draw", "one extra draw", "mills", "copies",
        "proliferations", "no legend rule",
    ]  # fmt: skip
    """An own search is one that the player's own spell or ability calls for. An extra draw is any
    but the first of the player's draw step."""
    who: Who = Who.ANYONE
    when: Condition | None = None
    happenings: frozenset[str] = frozenset()
    filter: Filter = ANYTHING
    """For triggers, the events that cause them (none is any); and the object of the event."""
    bearer: Filter | None = None
    """The permanents whose abilities are meant; None is every ability, in any zone."""
    bearer_zones: tuple[Zone, ...] = (Zone.BATTLEFIELD,)
    times: int = 1
    plus: int = 0
    """How the number of tokens, draws, milled cards or copies changes."""
    do: Instructions = ()
    """In place of one draw. For tokens, those that are created too, where X is how many were."""


class FaceHints(Term, frozen=True):
    """What a face's words hint at, of things that are not modelled in full."""

    quotation: str = ""
    """Its text box, to quote in an answer."""
    controls_its_host: bool = False
    """You control what it enchants. Losing its abilities comes too late for that (CR 613.1b)."""
    may_be_cast_in_a_search: bool = False
    may_waive_legend_rule: bool = False
    may_restrict_its_mana: bool = False
    asks_what_was_spent: bool = False
    """It speaks of the mana spent to cast it."""
    cannot_be_copied: bool = False
    asks_who_convoked: bool = False
    """Its `chosen` is then the ids of those creatures, or `none` (CR 702.51c)."""
    divides: bool = False
    """It shares damage or counters among its targets (CR 601.2d)."""
    harms_the_chosen_type: bool = False
    refers_to_exiled: bool = False
    """An ability is linked to the cards that another exiles (CR 607.2a)."""


class Script(Term, frozen=True):
    """What a face does besides resolving as a spell or having an ability activated."""

    triggers: tuple[Trigger, ...] = ()
    replacements: tuple[Replacement, ...] = ()
    watches: frozenset[str] = frozenset()
    """All its triggers' happenings, and "would enter" or "would explore" for others' sake."""
    rules: tuple[EventRule, ...] = ()
    """What each is `of` is among the `watches` too."""
