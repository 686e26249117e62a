"""What follows the head of a noun phrase: "you control", "with flying", "in your graveyard"."""

import re
from typing import NamedTuple

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.lexicon import KEYWORDS
from castable_models.oracle.phrases.words import (
    ASPECT,
    ASPECTS,
    COUNTER,
    LIST_SEPARATOR,
    STAT,
    STATS,
    THE_SUBJECT,
    ZONES,
    phrase,
    read_who,
    read_whose,
)
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Amount, Comparison, Filter, Is, Non, Objects, Who, Zone

Bound = tuple[Comparison, Amount]


class Qualifier(NamedTuple):
    filter: Filter
    zones: tuple[Zone, ...] = ()
    of_creatures: bool = False
    """It is something that only a creature has."""


_STARTS = lazy(
    r"(?:^| )(?=(?:you|you've|your|an|each|a|opponents|§|the|enchanted|with|without|that|that's"
    r"|named|not|of|in|from|on|other|exiled|attached|attacking|blocking|blocked|dealt|cast|put"
    r"|whose|but|except|and|controlled|owned|equipped|defending|~'s|~ is|it's)\b|§|¤)"
)
NAMESAKE = terms.Shares("name", Objects(terms.THIS, tuple(Zone)))
"""It stands in until the reader, which knows the face, puts in the printed name."""
_EXILED_BY_YOU = terms.all_of(terms.OwnedBy(Who.ANYONE), Is("exiled_by_you"))
_FIXED: dict[str, Filter] = {
    "you control": terms.YOURS,
    "you cast": terms.YOURS,
    "you don't control": Non(terms.YOURS),
    "you didn't control": Non(terms.YOURS),
    "you own": terms.OwnedBy(Who.YOU),
    "you don't own": Non(terms.OwnedBy(Who.YOU)),
    "that you don't own": Non(terms.OwnedBy(Who.YOU)),
    "but don't own": Non(terms.OwnedBy(Who.YOU)),
    "but don't control": Non(terms.YOURS),
    "you own and control": terms.all_of(terms.YOURS, terms.OwnedBy(Who.YOU)),
    "you both own and control": terms.all_of(terms.YOURS, terms.OwnedBy(Who.YOU)),
    "you neither own nor control": Non(terms.any_of(terms.YOURS, terms.OwnedBy(Who.YOU))),
    "you own or control": terms.any_of(terms.YOURS, terms.OwnedBy(Who.YOU)),
    "whose power and toughness aren't equal": terms.Compares("power", "!=", "toughness"),
    "your team controls": terms.YOURS,
    "other than ~": Non(terms.THIS),
    "of the chosen type": terms.HasChosen("type"),
    "of the first chosen type": terms.HasChosen("first_type"),
    "of the chosen creature type": terms.HasChosen("type"),
    "of the chosen card type": terms.HasChosen("type"),
    "of the chosen land type": terms.HasChosen("type"),
    "of the chosen color": terms.HasChosen("color"),
    "of the chosen colors": terms.HasChosen("color"),
    "named ~": NAMESAKE,
    "of a type you noted for cards named ~": terms.HasChosen("type"),
    "the opponent to your left controls": terms.ControlledBy(Who.NEXT),
    "you've surveilled this turn": terms.all_of(
        Is("entered_this_turn"), terms.Unstated("whether it was surveilled")
    ),
    "not named ~": Non(NAMESAKE),
    "attacking you or a planeswalker you control": terms.Attacks(Who.YOU, or_walkers=True),
    "~ is blocking": Is("blocked_by_this"),
    "it's blocking": Is("blocked_by_this"),
    "of the last chosen color": terms.HasChosen("color"),
    "attacking alone": terms.all_of(Is("attacking"), Is("alone")),
}
_HAVING: dict[str, Filter] = {
    "the chosen name": terms.HasChosen("name"),
    "the chosen names": terms.HasChosen("name"),
    "a sticker on it": terms.HasCounters("stickered"),
    "a name chosen for ~": terms.HasChosen("name"),
    "a name you noted for cards named ~": terms.HasChosen("name"),
    "activated abilities": Is("with_activated_ability"),
    "another activated ability": Is("with_another_activated_ability"),
    "enchant creature": Is("with_enchant_creature_ability"),
    "mana value equal to the chosen number": terms.HasChosen("mana_value"),
    "mana value of the chosen quality": terms.HasChosen("parity"),
    "a single target": terms.StatIs("targets", "==", 1),
    "one or more targets": terms.StatIs("targets", ">=", 1),
    "no abilities": Is("without_abilities"),
    "a mana ability": Is("with_mana_ability"),
    "an activated ability with {t} in its cost": Is("with_tap_ability"),
    "mana abilities": Is("with_mana_ability"),
    "an activated ability": Is("with_activated_ability"),
    "an adventure": Is("adventurer"),
    "mana cost {0} or {1}": terms.all_of(Is("generic_cost"), terms.StatIs("mana_value", "<=", 1)),
    "a basic land type": terms.any_of(
        *map(terms.HasType, ("plains", "island", "swamp", "mountain", "forest"))
    ),
}

_RELATIONS: dict[str, Comparison] = {"greater than": ">", "less than": "<", "equal to": "=="}

_whole: Rules[Filter] = Rules()
_having: Rules[Filter] = Rules()


@phrase
def read_qualifiers(text: str) -> tuple[Qualifier, ...] | None:
    """A run of qualifiers. Each takes all the words that it can, as a reader would."""
    if not _STARTS.match(text):
        return None
    if whole := _qualifier(text):
        return (whole,)
    for start in reversed([found.start() for found in _STARTS.finditer(text)][1:]):
        rest = read_qualifiers(text[start + 1 :])
        if rest and (first := _qualifier(text[:start])):
            return (first, *rest)
    return None


def read_qualifying_filter(text: str) -> Filter | None:
    qualifiers = read_qualifiers(text)
    if qualifiers is None:
        return None
    places = [terms.InZone(qualifier.zones) for qualifier in qualifiers if qualifier.zones]
    return terms.all_of(*places, *(qualifier.filter for qualifier in qualifiers))


@phrase
def read_place(text: str) -> Qualifier | None:
    """ "Your graveyard", "exile", "your hand or graveyard", "all graveyards"."""
    zones, owners = [], set()
    for words in LIST_SEPARATOR.split(text):
        words = words.removeprefix("in ").removeprefix("from ").removeprefix("on ")
        owner, _, zone = ("", "", words) if words in ZONES else words.rpartition(" ")
        who = Who.ANYONE if owner in ("a", "any", "all", "each") else read_whose(owner)
        if zone not in ZONES or (owner and who is None):
            return None
        zones.append(ZONES[zone])
        owners |= {who} if who else set()
    if len(owners) > 1 or len(set(zones)) < len(zones):
        return None
    whose = owners.pop() if owners else Who.ANYONE
    return Qualifier(
        terms.ANYTHING if whose is Who.ANYONE else terms.ControlledBy(whose), (*zones,)
    )


@phrase
def _qualifier(text: str) -> Qualifier | None:
    if text in _FIXED:
        return Qualifier(_FIXED[text])
    first, _, rest = text.partition(" ")
    if first in ("in", "from", "on") and (place := read_place(rest)):
        return place
    if text in ("exiled with ~", "exiled by ~"):
        return Qualifier(Is("imprinted"), (Zone.EXILE,))
    if text in ("exiled with ~ this turn", "exiled by ~ this turn"):
        return Qualifier(terms.all_of(Is("imprinted"), Is("entered_this_turn")), (Zone.EXILE,))
    if text == "you exiled":
        return Qualifier(_EXILED_BY_YOU, (Zone.EXILE,))
    if first in ("with", "without"):
        had = read_had(rest)
        if had is None:
            return None
        creaturely = rest.startswith(("power", "toughness")) or rest in KEYWORDS
        return Qualifier(had if first == "with" else Non(had), (), creaturely)
    found = _whole.read(text)
    return Qualifier(found) if found else None


@phrase
def read_had(text: str) -> Filter | None:
    """What follows "with" or "has"."""
    if text in _HAVING:
        return _HAVING[text]
    keywords = LIST_SEPARATOR.split(re.sub(r"^an? (.+) ability$", r"\1", text))
    if KEYWORDS.issuperset(keywords):
        join = terms.all_of if " and " in text else terms.any_of
        return join(*map(terms.HasKeyword, keywords))
    if found := _having.read(text):
        return found
    for joint in re.finditer(r" (and|or) (?:with )?", text):
        if (left := read_had(text[: joint.start()])) and (right := read_had(text[joint.end() :])):
            return (terms.all_of if joint[1] == "and" else terms.any_of)(left, right)
    return None


@_whole.on(r"(.+) (controls?|casts?|owns?)")
def _whose(player: str, verb: str) -> Filter | None:
    who = read_who(player)
    if who is None:
        return None
    return terms.OwnedBy(who) if verb.startswith("own") else terms.ControlledBy(who)


@_whole.on(r"(?:controlled|cast) by <who>")
def _controlled_by(who: Who) -> Filter:
    return terms.ControlledBy(who)


@_whole.on(
    r"(?:(.+) casts?|cast|that(?: was|'s) cast) from (anywhere other than )?(.+)",
)
def _cast_from(player: str | None, other: str | None, where: str) -> Filter | None:
    who = read_who(player) if player else Who.ANYONE
    place = read_place(where.replace("their ", "a ").replace("its owner's ", "a "))
    if who is None or place is None:
        return None
    origin: Filter = terms.CastFrom(place.zones)
    if isinstance(place.filter, terms.ControlledBy):
        origin = terms.all_of(origin, terms.OwnedBy(place.filter.who))
        if Zone.EXILE in place.zones:  # Exile is no one player's (CR 400.1).
            origin = terms.any_of(origin, terms.CastFrom((Zone.EXILE,)))
    caster = terms.ANYTHING if who is Who.ANYONE else terms.ControlledBy(who)
    return terms.all_of(caster, Non(origin) if other else origin)


@_whole.on(r"(?:other than|except for|except) <some>", r"(?:other than|except for) <described>")
def _other_than(objects: Objects) -> Filter:
    return Non(objects.filter)


_NOT_A_NAME = lazy(
    r"[~@.:\"{]|\b(?:you|your|opponents?|controls?|have|has|gets?|can't|can|are|is|card|cards|and"
    r"|or|on the battlefield|graveyards?|hand(?! of )|library|exile|this turn|costs?|with|that"
    r"|onto|where|rather|unless|if|as|for each|then|named|(?<=, )an?"
    r"|create|draw|put|return|sacrifice)\b"
)


@_whole.on(r"(not )?named (.+)")
def _named(negated: str | None, name: str) -> Filter | None:
    if _NOT_A_NAME.search(name) or name.count(",") > 1 or name.count(" ") > 6:
        return None
    return Non(terms.Named(name)) if negated else terms.Named(name)


@_whole.on(r"from <some>")
def _from_source(source: Objects) -> Filter | None:
    """An ability on the stack stands here for its source."""
    return source.filter if len(source.zones) > len(terms.CARD_ZONES) else None


@_whole.on(r"attacking <who>")
def _attacking(who: Who) -> Filter:
    return terms.Attacks(who)


@_whole.on(r"whose controller <player_is>")
def _whose_controller(condition: terms.Condition) -> Filter:
    return terms.Meets(terms.Compare(terms.PlayersWho(Who.SUBJECT, condition), ">=", 1))


@_whole.on(r"controlled by players who chose ([a-z]+)")
def _of_players_who_chose(word: str) -> Filter:
    return terms.Unstated(f"whether its controller chose {word}")


@_whole.on(r"named ([^,]+), ([^,]+), and ([^,]+)")
def _one_of_three_names(*names: str) -> Filter | None:
    found = [NAMESAKE if name == "~" else _named(None, name) for name in names]
    return None if None in found else terms.any_of(*(name for name in found if name))


@_whole.on(r"attached to <some>", r"attached to (?=\w+s\b)<described>")
def _attached_to(host: Objects) -> Filter:
    return terms.AttachedTo(host.filter)


@_whole.on(r"attached to <who>")
def _attached_to_player(who: Who) -> Filter:
    return terms.AttachedTo(player=who)


@_whole.on(r"(?:enchanted|equipped) by <some>", r"(?:that are )?enchanted by (?=auras)<described>")
def _bears(attachment: Objects) -> Filter:
    return terms.Bears(attachment.filter)


@_whole.on(r"(?:and )?that <object_is>")
def _relative(filter: Filter) -> Filter:
    return filter


@_whole.on(r"(?:and )?that's (.+)", r"((?:dealt|put|blocking|blocked) .+)")
def _contracted(rest: str) -> Filter | None:
    qualifier = _qualifier(f"that is {rest}") or _qualifier(f"that was {rest}")
    return qualifier.filter if qualifier else None


@_whole.on(r"you(?:'ve)? (?:cycled or )?discarded this turn")
def _discarded() -> Filter:
    return Is("discarded_this_turn")


@_whole.on(r"the active player has controlled continuously since the beginning of the turn")
def _since_turn_began() -> Filter:
    return terms.all_of(terms.ControlledBy(Who.ACTIVE), Non(Is("summoning_sick")))


@_having.on(rf"{STAT}(?: (or|and) {STAT})? (?:of |each )?<bound>")
def _stat(stat: str, joiner: str | None, other: str | None, bound: Bound) -> Filter:
    tests = [terms.StatIs(STATS[name], *bound) for name in (stat, other) if name]
    return terms.any_of(*tests) if joiner == "or" else terms.all_of(*tests)


@_having.on(rf"{STAT} (\d+(?:,? (?:or )?\d+)+)")
def _stat_among(stat: str, numbers: str) -> Filter | None:
    values = re.findall(r"\d{1,7}", numbers)
    return terms.any_of(*(terms.StatIs(STATS[stat], "==", int(n)) for n in values))


@_having.on(rf"{STAT} (greater than|less than|equal to) (?:its|their) {STAT}")
def _own_stats(left: str, relation: str, right: str) -> Filter:
    return terms.Compares(STATS[left], _RELATIONS[relation], STATS[right])


@_having.on(rf"the (greatest|highest|least|lowest) {STAT} among <described>")
def _extreme(which: str, stat: str, among: Objects) -> Filter:
    if which in ("greatest", "highest"):
        return terms.StatIs(STATS[stat], ">=", terms.Aggregate("greatest", STATS[stat], among))
    return terms.StatIs(STATS[stat], "<=", terms.Aggregate("least", STATS[stat], among))


@_having.on(rf"{STAT} (.*\bits controller.*)")
def _stat_against_controller(stat: str, text: str) -> Filter | None:
    test = read_had(f"{stat} {text}".replace("its controller", f"{THE_SUBJECT}'s controller"))
    if not isinstance(test, terms.StatIs):
        return None
    own = terms.StatOf(test.stat, "subject")
    return terms.Meets(terms.Compare(own, test.comparison, test.amount))


@_having.on(r"total power and toughness <bound>")
def _total_size(bound: Bound) -> Filter:
    size = terms.Sum((terms.StatOf("power", "subject"), terms.StatOf("toughness", "subject")))
    return terms.Meets(terms.Compare(size, *bound))


@_having.on(rf"{STAT} (less than|greater than|less than or equal to) (~'s)")
def _stat_against_own(stat: str, relation: str, whose: str) -> Filter | None:
    return read_had(f"{stat} {relation} {whose} {stat}")


@_having.on(r"(?:an )?(odd|even) mana values?")
def _parity(which: str) -> Filter:
    return terms.Parity(which == "even")


@_having.on(rf"<many> (?:{COUNTER} )?counters? on (?:it|them|him|her)")
def _counters(bound: Bound, kind: str | None) -> Filter:
    return terms.HasCounters(kind, *bound)


@_having.on(rf"(?:{COUNTER} )?counters on (?:it|them)")
def _any_counters(kind: str | None) -> Filter | None:
    return terms.HasCounters(kind) if kind != "no" else None


@_having.on(r"(?:an? )?\{([xwubrgc])\} in (?:its|their) mana costs?")
def _symbol(symbol: str) -> Filter:
    return terms.HasSymbol(symbol.upper())


@_having.on(rf"the same {ASPECT} as <some>")
def _same(aspect: str, objects: Objects) -> Filter:
    return terms.Shares(ASPECTS[aspect], objects)


@_having.on(r"base power( or toughness)? <number>")
def _base_size(either: str | None, number: int) -> Filter:
    power = terms.StatIs("base_power", "==", number)
    return terms.any_of(power, terms.StatIs("base_toughness", "==", number)) if either else power


@_having.on(r"(an? [a-z ]+ sticker)(?: on it)?")
def _sticker(kind: str) -> Filter:
    return terms.all_of(terms.HasCounters("stickered"), terms.Unstated(f"whether it has {kind}"))


@_having.on(r"<some> attached to (?:it|them)")
def _with_attached(attachment: Objects) -> Filter:
    return terms.Bears(attachment.filter)
