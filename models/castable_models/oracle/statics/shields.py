"""What cannot be targeted (CR 115), and players' hexproof, shroud and protection."""

import re

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.keywords import granted_keyword
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.vocabulary.continuous import IgnorePlayerHexproof, Lure, Shield
from castable_models.vocabulary.terms import ANYTHING, Filter, Who
from castable_models.vocabulary.type_words import SUBTYPES

_THEIRS = lazy(r" (?:your opponents control|an opponent controls)")
_ONLY_ONE_TYPE = lazy(
    r"spells that can target only (\w+)s or of abilities that can target only \1s"
)
_SPELLS = lazy(r"(?:(.+) )?spells")
_ABILITIES = lazy(r"abilities(?: from (.+) sources)?")


def read_untargetable(text: str) -> tuple[Shield, ...] | None:
    """What follows "can't be the target of"."""
    text, theirs = _THEIRS.subn("", text)
    shield = Shield("untargetable", by=Who.OPPONENT if theirs else Who.ANYONE)
    if text == "spells or abilities":
        return (shield,)
    if narrow := _ONLY_ONE_TYPE.fullmatch(text):
        return (replace(shield, confined_to=narrow[1]),) if narrow[1] in SUBTYPES else None
    shields = []
    for part in re.split(r"(?<=spells) or (?=abilities)", text):
        spells = _SPELLS.fullmatch(part)
        found = spells or _ABILITIES.fullmatch(part)
        against = found and (read_filter(found[1]) if found[1] else ANYTHING)
        if against is None:
            return None
        shields.append(replace(shield, against=against, only="spells" if spells else "abilities"))
    return tuple(shields)


@SENTENCES.on(r"<who> (?:has|have|gains?) ((?:hexproof|shroud|protection)\b.*)")
def _player_shield(who: Who, keyword: str) -> Abilities | None:
    shields = [a for a in granted_keyword(keyword) or () if isinstance(a, Shield)]
    return tuple(replace(shield, player=who) for shield in shields) or None


@SENTENCES.on(r"<who> can't be the targets? of (.+)")
def _player_untargetable(who: Who, text: str) -> Abilities | None:
    shields = read_untargetable(text)
    return shields and tuple(replace(shield, player=who) for shield in shields)


@SENTENCES.on(
    r"your opponents can be the targets of spells and abilities you control as though they didn't "
    r"have hexproof"
)
def _players_in_reach() -> Abilities:
    return (IgnorePlayerHexproof(),)


@SENTENCES.on(
    r"while an opponent is choosing targets as part of casting a spell they control or activating "
    r"an ability they control, that player must choose at least one <filter> on the battlefield "
    r"if able"
)
def _lure(kind: Filter) -> Abilities:
    return (Lure(kind),)


def with_you_apart(sentence: str) -> tuple[str, str] | None:
    """ "You and permanents you control have hexproof" as two sentences."""
    if both := re.fullmatch(r"your opponents and (.+?)( can be the targets .+)", sentence):
        return f"your opponents{both[2]}", both[1] + both[2]
    if not re.match(r"you(?: and|,) ", sentence):
        return None
    rest = re.sub(r"^you(?: and|,) ", "", sentence)
    for _, said in cuts(rest, r" (?=have |gain |can't be the target)"):
        return f"you {said}", rest
    return None
