"""Resolved effects that prevent or change damage (CR 614, 615)."""

from msgspec.structs import replace

from castable_models.oracle.left import A_PLAYER, HOW_MANY, TARGET_UNSTATED, THAT, Left
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics import read_statements
from castable_models.oracle.statics.damage import with_sequel
from castable_models.oracle.statics.subjects import TARGETED
from castable_models.oracle.statics.table import only_if
from castable_models.vocabulary import terms
from castable_models.vocabulary.continuous import EFFECT_TARGET
from castable_models.vocabulary.life import ChangesDamage
from castable_models.vocabulary.terms import Who, Zone, substituted

_DAMAGED = lazy(
    rf"(?:(?<=dealt to )|(?<=dealt by )|(?<=deal to )|(?<=damage to )|(?<=all damage )|(?<=time ))"
    rf"(?:any target|{HOW_MANY}target [^,]+?|him|her|{THAT})(?=$|,| by | is dealt| would | instead)"
)
_A_TARGET_PLAYER = lazy(r"any target|player|opponent(?! controls)")


def about_damage(text: str) -> Left | None:
    """A change to the damage that its target would deal or be dealt, or that anything would."""
    if " would " not in text or "damage" not in text:
        return None
    named = _DAMAGED.search(text)
    aimed = text[: named.start()] + TARGETED + text[named.end() :] if named else text
    found = read_statements(aimed)
    changes = [each for each in found or () if isinstance(each, ChangesDamage)]
    if not found or len(changes) < len(found):
        return None
    if terms.THIS in terms.walk(found) or (named and _A_TARGET_PLAYER.search(named[0])):
        unknown = tuple(replace(each, how="unknown", text=text) for each in changes)
        changes = list(substituted(unknown, terms.THIS, terms.ANYTHING))
    if named is None:
        return Left(tuple(changes), (), True)
    guesses = only_if(substituted(tuple(changes), EFFECT_TARGET, terms.ANYTHING), TARGET_UNSTATED)
    if not _A_TARGET_PLAYER.search(named[0]):
        return Left(tuple(changes), guesses, True, frozenset({Zone.BATTLEFIELD}))
    return Left(
        tuple(replace(each, players=each.players or Who.ENCHANTED) for each in changes),
        tuple(replace(each, players=Who.ANYONE) for each in guesses),
        True,
        A_PLAYER | {Zone.BATTLEFIELD},
    )


def with_more(left: Left, sentence: str) -> Left | None:
    """A prevention effect, with the sentence that says what else it does."""
    amended = with_sequel(left.abilities, sentence) if left.abilities else None
    unaimed = with_sequel(left.unaimed, sentence) if left.unaimed else None
    return left._replace(abilities=amended, unaimed=unaimed or ()) if amended else None
