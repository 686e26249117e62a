"""Facts about rules text that are no abilities. Each is worked out only when it is asked for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from castable_models.caching import cached
from castable_models.cards.card import Card, Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import normalise, sentences
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.mana_abilities import ManaAbility, Restriction
from castable_models.vocabulary.targets import Mode
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable_models.vocabulary.effects import Trigger

_WORKS_IN_GRAVEYARD = lazy(r"(?im)this card (?:is in|from) your graveyard|^(?:dredge|recover)\b")
_TRIGGER = lazy(r"(?i)when |whenever |at the |at end ")
_RESTRICTS_MANA = lazy(r"pend this mana only|his mana can't be spent|can't spend this mana")
_ADDS = lazy(r"(?i)\badds? ")
_HELPS = lazy(
    r"gets? \+[\dx]+/\+|(?:\+1/\+1|charge|everything) counter|double the "
    r"|\b(?:gains?|has) (?!control|life\b|\w+ life|fewer)|draws"
    r"|target player (?:scries|surveils|creates|searches|adds|investigates|gains \w+ life)"
    r"|^(?:backup|support|modular|soulshift)\b|untap (?:\w+ ){0,3}target|regenerate"
    r"|prevent|to the battlefield|^equip|attach|can't be blocked"
    r"|adds an additional|copy of target|extra turn|shield counter|enchanted .* you may draw"
    r"|target [\w ,/-]+ (?:you control|you own|(?:from|in) your graveyard)"
)
_HARMS = lazy(
    r"destroy|damage to (?:any |up to \w+ |each of \w+ )?(?:target|itself)|counter target|gets? -"
    r"|damage equal to [^.]* to (?:any target|target player)"
    r"|^(?!.*draws).*loses|gain control|goad|owner of target|\btap target|can't attack|can't block"
    r"|exile (?:up to \w+ |another |\w+ )?target(?!.*return (?:it|th[\w ]+) to the battlefield)"
    r"|return target (?:(?!card|you control)[^.])* to its owner's hand"
)
_EVENT = lazy(r"^(?:[^—.,]+ — )?(?:when|whenever|at) [^,]+, ")
_RIDER = lazy(r"(?i)mana is spent|you spend this mana to|, and that spell can't be countered")
_EXILES_UNTIL = lazy(r"(?i)\bexiles? [^.]* until (?!target)[^.]* leaves the battlefield")
_GRAVEYARD_ORDER = lazy(
    r"\b(?:top|bottom) (?:\w+ ){0,3}cards? of (?:[\w']+ ){1,2}graveyard"
    r"|cards? (?:are |directly )?above"
)
_IN_EXILE = lazy(r"(?m)(?:is|it's) (?:suspended|exiled),|^Suspend\b")
_FORETELLS = lazy(r"becomes foretold\. Its foretell cost is its mana cost reduced by \{(\d+)\}")
_REMINDER = lazy(r" ?\([^()]*\)")
_ACTIVATE_ONLY = lazy(r"Activate (?:this ability )?(?:only|no more)[^.]*\.")


def text_to_show(face: Face) -> str:
    """The rules text as printed, for a person to read or search. No rule may depend on it."""
    return face.oracle_text


def without_reminders(line: str) -> str:
    """A printed line as a reason quotes it."""
    return _REMINDER.sub("", line)


def limit_to_quote(ability: Activated) -> str | None:
    """The sentence that says when or how often it may be activated (CR 602.5)."""
    found = _ACTIVATE_ONLY.search(ability.text)
    return found[0] if found else None


@cached(8192)
def mentions_countering(face: Face) -> bool:
    """False if it has no ability that counters a spell as it is cast."""
    text = face.oracle_text
    return " cast" in text and ("counter that spell" in text or "counter it" in text)


def stated_face(text: str) -> Face:
    """A nameless face with a line that a position states, for the readers that take faces."""
    return Face(name="", oracle_text=text)


def opening_words(face: Face) -> list[str]:
    """The first word of each line, in lower case. Its keywords are among them."""
    return re.findall(r"(?m)^[\w-]+", face.oracle_text.lower())


def colors_named(face: Face) -> set[str]:
    """The colours whose mana symbols its text box has."""
    return {color for color in "WUBRG" if f"{{{color}}}" in face.oracle_text}


def has_rules_text(face: Face) -> bool:
    """Whether it has any ability, even one that bears on no play (CR 207.2)."""
    text = face.oracle_text
    return bool(text) and not (text.startswith("(") and text.endswith(")") and "\n" not in text)


def may_be_activated(card: Card) -> bool:
    """Whether some face spells out an activated ability (CR 602.1)."""
    return any(":" in face.oracle_text for face in card.faces)


def may_trigger(card: Card) -> bool:
    """Whether some face spells out a triggered ability (CR 603.1)."""
    return any(_TRIGGER.search(face.oracle_text) for face in card.faces)


@lru_cache(maxsize=4096)
def foretells_for_less(card: Card) -> int | None:
    """How far below its mana cost it puts the foretell cost of a card that it exiles."""
    found = _FORETELLS.search(" ".join(face.oracle_text for face in card.faces))
    return int(found[1]) if found else None


def works_in_graveyard(card: Card) -> bool:
    """Whether it has a trigger or a replacement that works there. This only ranks payments."""
    return any(_WORKS_IN_GRAVEYARD.search(face.oracle_text) for face in card.faces)


@cached(8192)
def helps_its_target(what: "Activated | Trigger | Mode | tuple[Face, ...]") -> bool:
    """Whether an ability, mode or spell seems good for its target. It picks the default one."""
    texts = [face.oracle_text for face in what] if isinstance(what, tuple) else [what.text]
    text = _EVENT.sub("", " ".join(texts).lower().replace("\n", " "))
    return bool(_HELPS.search(text)) and not _HARMS.search(text)


def follows_its_mana(card: Card) -> bool:
    """Whether it says anything about the mana that it has made."""
    return any("this mana" in f.oracle_text or "that mana" in f.oracle_text for f in card.faces)


@cached(4096)
def has_rider(mana_ability: str) -> bool:
    """Whether the mana of the ability with this text does something as it is spent (CR 106.6)."""
    return _RIDER.search(mana_ability) is not None


@cached(4096)
def returns_exiled_to(card: Card | None) -> Zone | None:
    """Where the cards return to that it exiles until it leaves the battlefield (CR 610.3)."""
    for face in card.faces if card else ():
        for line in map(without_reminders, face.oracle_text.split("\n")):
            if found := _EXILES_UNTIL.search(line):
                if "graveyard" in found[0]:
                    return Zone.GRAVEYARD
                return Zone.HAND if " hand" in line[: found.end()] else Zone.BATTLEFIELD
    return None


def other_restriction(card: Card, abilities: Sequence[Ability]) -> Restriction | None:
    """What the card says about spending its mana, if these abilities of it leave that out.

    It is read where the card has one way to make mana, such as a spell or a loyalty ability.
    """
    if not follows_its_mana(card):
        return None
    is_read = any(isinstance(a, ManaAbility) and "this mana" in a.text.lower() for a in abilities)
    if is_read and not any(isinstance(ability, Unread) for ability in abilities):
        return None
    return _restriction_of(card)


@cached(1024)
def _restriction_of(card: Card) -> Restriction | None:
    from castable_models.oracle.mana.restrictions import RESTRICTIONS  # Few positions need it.

    lines = [(line, face) for face in card.faces for line in face.oracle_text.split("\n")]
    found = [(line, face) for line, face in lines if _RESTRICTS_MANA.search(line)]
    if not found:
        return None
    said = [part for part in sentences(normalise(*found[0])) if "this mana" in part]
    said = [part for part in said if "don't lose this mana" not in part]
    is_alone = len(said) == 1 and sum(len(_ADDS.findall(line)) for line, _ in lines) == 1
    return (RESTRICTIONS.read(said[0]) if is_alone else None) or Restriction(unread=found[0][0])


@lru_cache(maxsize=4096)
def names_counter(card: Card, kind: str) -> bool:
    """Whether its text speaks of counters of this kind."""
    return any(f"{kind} counter" in face.oracle_text for face in card.faces)


@lru_cache(maxsize=8192)
def minds_graveyard_order(card: Card) -> bool:
    """Whether its text asks where in a graveyard a card is (CR 404.2)."""
    return any(_GRAVEYARD_ORDER.search(face.oracle_text) for face in card.faces)


def may_trigger_in_exile(card: Card) -> bool:
    """False if no triggered ability of it says that it works there (CR 113.6b)."""
    return any(_IN_EXILE.search(face.oracle_text) for face in card.faces)
