"""What a spell or ability leaves in force once it has resolved (CR 611.2, 114).

A position that names a card among its `effects` says that the effect still applies, so most
durations are dropped. What it does not say, such as which ability or what target, ends as a
condition that cannot be decided.
"""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.casting import read_casting
from castable_models.oracle.clauses import cuts
from castable_models.oracle.costs import read_cost
from castable_models.oracle.durations import as_static, is_lasting, lasting_part, was_met
from castable_models.oracle.lasting_damage import about_damage, with_more
from castable_models.oracle.left import A_PLAYER, HOW_MANY, TARGET_UNSTATED, THAT, Left
from castable_models.oracle.mana import read_mana
from castable_models.oracle.mentions import may_exile_anothers
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_described
from castable_models.oracle.statics import read_statements
from castable_models.oracle.statics.grants import read_abilities, with_costs_inline
from castable_models.oracle.statics.subjects import TARGETED
from castable_models.oracle.statics.table import RIDERS, Abilities, only_if
from castable_models.oracle.templates import MAX_TEXT
from castable_models.oracle.text import normalise, printed_lines, sentences, unquoted
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import OWN, Ability, Keyword, Plays
from castable_models.vocabulary.casting import (
    ENDS_EFFECT,
    Activated,
    CostModifier,
    Permission,
    Prohibition,
)
from castable_models.vocabulary.continuous import EFFECT_TARGET, BasePower, Boost, Continuous
from castable_models.vocabulary.life import ChangesDamage
from castable_models.vocabulary.terms import Condition, Not, Objects, Who, Zone, both, substituted

_HAS_TARGET = terms.ThisIs(terms.Is("attached"))
_WHICH = terms.Compare(terms.UnstatedNumber("which of its abilities or modes resolved"), ">=", 1)
_AS_COUNTED = terms.UnstatedNumber("what its effect counted as it resolved")

_EMBLEM = lazy(r'.*\bgets? an emblem with (".+")')
_OWN_CASTING = lazy(r"(?:if [^,]*, )?(?:~ costs|you may cast ~|cast ~|as an additional cost)")
_VERB = r"(?:each |both )?(?:gets?|gains?|has|have|becomes?|loses?|can't|is|are|attacks?|blocks?)\b"
_OBJECT = lazy(
    rf"^(?:{HOW_MANY}target (?!player|opponent)(.+?)|{THAT}|(?:enchanted|equipped) \w+)"
    rf"(?= {_VERB}|'s activated)"
    rf"|(?:(?<=^you may cast )|(?<=^you may play )|(?<=^its owner may (?:cast|play) ))"
    rf"(?:target (.+?)|{THAT}|(?:the )?cards? exiled "
    r"this way)(?=$|,| and you | without| by | from your graveyard| as though| as an | if )"
    r"|(?<= from among )(?:them|those cards|the exiled cards)\b"
    rf"|(?<=^if )(?:{THAT}|the creature)(?= would )"
)
_PLAYER = lazy(
    r"\b(?:target (?:player|opponent)(?: who .*? this turn)?|defending player|^its controller)\b"
    r"|^they(?= can't gain life)"
    r"|(?:^|(?<=and )|(?<=spells ))that player|that player(?='s (?:hand|library))"
)
_TARGET = lazy(r"\btarget ([^.,]+?)(?=[.,]| and | to | until |$)")
_MANA_ON_DEMAND = lazy(
    r"until end of turn, any time you could activate a mana ability, you may ([^.]+)\. "
    r"if you do, (add [^.]+)"
)
_PAY_TO_AVOID = lazy(
    r"(?!.*\b(?:until|this turn|as long as)\b).* at the beginning of \w+ next [\w ]+ unless "
    r"(?:they|that player|that player or that planeswalker's controller) pays? "
    r"((?:\{[\dwubrgc]\})+) before that (?:\w+ )?step"
)
_PAY_TO_PREVENT = lazy(
    r"prevent the next [^.]+\. until end of turn, you may pay ((?:\{[\dwubrgc]\})+) any time you "
    r"could cast an instant\. if you do, prevent the next [^.]+"
)
_WAITING = lazy(
    r"\bwhen you (?:next (?:cast|activate)|cast it this turn)\b|\bcopy the next\b"
    r"|\bat the beginning of your next\b|^the next time [^,]* would deal combat damage"
)
"""A delayed trigger uses the stack, and a shield against combat damage changes no play."""
_NEXT_SPELL = lazy(r"\bthe next [^.,]*(?:spell [^.,]*you cast|card you play)")
_NEXT_TURN = lazy(r"\bduring (that player's|their|your) next turn")
_DETAIN = lazy(r"(?:(?:when|at )[^,]*, |whenever [^,]*, )?detain ([^,]+)")
_AIRBEND = lazy(r"\bairbend ([^.,]+)")
_AIRBENT = (
    r"exile \1. for as long as it remains exiled, its owner may cast it by paying {2} rather than "
    r"paying its mana cost"
)
"""CR 701.65a."""
_WHILE_EXILED = lazy(r"for as long as [^,.]* remains? exiled")
_OF_PLAYS = lazy(r"\bcosts? \{|\bcan't\b|\bmay (?:cast|play)\b")
_AMENDS = lazy(
    r"^(?!when)(?=.*\b(?:costs?|spen[dt]|pay|paying)\b).*\b(?:cast|play)\b.* this way\b"
    r"|^that spell (?:has|costs) |^\w+'(?:s|re) still "
)
"""It has no duration of its own, but changes what an earlier sentence left."""
_ONE_CARD = lazy(r"\bmay (?:cast|play) (?:an? (?!additional)|one of )")
_ITSELF = terms.Named("~")
_HAS_BEGUN = terms.Either(
    (
        terms.Compare(terms.SpellsCast(_ITSELF), "==", 0),
        terms.Compare(terms.UnstatedNumber("whether it resolved on an earlier turn"), ">=", 1),
    )
)
"""A card that was cast this turn speaks of a later one."""
_ONE_OPPONENT = terms.Compare(terms.PlayersWho(Who.OPPONENT), "==", 1)
_SHOWN = (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE)
_COUNTERS_AN_ABILITY = lazy(r"\bcounter [^.]*target [^.]*ability")
_AND_A_TRIGGER = lazy(r", and (?=whenever [^,]* this turn, )")


def read_lasting(line: str, face: Face) -> Abilities | None:
    """Empty if the line leaves nothing that matters; None if what it leaves cannot be read."""
    left = _left_by(line) if _can_resolve(line, face) else Left()
    if left is None:
        return None
    left = left._replace(abilities=substituted(left.abilities, _ITSELF, terms.Named(face.name)))
    others = _other_lines(line, face)
    if not left.lasts:
        # A card from which nothing lasts was named for a reason that cannot be told.
        return None if face.name and all(o and not o.lasts for _, o in others) else ()
    rivals = [o for text, o in others if o and o.abilities and _are_rivals(line, text, face)]
    aimed = bool(left.unaimed)
    same = [r for r in rivals if (r.aims_at & left.aims_at if aimed else not r.unaimed)]
    told_apart = any(bool(rival.unaimed) != aimed for rival in rivals)
    gate: Condition | None = _WHICH if same else None
    if _is_spell(face) and any(o and o.lasts for _, o in others):
        met = was_met(line)
        left = left._replace(
            abilities=only_if(left.abilities, met), unaimed=only_if(left.unaimed, met)
        )
    if not aimed:
        return only_if(left.abilities, both(Not(_HAS_TARGET) if told_apart else None, gate))
    guesses = () if told_apart else only_if(left.unaimed, both(Not(_HAS_TARGET), gate))
    guesses = substituted(guesses, _ITSELF, terms.Named(face.name))
    if same and not left.of_itself and all(rival.of_itself for rival in same):
        gate = terms.Either((Not(_aimed_at(face.name)), _WHICH))
    elif same and left.of_itself:
        gate = both(_aimed_at(face.name), gate)
    return only_if(left.abilities, both(_HAS_TARGET, gate)) + guesses


def _aimed_at(name: str) -> Condition:
    named = Objects(terms.all_of(EFFECT_TARGET, terms.Named(name)), _SHOWN)
    return terms.Compare(terms.Count(named), ">=", 1)


def left_on_its_target(line: str) -> Abilities:
    """What the line leaves in force for the object that it names, if that can be read."""
    left = _left_by(line)
    return left.abilities if left else ()


def leaves_something(face: Face) -> bool:
    """Whether any of its text goes on applying, be it read or not."""
    return any(left is None or left.lasts for _, left in _other_lines("", face))


def _is_spell(face: Face) -> bool:
    return not face.name or "Instant" in face.type_line or "Sorcery" in face.type_line


def _can_resolve(line: str, face: Face) -> bool:
    """A permanent's static ability ends with the permanent (CR 611.3b)."""
    if _is_spell(face):
        return not _OWN_CASTING.match(line)
    plain = unquoted(line)
    resolves = re.match(r"when|at |• |.* — |.*: |.*\b(?:when you do|emblem)\b", plain)
    return bool(resolves or _WHILE_EXILED.search(plain)) or f"• {line}" in _lines(face)


@lru_cache(maxsize=256)
def _lines(face: Face) -> tuple[str, ...]:
    return tuple(normalise(line, face) for line in printed_lines(face.oracle_text))


def _other_lines(line: str, face: Face) -> list[tuple[str, "Left | None"]]:
    return [
        (text, _left_by(text.removeprefix("• ")))
        for text in _lines(face)
        if text.removeprefix("• ") != line and _can_resolve(text, face)
    ]


def _are_rivals(line: str, other: str, face: Face) -> bool:
    """Whether one may have resolved without the other. A spell's paragraphs resolve together."""
    return not _is_spell(face) or other.startswith(("• ", "+ ")) or ": " in unquoted(other + line)


@lru_cache(maxsize=2048)
def _left_by(line: str) -> Left | None:
    if len(line) > MAX_TEXT:
        return None
    line = _AIRBEND.sub(_AIRBENT, with_costs_inline(line))
    if line.endswith(" to end this effect"):
        return Left(lasts=True)  # The permanent itself shows it: see `activated.py`.
    if channel := _MANA_ON_DEMAND.fullmatch(line):
        return _mana_on_demand(channel[1], channel[2])
    if action := _special_action(line):
        return action
    effect = next(cuts(line, r": |^[^.]*? — "), ("", line))[1]
    parts = sentences(_AND_A_TRIGGER.sub(". ", next(cuts(effect, ": "), ("", effect))[1]))
    found: list[Left] = []
    for part in parts:
        rider = RIDERS.read(as_static(part)) if found and found[-1].abilities else None
        if rider and (amended := rider(found[-1].abilities)):
            found[-1] = found[-1]._replace(
                abilities=amended, unaimed=rider(found[-1].unaimed) or ()
            )
        elif "prevented this way" in part and found and (more := with_more(found[-1], part)):
            found[-1] = more
        elif _WAITING.search(part) and not _OF_PLAYS.search(part):
            found.append(Left(lasts=True))
        elif is_lasting(part):
            left = _left_by_sentence(part, line)
            if left and left.abilities and _leaves_open(part, found, line):
                left = _perhaps(left, part, line)
            if left is None:
                return None
            found.append(left)
        elif _AMENDS.search(part) and any(left.abilities for left in found):
            return None
    is_aimed = any(left.unaimed for left in found)
    return Left(
        tuple(a for left in found for a in left.abilities),
        tuple(a for left in found for a in left.unaimed or left.abilities) if is_aimed else (),
        bool(found),
        frozenset(place for left in found for place in left.aims_at),
        all(left.of_itself for left in found),
    )


def _special_action(line: str) -> Left | None:
    """A payment that the effect lets a player make at any time with priority (CR 116.2c)."""
    if found := _PAY_TO_AVOID.fullmatch(line):
        text = f"Pay {found[1].upper()} to end the effect."
        way = Activated(text, read_cost(found[1]) or (), keyword=ENDS_EFFECT, special=True)
        unaimed = only_if((replace(way, by=Who.ANYONE),), TARGET_UNSTATED)
        return Left((replace(way, by=Who.ENCHANTED),), unaimed, True, A_PLAYER)
    if found := _PAY_TO_PREVENT.fullmatch(line):
        text = f"Pay {found[1].upper()} to prevent more damage."
        return Left((Activated(text, read_cost(found[1]) or (), special=True),), (), True)
    return None


def _perhaps(left: Left, sentence: str, line: str) -> Left | None:
    """A change to damage, or a further one to the same objects, that may not have been made.

    Any other such effect is unread.
    """
    is_further = not (re.search(r"\b(?:instead|otherwise)\b", line) or _has_two_targets(line))
    kinds = (ChangesDamage, Continuous) if is_further else (ChangesDamage,)
    if not all(isinstance(each, kinds) for each in left.abilities):
        return None
    made = terms.Compare(terms.UnstatedNumber(f"whether this applied: {sentence}"), ">=", 1)
    return left._replace(
        abilities=only_if(left.abilities, made), unaimed=only_if(left.unaimed, made)
    )


def _mana_on_demand(cost: str, mana: str) -> Left | None:
    """A special action (CR 116.2c) that a payment uses as it would a mana ability."""
    found = read_mana(f"{cost}: {mana}", Face(name=""))
    if not found or any(terms.THIS in terms.walk(a) or "{t}" in cost for a in found):
        return None
    return Left(tuple(replace(a, zones=(Zone.COMMAND,)) for a in found), (), True)


def _leaves_open(sentence: str, earlier: list[Left], line: str) -> bool:
    """Whether naming the card and one target fails to settle that this sentence applied."""
    if not any(left.abilities for left in earlier):
        return False
    optional = re.match(r"(?:then )?(?:if (?![^,]* would )|otherwise)", sentence)
    return bool(optional) or _has_two_targets(line)


def _has_two_targets(line: str) -> bool:
    return len(re.findall(r"(?<!be the )\btarget ", unquoted(line))) > 1


def _left_by_sentence(sentence: str, line: str) -> Left | None:
    if emblem := _EMBLEM.fullmatch(sentence):
        abilities = read_abilities(emblem[1])
        if abilities is None:
            return None
        return Left(tuple(a for a in abilities if not isinstance(a, Keyword)), (), True)
    if detain := _DETAIN.fullmatch(sentence):
        return _detained(detain[1], line)
    for text in lasting_part(sentence):
        left = about_damage(text) or _about_a_player(text, line) or _about_an_object(text, line)
        if left := left or _about_all(text):
            return left._replace(
                abilities=tuple(_timed(a, sentence) for a in left.abilities),
                unaimed=tuple(_timed(a, sentence) for a in left.unaimed),
            )
    return None


def _detained(words: str, line: str) -> Left | None:
    """CR 701.35a."""
    if not words.startswith("each "):
        return _about_an_object(f"{words}'s activated abilities can't be activated", line)
    objects = read_described(words.removeprefix("each "))
    if objects is None:
        return None
    late = terms.Unstated("whether it was there to be detained")
    there = terms.any_of(terms.Non(terms.Is("entered_this_turn")), late)
    plays = Plays(
        ("activate",), filter=terms.all_of(objects.filter, there), from_zones=objects.zones
    )
    return Left((Prohibition(plays),), (), True)


def _timed(ability: Ability, sentence: str) -> Ability:
    """With as much of its duration as the position can contradict (CR 611.2a)."""
    if isinstance(ability, Permission) and _ONE_CARD.search(sentence):
        ability = replace(ability, limit="once")
    if _NEXT_SPELL.search(sentence):
        return replace(ability, condition=both(ability.condition, _unspent(ability)))
    if turn := _NEXT_TURN.search(sentence):
        whose = Who.YOU if turn[1] == "your" else Who.THAT
        return replace(ability, condition=both(ability.condition, terms.During(whose), _HAS_BEGUN))
    return ability


def _unspent(ability: Ability) -> Condition | None:
    """No spell has yet been "the next spell" of this effect."""
    reach = ability.affects if isinstance(ability, Continuous) else getattr(ability, "plays", None)
    kind = reach.filter if reach else terms.ANYTHING
    since = terms.SpellsCast(terms.all_of(terms.Is("cast_since"), kind))
    return both(Not(terms.ThisIs(terms.Is("used"))), terms.Compare(since, "==", 0))


def _read(text: str) -> Abilities | None:
    face = Face(name="")
    found = read_casting(text, face) or read_mana(text, face) or read_statements(text)
    if found is None and re.match(r"when(?:ever)? |at ", text) and " mana" not in text:
        return ()  # A delayed trigger uses the stack.
    own = found and any(a.zones == OWN or terms.THIS in terms.walk(_reach(a)) for a in found)
    return None if own else found and tuple(_as_it_resolved(a, text) for a in found)


def _as_it_resolved(ability: Ability, text: str) -> Ability:
    """CR 608.2h: an amount was counted once, and need not be what it is now."""
    if isinstance(ability, CostModifier) and isinstance(ability.times, terms.Quantity):
        return replace(ability, times=terms.ChosenNumber())
    if not isinstance(ability, Continuous):
        return ability
    # Where it may or may not apply, its words tell what is in doubt.
    affects = substituted(ability.affects, terms.X(), _AS_COUNTED)
    ability = replace(ability, affects=affects, text=ability.text or text)
    for change in ability.changes:
        if isinstance(change, Boost | BasePower):
            for amount in (change.power, change.toughness):
                if isinstance(amount, terms.Quantity):
                    ability = substituted(ability, amount, _AS_COUNTED)
    return ability


def _reach(ability: Ability) -> object:
    """What it applies to. There, "this" would be the effect and not the card that made it."""
    if isinstance(ability, Continuous):
        return ability.condition, ability.affects
    return ability


def _about_all(text: str) -> Left | None:
    found = _read(text)
    return None if found is None else Left(tuple(map(_locked, found)), (), True)


def _locked(ability: Ability) -> Ability:
    if isinstance(ability, Continuous) and Zone.STACK not in ability.affects.zones:
        return replace(ability, locked=True)
    return ability


def _about_a_player(text: str, line: str) -> Left | None:
    if not _PLAYER.search(text):
        return None
    found = _read(_PLAYER.sub("enchanted player", text))
    if found is None:
        return None
    found = tuple(map(_locked, found))
    if "target opponent" in text or "choose target opponent." in line or "defending player" in text:
        who, gate = Who.OPPONENT, terms.Either((_ONE_OPPONENT, TARGET_UNSTATED))
        return Left(found, only_if(substituted(found, Who.ENCHANTED, who), gate), True, A_PLAYER)
    return Left(
        found,
        only_if(substituted(found, Who.ENCHANTED, Who.ANYONE), TARGET_UNSTATED),
        True,
        A_PLAYER,
    )


def _about_an_object(text: str, line: str) -> Left | None:
    text = re.sub(r"^its (?=activated )", "it's ", text)
    named = _OBJECT.search(text)
    found = _read(text[: named.start()] + TARGETED + text[named.end() :]) if named else None
    if named is None or found is None:
        return None
    could_be = _candidates(named, text, line)
    found = tuple(_within(ability, could_be.zones) for ability in found)
    guesses = only_if(substituted(found, EFFECT_TARGET, could_be.filter), TARGET_UNSTATED)
    return Left(found, guesses, True, frozenset(could_be.zones), named[0] == "~")


def _candidates(named: re.Match[str], text: str, line: str) -> Objects:
    """What the effect's target could be, going by the words for it."""
    if named[0] == "~":
        return Objects(_ITSELF, _SHOWN)
    if named[0] == "that permanent" and _COUNTERS_AN_ABILITY.search(line):
        return Objects()  # The position names the ability's source.
    exiled = text.startswith(("you may", "its owner may")) and re.search(
        r"\bexiles? (?!it instead|that card instead)|countered this way, exile ", line
    )
    if words := named[1] or named[2]:
        described = read_described(words)
    elif exiled:
        whose = terms.OwnedBy(Who.ANYONE) if may_exile_anothers(line) else terms.ANYTHING
        return Objects(whose, (Zone.EXILE,))
    else:
        earlier = _TARGET.search(line)
        moved = re.search(r"\b(?:return|put|create|exile)\b(?! it instead)", line)
        described = read_described(earlier[1]) if earlier and not moved else None
    away = text.startswith("you may") or re.search(r"card|graveyard|exile", line)
    zones = _SHOWN if away else (Zone.BATTLEFIELD,)
    return described or Objects(zones=zones)


def _within(ability: Ability, zones: tuple[Zone, ...]) -> Ability:
    if isinstance(ability, Continuous):
        if ability.affects.filter == EFFECT_TARGET:
            return replace(ability, affects=Objects(EFFECT_TARGET, zones))
        return ability if EFFECT_TARGET in terms.walk(ability.affects) else _locked(ability)
    if isinstance(ability, Permission) and ability.plays:
        origins = tuple(zone for zone in ability.plays.from_zones or () if zone in zones)
        return replace(ability, plays=replace(ability.plays, from_zones=origins or zones))
    return ability
