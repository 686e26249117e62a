"""Plays and payments that cannot be made (CR 101.2, 601.3, 602.5)."""

import re

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter, read_objects
from castable_models.oracle.plays import read_plays
from castable_models.oracle.statics.subjects import ATTACHED, read_subject
from castable_models.oracle.statics.table import (
    SENTENCES,
    Abilities,
    only_if,
    read_slot,
)
from castable_models.oracle.templates import slot
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import WITH_TAP, CostProhibition, Prohibition
from castable_models.vocabulary.continuous import Cannot
from castable_models.vocabulary.terms import (
    ANYTHING,
    Condition,
    During,
    Not,
    Objects,
    Who,
    Zone,
    substituted,
)

_UNLESS_MANA = r"( unless they're mana abilities)?"
_LOCK = lazy(
    r"(?:its|their) activated abilities( with \{t\} in their costs)? "
    rf"can't be activated{_UNLESS_MANA}"
)
_ORIGINS = {"your hand": Zone.HAND, "graveyards": Zone.GRAVEYARD, "exile": Zone.EXILE}
_ACTIVATE = Plays(("activate",))
_ANY_PLAY = Plays(("cast", "activate", "special", "pay"))


def read_players(text: str) -> Who | None:
    if re.fullmatch(rf"{ATTACHED.pattern}'s controller", text):
        return Who.ENCHANTED
    who: Who | None = read_slot("who", text)
    return who


def read_deeds(text: str) -> tuple[Plays, ...] | None:
    """ "Cast spells or activate abilities of artifacts"."""
    if text == "play lands or cast spells from your hand":
        return (Plays(("land", "cast"), from_zones=(Zone.HAND,)),)
    for left, right in cuts(text, r",? (?:or|and) (?:to )?(?=(?:cast|play|activate) )"):
        first, rest = _deed(left), read_deeds(right)
        return (first, *rest) if first and rest else None
    deed = _deed(text)
    return (deed,) if deed else None


slot("static_players", read_players)
slot("static_deeds", read_deeds)


def _deed(text: str) -> Plays | None:
    verb, _, what = text.partition(" ")
    if limit := re.fullmatch(r"more than (\w+) (.+) each turn", what):
        most, plays = read_slot("number", limit[1]), _deed(f"{verb} {limit[2]}")
        return None if most is None or plays is None else replace(plays, nth=(most + 1, None))
    if verb == "play":
        return _lands(what)
    if text == "cast additional spells":
        return Plays()
    plays = read_plays(what)
    return plays if plays and plays.actions == (verb,) else None


def _lands(what: str) -> Plays | None:
    what, _, origin = what.partition(" from ")
    kind = read_filter(re.sub(r"\blands\b", "land cards", what))
    if kind is None or "land" not in what or (origin and origin not in _ORIGINS):
        return None
    return Plays(("land",), filter=kind, from_zones=(_ORIGINS[origin],) if origin else None)


def _forbidden(who: Who, deeds: tuple[Plays, ...]) -> Abilities:
    return tuple(Prohibition(replace(plays, by=who)) for plays in deeds)


@SENTENCES.on(r"<static_players> can't <static_deeds>")
def _cannot(who: Who, deeds: tuple[Plays, ...]) -> Abilities:
    return _forbidden(who, deeds)


@SENTENCES.on(r"each opponent can't (cast .+ the number of .+) that player controls")
def _cannot_beyond(deed: str) -> Abilities | None:
    """Outside PlayersWho, "that player" is the one who makes the play."""
    deeds = read_deeds(f"{deed} you control")
    return _forbidden(Who.OPPONENT, substituted(deeds, Who.YOU, Who.THAT)) if deeds else None


@SENTENCES.on(r"each (opponent|player) who <player_is> can't <static_deeds>")
def _some_cannot(whom: str, test: Condition, deeds: tuple[Plays, ...]) -> Abilities:
    """The test is of Who.THAT, who is the player making the play."""
    return only_if(_forbidden(Who.OPPONENT if whom == "opponent" else Who.ANYONE, deeds), test)


@SENTENCES.on(r"a player who controls more permanents than each other player can't <static_deeds>")
def _the_leader_cannot(deeds: tuple[Plays, ...]) -> Abilities:
    """Nobody else controls as many as Who.THAT, the player making the play."""
    each = terms.Count(Objects(terms.ControlledBy(Who.THAT)))
    most = terms.AmongPlayers("greatest", Who.ANYONE, each)
    leaders = terms.PlayersWho(Who.ANYONE, terms.Compare(each, "==", most))
    leads = terms.Both((terms.Compare(each, "==", most), terms.Compare(leaders, "==", 1)))
    return only_if(_forbidden(Who.ANYONE, deeds), leads)


@SENTENCES.on(r"<objects> can't enter the battlefield")
def _cannot_enter(cards: Objects) -> Abilities:
    """A spell enters from the stack, so this stops only a land from being played (CR 101.2)."""
    zones = None if Zone.BATTLEFIELD in cards.zones else cards.zones
    return (Prohibition(Plays(("land",), filter=cards.filter, from_zones=zones)),)


@SENTENCES.on(r"(?:players|each player) can't cycle cards")
def _no_cycling() -> Abilities:
    return (Prohibition(Plays(("activate",), keywords=("cycling",))),)


@SENTENCES.on(r"(.+) can't be turned face up")
def _stay_face_down(what: str) -> Abilities | None:
    subject = read_subject(what)
    if subject is None:
        return None
    kind = terms.all_of(subject.objects.filter, terms.Is("face_down"))
    return (Prohibition(Plays(("special",), filter=kind, from_zones=(Zone.BATTLEFIELD,))),)


@SENTENCES.on(
    r"each player who has cast an? (.+) spell this turn can't cast additional (.+) spells"
)
def _no_second(kind: str, again: str) -> Abilities | None:
    deeds = read_deeds(f"cast more than one {kind} spell each turn") if kind == again else None
    return _forbidden(Who.ANYONE, deeds) if deeds else None


@SENTENCES.on(r"<static_players> can cast no more than (\w+ spells each turn)")
def _no_more(who: Who, limit: str) -> Abilities | None:
    deeds = read_deeds(f"cast more than {limit}")
    return _forbidden(who, deeds) if deeds else None


@SENTENCES.on(r"<static_players> can <static_deeds> only any time they could cast a sorcery")
def _only_as_a_sorcery(who: Who, deeds: tuple[Plays, ...]) -> Abilities:
    return tuple(Prohibition(replace(plays, by=who), unless_sorcery_timing=True) for plays in deeds)


@SENTENCES.on(r"you can <static_deeds> only during your turn")
def _only_on_your_turn(deeds: tuple[Plays, ...]) -> Abilities:
    return only_if(_forbidden(Who.YOU, deeds), Not(During(Who.YOU)))


@SENTENCES.on(r"(?:players|each player) can <static_deeds> only during their own turns?")
def _only_on_their_turns(deeds: tuple[Plays, ...]) -> Abilities:
    waiting = terms.Non(terms.ControlledBy(Who.ACTIVE))
    return tuple(Prohibition(replace(p, filter=terms.all_of(p.filter, waiting))) for p in deeds)


@SENTENCES.on(rf"(.+) can't be (cast|played|activated){_UNLESS_MANA}")
def _cannot_be(what: str, done: str, unless_mana: str | None) -> Abilities | None:
    owner = re.fullmatch(r"(.+)'s activated abilities", what)
    if owner and (subject := read_subject(owner[1])):
        return read_lock(
            subject.objects, f"its activated abilities can't be {done}{unless_mana or ''}"
        )
    plays = _deed(f"{({'cast': 'cast', 'played': 'play', 'activated': 'activate'})[done]} {what}")
    if plays is None:
        return None
    return (Prohibition(replace(plays, mana_abilities="not") if unless_mana else plays),)


def read_lock(objects: Objects, predicate: str) -> Abilities | None:
    """What cannot be done with these objects: "its activated abilities can't be activated"."""
    if predicate == "can't become untapped":
        return (Cannot("untap", objects.filter),)
    if counters := re.fullmatch(r"can't have (?:(\S+) )?counters put on (?:it|them)", predicate):
        return (Cannot("counters", objects.filter, counters[1]),)
    if predicate == "can't be sacrificed":
        return (CostProhibition(_ANY_PLAY, sacrifice=objects.filter),)
    found = _LOCK.fullmatch(predicate)
    if not found:
        return None
    plays = replace(_ACTIVATE, filter=objects.filter, from_zones=objects.zones)
    plays = replace(plays, keywords=(WITH_TAP,)) if found[1] else plays
    return (Prohibition(replace(plays, mana_abilities="not") if found[2] else plays),)


@SENTENCES.on(r"<static_players> can't pay life(?: or sacrifice (.+?))? to <static_deeds>")
def _cannot_pay(who: Who, sacrificed: str | None, deeds: tuple[Plays, ...]) -> Abilities | None:
    objects = read_objects(sacrificed) if sacrificed else Objects(ANYTHING)
    if objects is None:
        return None
    kind = objects.filter if sacrificed else None
    return tuple(CostProhibition(replace(plays, by=who), True, kind) for plays in deeds)


@SENTENCES.on(r"counters can't be put on <objects>")
def _no_counters(objects: Objects) -> Abilities:
    return (Cannot("counters", objects.filter),)


@SENTENCES.on(r"you can cast only one more spell")
def _one_more() -> Abilities:
    spent = terms.Compare(terms.OfPlayers("spells_since"), ">=", 1)
    return (Prohibition(Plays(by=Who.YOU), condition=spent),)


@SENTENCES.on(
    r"that (?:creature|permanent|card)'s owner can't cast spells with the same name as that \w+"
)
def _no_namesake() -> Abilities:
    return (Prohibition(Plays(filter=terms.Is("namesake"))),)
