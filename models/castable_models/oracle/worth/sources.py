"""The drawbacks and riders of mana abilities."""

from functools import lru_cache

from castable_models.caching import cached
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.text import normalise
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import ANYTHING, Filter, Is
from castable_models.vocabulary.worth import Benefit, Drawback, Rider

_DRAWBACKS = {
    Drawback.SKIPS_UNTAP: lazy(
        r"n't untap during (?:your|its controller's) next|exert ~|put a (?:depletion|stun) counter"
    ),
    Drawback.RETURNS: lazy(r"return (?:~|it) to (?:its owner's|your) hand"),
    Drawback.IS_LOST: lazy(
        r"(?:opponent|player) gains control of|^(?:destroy|sacrifice) (?:it|~)$"
        r"|\. sacrifice (?:it|~) at the beginning"
    ),
    Drawback.GIVES_PERMANENT: lazy(r"opponent (?:creates|draws|may draw)"),
    Drawback.GIVES_LIFE: lazy(r"opponent gains? \w+ life"),
    Drawback.POISONS: lazy(r"you get \w+ (?:poison|rad) counter"),
}
_BENEFITS = {
    Benefit.STAYS: lazy(r"sacrifice (?:it|~) unless"),
    Benefit.COPY: lazy(r"\bcopy (?:that|it)\b"),
    Benefit.CARD: lazy(r"\bdraws? |\bcascade\b"),
    Benefit.COUNTER: lazy(r"\bcounters? on\b|\bsunburst\b"),
    Benefit.HASTE: lazy(r"gains haste"),
    Benefit.UNCOUNTERABLE: lazy(r"can't be countered"),
    Benefit.SCRY: lazy(r"\b(?:scry|surveil)\b"),
    Benefit.LIFE: lazy(r"you gain \w+ life"),
}
_RIDER = lazy(
    r"(?:(?:if|when) (?:(?:any of )?th(?:at|is) mana is spent|you spend this mana) (?:on|to cast)"
    r"|when you next cast) (?:an? )?(.+?)(?: this turn)?, (?!or |\w+, or )(.+)"
    r"|, and (that spell can't be countered)"
)


def drawbacks_in(text: str) -> tuple[Drawback, ...]:
    """The drawbacks that these normalised words speak of."""
    return tuple(drawback for drawback, words in _DRAWBACKS.items() if words.search(text))


def benefit_in(text: str) -> Benefit:
    """The greatest benefit that these normalised words speak of."""
    return next((kind for kind, words in _BENEFITS.items() if words.search(text)), Benefit.OTHER)


@cached(2048)
def read_drawbacks(ability: ManaAbility) -> tuple[Drawback, ...]:
    """What activating it brings on you, beyond the life and objects that it takes at once."""
    return (
        drawbacks_in(normalise(ability.text)) if ". " in ability.text or "," in ability.text else ()
    )


@lru_cache(maxsize=2048)
def read_rider(ability: ManaAbility) -> Rider | None:
    """What its mana does for a spell."""
    found = _RIDER.search(normalise(ability.text)) if ". " in ability.text else None
    if not found:
        return None
    spells = _spells(found[1]) if found[1] else ANYTHING
    return Rider(benefit_in(found[2] or found[3]), spells) if spells else None


def _spells(words: str) -> Filter | None:
    if words == "your commander":
        return Is("commander")
    return read_filter(words.partition(" or activate ")[0])
