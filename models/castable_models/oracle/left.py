"""What one line of a resolved spell or ability leaves in force, and its words for a target."""

from typing import NamedTuple

from castable_models.oracle.statics.table import Abilities
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Zone

TARGET_UNSTATED = terms.Compare(terms.UnstatedNumber("the `target` of its effect"), ">=", 1)
HOW_MANY = r"(?:(?:up to \w+|any number of|one or two|two|three|x) )?(?:another |other )?"
THAT = r"it|they|he|she|~|them|(?:that|those|the chosen|the exiled|each of those) (?!player)\w+"
A_PLAYER = frozenset[Zone | None]({None})


class Left(NamedTuple):
    """What one line leaves."""

    abilities: Abilities = ()
    unaimed: Abilities = ()
    """What may apply when the position gives no target, for a line that needs one."""
    lasts: bool = False
    aims_at: frozenset[Zone | None] = frozenset()
    """Where its target can be. None is a player."""
    of_itself: bool = False
    """It applies only to the card whose text it is."""
