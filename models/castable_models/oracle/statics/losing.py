"""Static abilities that keep a player in the game (CR 104.3)."""

from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.vocabulary.losing import CannotLose
from castable_models.vocabulary.terms import Who


@SENTENCES.on(r"<who> can't lose the game(?: or win the game)?")
def _cannot_lose(who: Who) -> Abilities:
    return (CannotLose(who),)


@SENTENCES.on(
    r"<who> (?:have no maximum hand size and )?do(?:es)?n't lose the game for having 0 or less life"
)
def _not_for_life(who: Who) -> Abilities:
    return (CannotLose(who, "life"),)
