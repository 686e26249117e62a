"""Damage that is prevented, multiplied or sent elsewhere (CR 614.1a, 614.9, 615)."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_some
from castable_models.oracle.statics.subjects import read_subject
from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.life import ChangesDamage
from castable_models.vocabulary.terms import (
    ANYTHING,
    Amount,
    Condition,
    Filter,
    InZone,
    Is,
    Objects,
    Who,
    all_of,
    substituted,
)


class Victims(NamedTuple):
    players: Who | None
    permanents: Filter | None


EVERYONE = Victims(Who.ANYONE, ANYTHING)

_PLAYERS = {
    "you": Who.YOU, "a player": Who.ANYONE, "player": Who.ANYONE, "players": Who.ANYONE,
    "an opponent": Who.OPPONENT, "opponent": Who.OPPONENT, "your opponents": Who.OPPONENT,
    "enchanted player": Who.ENCHANTED, "the chosen player": Who.CHOSEN,
}  # fmt: skip
_JOINT = r",? (?:and/or|or|and) "
_SOURCE = lazy(r"\bsource(s?)\b")
_KIND = r"(?:noncombat )?"
_IT = r"(?:it|that source|that spell)"
_TO_THEM = r"(?: to (?:you|~|that [a-z ]+?))?"

_CHANGES: Rules[ChangesDamage] = Rules()


def _objects(words: str) -> Objects | None:
    subject = read_subject(words)
    return read_some(words) or (subject.objects if subject and not subject.condition else None)


def read_victims(words: str) -> Victims | None:
    """ "You or a creature you control"."""
    if words in _PLAYERS:
        return Victims(_PLAYERS[words], None)
    for left, right in cuts(words, _JOINT):
        for player, others in ((left, right), (right, left)):
            if player in _PLAYERS:
                objects = _objects(others.replace("they control", f"{player} controls"))
                return Victims(_PLAYERS[player], objects.filter) if objects else None
    objects = _objects(words)
    return Victims(None, objects.filter) if objects else None


def read_dealer(words: str) -> Filter | None:
    """A "source" is an object in any zone (CR 609.7), and "a creature" only a permanent."""
    objects = _objects(_SOURCE.sub(r"permanent\1", words))
    if objects is None:
        return None
    if _SOURCE.search(words):
        return all_of(substituted(objects.filter, Is("permanent"), ANYTHING))
    is_one = isinstance(objects.filter, Is)
    return objects.filter if is_one else all_of(objects.filter, InZone(objects.zones))


slot("victims", read_victims)
slot("dealer", read_dealer)
slot("damage_change", _CHANGES.read)


def _to(victims: Victims, change: ChangesDamage, dealer: Filter = ANYTHING) -> Abilities:
    return (replace(change, players=victims.players, permanents=victims.permanents, dealer=dealer),)


@_CHANGES.on(rf"{_IT} deals (double|twice|triple) that (?:much )?damage{_TO_THEM} instead")
def _multiplied(times: str) -> ChangesDamage:
    return ChangesDamage("times", 3 if times == "triple" else 2)


@_CHANGES.on(rf"{_IT} deals that much damage (plus|minus) (\d+){_TO_THEM} instead")
def _shifted(way: str, amount: str) -> ChangesDamage:
    return ChangesDamage("plus" if way == "plus" else "minus", int(amount))


@_CHANGES.on(
    r"instead it deals that much damage plus x, where x is <amount_this>",
    r"it deals that much damage plus an amount of damage equal to <amount_this> instead",
)
def _raised(amount: Amount) -> ChangesDamage:
    return ChangesDamage("plus", amount)


@_CHANGES.on(rf"{_IT} deals half that damage, rounded down,{_TO_THEM} instead")
def _halved() -> ChangesDamage:
    return ChangesDamage("half")


@_CHANGES.on(r"prevent half that damage, rounded up")
def _half_prevented() -> ChangesDamage:
    return ChangesDamage("half", prevents=True)


@_CHANGES.on(rf"{_IT} deals (\d+) damage{_TO_THEM} instead")
def _capped(amount: str) -> ChangesDamage:
    return ChangesDamage("at_most", int(amount))


@_CHANGES.on(r"prevent (all but )?(\d+) of that damage")
def _partly_prevented(but: str | None, amount: str) -> ChangesDamage:
    return ChangesDamage("at_most" if but else "minus", int(amount), prevents=True)


@_CHANGES.on(r"prevent (\d+) damage that spell would deal to that permanent or player")
def _some_prevented(amount: str) -> ChangesDamage:
    return ChangesDamage("minus", int(amount), prevents=True)


@_CHANGES.on(r"prevent that damage( and put [a-z\d+/ -]+ counters? on (?:~|it|him))?")
def _prevented(counters: str | None) -> ChangesDamage:
    return ChangesDamage("none", prevents=True, does_more=bool(counters))


@_CHANGES.on(r"put that many [a-z]+ counters on ~ instead")
def _counted_instead() -> ChangesDamage:
    return ChangesDamage("none", does_more=True)


@_CHANGES.on(r"put that many -1/-1 counters on that creature instead")
def _shrunk_instead() -> ChangesDamage:
    return ChangesDamage("to_counters")


@SENTENCES.on(
    rf"if <dealer> would deal (?:(\d+) or more )?{_KIND}damage to <victims>, <damage_change>"
)
def _by_and_to(
    dealer: Filter, least: str | None, victims: Victims, change: ChangesDamage
) -> Abilities | None:
    if change.how == "at_most" and not change.prevents and int(least or 0) <= 1:
        return None  # "It deals 3 damage instead" may raise it.
    return _to(victims, replace(change, at_least=int(least or 1)), dealer)


@SENTENCES.on(rf"if <dealer> would deal {_KIND}damage, <damage_change>")
def _by(dealer: Filter, change: ChangesDamage) -> Abilities | None:
    return _by_and_to(dealer, None, EVERYONE, change)


@SENTENCES.on(
    rf"if {_KIND}damage would be dealt to <victims>, <damage_change>",
    r"if <victims> would be dealt damage, <damage_change>",
)
def _to_them(victims: Victims, change: ChangesDamage) -> Abilities | None:
    return _by_and_to(ANYTHING, None, victims, change)


@SENTENCES.on(
    rf"if <dealer> would deal an amount of {_KIND}damage less than <amount_this> to <victims>, "
    r"that source deals damage equal to <amount_this> instead"
)
def _raised_to(dealer: Filter, under: Amount, victims: Victims, amount: Amount) -> Abilities | None:
    return _to(victims, ChangesDamage("raised_to", amount), dealer) if under == amount else None


@SENTENCES.on(r"(if .+ damage to [^,]+) while <condition_this>, (.+)")
def _while(event: str, condition: Condition, rest: str) -> Abilities | None:
    found = SENTENCES.read(f"{event}, {rest}")
    return found and tuple(replace(each, condition=condition) for each in found)


_ALL = rf"prevent all {_KIND}damage"
_NONE = ChangesDamage("none", prevents=True)


@SENTENCES.on(rf"{_ALL} that would be dealt to and dealt by (.+)")
def _prevent_both_ways(words: str) -> Abilities | None:
    victims, dealer = read_victims(words), read_dealer(words)
    return _to(victims, _NONE) + _to(EVERYONE, _NONE, dealer) if victims and dealer else None


@SENTENCES.on(rf"{_ALL} that would be dealt to <victims> by <dealer>")
def _prevent_to_and_by(victims: Victims, dealer: Filter) -> Abilities:
    return _to(victims, _NONE, dealer)


@SENTENCES.on(rf"{_ALL} (?:that )?<dealer> would deal to <victims>")
def _prevent_by_and_to(dealer: Filter, victims: Victims) -> Abilities:
    return _to(victims, _NONE, dealer)


@SENTENCES.on(rf"{_ALL} that would be dealt to <victims>")
def _prevent_to(victims: Victims) -> Abilities:
    return _to(victims, _NONE)


@SENTENCES.on(rf"{_ALL} that would be dealt by <dealer>", rf"{_ALL} (?:that )?<dealer> would deal")
def _prevent_by(dealer: Filter) -> Abilities:
    return _to(EVERYONE, _NONE, dealer)


@SENTENCES.on(r"double all damage (?:that )?<dealer> would deal")
def _double_by(dealer: Filter) -> Abilities:
    return _to(EVERYONE, ChangesDamage("times", 2), dealer)


_ELSEWHERE = r"is dealt to (?:~|enchanted creature|equipped creature) instead"


@SENTENCES.on(rf"all damage that would be dealt to <victims> {_ELSEWHERE}")
def _redirected(victims: Victims, dealer: Filter = ANYTHING) -> Abilities:
    """CR 614.9."""
    return _to(victims, ChangesDamage("none", does_more=True), dealer)


SENTENCES.on(rf"all damage that would be dealt to <victims> by <dealer> {_ELSEWHERE}")(_redirected)


@SENTENCES.on(r"damage can't be prevented")
def _unpreventable() -> Abilities:
    return _to(EVERYONE, ChangesDamage("unpreventable"))


@SENTENCES.on(r"damage that would be dealt by <dealer> can't be prevented")
def _unpreventable_by(dealer: Filter) -> Abilities:
    return _to(EVERYONE, ChangesDamage("unpreventable"), dealer)


@SENTENCES.on(r"all damage is dealt( to you)? as though its source had (infect|wither)")
def _as_though(yours: str | None, keyword: str) -> Abilities:
    change = ChangesDamage("infect" if keyword == "infect" else "wither")
    return _to(Victims(Who.YOU, None) if yours else EVERYONE, change)


_OF_DAMAGE = lazy(
    r"\bwould (?:deal|be dealt)\b.*\bdamage\b|\bdamage\b.*\bwould (?:deal|be dealt|result)\b"
    r"|\bprevent\b.*\bdamage\b"
)
_ONLY_IN_COMBAT = lazy(r"(?<!non)combat damage|by (?:attacking|unblocked) creatures")
_DEALT_TO = lazy(
    r"(?:\bdealt|\bdeal(?: [^,]*?damage[^,]*?)?) to (?!and )(.+?)(?=$|, (?!or |and |\w+, ))"
    r"|^if (?!(?:noncombat )?damage)(.+?) would be dealt"
)
_DEALT_BY = lazy(r"(?:^if|^the next time|damage(?: that)?) ([^,]+?) would deal\b|dealt by ([^,]+)")
_AFTER_A_NAME = lazy(r" (?:while|by|is dealt|during|of the chosen|would|this turn|with|for)\b.*")
_A_PLAYER = lazy(r"\b(?:you|players?|opponents?|any|targets|controller)\b(?! control| own| don't)")


def unmodelled_damage(sentence: str) -> Abilities:
    """An unknown change to all the damage that these words could be about, if any."""
    if not _OF_DAMAGE.search(sentence) or _ONLY_IN_COMBAT.search(sentence):
        return ()
    to, by = _DEALT_TO.search(sentence), _DEALT_BY.search(sentence)
    victims = EVERYONE
    dealer: Filter = ANYTHING
    if " and dealt by " not in sentence:
        victims = _rough_victims(to[1] or to[2]) if to else EVERYONE
        words = (by[1] or by[2]).replace(" of your choice", "") if by else ""
        dealer = (read_dealer(words) if words else None) or ANYTHING
    return _to(victims, ChangesDamage("unknown", text=sentence), dealer)


def _rough_victims(words: str) -> Victims:
    if found := read_victims(_AFTER_A_NAME.sub("", words)):
        return found
    return EVERYONE if _A_PLAYER.search(words) else Victims(None, ANYTHING)


def with_sequel(changes: Abilities, sentence: str) -> Abilities | None:
    """These changes to damage, with a sentence that says what else they do."""
    last = changes[-1]
    if not isinstance(last, ChangesDamage):
        return None
    if last.how == "none" and sentence == "you gain life equal to the damage prevented this way":
        return (*changes[:-1], replace(last, how="to_life"))
    moves_cards = re.search(r"\b(?:exile|mill|draw|discard|sacrifice|life)", sentence)
    last = replace(last, how="unknown") if moves_cards else replace(last, does_more=True)
    return (*changes[:-1], last)
