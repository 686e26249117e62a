"""Abilities that say how, whether and for what a card is played."""

from typing import Literal

from castable_models.mana import ManaCost
from castable_models.vocabulary.abilities import Ability, Plays
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import Amount, Condition, Filter, Who, Zone

Counters = tuple[tuple[str, int], ...]
Timing = Literal["instant", "sorcery"]


class SpellAbility(Ability, frozen=True):
    """The targets and modes of an instant, sorcery or Aura. A face may have several, in order."""

    targeting: Targeting


class Permission(Ability, frozen=True):
    """Leave to play a card from a zone (CR 601.3): escape, flashback, Future Sight.

    With `plays` None it is the card's own, and `zones` is where it is played from. A keyword that
    another card grants (escape, for each card in a graveyard) is an own one added by Continuous.
    """

    via: str = "normal"
    plays: Plays | None = None
    """Other cards: `from_zones` says where; the library means its top card."""
    instead: Costs | None = None
    """An alternative cost that comes with it (CR 118.9)."""
    extra: Costs = ()
    limit: Literal["once", "once_per_type"] | None = None
    goes_to: Zone | None = None
    """Where an instant or sorcery goes in place of the graveyard."""
    counters: Counters = ()
    face: Literal["any", "transformed"] = "any"
    timing: Timing | None = None
    any_mana: Literal["color", "type", "snow"] | None = None
    """Mana may be spent as any colour or type; or that from snow sources as any colour."""
    needs_via: str | None = None
    """It must be cast with this alternative cost: "using its blitz ability"."""
    exiled_by: str | None = None
    """It works only on a card exiled this way on an earlier turn: foretell."""
    resolved: bool = False
    """It stands for an effect that its object left on the cards that it exiled, so it is no ability
    to be lost (CR 611.2a)."""


class AlternativeCost(Ability, frozen=True):
    """CR 118.9. With `plays` None it is the spell's own. `plays` may name abilities: equip."""

    cost: Costs
    via: str = "alternative"
    plays: Plays | None = None
    from_zones: tuple[Zone, ...] | None = None
    limit: Literal["once"] | None = None
    timing: Timing | None = None
    becomes: Literal["face_down", "aura"] | None = None
    targeting: Targeting | None = None
    """In place of the spell's own: overload, bestow, mutate, cleave."""
    more_targets: Targeting = NO_TARGETS
    counters: Counters = ()


class AdditionalCost(Ability, frozen=True):
    """A mandatory one (CR 118.8). With `plays` None it is the spell's own."""

    cost: Costs
    plays: Plays | None = None


class OptionalCost(Ability, frozen=True):
    """Kicker and its kin. With `plays` None it is the spell's own."""

    option: str
    cost: Costs
    repeatable: bool = False
    plays: Plays | None = None
    goes_to: Zone | None = None
    timing: Timing | None = None
    all_modes: bool = False


class Escalate(Ability, frozen=True):
    """A cost for each mode beyond the first (CR 702.120a)."""

    cost: Costs


class Splice(Ability, frozen=True):
    """CR 702.47a."""

    onto: Filter
    cost: Costs


class Prototype(Ability, frozen=True):
    """CR 719."""

    mana_cost: ManaCost
    power: int
    toughness: int


class EntersWith(Ability, frozen=True):
    """Counters that depend on how it was cast: its condition is Chose("escape") (CR 702.138c)."""

    counters: Counters
    gains: tuple[str, ...] = ()
    """The abilities that it enters with as well, as rules lines."""


class CostModifier(Ability, frozen=True):
    """CR 601.2f. With `plays` None it changes the cost of its own spell or ability."""

    change: Literal["more", "less", "minimum"]
    mana: ManaCost
    times: Amount = 1
    plays: Plays | None = None
    colored_only: bool = False
    """A coloured reduction that never spills into generic mana (against CR 118.7b-c)."""
    floor: int = 0
    """It cannot take the cost below this much mana."""


class XRule(Ability, frozen=True):
    """Limits on the X of its own spell or ability."""

    least: Amount = 0
    most: Amount | None = None
    equals: Amount | None = None
    """The text defines X, so the player does not choose it (CR 107.3c)."""
    spend_only: str = ""
    """The mana types that may pay for X; empty is any."""


class CastOnly(Ability, frozen=True):
    """ "Cast this spell only...". It cannot be cast unless `only` holds."""

    only: Condition
    reason: Literal["timing", "prohibited"] = "timing"


class Prohibition(Ability, frozen=True):
    """These plays cannot be made (CR 101.2)."""

    plays: Plays
    unless_sorcery_timing: bool = False


class CostProhibition(Ability, frozen=True):
    """Players cannot pay life, or sacrifice such permanents, for these plays."""

    plays: Plays
    life: bool = False
    sacrifice: Filter | None = None


class AsThoughFlash(Ability, frozen=True):
    """These plays may be made whenever an instant could. With `plays` None: its own spell."""

    plays: Plays | None = None


class ExtraLands(Ability, frozen=True):
    """CR 305.2. None is any number."""

    amount: int | None = 1
    who: Who = Who.YOU


class Activated(Ability, frozen=True):
    """An activated ability that is no mana ability (CR 602), or a special action (CR 116)."""

    text: str
    cost: Costs
    targeting: Targeting = NO_TARGETS
    keyword: str | None = None
    """cycling, equip, loyalty, foretell, plot, suspend, morph..."""
    special: bool = False
    timing: Timing | Literal["as_cast"] = "instant"
    """`as_cast`: whenever the card could be cast (suspend)."""
    limit: Literal["turn", "game"] | None = None
    by: Who = Who.YOU
    modifiers: tuple[CostModifier, ...] = ()
    x_rule: XRule | None = None
    face_down: bool = False
    """It works while the permanent is face down, and only then: morph, disguise."""
    times: int = 1
    """How many activations `limit` allows."""
    only_chosen_mana: bool = False
    """Only mana of the colour chosen for its source may pay for it."""
    borrowed: bool = False
    """It is one of "those abilities" of another object. `Plays` names it by BORROWED."""


WITH_TAP = "{T}"
"""Stands among an activation's keywords, for a ban to see, if {T} is in its cost."""
BORROWED = "borrowed"
ENDS_EFFECT = "end effect"
"""The keyword of a special action that ends the resolved effect which allows it."""


class LeavesTo(Ability, frozen=True):
    """Where an instant or sorcery puts itself as it resolves: "Exile this spell" (CR 608.2n)."""

    zone: Zone


class MoreUses(Ability, frozen=True):
    """These abilities may be activated twice each turn; with `adds_up`, once more than else."""

    plays: Plays
    adds_up: bool = False
    anew: bool = False
    """They may instead be activated however often they have been."""


class KeywordCostChange(Ability, frozen=True):
    """A change to a keyword's own cost, and not to the total."""

    keyword: Literal["loyalty", "buyback"]
    amount: int
    """Loyalty counters more to put on (CR 606.5), or generic mana less to pay."""
