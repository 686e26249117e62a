"""What a line that cannot be read could still touch, from which zones, and for whom.

The sorting goes by the words that Oracle text always uses for each kind of effect. A line with
none of the words known here could do anything, and is sorted that way.
"""

import re

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_condition
from castable_models.oracle.shapes import (
    is_activated,
    is_mana_ability,
    split_ability,
    working_zones,
)
from castable_models.oracle.text import (
    MAX_LINE,
    normalise,
    printed_lines,
    reminders,
    sentences,
    unquoted,
)
from castable_models.vocabulary.abilities import OWN, Touches, Unread
from castable_models.vocabulary.terms import Condition, Who, Zone

T = Touches
IN_PLAY = (Zone.BATTLEFIELD,)
CARD_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)
_OWN_PLAY = frozenset({T.OWN_CAST, T.OWN_TARGETS})
_ON_OTHERS = frozenset(T) - _OWN_PLAY - {T.OWN_ABILITY}
_ON_PLAYS = frozenset({T.MORE_MANA, T.LESS_MANA, T.CHEAPER, T.DEARER, T.PERMITS, T.FORBIDS})

_OWN_CASTING = lazy(
    r"\b(?:cast|play|foretell|plot|suspend) ~|~ (?:also )?costs?\b"
    r"|~'s (?!crew|equip)(?:\w+ )?costs?\b"
    r"|~ can't be (?:cast|played)|^spend only|\bx can't be|^as an additional cost|~ has flash"
    r"|~'s targets?\b|~ can't target|^you can't spend"
)
_KEYWORD_LIKE = lazy(
    r"(?!(?:you|if|rather|as|each|all|\w+s) )[a-z][\w'!-]*(?: [\w'!-]+){0,2}"
    r"(?:(?: [\w'!-]+){1,2}(?= ?[{—]))?"
    r"(?: ?(?:\{|—).*|(?:, [\w ]{1,24})+)?"
)
_KNOWN_KEYWORDS = (
    (r"enchant ", T.OWN_TARGETS, OWN),
    (r"(?:protection|hexproof) from ", T.TARGETING, IN_PLAY),
    (r"(?:equip|crew|saddle|reconfigure|fortify|outlast|craft)\b", T.OWN_ABILITY, IN_PLAY),
    (r"\w*cycling\b", T.OWN_ABILITY, (Zone.HAND,)),
    (r"(?:ward|cumulative upkeep|echo)\b", T.SIZE, IN_PLAY),
    (
        r"(?:flashback|escape|(?:multi)?kicker|buyback|entwine|evoke|affinity for)\b",
        T.OWN_CAST,
        OWN,
    ),
)
_COMBAT_KEYWORDS = (
    r"(?:flying|(?:first|double) strike|deathtouch|lifelink|menace|reach|trample|vigilance"
    r"|indestructible|defender|fear|intimidate|infect|wither|prowess|cascade|\w+walk|ward \S+)"
)
_ONLY_SIZE = lazy(
    rf"\b(?:has|have|gains?|loses?) {_COMBAT_KEYWORDS}(?:(?:,|,? and|,? or) {_COMBAT_KEYWORDS})*"
    r"(?=$|[.,] (?:as|if|and)\b|\.| as long| if| during| until)"
    r"|\b(?:power|toughness) (?:is|are)(?: each)? equal|\b(?:has|have) base (?:power|toughness)"
)
# CR 603.11: a trigger that follows a static ability uses the stack like any other.
_LINKED_TRIGGER = lazy(r"\. when(?:ever)? (?!.*for mana).*")
_NO_CHANGE = lazy(
    r"\b(?:[xy]|the same) is\b|can't (?:have|become)|\bthat (?:are|is|ha(?:s|ve))(?:n't)?\b"
)
_TELLING_KEYWORD = lazy(r"\b(?:haste|hexproof|shroud|protection)\b")
_CLAUSE = lazy(
    r"(?:^|(?<=\. ))(?:as long as|if) [^,]*, | (?:as long as|for each|where x is) [^.,]*"
)
_CHANGES = lazy(r"\b(?:has|have|gains?|loses?|becomes?|is|are|isn't|aren't|copy)\b")
_SELF_ONLY = lazy(
    r"(?:during [^,]*, )?(?:~(?:'s \w+)?|it|it's|as ~ enters,|you may have ~) (?!and )"
)
_CUES: tuple[tuple[str, set[Touches]], ...] = (
    (
        r"\bmana\b(?! value| cost| abilit| symbol| from)|\badds?\b|\bproduces?\b|\bspend\b",
        {T.MORE_MANA},
    ),
    (
        r"\bproduces?\b|\bmana\b.*\b(?:instead|only)\b|can't .*\b(?:spend|mana\b(?! \w))",
        {T.LESS_MANA},
    ),
    (r"can't [^.]*\b(?:crew|saddle|station)|counters can't be|\bdetain", {T.FORBIDS}),
    (r"\bcosts? .*\bless\b|\breduce|without paying|rather than pay|\bmay pay\b", {T.CHEAPER}),
    (r"\bcosts? .*\b(?:more|additional)\b|additional cost|\bunless .*\bpays?\b", {T.DEARER}),
    (
        r"\b(?:can't|only|no more than)\b.*\b(?:cast|play(?!er)|activat|pay)"
        r"|\b(?:cast|play|activate) .*\bonly\b",
        {T.FORBIDS},
    ),
    (
        r"\b(?:may|can) .*\b(?:cast|play(?!er)|activat|plot|foretell)|as though .* (?:flash|haste)",
        {T.PERMITS},
    ),
    (r"\btarget|hexproof|shroud|protection", {T.TARGETING}),
    (r"\bgets? (?:an additional )?[+-]|\bpower\b|\btoughness\b", {T.SIZE}),
    (
        r"can't (?:be )?(?:sacrific|discard|exile|tap|become|get|have|change|lose life|leave)",
        {T.FORBIDS},
    ),
    (r"would (?:die|be put into|pay|discard|sacrifice|lose life)", {T.DEARER}),
    (r"would pay", {T.CHEAPER, T.MORE_MANA}),
    (r"additional \[\+", {T.CHEAPER}),  # CR 606.5: it takes from a minus cost.
    (r"\bairbend|becomes? (?:plotted|foretold)", {T.PERMITS}),  # CR 701.65a, 702.170d, 702.143d
)
_OF_PLAYS = lazy(r"\b(?:cast|play|activat(?:e|ed|ing)|costs?|pay|spells?)\b")
_FAMILIAR = lazy(
    r"\b(?:attack|block|damage|draw|enters?\b|untap|counters?\b|tokens?\b|life\b|trigger|librar"
    r"|hand size|deck|draft|vot(?:e|ing)|roll|flip|the game|step\b|phase\b|destroy|regenerat"
    r"|onto the battlefield)"
)
_FROM_HAND = lazy(
    r"(?:discard this card|this card (?:from|in) your hand)[^.]*:|exile (?:this card|it) from your"
)
_AS_LONG_AS = lazy(r"as long as (~ is (?!tapped)[\w ]+), (?!and |or |\w+,)")
_ELSEWHERE: tuple[tuple[str, tuple[Zone, ...]], ...] = (
    (
        r"~ (?:is|isn't|is not) (?:in|on) (?!the battlefield)|~ isn't on|in your opening hand",
        CARD_ZONES,
    ),
    (r"~ is on the stack", OWN),
)


def sort_unread(line: str, face: Face) -> tuple[Unread, ...]:
    """The doubts that a normalised line of this face raises."""
    if len(line) > MAX_LINE:
        return anything(line)
    if line.startswith(("when ", "whenever ")):
        touches = {T.MORE_MANA, T.LESS_MANA} if re.search(r"\badds?\b", line) else {T.LESS_MANA}
        return (Unread(line, frozenset(touches), _whose(line, touches)),)
    for start, touch, zones in _KNOWN_KEYWORDS:
        if re.match(start, line) and not re.match(r"\w+ (?:costs|abilities) ", line):
            return (Unread(line, frozenset({touch}), zones=zones),)
    if is_activated(line):
        return (_activated(line),)
    if _KEYWORD_LIKE.fullmatch(line) and not _CHANGES.search(line) and " cost " not in line:
        return _keyword(line, face)
    return _static(line, face)


def sort_unread_effect(line: str) -> tuple[Unread, ...]:
    """The doubts about a resolved effect that this line made."""
    touches = _touches(line) if len(line) <= MAX_LINE else None
    touches = set(_ON_OTHERS) if touches is None else touches
    return (Unread(line, frozenset(touches), _whose(line, touches)),)


def anything(line: str) -> tuple[Unread, ...]:
    """The doubts about text that gives no hint of what it does."""
    return (
        Unread(line, _OWN_PLAY, zones=OWN),
        Unread(line, _ON_OTHERS | {T.OWN_ABILITY}),
    )


def _activated(line: str) -> Unread:
    keyword, cost, effect = split_ability(line)
    touch = T.MORE_MANA if is_mana_ability(keyword, cost, effect) else T.OWN_ABILITY
    zones = working_zones(cost, effect)
    if keyword == "forecast" or " — " in cost or re.search(r"~ is (?:in|on|susp)|~ from ", line):
        zones = CARD_ZONES if zones == IN_PLAY else zones
    if "~ is on the stack" in line:
        zones = (Zone.STACK,)
    helps = Who.ANYONE if "may activate" in effect else Who.YOU
    return Unread(line, frozenset({touch}), helps, zones=zones)


def _keyword(line: str, face: Face) -> tuple[Unread, ...]:
    """An unknown keyword is a way to play its card, or an ability of it.

    It is taken for an ability that works from a hand only if a reminder describes one.
    """
    from_hand = _FROM_HAND.search(" ".join(_reminders_of(line, face)))
    zones = CARD_ZONES if from_hand else tuple(z for z in CARD_ZONES if z is not Zone.HAND)
    own = Unread(line, _OWN_PLAY, Who.YOU, zones=OWN)
    ability = Unread(line, frozenset({T.OWN_ABILITY}), Who.YOU, zones=zones)
    return own, ability, Unread(line, frozenset({T.TARGETING, T.OWN_CHARACTERISTICS}))


def _reminders_of(line: str, face: Face) -> list[str]:
    printed = printed_lines(face.oracle_text)
    return [reminders(each) for each in printed if line in normalise(each, face)]


def _condition_of(line: str) -> Condition | None:
    """The "as long as" that governs the whole line, if no mana ability can make it true."""
    first, *others = sentences(line)
    clause = _AS_LONG_AS.match(first)
    if clause is None or not all(other.startswith("this effect ") for other in others):
        return None
    return read_condition(clause[1])


def _static(line: str, face: Face) -> tuple[Unread, ...]:
    zones = next((z for words, z in _ELSEWHERE if re.search(words, line)), None)
    spell = "Instant" in face.type_line or "Sorcery" in face.type_line
    own = [part for part in sentences(line) if _OWN_CASTING.search(unquoted(part))]
    doubts = [Unread(line, _OWN_PLAY, Who.YOU, zones=OWN)] if own or spell else []
    about_others = re.search(
        r"\b(?:and|other) (?:\w+ )*spells\b.* cost|spells? you cast cost", line
    )
    if (spell and not zones) or (own and line.startswith(own[0]) and not about_others):
        return tuple(doubts)
    touches = _touches(_LINKED_TRIGGER.sub("", line) if '"' not in line else line)
    if touches is None:
        return anything(line)
    if T.OWN_CHARACTERISTICS in touches and line.startswith("~ is ") and "as long as" not in line:
        zones = tuple(Zone)  # CR 604.3
    if T.OWN_CHARACTERISTICS in touches and not own and re.search(r"\bflash\b|\bcast\b", line):
        doubts.append(Unread(line, _OWN_PLAY, Who.YOU, zones=OWN))
    whose, condition = _whose(line, touches), None if zones else _condition_of(line)
    return (
        *doubts,
        Unread(line, frozenset(touches), whose, zones=zones or IN_PLAY, condition=condition),
    )


def _touches(line: str) -> set[Touches] | None:
    """None if the words give no hint."""
    touches = {touch for cue, found in _CUES if re.search(cue, line) for touch in found}
    bare = _CLAUSE.sub("", unquoted(line))
    plays = _OF_PLAYS.search(re.sub(r"target of spells", "", bare))
    if plays and not touches & _ON_PLAYS and not _CHANGES.search(bare):
        touches |= _ON_PLAYS
    plain, sized = _ONLY_SIZE.subn("", _NO_CHANGE.sub("", bare))
    changing = [part for part in sentences(plain) if _CHANGES.search(part)]
    if not re.match(r"if [^,]* would ", line) and (
        changing or (sized and _TELLING_KEYWORD.search(bare))
    ):
        own = all(_SELF_ONLY.match(part) for part in changing or sentences(bare)[:1])
        touches.add(T.OWN_CHARACTERISTICS if own else T.CHARACTERISTICS)
    if re.search(r"(?:~|it) (?:has|gains) [^.]*(?:abilit|: )", line):
        touches |= {T.OWN_ABILITY, T.MORE_MANA}
    if sized or (not touches and _FAMILIAR.search(line)):
        touches.add(T.SIZE)
    return touches or None


def _whose(line: str, touches: set[Touches]) -> Who:
    """What objects are, and whether they can be targeted, matters to every player."""
    if not touches <= _ON_PLAYS or re.search(r"\bplayers?\b|controller|owner|\btarget", line):
        return Who.ANYONE
    if "opponent" in line:
        alone = re.match(r"(?:each opponent|your opponents|spells your opponents cast) ", line)
        return (
            Who.OPPONENT if alone and not re.search(r"\byou (?:may|cast|can)", line) else Who.ANYONE
        )
    yours = re.search(
        r"\byou (?:may|cast|can't|can|tap|activate|would|pay)\b", _CLAUSE.sub("", line)
    )
    return Who.YOU if yours and len(sentences(line)) == 1 else Who.ANYONE
