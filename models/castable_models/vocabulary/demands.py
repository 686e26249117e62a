"""Abilities that ask a player to pay for targeting, casting, attacking or blocking."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability, Plays
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import ANYTHING, THIS, Condition, Filter, Term


class Toll(Term, frozen=True):
    """A cost that an ability asks for."""

    words: str
    """As a card would print it."""
    costs: Costs | None
    """None if it cannot be read. In its amounts, "you" controls the ability; in the rest, pays."""


class Ward(Ability, frozen=True):
    """What an opponent targets this with is countered unless they pay (CR 702.21a)."""

    toll: Toll | None
    """None: nothing can be paid, and only the first to target it each turn is countered."""
    guards: Filter = THIS
    """The permanents that it is for."""
    guards_player: bool = False
    """It is for its controller too."""
    only_spells: bool = False
    is_keyword: bool = True


CounterTest = Literal["no_mana", "no_colored_mana", "top_card", "once", "unread"]


class CounterTrigger(Term, frozen=True):
    """ "Whenever a player casts such a spell, counter that spell"."""

    line: str
    plays: Plays
    toll: Toll | None = None
    test: CounterTest | None = None
    """What else must hold. `top_card`: its controller's has the spell's mana value."""


class Uncounterable(Term, frozen=True):
    """These spells can't be countered. With `plays` None: its own spell."""

    plays: Plays | None = None
    condition: Condition | None = None
    is_lasting: bool = False
    """It holds once a spell or ability has resolved, and not as a static ability."""
    only_the_next: bool = False


class CombatTax(Term, frozen=True):
    """What each such creature's controller pays for it to attack or block (CR 508.1h, 509.1d)."""

    line: str
    to: tuple[Literal["attack", "block"], ...]
    toll: Toll
    creatures: Filter = ANYTHING
    defending: tuple[Literal["player", "planeswalker"], ...] = ()
    """It is only for attacks on its controller, or on their planeswalkers; empty is any attack."""
    blocked: Filter | None = None
    """It is only for blocking such creatures."""
    condition: Condition | None = None
    is_lasting: bool = False
    """It holds once a spell or ability has resolved, and not as a static ability."""
