"""What spells and abilities do as they resolve, and what sets abilities off (CR 603, 608-614)."""

from enum import IntEnum
from typing import Literal

from castable_models.cards.card import Card
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.mana_abilities import Production
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import (
    ANYTHING,
    Amount,
    Condition,
    Filter,
    Non,
    Objects,
    Quantity,
    Term,
    Who,
    Zone,
)


class Pick(Term, frozen=True):
    """The objects or players that an instruction acts on."""


class Known(Pick, frozen=True):
    """`it` is whatever was last spoken of, and `that` the same but never the source.

    `linked` is the one card that another ability of the source exiled (CR 607.2a), and `rest`
    what is left of the cards that were last turned up. `spell` is the spell last spoken of.
    """

    which: Literal[
        "this",
        "it",
        "that",
        "host",
        "linked",
        "rest",
        "spell",
        "that player",
        "its controller",
        "its owner",
        "convokers",
    ]


class Targeted(Pick, frozen=True):
    index: int
    """Which instance of the word "target", counting from 0 within the text or the mode."""


class Every(Pick, frozen=True):
    objects: Objects
    but: Targeted | None = None
    """ "Each other": other than this target, or than the source if the target is a player."""


class Tie(Term, frozen=True):
    """What objects that are chosen together must meet as a group."""

    how: Literal["different names", "share a land type", "total mana value", "one of each type"]
    most: Amount = 0


ALL = 10**6
"""As the `least` of a choice: all that fit."""


class Some(Pick, frozen=True):
    """Chosen as the instruction is followed (CR 608.2d)."""

    objects: Objects
    least: Amount = 1
    most: Amount | None = 1
    among: bool = False
    """From the cards last turned up or spoken of, wherever they are now."""
    tie: Tie | None = None
    at_random: bool = False
    of: Pick | None = None
    """With `among`, from these objects."""


class Namesakes(Pick, frozen=True):
    """The object, and all such others that share a name with it."""

    of: Pick
    objects: Objects


class Seats(Pick, frozen=True):
    who: Who
    when: Condition | None = None
    """What each, as Who.THAT, must meet."""
    did: bool | None = None
    """Only those who did, or did not, what the last instruction asked of them."""
    one: bool = False
    """You choose one of them."""


class Top(Pick, frozen=True):
    """Of your library, or of that player's."""

    count: Amount = 1
    theirs: bool = False
    until: Filter | None = None
    """Down to where `count` such cards have turned up. Those are then what is spoken of."""


class ThatMany(Quantity, frozen=True):
    """How many objects the last instruction acted on."""

    greatest: bool = False
    """For any one player."""


class LifeLost(Quantity, frozen=True):
    """By all the players that the last instruction to lose life was about."""


SOURCE, IT, THAT = Known("this"), Known("it"), Known("that")
CONTROLLER = Seats(Who.YOU)
Place = Literal["hand", "battlefield", "tapped", "graveyard", "exile", "top", "bottom", "shuffled"]
"""`tapped` is the battlefield, and the last three are in the library."""


class Instruction(Term, frozen=True):
    """One thing that an effect does."""


Instructions = tuple[Instruction, ...]


class Draw(Instruction, frozen=True):
    who: Pick
    count: Amount


class Discard(Instruction, frozen=True):
    who: Pick
    cards: Some | Every
    you_choose: bool = False
    namesakes: bool = False
    """Every card of the same name goes too."""


class Mill(Instruction, frozen=True):
    who: Pick
    count: Amount


class Look(Instruction, frozen=True):
    """Look at the top cards of your library, and send some one way and the rest another."""

    count: Amount
    to: Place
    rest: Place
    least: int = 0
    most: int | None = None
    filter: Filter = ANYTHING
    keyword: Literal["scry", "surveil"] | None = None
    all_that_fit: bool = False
    second: Place | None = None
    """One more goes here before the rest do, which are then what is spoken of."""
    who: Pick = CONTROLLER


class Search(Instruction, frozen=True):
    """Search your library, then shuffle (CR 701.23). Each card found goes to the next place.

    With no places, the cards lie on top for the next instructions to move.
    """

    filter: Filter
    most: Amount
    places: tuple[Place, ...]
    must_find: bool = False
    who: Pick = CONTROLLER
    tie: Tie | None = None
    theirs: bool = False
    """It is that player's library which you search."""
    exiles_rest: bool = False
    """You search the graveyard too, and exile all that you do not find."""
    or_graveyard: bool = False
    """You search the library, the graveyard or both, and shuffle only if you search the first."""


class Shuffle(Instruction, frozen=True):
    who: Pick = CONTROLLER


class Put(Instruction, frozen=True):
    """Return, exile or put. With `yours`, onto the battlefield under your control."""

    what: Pick
    to: Place
    yours: bool = True
    transformed: bool = False
    until_it_leaves: bool = False
    """It is exiled only until the source leaves the battlefield (CR 610.3)."""
    who: Pick = CONTROLLER
    """The players who do it, all at once."""
    counters: tuple[tuple[str, int], ...] = ()
    """Those that it enters or is exiled with."""
    shuffles: bool = False
    """It is shuffled into its owner's library."""
    depth: int = 0
    """On `top`, under so many cards."""
    origin: Zone | None = None
    """It moves only from there."""
    host: Pick | None = None
    """It enters attached to this."""
    type_line: str | None = None
    """It enters with these types in place of its own."""
    face_down: bool = False
    """In exile."""


class Act(Instruction, frozen=True):
    verb: Literal[
        "sacrifice", "destroy", "tap", "untap", "explore", "counter", "attach",
        "reveal", "may_play", "transform", "connive", "exile_graveyard", "choose",
        "see_hand", "look", "discard",
    ]  # fmt: skip
    what: Pick
    who: Pick = CONTROLLER
    until: str | None = None
    """For `may_play`, as a position's `playable_until` has it."""
    attached: Pick = SOURCE
    """For `attach`, the Aura or Equipment."""
    held_as: str = ""
    """For `may_play`, the effect for a card that is not one of yours in exile."""
    to: Place = "graveyard"
    """For `counter`, where the spell goes."""


class AddMana(Instruction, frozen=True):
    made: Production


class Create(Instruction, frozen=True):
    token: Card | str
    """A predefined token goes by its name (CR 111.10)."""
    count: Amount = 1
    tapped: bool = False
    who: Pick = CONTROLLER
    host: Pick | None = None
    size: Amount | None = None
    """Its power and toughness, where the text says X/X."""


class Cast(Instruction, frozen=True):
    """You may cast the card as this resolves (CR 608.2g), or with `copy` a copy (CR 707.12)."""

    what: Pick
    cost: Toll | None = None
    """In place of its mana cost."""
    keyword: str = ""
    """The spell counts as cast with this."""
    copy: bool = False
    spell: Filter = ANYTHING
    """What the spell must be, which its card need not (CR 601.3e)."""
    for_energy: bool = False
    """The cost is as much energy as its mana value."""
    then_exiled: bool = False
    """It is exiled in place of going to a graveyard."""
    or_land: bool = False


FREE = Toll("free", ())


class Cascade(Instruction, frozen=True):
    """CR 702.85a; or with a number, discover (CR 701.57a)."""

    discover: Amount | None = None


class Later(Instruction, frozen=True):
    """A delayed trigger (CR 603.7). A position holds it as this text, in which "it" is `what`."""

    text: str
    what: Pick | None = None
    this_turn: Instructions = ()
    """What it does, unless it waits for another step."""


class GainControl(Instruction, frozen=True):
    what: Pick
    marker: str | None = None
    """The effect that a position holds for as long as it lasts, unless that is for good."""
    who: Pick | None = CONTROLLER
    """None is the owner of each."""


class EndGame(Instruction, frozen=True):
    """CR 104.2b, 104.3e."""

    who: Pick
    wins: bool


class TakeCounters(Instruction, frozen=True):
    what: Pick
    kind: str
    count: Amount


class Life(Instruction, frozen=True):
    who: Pick
    change: Literal["gain", "lose", "pay", "set"]
    amount: Amount


class Damage(Instruction, frozen=True):
    what: Pick
    amount: Amount
    dealer: Pick = SOURCE


class Fight(Instruction, frozen=True):
    """CR 701.14a. Unless it is `mutual`, only the first deals damage equal to its power."""

    first: Pick
    what: Pick
    mutual: bool = True


class PayAnyEnergy(Instruction, frozen=True):
    """The amount is then "that much"."""


class Conjure(Instruction, frozen=True):
    name: str
    zone: Zone


class AddCounters(Instruction, frozen=True):
    what: Pick
    kind: str
    count: Amount


class Lasting(Instruction, frozen=True):
    """An effect that goes on. A position holds it as this text, for each object picked."""

    text: str
    what: Pick | None = None


class BecomeLevel(Instruction, frozen=True):
    """CR 717.2a."""

    level: int


class Storm(Instruction, frozen=True):
    """CR 702.40a. X is how many such spells were cast before it."""

    spells: Quantity | None = None
    """None is everyone's."""
    what: Pick = SOURCE


class Enters(Instruction, frozen=True):
    """How the permanent that is about to enter does so (CR 614.1c-d)."""

    how: Literal[
        "tapped", "untapped", "not at all", "with counters", "choosing", "prepared", "gaining",
        "bringing day", "with fewer counters",
    ]  # fmt: skip
    kind: str = ""
    """Of counter; of choice (color, creature type, "khans or dragons"); or the line it gains."""
    count: Amount = 1


class May(Instruction, frozen=True):
    """It can be chosen only if its first instruction can be followed in full (CR 608.2d)."""

    do: Instructions
    otherwise: Instructions = ()
    who: Pick = CONTROLLER
    """The one player who chooses."""


class Pay(Instruction, frozen=True):
    """A cost that is paid as an effect resolves (CR 118.12). It comes only first in a `May`."""

    toll: Toll
    who: Pick = CONTROLLER
    """The player, or the object whose controller pays."""


class OneWay(Instruction, frozen=True):
    """The player picks one, by its label."""

    ways: tuple[tuple[str, Instructions], ...]
    who: Pick = CONTROLLER


class If(Instruction, frozen=True):
    condition: Condition
    then: Instructions
    otherwise: Instructions = ()
    about: Pick = SOURCE
    """The condition's subject."""


class IfDone(Instruction, frozen=True):
    """ "If you do", after an instruction that was not optional (CR 118.12)."""

    then: Instructions
    otherwise: Instructions = ()


class WithX(Instruction, frozen=True):
    """ "Where X is", or with `repeat`, "X times"."""

    amount: Amount
    do: Instructions
    repeat: bool = False
    about: Pick | None = None
    """What "its" stands for in the amount, if nothing has been spoken of before."""
    briefly: bool = False
    """The text has no such X, so later words keep their own."""
    signed: bool = False
    """It may be negative (CR 107.1b)."""


class Reach(IntEnum):
    """What an effect that is not modelled could change."""

    NOTHING = 0
    """Nothing that a play depends on: combat, an opponent's life or hand."""
    CARDS = 1
    """Which cards are in your hand, library and graveyard."""
    ANYTHING = 2


class NotModelled(Instruction, frozen=True):
    text: str
    reach: Reach = Reach.ANYTHING
    optional: bool = False
    """Leaving it out is a choice that its controller has."""


class Program(Term, frozen=True):
    """All that one spell or ability does."""

    do: Instructions = ()
    targeting: Targeting = NO_TARGETS
    modes: tuple[Instructions, ...] = ()
    paid: tuple[str, Quantity] | None = None
    """Its X is this number of the object that a step of this name took, to pay for it."""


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
