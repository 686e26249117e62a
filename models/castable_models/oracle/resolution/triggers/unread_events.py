"""Triggers whose event cannot be read: all that could set them off, going by their words.

Each narrowing here must hold for every reading of the words, since it can spare a doubt.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.triggers.happenings import happenings_in
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import NotModelled, Program, Trigger
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Who, Zone

WHEN = lazy(r"when(?:ever)? ")

_FROM_GRAVEYARD = lazy(r"~ (?:from|is in) your graveyard")
_FROM_EXILE = lazy(r"if ~ is (?:suspended|exiled),|~ while it's exiled")
_OF_ONE_TYPE = lazy(
    r"(?:an? |another |one or more |other |nontoken )*(creature|artifact|enchantment|land)s? "
)
_ALTERNATIVES = lazy(r" or (?!more|less|greater|fewer)|, | and |and/or")
_HOST = lazy(r"(?:enchanted|equipped) (?!player|opponent)")
_ABOUT_THE_SUBJECT = frozenset(
    {"enter", "dies", "leaves", "leaves graveyard", "graveyard", "exile", "tap", "untap", "mana"}
)
"""Events whose object is what their words begin with, unless those begin with a player."""
_A_PLAYER = lazy(r"you\b|(?:an?|each|one or more|the chosen|enchanted) (?:player|opponent)|your ")
_VERB = lazy(r" (?:dies?|is|are|becomes?|leaves?|enters?)\b")
_GRAVEYARD_OF = lazy(r"(?:put into|leaves?) (your|an opponent's) graveyard")
_GIVES = lazy(r'([^",.]+?)(?: gets? \S+(?: and|,))? ha(?:s|ve) [^".]*"')
_ADDS_MANA = lazy(r"when(?:ever)? [^,]*for (?:mana|\{)[^,]*, (?:if [^,]+, )?(?:[a-z' ]+ )?adds? ")


def bearer_in(line: str) -> str:
    """Words for the objects to which a static ability gives the ability that it quotes."""
    gives = _GIVES.search(line)
    subject = gives[1].strip() if gives else ""
    if subject == "~" or _HOST.match(subject):
        return subject
    if subject and phrases.read_some(f"one or more {subject}"):
        return f"one or more {subject}"
    return "a creature" if "each of those creatures has" in line else "an object"


def zone_of(line: str) -> Zone:
    """Where a triggered ability works (CR 113.6m)."""
    if _FROM_EXILE.search(line):
        return Zone.EXILE
    return Zone.GRAVEYARD if _FROM_GRAVEYARD.search(line) else Zone.BATTLEFIELD


def unread_trigger(event: str, line: str, gap: NotModelled) -> Iterator[Trigger]:
    """A trigger that may apply whenever an event that its words fit happens, if there is any."""
    event = WHEN.sub("", event).removeprefix("if ")
    is_replacement = " would " in event
    if is_replacement:
        event = re.sub(r"would (?:be )?(\w+)", r"is \1 \1s", event)
    happenings = _happenings(event, line)
    if not happenings:
        return
    own = re.match(r"~ (?!or |is in )|you \w+ (?:~(?! or)|it$)", event) and "damage" not in event
    own = own or bool(re.fullmatch(r"the \w+ \w+ counter is put on ~", event))
    theirs = re.match(r"an opponent |each opponent |your opponents ", event)
    who = Who.OPPONENT if theirs else Who.YOU if event.startswith("you ") else Who.ANYONE
    such = THIS if own else _rough_filter(event, happenings)
    trigger = Trigger("", happenings, Program(), such, who, zone=zone_of(line), unread=gap)
    if "cast" in happenings and (spells := _spells_in(event, line)):
        yield replace(trigger, happenings=frozenset({"cast"}), filter=spells)
        trigger = replace(trigger, happenings=happenings - {"cast"})
        if not trigger.happenings:
            return
    if happenings == {"damage"} and not is_replacement:
        trigger = _of_damage(trigger, event)
    yield replace(trigger, static=_ADDS_MANA.match(line) is not None)  # CR 605.1b


def _spells_in(event: str, line: str) -> Filter | None:
    """A class that holds every spell whose casting the words are about, if they narrow it."""
    if re.match(r"[^,]*(?:with a|, if that spell's) mana cost [a-z' ]*contains \{x\}", line):
        return terms.HasSymbol("X")
    if re.fullmatch(r"(?:you|a player) casts? a spell from (?:a|your) graveyard", event):
        return terms.CastFrom((Zone.GRAVEYARD,))
    return None


def _happenings(event: str, line: str) -> frozenset[str]:
    if "cause abilities" in line:
        return frozenset({"would trigger"})
    if "additional time" in line:
        return frozenset({"trigger"})
    if re.search(r"cards in graveyards.* can't enter", line):
        return frozenset({"enter from a pile"})
    if "token" in event and "create" in event:
        others = re.search(r" or (?:put|sacrifice).*", event)
        return happenings_in(others[0] if others else "") | {"create"}
    if not re.match(r"you control|there are", event):
        event = re.sub(r"you control|dealt damage by .+? this turn", "", event)
    happenings = happenings_in(event)
    uses_the_stack = "n't a mana ability" in line or "copy that spell or ability" in line
    return happenings - {"mana"} if uses_the_stack else happenings


def _rough_filter(event: str, happenings: frozenset[str]) -> Filter:
    """What the words plainly say of the event's object."""
    verb = _VERB.search(event)
    if not verb or not happenings <= _ABOUT_THE_SUBJECT or _A_PLAYER.match(event):
        return ANYTHING
    subject, rest = event[: verb.start()], event[verb.start() :]
    if _ALTERNATIVES.search(rest) or " causes " in subject:
        return ANYTHING
    parts = [_subject(subject)]
    if happenings == {"dies"} and re.fullmatch(r" dies?", verb[0]) and _only_creatures(subject):
        parts.append(terms.HasType("creature"))
    if whose := _GRAVEYARD_OF.search(rest):
        parts.append(terms.OwnedBy(Who.YOU if whose[1] == "your" else Who.OPPONENT))
    parts = [part for part in parts if part != ANYTHING]
    return terms.all_of(*parts) if parts else ANYTHING


def _only_creatures(subject: str) -> bool:
    return "creature" in subject and not re.search(r"~|artifact|planeswalker|permanent", subject)


def _subject(words: str) -> Filter:
    """The objects that the words name or, if they cannot be read, a wider class of them."""
    if read := phrases.read_some(words):
        return read.filter
    if _ALTERNATIVES.search(words):
        return ANYTHING
    if _HOST.match(words):
        return terms.Is("host")
    named = _OF_ONE_TYPE.match(f"{words} ")
    return terms.HasType(named[1]) if named else ANYTHING


def _of_damage(trigger: Trigger, event: str) -> Trigger:
    """The trigger with what its words say of who deals the damage, and to whom."""
    dealt = re.fullmatch(r"(.+?) deals? [a-z\d ]*?damage(?: to (.+))?", event)
    dealer, victim = dealt.groups("") if dealt else ("", re.split(r" (?:is|are) |'re ", event)[0])
    if dealer and not re.search(r"\b(?:source|spell)s?\b", dealer):
        trigger = replace(trigger, dealer=_subject(dealer))
    if _ALTERNATIVES.search(victim if dealt else event):
        return trigger
    if victim == "you" or re.match(r"an opponent|one or more of your opponents", victim):
        return replace(trigger, who=Who.YOU if victim == "you" else Who.OPPONENT)
    return trigger if _A_PLAYER.match(victim) else replace(trigger, filter=_subject(victim))
