"""Abilities that an effect gives or takes: keywords, and abilities in quotation marks."""

import re

from castable_models.oracle.clauses import cuts, items
from castable_models.oracle.costs import read_cost
from castable_models.oracle.keywords import granted_keyword
from castable_models.oracle.keywords.costed import MEANINGS
from castable_models.oracle.patterns import lazy
from castable_models.oracle.reader import read_granted
from castable_models.oracle.statics.subjects import read_subject
from castable_models.oracle.statics.table import Abilities
from castable_models.oracle.templates import Rules
from castable_models.oracle.text import GRANTER
from castable_models.vocabulary.abilities import Ability, Keyword, Unread
from castable_models.vocabulary.casting import Activated, OptionalCost
from castable_models.vocabulary.continuous import (
    AddAbilities,
    AddChosenKeywords,
    AddKeywordByCost,
    AddTypes,
    BorrowAbilities,
    Change,
    LoseAbilities,
    RemoveTypes,
)
from castable_models.vocabulary.costs import PayManaCost
from castable_models.vocabulary.effects import QuotedTrigger
from castable_models.vocabulary.mana_abilities import Palette
from castable_models.vocabulary.terms import HasCounters, Unstated, Zone, narrowed, walk
from castable_models.vocabulary.type_words import CARD_TYPES

Changes = tuple[Change, ...]

GRANTS: Rules[Changes] = Rules()
QUOTED = Keyword("quoted ability", zones=tuple(Zone))
"""Stands for a granted ability that bears on nothing, so that the object still has one."""

_HAS = "(?:has|have|gains?)"
_COST_SENTENCE = lazy(
    rf"\b({_HAS}) ([a-z -]+?)((?: until end of turn)?)\. (?:the|its|their) \2 costs? (?:is|are) "
    r"(?:equal to (?:its|their|(?:the|that) (?:card|spell)'s) mana costs?([^.]*)|(\{[^.]*))"
)
_OTHER = {
    "abilities": LoseAbilities(),
    "card types": RemoveTypes(tuple(sorted(CARD_TYPES - {"instant", "sorcery"}))),
    "creature types": RemoveTypes(subtypes_of=("creature",)),
    "land types": RemoveTypes(subtypes_of=("land",)),
}
_MOST_ITEMS = 16


def with_costs_inline(line: str) -> str:
    """ "Has escape. The escape cost is equal to..." as one sentence."""

    def joined(found: re.Match[str]) -> str:
        cost = found[5] or f"for its own cost{found[4]}"
        return f"{found[1]} {found[2]} {cost}{found[3]}"

    return _COST_SENTENCE.sub(joined, line) if " cost" in line else line


@GRANTS.on(rf"{_HAS} ([a-z -]+) for its own cost(?: plus (.+))?")
def _for_its_mana_cost(keyword: str, more: str | None) -> Changes | None:
    if keyword in ("madness", "miracle") and not more:  # No play comes of them, whatever the cost.
        return (AddAbilities((Keyword(keyword),)),)
    further = read_cost(more) if more else ()
    if further is None or keyword not in MEANINGS:
        return None
    abilities = granted_keyword(keyword, (PayManaCost(), *further))
    if any(map(_is_paid_apart, abilities or ())):
        return None if further else (AddKeywordByCost(keyword),)
    return (AddAbilities(abilities),) if abilities else None


def _is_paid_apart(ability: Ability) -> bool:
    """Only a cost that is paid once, for the spell itself, can wait for a face to be chosen."""
    return isinstance(ability, Activated) or (
        isinstance(ability, OptionalCost) and ability.repeatable
    )


@GRANTS.on(rf"{_HAS} ([a-z -]+) for its own cost reduced by \{{(\d\d?)\}}")
def _for_less(keyword: str, less: str) -> Changes | None:
    return (
        (AddKeywordByCost(keyword, less=int(less)),)
        if granted_keyword(f"{keyword} {{1}}")
        else None
    )


@GRANTS.on(rf"{_HAS} ([a-z -]+) \{{x\}}, where x is (?:its|that (?:card|spell)'s) mana value")
def _for_its_mana_value(keyword: str) -> Changes | None:
    return (
        (AddKeywordByCost(keyword, "mana_value"),) if granted_keyword(f"{keyword} {{1}}") else None
    )


@GRANTS.on(rf"{_HAS} (?:each of )?the chosen abilit(?:y|ies)")
def _chosen_keywords() -> Changes:
    return (AddChosenKeywords(),)


@GRANTS.on(
    rf"{_HAS} (?:all|the) (activated|loyalty|activated and triggered) abilities of (.+?)"
    r"(?: except (?:for )?(mana|loyalty) abilities)?"
)
def _borrows(kind: str, whose: str, but: str | None) -> Changes | None:
    subject = read_subject(whose)
    if subject is None:
        return None
    if "triggered" in kind:
        return None if but else (BorrowAbilities(subject.objects, "triggered_too"),)
    if but:
        return (BorrowAbilities(subject.objects, "not_mana" if but == "mana" else "not_loyalty"),)
    return (BorrowAbilities(subject.objects, "loyalty" if kind == "loyalty" else "activated"),)


@GRANTS.on(rf"{_HAS} all abilities of ability stickers on (.+)")
def _of_stickers(where: str) -> Changes | None:
    """A position says only that an object is `stickered`, so what that gives is in doubt."""
    subject = read_subject(where)
    if subject is None:
        return None
    stickered = narrowed(
        subject.objects, HasCounters("stickered"), Unstated("its ability stickers")
    )
    return (BorrowAbilities(stickered, "triggered_too"),)


@GRANTS.on(rf"{_HAS} landwalk of the chosen type")
def _chosen_landwalk() -> Changes:
    return (AddAbilities((Keyword("landwalk"),)), AddChosenKeywords("walk"))


@GRANTS.on(
    r'is an equipment with equip \{x\} and "equipped creature gets \+x/\+0," '
    r"where x is that artifact's mana value"
)
def _as_equipment() -> Changes:
    boost = read_granted("equipped creature gets +x/+0, where x is ~'s mana value").abilities
    return AddTypes(("equipment",)), AddKeywordByCost("equip", "mana_value"), AddAbilities(boost)


@GRANTS.on(rf"{_HAS} (.+?)(?: as you cast (?:it|them))?")
def _gains(text: str) -> Changes | None:
    abilities = read_abilities(text)
    return (AddAbilities(abilities),) if abilities else None


def read_abilities(text: str) -> Abilities | None:
    """A list of keywords and quotations. "Protection from a and from b" is one keyword."""
    if len(items(text)) > _MOST_ITEMS:
        return None
    joints = r',? and (?!from )|, (?!(?:and )?from |where )|(?<=_") (?:and )?'
    for first, rest in cuts(text, joints):
        if found := _one_ability(first):
            more = read_abilities(rest)
            return more and found + more
    return _one_ability(text)


def _one_ability(text: str) -> Abilities | None:
    if not (quoted := re.fullmatch(r'"([^"]+?)[.,]?"', text)):
        found = granted_keyword(text)
        return (QUOTED,) if found == () else found
    inner = re.sub(r"(?<!\w)'(.+?)'(?!\w)", r'"\1"', quoted[1])
    abilities = read_granted(inner).abilities
    if any(map(_cannot_be_granted, abilities)):
        return None
    is_trigger = inner.startswith(("when", "at ")) and GRANTER not in inner
    return (*(abilities or (QUOTED,)), *([QuotedTrigger(inner)] if is_trigger else []))


def _cannot_be_granted(ability: Ability) -> bool:
    """What the granter chose or exiled is not known to the object that gets the ability."""
    borrowed = (isinstance(t, Palette) and t.of in ("chosen", "imprinted") for t in walk(ability))
    return isinstance(ability, Unread) or any(borrowed)


@GRANTS.on(r"loses? all (?:other )?abilities except mana abilities")
def _loses_all_but_mana() -> Changes:
    return (LoseAbilities(except_mana=True),)


@GRANTS.on(r"loses? all (?:other )?(.+)")
def _loses_all(what: str) -> Changes | None:
    lost = [re.sub(r"^all ", "", part) for part in items(what)]
    return tuple(_OTHER[part] for part in lost) if set(lost) <= _OTHER.keys() else None


@GRANTS.on(r"(loses?|can't have or gain) (.+)")
def _loses(verb: str, what: str) -> Changes | None:
    names = tuple(re.split(r",? (?:and|or) |, ", what))
    for name in names:
        if Keyword(name) not in [
            Keyword(getattr(a, "name", "")) for a in granted_keyword(name) or ()
        ]:
            return None
    return (LoseAbilities(names, for_good=verb.startswith("can't")),)
