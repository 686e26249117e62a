"""Continuous effects that a resolution makes, in words that a position can hold (CR 611.2)."""

import re

from castable_models.oracle.clauses import subject_cuts
from castable_models.oracle.countering import uncounterables
from castable_models.oracle.durations import is_lasting
from castable_models.oracle.facts import stated_face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.reader import read_effect_text
from castable_models.oracle.resolution.picks import read_pick, read_players
from castable_models.oracle.resolution.turn_rules import expiry_of
from castable_models.oracle.text import sentences, unquoted
from castable_models.vocabulary.effects import (
    IT,
    THAT,
    Act,
    ChooseWord,
    Every,
    Instructions,
    Lasting,
    OneWay,
    Some,
    ThisWay,
    Together,
)
from castable_models.vocabulary.terms import Zone

X_IN_A_SIZE = lazy(r"(?<=[+-])x\b|\bx(?=/x)|(?<=x/)x\b")

_A_WHILE = lazy(r"(?:until end of turn|this turn|until your next turn), ")
_RIDER = lazy(
    r"the \w+ cost is |it's still a land$|they're still lands$"
    r"|if that spell would be put into (?:a|your) graveyard, exile it instead$"
)
_NOUNS = {Zone.BATTLEFIELD: "target permanent", Zone.GRAVEYARD: "target card in a graveyard"}
_HOW_LONG = (
    r"until (?:the )?end of (?:your next )?turn|until your next end step|this turn"
    r"|for as long as (?:it|they|that card) remains? exiled"
)
_MAY_PLAY = lazy(
    rf"(?:(?P<before>{_HOW_LONG}), )?you may (?P<verb>play|cast) "
    r"(?P<what>it|them|that card|the exiled cards?|(?:spells from among )?those cards"
    r"|(?:the )?cards exiled this way)"
    r"(?P<how> from your graveyard as an adventure)?"
    rf"(?: (?P<amid>{_HOW_LONG}))?(?P<free> without paying (?:its mana cost|their mana costs))?"
    rf"(?: (?P<after>{_HOW_LONG}))?"
    r"(?P<mana>, and mana of any type can be spent to cast (?:it|them|that spell|those spells))?"
)
_OF_COMBAT = lazy(
    r"(?:can't (?:attack|block|be blocked)|(?:attacks?|blocks?) (?:this|each) \w+ if able"
    r"|must be blocked|can attack this turn as though)"
    r"(?![^.]*(?:#|~|\b(?:x|and|unless|it(?! didn't have)|that|those|where|if(?! able))\b))"
)
_FOG = lazy(r"prevent all combat damage that would be dealt(?: to you)? this turn(?: by [\w -]+)?")
_SHIELDED = lazy(
    r"(prevent all combat damage that would be dealt (?:to and dealt by|to|by)) "
    r"(~|it|that creature|target#.+) this turn"
)
_YOUR_CHOICE = lazy(r"your choice of ((?:[\w+/ -]+, )*[\w+/ -]+?,? or [\w+/ -]+?)(?= until |$)")
_OF_THE_TURN = lazy(
    r"you have no maximum hand size (?:for the rest of the game|until your next turn)"
    r"|until end of turn, you don't lose this mana as steps and phases end"
)
_FROZEN = lazy(
    r"(?:doesn't|don't) untap during (?:its controller's|their controllers?'s?) next untap steps?"
)
_UNBOUND = lazy(
    r"#|~|\b(?:its?|s?he|him|her|those \w+"
    r"|that (?!player adds|player's next turn|would|card instead|(?:\w+ )?sources )\w+)"
    r"\b(?! instead)"
    r"|that creature instead|^[^\"]*this way|perpetually|number of targets|the chosen (?!color)"
    r"|^target |among them|^if (?![^,]* would )"
    r"|(?:you control|creatures|permanents) (?:gets?|gains?) "  # CR 611.2c fixes which they are.
)
_YOU_AND_YOURS = lazy(r"you and ((?:each )?permanents? you control) gain (.+)")
_ONE_SHOT = lazy(r"(?:put|untap|tap|airbend|exile|destroy|create|return|draw)\b")


def read_lasting(text: str) -> Instructions | None:
    if found := _MAY_PLAY.fullmatch(text):
        return _permission(found)
    text = re.sub(r"(?<= get )an additional (?=[+-])", "", text)
    if (both := _YOU_AND_YOURS.fullmatch(text)) and "your choice" not in text:
        own = read_lasting(f"you gain {both[2]}")
        theirs = read_lasting(f"permanents you control gain {both[2]}")
        return (*own, *theirs) if own and theirs else None
    if "the color of your choice" in text and " if " not in f" {text}":
        do = read_lasting(text.replace("the color of your choice", "the chosen color"))
        return (ChooseWord("color"), *do) if do else None
    if (offered := _YOUR_CHOICE.search(text)) and ". " not in text:
        words = re.split(r",? or |, ", offered[1])
        ways = [(word, read_lasting(text.replace(offered[0], word))) for word in words]
        read = tuple((word, do) for word, do in ways if do)
        return (OneWay(read),) if len(read) == len(ways) else None
    if switch := re.fullmatch(r"switch (.+)'s power and toughness until end of turn", text):
        what = read_pick(switch[1])
        plain = _held("switch target creature's power and toughness until end of turn")
        return (Lasting(plain, what),) if what and plain and not isinstance(what, Some) else None
    if beyond := _beyond_plays(text):
        return beyond
    first, *riders = sentences(text)
    if not is_lasting(first) or not all(map(_RIDER.match, riders)):
        return None
    opening = _A_WHILE.match(text)
    lead, body = (opening[0], text[opening.end() :]) if opening else ("", text)
    if re.match(r"(?:you may (?:cast|play) )?(?:it|that \w+)\b", body) and "may" in body:
        return None
    if cast := re.match(r"you may cast (target#\d+ .+?)( from your graveyard)? this turn", body):
        what = read_pick(cast[1] + (cast[2] or ""))
        return (Lasting(plain, what),) if what and (plain := _held(text)) else None
    if dying := re.fullmatch(r"if (.+) would die this turn, exile it instead", text):
        doomed = {"it": IT, "a permanent dealt damage this way": ThisWay("damaged")}
        what = THAT if dying[1].startswith("that ") else doomed.get(dying[1])
        if what:
            return (Lasting("if that creature would die this turn, exile it instead", what),)
    for subject, rest in subject_cuts(body):
        what = read_players(subject) if "#" in subject else None
        if what and (plain := _held(f"{lead}target player {rest}")):
            return (Lasting(plain, what),)
        what = read_pick(subject) or read_pick(f"all {subject}")
        changes = re.match(r"gets? [+-]|gains? |loses? |becomes? |ha(?:s|ve) ", rest)
        zones = what.objects.zones if isinstance(what, Every) else (Zone.BATTLEFIELD,)
        if what is None or isinstance(what, Some) or Zone.STACK in zones:
            continue
        if isinstance(what, Every) and not changes:  # CR 611.2c: a rule reaches later objects too.
            break
        is_aimed = "#" in subject and not isinstance(what, Together)
        noun = subject[subject.index("target") :] if is_aimed else _NOUNS.get(zones[0])
        plain = _held(f"{lead}{noun} {rest}") if noun and "#" not in rest else None
        return (Lasting(plain, what),) if plain else None
    is_bound = not (_UNBOUND.search(first) or _ONE_SHOT.match(body))
    is_trigger = re.match(r"(?!whenever a player taps)when|at ", body)
    plain = _held(text) if is_bound and not is_trigger else None
    return (Lasting(plain),) if plain else None


def _permission(found: re.Match[str]) -> Instructions | None:
    """To play cards that the effect has put somewhere. With no duration it is an offer."""
    spans = [each for each in found.group("before", "amid", "after") if each]
    if len(spans) != 1:
        return None
    verb, span = found["verb"], spans[0]
    span = "for as long as it remains exiled" if span.startswith("for ") else span
    card = "that card as an adventure" if found["how"] else "that card"
    free = " without paying its mana cost" if found["free"] else ""
    mana = ", and mana of any type can be spent to cast it" if found["mana"] else ""
    text = f"{span}, you may {verb} {card}{free}{mana}"
    if any(line.status != "enforced" for line in read_effect_text(text).lines):
        return None
    what = IT if found["how"] else ThisWay("exiled") if "this way" in found["what"] else THAT
    if verb == "play" and not (free or mana):
        until = None if span.startswith("for ") else expiry_of(None, 0, span)
        return (Act("may_play", what, until=until, held_as=text),)
    return (Lasting(text, what),)


def _beyond_plays(text: str) -> Instructions | None:
    """An effect on combat or the passing of the turn. It is held, though it changes no verdict."""
    opening = _A_WHILE.match(text)
    lead, body = (opening[0], text[opening.end() :]) if opening else ("", text)
    if _FOG.fullmatch(text) or _OF_THE_TURN.fullmatch(text):
        return (Lasting(text),) if _is_irrelevant(text) and "target" not in text else None
    if (shielded := _SHIELDED.fullmatch(text)) and (what := read_pick(shielded[2])):
        held = f"{shielded[1]} that creature this turn"
        return (
            (Lasting(held, what),) if _is_irrelevant(held) and not isinstance(what, Some) else None
        )
    for subject, rest in subject_cuts(body) if ". " not in body else ():
        is_frozen = _FROZEN.fullmatch(rest)
        is_brief = lead or re.search(r"this (?:turn|combat)|until your next turn", rest)
        what = read_pick(subject) or read_pick(f"all {subject}")
        if what is None or isinstance(what, Some):
            continue
        if is_frozen:
            held = "that creature doesn't untap during its controller's next untap step"
            return (Lasting(held, what),)
        if not (is_brief and _OF_COMBAT.match(rest)):
            continue
        if isinstance(what, Every):  # CR 611.2c
            return (Lasting(text),) if _is_irrelevant(text) and "§" not in text else None
        held = f"{lead}that creature " + re.sub(r"^(attack|block) ", r"\1s ", rest)
        return (Lasting(held, what),) if _is_irrelevant(held) else None
    return None


def _is_irrelevant(text: str) -> bool:
    return all(line.status == "irrelevant" for line in read_effect_text(text).lines)


def _held(text: str) -> str | None:
    """The text, if the board can apply all of it with nothing left to count."""
    text = re.sub(r"(?<=target)#\d+", "", text)
    sample = X_IN_A_SIZE.sub("1", text)
    if re.search(r"\bx\b|§|for each|\bchoice\b|, then |enters with", unquoted(sample)):
        return None
    if re.search(r'"[^"]*(?:\bx\b|§|#|@)[^"]*"', sample):  # These would be the giver's.
        return None
    # An effect has no link to a source.
    if re.search(r"for as long as|until ~|\bwhenever (?!a player taps)", unquoted(text)):
        return None
    statuses = {line.status for line in read_effect_text(sample).lines}
    if statuses == {"irrelevant"} and "can't be countered" in text:
        return text if uncounterables(stated_face(text)) else None
    return text if statuses <= {"enforced"} else None
