"""Where the noun phrase of a target may end: only before words that no noun phrase goes on with."""

import re

from castable_models.oracle.patterns import lazy

_ACTIONS = """activate adapt add airbend amass assign assimilate attach attack become blight
    block cast change empower recruit
    choose connive copy counter create deal destroy detain discard distribute double draw earthbend
    endure exchange exile explore face fight flip gain get goad guess investigate look lose manifest
    mill move name note pay phase play prevent proliferate put regenerate remove reselect return
    reveal roll sacrifice scry search separate shuffle skip surveil suspect switch take tap
    transform turn untap venture"""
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
    r"|their|up to|where|except|rounded|divided|instead)(?!\w)|(?:\d+|x|half|twice|that much) "
    r"(?:damage|x|minus x)|(?:an?|two|three|x) \S+(?: strike)? counters? on"
)
_OF_THE_EFFECT = lazy(
    r"(?:to|onto|into|until|unless|if|instead|for|equal to|as|at|by|this (?:turn|combat)|during"
    r"|then|controls?|owns?|twice|divided|on (?:top|the top|the bottom|your choice)|without paying"
    r"|from (?:combat|the game)|in (?:any|a random) order|rather than|with (?:it|~)"
    r"|(?:\w+|a number of) times|minus \d+)(?!\w)"
)
_OPEN_CLAUSE = lazy(r"\b(?:that|who|dealt)\b|\w\wed$")


def ends_phrase(words: str, end: int) -> bool:
    """Whether what follows `words[:end]` is known to be the rest of the effect."""
    rest = words[end:]
    if not rest or rest.startswith(("'s ", "' ", " —")) or rest in ("'s", "'"):
        return True
    if joint := _JOINT.match(rest):
        rest = rest[joint.end() :]
        return _is_verb(rest) or bool(_NEXT_TARGET.match(rest) or _NEW_CLAUSE.match(rest))
    if not rest.startswith(" "):
        return False
    # In "creature that was dealt damage this turn by a source", the phrase goes on.
    if re.match(r" (?:by(?! \w+ing )|during|this turn by) ", rest) and _OPEN_CLAUSE.search(
        words, 0, end
    ):
        return False
    return _is_verb(rest[1:]) or bool(_OF_THE_EFFECT.match(rest, 1) or _NEXT_TARGET.match(rest, 1))


def _is_verb(words: str) -> bool:
    first = _FIRST_WORD.match(words)
    return first is not None and first[1] in _VERBS
