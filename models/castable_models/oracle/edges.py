"""Where the noun phrase of a target may end: only before words that no noun phrase goes on with."""

import re

from castable_models.oracle.patterns import lazy

_ACTIONS = """activate adapt add airbend amass ante assign assimilate attach attack become blight
    block cast change choose conjure connive copy counter create deal destroy detain discard
    distribute double draft draw earthbend empower endure exchange exile explore face fight flip
    gain get goad guess intensify investigate look lose manifest mill move name note open pay
    perform phase play prevent proliferate put recruit redistribute regenerate remove reselect
    return reveal roll sacrifice scry search seek separate shuffle skip surveil suspect switch take
    tap transform turn unattach untap venture"""
_OTHER_VERBS = """scries searches copies attaches guesses switches has have is are isn't aren't
    can't can may must would does do doesn't don't dies enters leaves perpetually"""
_VERBS = frozenset([*_ACTIONS.split(), *(f"{v}s" for v in _ACTIONS.split()), *_OTHER_VERBS.split()])

_FIRST_WORD = lazy(r"(?:(?:each|both|also|secretly) )*([\w']+)")
_JOINT = lazy(r"[,;]? (?:and/or|and|or|but) |[,;] ")
_NEXT_TARGET = lazy(
    r"(?:(?:up to \w+|any number of|one|two|three|x|any|another|other|a second|a third) )*target"
)
_NEW_CLAUSE = lazy(
    r"(?:then|it|its|they|you|your|that (?:player|opponent|creature)|those"
    r"|each|all|the|~|@|at|if|until"
    r"|their|up to|where|rounded|divided|instead)(?!\w)|(?:\d+|x|half|twice|that much) "
    r"(?:damage|x|minus x)|(?:an?|two|three|x) \S+(?: strike)? counters? on"
)
_OF_THE_EFFECT = lazy(
    r"(?:until|unless|if|instead|then|twice|divided|on (?:top|the top|the bottom|your choice)"
    r"|without paying|in (?:any|a random) order|rather than|(?:\w+|a number of) times|minus \d+"
    r"|for (?:each|as long as)|as though|by \w+ing|at (?:end of|the beginning|random))(?!\w)"
)
"""Words with which no noun phrase goes on."""
_MOVING = r"\b(?:return|put|attach|move|shuffle|change|add|separate|conjure)e?s?\b"
_GOVERNED = tuple(
    (lazy(rf"(?:{words})(?!\w)"), lazy(governor))
    for words, governor in (
        (r"to|onto|into", rf"{_MOVING}|\bdamage\b"),
        (r"equal to", r"\b(?:damage|life|counters|cards)\b"),
        (
            r"this (?:turn|combat)",
            r"\b(?:would|dealt|deals?|block(?:s|ed)?|attacks?|able|cast|play)\b",
        ),
        (r"by", r"\bdealt\b|\btext of\b"),
        (r"during", r"\bcontrols?\b"),
        (r"from (?:combat|the game)", r"\bremoves?\b"),
        (r"with (?:it|~)", r"\b(?:exchange|exile)s?\b"),
        (r"cast|put", r"\bhave (?:\w+ ){0,3}$"),
    )
)
"""Words that could go on with a noun phrase, each with the earlier word that must call for it."""
_GOES_ON = lazy(r"(?<=than you) do\b| (?:cast|put) (?:by|from|into|onto|this)\b")
_WHOSE = lazy(r"(?:controls?|owns?)(?!\w)")
_A_PLAYER = lazy(r"\b(?:player|opponent)s?$")
_OPEN_CLAUSE = lazy(r"\b(?:that|who|dealt)\b|(?:\w\wed|\bcast)$")


def ends_phrase(words: str, end: int, before: str) -> bool:
    """Whether what follows `words[:end]` is known to be the rest of the effect.

    `before` is the part of the sentence that leads up to the target.
    """
    rest = words[end:]
    if not rest or rest.startswith(("'s ", "' ", " —")) or rest in ("'s", "'"):
        return True
    if joint := _JOINT.match(rest):
        rest = rest[joint.end() :]
        if rest.startswith("except "):
            return "cop" in before
        return _is_verb(rest) or bool(_NEXT_TARGET.match(rest) or _NEW_CLAUSE.match(rest))
    if not rest.startswith(" "):
        return False
    # In "creature that was dealt damage this turn by a source", the phrase goes on.
    if re.match(r" (?:by(?! \w+ing )|during|this turn by) ", rest) and _OPEN_CLAUSE.search(
        words, 0, end
    ):
        return False
    if _GOES_ON.match(words, end):
        return False
    if _WHOSE.match(rest, 1):
        return _A_PLAYER.search(words, 0, end) is not None
    if _OF_THE_EFFECT.match(rest, 1) or _NEXT_TARGET.match(rest, 1):
        return True
    for opening, governor in _GOVERNED:
        if opening.match(rest, 1):
            return governor.search(before) is not None
    return _is_verb(rest[1:])


def has_a_verb(words: str) -> bool:
    """Whether any of these words is a verb that effects are known to use."""
    return not _VERBS.isdisjoint(re.findall(r"[\w']+", words))


def _is_verb(words: str) -> bool:
    first = _FIRST_WORD.match(words)
    return first is not None and first[1] in _VERBS
