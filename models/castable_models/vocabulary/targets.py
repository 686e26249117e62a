"""What a spell or ability asks its controller to choose (CR 601.2b-c, 115, 700.2)."""

from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Amount, Condition, Objects, Term, Who


class Target(Term, frozen=True):
    """One instance of the word "target" (CR 115.3)."""

    objects: tuple[Objects, ...] = ()
    players: Who | None = None
    least: Amount = 1
    most: Amount | None = 1
    """None is any number."""
    another: bool = False
    """It must differ from the targets chosen for earlier instances."""
    relation: str | None = None
    """What ties its choices together, or to the instance before: same_controller,
    different_controllers, different_names, different_mana_values, share_creature_type,
    of_one_creature_type, same_toughness, one_of_each_color, share_permanent_type,
    share_with_previous:TYPES, no_shared_creature_type, share_card_type, total_mana_value<=N,
    total_power<=N, controlled_by_previous, other_controller_than_previous or
    attached_to_previous."""
    condition: Condition | None = None
    """It is asked for only if this holds, such as Chose("kicker") (CR 601.2c)."""
    player_is: Condition | None = None
    """What a player, as Who.THAT, must meet."""


class Mode(Term, frozen=True):
    text: str
    targets: tuple[Target, ...] = ()
    cost: Costs = ()
    """Spree and tiered."""
    weight: int = 1
    """How many of the allowed choices it takes: pawprints."""


class Modes(Term, frozen=True):
    modes: tuple[Mode, ...]
    least: Amount = 1
    most: Amount = 1
    repeatable: bool = False
    instead: tuple[tuple[Condition, Amount, Amount], ...] = ()
    """While the condition holds, these are `least` and `most`."""
    once_each: bool = False
    """Only a mode "that hasn't been chosen" may be."""


class Targeting(Term, frozen=True):
    targets: tuple[Target, ...] = ()
    modes: Modes | None = None


NO_TARGETS = Targeting()
