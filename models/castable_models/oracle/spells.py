"""The text of instants and sorceries, and what an Aura spell targets.

All of a spell's text is what it does on resolving (CR 113.3a), which cannot bear on casting it,
except for its targets and modes and the static abilities of CR 113.6.
"""

import re

from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.edges import has_a_verb
from castable_models.oracle.modes import read_targeting
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_condition
from castable_models.oracle.target_phrases import read_noun
from castable_models.oracle.targets import EffectSource
from castable_models.oracle.text import sentences, unquoted
from castable_models.oracle.verdicts import enforced, irrelevant, merged, unread
from castable_models.vocabulary.abilities import OWN, Keyword, Line, Touches, Unread
from castable_models.vocabulary.casting import LeavesTo, SpellAbility
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import (
    CastWith,
    Compare,
    Condition,
    ThisIs,
    UnstatedNumber,
    Zone,
)

_SELF_IN_EFFECT = lazy(
    r"~ (?:also |instead )?(?:deals?|would deal|was|wasn't|finishes|has no effect)\b"
    r"|~ can't be (?:countered|copied)"
    r"|\b(?:exile|shuffle|put|return|copy|including|convoked|counters on|by|chosen for|named"
    r"|before|other than|(?:spent|paid) (?:to cast|on)"
    r"|(?:if|unless|when|and|as) you (?:didn't )?cast"
    r") ~|~'s [\w ]*cost (?:was|wasn't) paid|to pay ~'s additional cost"
    r"|~'s (?:spellbook|intensity)|~ perpetually gains"
)
_STATIC = lazy(
    r"~|^(?:\w+ )?spend (?!.*\b(?:this|that) mana)|\bx (?:\w+ )?can't (?:\w+ )?be\b"
    r"|^as an additional cost|^you can't spend"
)
_SPLIT_SECOND = lazy(r"(?:if|as long as) (.+), (?:it|~) has split second")
_OF_CASTING = lazy(r"cast|cost|spend|x can't")
_KEYWORD_LIKE = lazy(r"[\w'-]+(?: [\w-]+)?(?: (?:\{[^ ]*\}|\d+|x))?|[\w' -]*[\w}]—.*")
_COSTED = lazy(r"(?:(?!(?:adds?|pays?|gets?) )[\w'!-]+ ){1,5}(?:\{[^ ]*\})+")
_INSTRUCTION = lazy(
    r"(?:add|amass|assemble|behold|blight|bolster|choose|cloak|collect|connive|counter|create|destroy"
    r"|discard|discover|draw|earthbend|empower|exile|fateseal|forage|incubate|investigate|learn"
    r"|manifest|mill|planeswalk|populate|proliferate|recruit|regenerate|scry|shuffle|spree"
    r"|seek|support|surveil|tap|tiered|time travel|untap|you)\b"
)
_MAY_NOT_HAPPEN = lazy(r"\b(?:if|unless|may|otherwise)\b")
_LATER = lazy(r"\b(?:when|whenever|at the beginning)\b")
_AS_IT_RESOLVES = Compare(UnstatedNumber("what happens as it resolves"), ">=", 1)
_LEAVES = (
    (lazy(r"^if ~ [^,]+, exile it, then put it onto the battlefield"), Zone.BATTLEFIELD),
    (lazy(r"(?:^|, )end the (?:turn|combat phase)$"), Zone.EXILE),  # CR 725.1b, 725.2b
    (lazy(r"(?:^|then |and |you |may )exile ~(?:$| with| and|,)"), Zone.EXILE),
    (lazy(r"(?:shuffle|put) ~ (?:and .* )?(?:into|on) [^,]*librar"), Zone.LIBRARY),
    (lazy(r"return ~ (?:and .* )?to (?:its owner's|their owners?'s?|your) hand"), Zone.HAND),
)
_COST_HAS_X = lazy(r"(?im)^(?:as an additional cost|kicker|multikicker|\w+(?: \{|—)).*\bx\b")


def is_spell(face: Face) -> bool:
    return "Instant" in face.type_line or "Sorcery" in face.type_line


def bears_on_casting(sentence: str) -> bool:
    """Whether a sentence of a spell is a static ability (CR 113.6) and not part of its effect."""
    return _STATIC.search(_SELF_IN_EFFECT.sub("...", unquoted(sentence))) is not None


def read_enchant(line: str) -> Line | None:
    """CR 303.4a: an Aura spell targets what it could enchant."""
    target = read_noun(line.removeprefix("enchant "))
    return enforced([SpellAbility(Targeting((target,)), zones=OWN)]) if target else None


def read_spell_line(line: str, items: list[str], face: Face) -> Line | None:
    if (
        not items
        and _OF_CASTING.search(line)
        and (whole := families.read_casting(line, face)) is not None
    ):
        return enforced(whole)
    if _may_be_a_keyword(line):
        return None
    effect, parts = [], []
    for sentence in sentences(line):
        if split := _SPLIT_SECOND.fullmatch(sentence):
            parts.append(enforced([_split_second(split[1])]))
        elif not bears_on_casting(sentence):
            effect.append(sentence)
        elif static := families.read_static_text(sentence, face):
            parts.append(static)
        else:
            return None
    if any(bears_on_casting(s) for item in items for s in sentences(item)):
        return None
    targeting = spell_targeting(". ".join(effect), items, face)
    if targeting is None:
        if parts:
            return None
        return unread([Unread(line, frozenset({Touches.OWN_TARGETS}), zones=OWN)])
    if leaves := [found for sentence in effect if (found := _leaves(sentence))]:
        parts.append(enforced(leaves))
    if targeting != NO_TARGETS:
        parts.append(enforced([SpellAbility(targeting, zones=OWN)]))
    elif effect:
        parts.append(irrelevant("spell_effect"))
    return merged(parts)


def _may_be_a_keyword(line: str) -> bool:
    """Whether it has a keyword's shape, or lacks the verb that every effect has (CR 113.3a)."""
    if _COSTED.fullmatch(line) or line.startswith("gift "):
        return True
    if _INSTRUCTION.match(line):
        return False
    return bool(_KEYWORD_LIKE.fullmatch(line)) or not has_a_verb(line)


def _split_second(words: str) -> Keyword:
    """CR 702.61a: it works while the spell is on the stack, and is no part of its effect."""
    condition: Condition = Compare(UnstatedNumber(f"whether {words}"), ">=", 1)
    if words == "~ was kicked":
        condition = ThisIs(CastWith("kicker"))
    return Keyword("split second", zones=OWN, condition=condition)


def spell_targeting(effect: str, items: list[str], face: Face) -> Targeting | None:
    """Words in square brackets count unless the cleave cost is paid (CR 702.148a)."""
    has_x = "{X}" in face.mana_cost.upper() or bool(_COST_HAS_X.search(face.oracle_text))
    if "only during an opponent's turn" in face.oracle_text and effect.count("target ") == 1:
        effect = effect.replace(" that player controls", " the active player controls", 1)
    return read_targeting(
        re.sub(r"[\[\]]", "", effect), items, EffectSource(spell=True, has_x=has_x)
    )


def _leaves(sentence: str) -> LeavesTo | None:
    """Where a spell puts itself as it resolves, in place of the graveyard (CR 608.2n)."""
    text = unquoted(sentence)
    zone = next((zone for words, zone in _LEAVES if words.search(text)), None)
    if zone is None or _LATER.search(text):
        return None
    if not _MAY_NOT_HAPPEN.search(text):
        return LeavesTo(zone, zones=OWN)
    # Only an opening "if" can be settled as it is cast. "Then if" looks at what the spell did.
    opening = re.fullmatch(r"if ([^,]+), (.+)", text)
    plain = opening and not _MAY_NOT_HAPPEN.search(opening[2])
    condition = read_condition(opening[1]) if opening and plain else None
    return LeavesTo(zone, condition=condition or _AS_IT_RESOLVES, zones=OWN)
