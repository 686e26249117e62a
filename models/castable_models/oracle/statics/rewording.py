"""Spelling out shorthand and back-references, so that each sentence can be read by itself."""

import re

from castable_models.oracle.clauses import items, subject_cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.grants import with_costs_inline
from castable_models.oracle.text import sentences

_PAIRED = lazy(
    r"as long as ~ is paired with another creature, (?:both creatures|each of those creatures) (.+)"
)
_LONE_CREATURE = lazy(r"(as long as you control exactly one creature), that creature (.+)")
_SAME_FOR_TYPES = lazy(
    r"([^.]* creature spells)\. the same is true for ((?:(?:artifact|enchantment)s(?: and )?)+)"
)
_WHERE_LAST = lazy(r"^as long as ([^,]+) and (~ is in your graveyard),")
_TOP_CARD = lazy(r"(as long as the top card of your library is .*) that card\b(.*)")
_CONDITION = lazy(r"^(?:as long as|if) ([^,]+), | (?:as long as|if) (.+)$")
_INSTEAD = lazy(
    r"(.+) gets ([+-]\d+/[+-]\d+)\. "
    r"(?:it gets (\S+) instead as long as (.+)|if (.+), it gets (\S+) instead)"
)
_SAME_FOR_KEYWORDS = lazy(r"(.*\bflying\b.* has flying.*)\. the same is true for (first .+)")
_WITH_A_QUALITY = lazy(r"protection|landwalk|hexproof")


def spelled_out(text: str) -> list[str]:
    """The sentences of a line, none of which leans on another but by a pronoun or as a rider."""
    text = text.replace("exiled with it", "exiled with ~")  # CR 607.2a
    text = _WHERE_LAST.sub(r"as long as \2 and \1,", text)
    if lone := _LONE_CREATURE.fullmatch(text):
        return [f"{lone[1]}, each creature you control {lone[2]}"]
    text = text.replace("those cards for as long as they remain exiled", "cards exiled with ~")
    if same := _SAME_FOR_TYPES.fullmatch(text):
        kinds = [kind.removesuffix("s") for kind in ("creature", *items(same[2]))]
        return [same[1].replace("creature", kind) for kind in kinds]
    if paired := _PAIRED.fullmatch(text):
        return [f"as long as you control another creature, the paired creatures {paired[1]}"]
    if instead := _INSTEAD.fullmatch(text):
        subject, usual = instead[1], instead[2]
        other, condition = instead[3] or instead[6], instead[4] or instead[5]
        return [
            f"{subject} gets {other} as long as {condition}",
            f"{subject} gets {usual} unless {condition}",
        ]
    if (same := _SAME_FOR_KEYWORDS.fullmatch(text)) and not _WITH_A_QUALITY.search(same[2]):
        return [same[1].replace("flying", keyword) for keyword in ("flying", *items(same[2]))]
    found = sentences(_TOP_CARD.sub(r"\1 the top card of your library\2", with_costs_inline(text)))
    return [_after(sentence, before) for sentence, before in zip(found, ["", *found], strict=False)]


def _after(sentence: str, before: str) -> str:
    """ "Otherwise" and "they" refer to the sentence before."""
    condition = _CONDITION.search(before)
    if sentence.startswith("otherwise, "):
        rest = sentence.removeprefix("otherwise, ")
        if before.endswith(" during your turn"):
            return f"unless it's your turn, {rest}"
        if condition and " would " not in before:
            return f"unless {condition[1] or condition[2]}, {rest}"
    if before and not condition:
        subject = next(subject_cuts(before), ("they",))[0]
        return re.sub(
            r"(?:^|(?<=, ))they(?= (?:also )?(?:have|get|are) )", lambda _: subject, sentence
        )
    return sentence
