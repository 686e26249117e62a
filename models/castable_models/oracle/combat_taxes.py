"""Costs to attack or block. They bear on no play, so they are read only when asked for."""

import re
from functools import lru_cache
from typing import Literal

from castable_models.cards.card import Face
from castable_models.mana import ManaCost
from castable_models.oracle.facts import without_reminders
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_condition, read_objects
from castable_models.oracle.text import normalise, printed_lines, sentences
from castable_models.oracle.wards import read_toll
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.demands import CombatTax, Toll
from castable_models.vocabulary.terms import ChosenNumber, Filter

_DEED = r"(?:you|(?:its|their) controller) (?P<deed>(?:pay|sacrifice|return|tap|discard|exile).+)"
_ANY_TAX = lazy(rf"can't (?P<to>attack or block|attack|block)(?P<whom>.*?) unless {_DEED}")
_LASTING = lazy(r"(?:.*(?:, |: |— ))?(?:until your next turn|until end of turn|this turn), ")
_SUBJECT = lazy(r"(?:as long as (?P<condition>.+?), )?(?:each )?(?P<creatures>.+) ")
_FOR_EACH_CREATURE = lazy(
    r" for each (?:of those creatures|(?:attacking|blocking) creature they control"
    r"|(?:\w+ )?creature they control that's attacking[^,]*)"
)
_DEFENDING: dict[str, tuple[Literal["player", "planeswalker"], ...]] = {
    "": (),
    " you": ("player",),
    " you or planeswalkers you control": ("player", "planeswalker"),
    " you or a planeswalker you control": ("player", "planeswalker"),
    " planeswalkers you control": ("planeswalker",),
}
_TO: dict[str, tuple[Literal["attack", "block"], ...]] = {
    "attack": ("attack",),
    "block": ("block",),
    "attack or block": ("attack", "block"),
}


@lru_cache(maxsize=4096)
def combat_taxes(face: Face) -> tuple[CombatTax, ...]:
    """Its costs to attack or block. One that cannot be read is there too, with no `costs`."""
    found = []
    for line in printed_lines(face.oracle_text) if " unless " in face.oracle_text else ():
        for sentence in sentences(normalise(line, face)):
            if match := _ANY_TAX.search(sentence):
                found.append(_tax(without_reminders(line), sentence[: match.start()], match))
    return tuple(found)


def _tax(line: str, opening: str, found: re.Match[str]) -> CombatTax:
    to, lasting = _TO[found["to"]], _LASTING.match(opening)
    opening = opening[lasting.end() :] if lasting else opening
    unread = CombatTax(line, to, Toll("", None), is_lasting=bool(lasting))
    subject = _SUBJECT.fullmatch(opening)
    creatures = _filter(subject["creatures"]) if subject else None
    if subject is None or creatures is None:
        return unread
    condition = read_condition(subject["condition"]) if subject["condition"] else None
    whom = found["whom"]
    blocked = _filter(whom.strip()) if whom and to == ("block",) else None
    if (subject["condition"] and not condition) or not (blocked or whom in _DEFENDING):
        return unread
    toll = _toll(_FOR_EACH_CREATURE.sub("", found["deed"]), bool(lasting))
    defending = _DEFENDING.get(whom, ())
    return CombatTax(line, to, toll, creatures, defending, blocked, condition, bool(lasting))


def _toll(deed: str, is_lasting: bool) -> Toll:
    """The X of a resolved ability is the number that the position gives as `chosen`."""
    if is_lasting and deed == "pays {x}":
        return Toll("{X}", (PayMana(ManaCost(1), ChosenNumber()),))
    return read_toll(deed)


def _filter(words: str) -> Filter | None:
    objects = read_objects(words)
    return objects.filter if objects else None
