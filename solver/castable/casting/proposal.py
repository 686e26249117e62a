"""One way to play a card, before anyone asks what it costs."""

from castable.board.context import Attempt
from castable.board.objects import Characteristics, GameObject
from castable.board.reasons import Reason
from castable.structs import FrozenStruct, MutableStruct
from castable_models.cards.card import Face
from castable_models.position.state import Id
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import (
    Activated,
    CostModifier,
    Counters,
    OptionalCost,
    XRule,
)
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import Condition, Zone


class Check(FrozenStruct):
    """A test that X or the targets decide, and so waits for the announcement (CR 601.2e)."""

    ways: tuple[tuple[GameObject, Plays | None, Condition | None], ...]
    """Each is an ability's source, the plays that it speaks of and its condition."""
    wanted: bool
    """Whether one of them must apply, as a permission must, or none may, as with a ban."""
    reason: Reason


class Proposal(MutableStruct):
    """A permission, a face, an alternative cost and a set of options; or one ability."""

    object: GameObject
    """The card or permanent where it is now."""
    attempt: Attempt
    """With X zero and no targets."""
    face: str
    costs: Costs = ()
    """The base or alternative cost, then the card's own and its permission's additional costs and
    options. PayManaCost is resolved. Commander tax and other cards' costs are left to pricing."""
    via: str = "normal"
    granted_by: GameObject | None = None
    permission: str | None = None
    alternative_cost: str | None = None
    options: tuple[str, ...] = ()
    repeatable: tuple[OptionalCost, ...] = ()
    """Multikicker and its kin, which `costs` leaves out."""
    ability: Activated | None = None
    modifiers: tuple[CostModifier, ...] = ()
    """The spell's or ability's own."""
    has_x: bool = False
    """The player chooses an X. False when it must be zero (CR 107.3b) or the text defines it."""
    x_rule: XRule | None = None
    minds_x: bool = False
    """Whether `announce` can answer differently for another X."""
    any_mana: str | None = None
    targeting: Targeting = NO_TARGETS
    goes_to: Zone | None = None
    counters: Counters = ()
    same_as: tuple[Id, ...] = ()
    is_for_graveyard: bool = False
    """It goes anywhere else only by another card's replacement effect, which may not last."""
    reasons: tuple[Reason, ...] = ()
    """What stands against it, or is in doubt, whatever X, modes and targets are chosen."""
    checks: tuple[Check, ...] = ()
    shown: Characteristics | None = None
    """The spell before X and continuous effects."""
    faces: tuple[Face, ...] = ()
    """The face that is cast, or both halves of a fused spell."""
    option_numbers: tuple[int, ...] = ()
    """Which of the options on offer are chosen, if two of those have one name."""


class Announcement(MutableStruct):
    """A proposal's X, modes and targets, all allowed (CR 601.2b-e)."""

    attempt: Attempt
    modes: tuple[int, ...] = ()
    """Numbered from 1, in printed order."""
    costs: Costs = ()
    """What these modes, or spliced cards, add."""
    doubts: tuple[Reason, ...] = ()
    """Why it may not be allowed after all."""
    spliced: tuple[Id, ...] = ()
