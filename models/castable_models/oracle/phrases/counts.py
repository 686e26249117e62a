"""What can be counted besides objects: "for each color among them", "for each opponent who"."""

import re

from castable_models.mana import COLOR_WORDS
from castable_models.oracle.phrases.nouns import read_described, read_objects
from castable_models.oracle.phrases.qualifiers import Bound
from castable_models.oracle.phrases.quantities import COUNTS, read_group
from castable_models.oracle.phrases.words import (
    ASPECT,
    ASPECTS,
    COUNTER,
    THAT_PLAYER,
)
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Amount, Condition, Objects, Who

_statements: Rules[Condition] = Rules()


@COUNTS.on(
    rf"(?:different )?{ASPECT} among (.+)",
    r"(?:different )?kinds? of (counter)s? (?:on|among) (.+)",
)
def _distinct(aspect: str, text: str) -> Amount | None:
    objects = read_group(text)
    return terms.Distinct(ASPECTS.get(aspect, "counter"), objects) if objects else None


@COUNTS.on(r"differently named <described>", r"<described> with (?:a )?different names?")
def _names(objects: Objects) -> Amount:
    return terms.Distinct("name", objects)


@COUNTS.on(rf"of <some>'s {ASPECT}")
def _values_of(objects: Objects, aspect: str) -> Amount:
    return terms.Distinct(ASPECTS[aspect], objects)


@COUNTS.on(rf"(?:{COUNTER} )?counters? (?:on|among) (.+)")
def _counters_on(kind: str | None, text: str) -> Amount | None:
    objects = read_group(text)
    if objects and objects.filter == terms.THIS:
        objects = Objects(terms.THIS, tuple(terms.Zone))
    return terms.CountersOn(kind, objects) if objects else None


@COUNTS.on(r"([a-z]+) counters? <who> ha(?:ve|s)")
def _player_counters(kind: str, who: Who) -> Amount:
    return terms.PlayerCounters(kind, who)


@COUNTS.on(
    r"<color> mana symbols? in the mana costs of (.+)", r"<color> mana symbols? in (.+)'s mana cost"
)
def _symbols(color: str, text: str) -> Amount | None:
    objects = read_group(text)
    return terms.Symbols(color, objects) if objects else None


@COUNTS.on(r"counters? among players and permanents")
def _all_counters() -> Amount:
    return terms.Sum((terms.CountersOn(None, Objects()), terms.OfPlayers("counters", Who.ANYONE)))


@COUNTS.on(r"creatures? in your party")
def _party() -> Amount:
    return terms.Party()


@COUNTS.on(r"(opponent|player)s?(?: you have| in the game)?")
def _players(kind: str) -> Amount:
    return terms.PlayersWho(Who.OPPONENT if kind == "opponent" else Who.ANYONE)


@COUNTS.on(r"(?:of your )?(opponent|player)s? (?:who|that) <player_is>")
def _players_who(kind: str, condition: Condition) -> Amount:
    return terms.PlayersWho(Who.OPPONENT if kind == "opponent" else Who.ANYONE, condition)


@COUNTS.on(r"(opponent|player)s? whose (.+)")
def _players_whose(kind: str, text: str) -> Amount | None:
    condition = _statements.read(f"{THAT_PLAYER}'s {text}".replace("their", f"{THAT_PLAYER}'s"))
    return _players_who(kind, condition) if condition else None


@_statements.on(r"<condition>")
def _statement(condition: Condition) -> Condition:
    return condition


@COUNTS.on(r"times? you've cast (?:your|a) commander from the command zone this game")
def _commander_casts() -> Amount:
    return terms.CommanderCasts(terms.OwnedBy(Who.YOU))


@COUNTS.on(r"times? (~|¤) has been cast from the command zone this game")
def _own_commander_casts(which: str) -> Amount:
    return terms.CommanderCasts(terms.THIS if which == "~" else terms.SUBJECT)


@COUNTS.on(r"(colors? of mana|mana|\{[wubrgc]\}) spent to cast ~")
def _spent(what: str) -> Amount:
    if what.startswith("color"):
        return terms.ManaSpent("WUBRG", distinct=True)
    return terms.ManaSpent() if what == "mana" else terms.ManaSpent(what[1].upper())


@COUNTS.on(r"times? ~ was kicked", r"times? ~'s (replicate|squad) cost was paid")
def _times_paid(option: str = "multikicker") -> Amount:
    return terms.TimesPaid(option)


@COUNTS.on(r"unspent (?:(\w+) )?mana you have")
def _unspent(color: str | None) -> Amount | None:
    if color is None:
        return terms.UnspentMana()
    return terms.UnspentMana(COLOR_WORDS[color]) if color in COLOR_WORDS else None


@COUNTS.on(r"graveyards? with <many> cards in it")
def _full_graveyards(bound: Bound) -> Amount:
    cards = Objects(terms.ControlledBy(Who.THAT), (terms.Zone.GRAVEYARD,))
    return terms.PlayersWho(Who.ANYONE, terms.Compare(terms.Count(cards), *bound))


@COUNTS.on(r"<each>, to a maximum of <number>")
def _capped(amount: Amount, most: int) -> Amount:
    return terms.Extreme("least", (amount, most))


@COUNTS.on(r"colors? in your commander(?:'s|s') color identity")
def _identity() -> Amount:
    return terms.OfPlayers("identity_colors")


@COUNTS.on(r"opponents? you're attacking")
def _opponents_under_attack() -> Amount:
    attackers = terms.Count(Objects(terms.all_of(terms.YOURS, terms.Attacks(Who.THAT))))
    return terms.PlayersWho(Who.OPPONENT, terms.Compare(attackers, ">=", 1))


@COUNTS.on(r"players? who ha(?:s|ve) lost the game")
def _players_gone() -> Amount:
    return terms.ThisTurn("players_lost", Who.ANYONE)


@COUNTS.on(r"unlocked doors? among rooms you control")
def _doors() -> Amount:
    return terms.OfPlayers("unlocked_doors")


@COUNTS.on(r"targets?(?: (beyond the first))?")
def _targets(beyond: str | None) -> Amount | None:
    return _beyond_first(terms.TargetCount()) if beyond else terms.TargetCount()


@COUNTS.on(r"<filter> (?:it|~) targets")
def _targeted(filter: terms.Filter) -> Amount:
    return terms.TargetCount(filter)


@COUNTS.on(r"<each> beyond the first")
def _beyond_first(amount: Amount) -> Amount:
    return terms.Extreme("greatest", (0, terms.Sum((amount, -1))))


@COUNTS.on(r"<number> <each>")
def _in_lots(size: int, amount: Amount) -> Amount | None:
    return None if size < 1 else amount if size == 1 else terms.Divided(amount, size)


@COUNTS.on(r"<each> and (?:for )?each <each>")
def _two_counts(left: Amount, right: Amount) -> Amount:
    return terms.Sum((left, right))


@COUNTS.on(r"(.*cards?) <who> ha(?:ve|s) in (hand|your \w+|§'s \w+)")
def _cards_held(cards: str, who: Who, place: str) -> Amount | None:
    objects = read_described(f"{cards} in a {re.sub('.* ', '', place)}")
    return terms.Count(terms.narrowed(objects, terms.ControlledBy(who))) if objects else None


@COUNTS.on(r"<described> sacrificed as [~¤] entered")
def _sacrificed_as_it_entered(_: Objects) -> Amount:
    """A position gives it as `chosen`."""
    return terms.ChosenNumber()


@COUNTS.on(r"(\w+) with different names among the ([\w, ]+), and (\w+ \1 you control)")
def _names_among(_: str, kinds: str, last: str) -> Amount | None:
    groups = [read_objects(f"{kind} {last.partition(' ')[2]}") for kind in kinds.split(", ")]
    found = [group.filter for group in (*groups, read_objects(last)) if group]
    if len(found) <= len(groups):
        return None
    return terms.Distinct("name", Objects(terms.any_of(*found)))


@COUNTS.on(r"(name stickers? on ~ with \w+ or \w+ letters)")
def _name_stickers(text: str) -> Amount:
    stickered = terms.ThisIs(terms.HasCounters("stickered"))
    return terms.IfElse(stickered, terms.UnstatedNumber(f"each {text.replace('~', 'it')}"))


@COUNTS.on(r"times? ¤ has attacked this turn")
def _times_attacked() -> Amount:
    attacked = terms.Count(Objects(terms.all_of(terms.SUBJECT, terms.Is("attacked"))))
    often = terms.Extreme("greatest", (1, terms.UnstatedNumber("how often a creature attacked")))
    return terms.IfElse(terms.Compare(attacked, ">=", 1), often)
