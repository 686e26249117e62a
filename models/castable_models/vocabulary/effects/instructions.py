"""The plain things that an effect does: drawing, moving cards, damage, tokens and the like."""

from typing import Literal

from castable_models.cards.card import Card
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.effects.picks import CONTROLLER, SOURCE, Every, Pick, Some, Tie
from castable_models.vocabulary.mana_abilities import Production
from castable_models.vocabulary.terms import (
    ANYTHING,
    Amount,
    Filter,
    Quantity,
    Term,
    Zone,
)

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
