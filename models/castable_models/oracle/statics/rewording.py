"""Spelling out shorthand and back-references, so that each sentence can be read by itself."""

import re

from castable_models.oracle.clauses import items, subject_cuts
from castable_models.oracle.patterns import Rewordings, lazy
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
_PLAINER = Rewordings(
    (r"from exile (with an? \w+ counter on it) if it was exiled by an ability you controlled",
     r"from among cards you exiled \1"),
    (r"an exiled card used to craft it", "a card exiled with ~"),
    (r"^if (an? .+) was exiled with ~'s delve ability,", r"as long as there is \1 exiled with ~,"),
    (r"^(as long as [^,]*~ this turn), (?:he|she) ", r"\1, ~ "),
    (r"^each (\w+) with the greatest mana value has",
     r"each \1 with the greatest mana value among \1s has"),
    (r"^(.+?) (get \S+) as long as they all share", r"\1 \2 as long as all \1 share"),
    (r"^(.+) each player controls (.+) as long as that player (controls .+)",
     r"\1 whose controller \3 \2"),
    (r"~ is enchanted, equipped, and has", "~ is enchanted and ~ is equipped and ~ has"),
    (r"^as long as you control one or more (.+ named ~), ~ and those creatures (.+)",
     r"as long as you control one or more \1, ~ \2. \1 you control other than ~ \2"),
    (r"of the exiled cards and its toughness is equal to their total toughness",
     "of the exiled cards and its toughness is equal to the total toughness of the exiled cards"),
    (r"(the exiled creature card's) power and y is its ", r"\1 power and y is \1 "),
    (r"(is equal to (the last chosen number) and .* minus) that number", r"\1 \2"),
    (r"its name and creature type are the", "has the"),
    (r"^as long as the top card of your library is (an? .+) card, you may look at it any time and "
     r"you may cast it$", r"you may cast \1 spell from the top of your library"),
    (r"\. if you do, it perpetually becomes [^.]*$", ""),
    (r" and stations permanents as though", " as though"),
    (r"each activated ability of", "all activated abilities of"),
    (r", prevent all combat damage it would deal and it has (\w+)$", r", it has \1"),
)  # fmt: skip


def spelled_out(text: str) -> list[str]:
    """The sentences of a line, none of which leans on another but by a pronoun or as a rider."""
    text = text.replace("exiled with it", "exiled with ~")  # CR 607.2a
    text = _PLAINER.apply(text)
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
