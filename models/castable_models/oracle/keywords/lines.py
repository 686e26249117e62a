"""How each keyword is written: bare, with a cost, or with a number or a quality too."""

import re

from msgspec.structs import replace

from castable_models.cards.card import Card, Face
from castable_models.mana import ManaCost
from castable_models.oracle.costs import read_cost, yours
from castable_models.oracle.keywords.costed import (
    DISCARDED,
    GRAVEYARD,
    MEANINGS,
    YOUR_CREATURE,
    Meaning,
    emerge,
    equip,
)
from castable_models.oracle.keywords.plain import read_plain
from castable_models.oracle.keywords.riders import with_rider
from castable_models.oracle.keywords.shields import read_shield
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_amount, read_objects
from castable_models.oracle.templates import Rules
from castable_models.oracle.text import NO_FACE
from castable_models.oracle.wards import read_ward
from castable_models.vocabulary.abilities import OWN, Ability, Keyword
from castable_models.vocabulary.casting import (
    Activated,
    AlternativeCost,
    CostModifier,
    OptionalCost,
    Permission,
    Prototype,
    SpellAbility,
    Splice,
    Timing,
)
from castable_models.vocabulary.continuous import AddTypes, Continuous, RemoveTypes
from castable_models.vocabulary.costs import Costs, Gesture, PayMana, Total, Use, Verb
from castable_models.vocabulary.targets import Targeting
from castable_models.vocabulary.terms import (
    ANYTHING,
    CARD_ZONES,
    THIS,
    YOURS,
    AllOf,
    Amount,
    AttachedTo,
    Compare,
    ControlledBy,
    Count,
    During,
    Filter,
    HasCounters,
    HasType,
    IfElse,
    Is,
    Non,
    Objects,
    OfPlayers,
    PlayersWho,
    Shares,
    StatIs,
    Sum,
    ThisIs,
    UnstatedNumber,
    Who,
    Zone,
    all_of,
    any_of,
    narrowed,
)

Abilities = tuple[Ability, ...]

_FORMS: Rules[Abilities] = Rules()
_COST = r"(?: (?=\{)| ?— ?)<cost>"
_COSTED = lazy(r"([a-z -]+?)(?: (?=\{)| ?— ?)(.+)")
_OTHER_CREATURES = narrowed(YOUR_CREATURE, Non(THIS))
_IN_HAND = Objects(YOURS, (Zone.HAND,))
_BARGAINED = all_of(any_of(HasType("artifact"), HasType("enchantment"), Is("token")), YOURS)
_CONSPIRATORS = narrowed(YOUR_CREATURE, Shares("color", Objects(THIS, (Zone.STACK,))))
_THEIR_SOURCES = Objects(all_of(ControlledBy(Who.OPPONENT), Is("mana_source")))
_THEIR_MANA = Sum((Count(_THEIR_SOURCES), OfPlayers("unspent_mana", Who.OPPONENT)))
_ASSISTED = IfElse(
    Compare(_THEIR_MANA, ">=", 1), UnstatedNumber("how much another player will pay")
)
"""CR 702.132a. That is their choice, so a spell that needs the help is in doubt."""

_BARE: dict[str, Ability] = {
    "assist": CostModifier("less", ManaCost(1), _ASSISTED, zones=OWN),
    "aftermath": Permission("aftermath", goes_to=Zone.EXILE, zones=GRAVEYARD),
    "jump-start": Permission(
        "jump-start", extra=(Use(Verb.DISCARD, _IN_HAND),), goes_to=Zone.EXILE, zones=GRAVEYARD
    ),
    "retrace": Permission(
        "retrace", extra=(Use(Verb.DISCARD, narrowed(_IN_HAND, HasType("land"))),), zones=GRAVEYARD
    ),
    "mayhem": Permission("mayhem", zones=GRAVEYARD, condition=DISCARDED),
    "bargain": OptionalCost("bargain", (Use(Verb.SACRIFICE, Objects(_BARGAINED)),), zones=OWN),
    "conspire": OptionalCost("conspire", (Use(Verb.TAP, _CONSPIRATORS, 2),), zones=OWN),
    "undaunted": CostModifier("less", ManaCost(1), PlayersWho(Who.OPPONENT), zones=OWN),
    "station": Activated(
        "Station", (Use(Verb.TAP, _OTHER_CREATURES),), keyword="station", timing="sorcery"
    ),
    "living metal": Continuous(
        Objects(THIS), (AddTypes(("artifact", "creature")),), condition=During(Who.YOU)
    ),
}

_NO_CREATURE = RemoveTypes(("creature",), subtypes_of=("creature",))
_ATTACHED = ThisIs(AttachedTo(ANYTHING))
_IN_PLAY: dict[str, Abilities] = {
    # CR 702.103b, 702.151b, 702.176a. Time counters are taken as the sign that it is impending.
    "bestow": (
        Continuous(Objects(THIS), (_NO_CREATURE, AddTypes(("aura",))), condition=_ATTACHED),
    ),
    "reconfigure": (Continuous(Objects(THIS), (_NO_CREATURE,), condition=_ATTACHED),),
    "impending": (
        Continuous(Objects(THIS), (_NO_CREATURE,), condition=ThisIs(HasCounters("time"))),
    ),
}


def read_keyword(line: str, face: Face) -> Abilities | None:
    """One keyword with its cost or argument, and any sentences that qualify it."""
    if line.startswith("companion") or ". " not in line:
        head, riders = line, []
    else:
        head, *riders = line.split(". ")
    abilities = _read(head)
    if abilities and abilities[0] == Keyword("cleave"):
        abilities = _cleaved(abilities, face)
    for rider in riders:
        abilities = abilities and with_rider(abilities, rider)
    return tuple(_titled(ability, head) for ability in abilities) if abilities else None


def granted_keyword(text: str, cost: Costs = ()) -> Abilities | None:
    """What an object gets with a keyword. `cost` is for one whose cost another sentence gives."""
    if text in MEANINGS and cost:
        return tuple(_titled(ability, text) for ability in _meant(text, cost))
    return None if text.startswith("cleave") else read_keyword(text, NO_FACE)


def _read(line: str) -> Abilities | None:
    if line in _BARE:
        return (Keyword(line), _BARE[line])
    costed = _COSTED.fullmatch(line)
    if costed and costed[1] in MEANINGS and (cost := read_cost(costed[2])):
        return _meant(costed[1], cost)
    return read_ward(line) or read_plain(line) or read_shield(line) or _FORMS.read(line)


def _meant(name: str, cost: Costs, meaning: Meaning | None = None) -> Abilities:
    family = {"multikicker": "kicker", "commander ninjutsu": "ninjutsu"}.get(name)
    names = (Keyword(name), Keyword(family)) if family else (Keyword(name),)
    return names + (meaning or MEANINGS[name])(name, cost) + _IN_PLAY.get(name, ())


def _titled(ability: Ability, line: str) -> Ability:
    """Two abilities of one keyword differ in their text, so that each is a play of its own."""
    if not isinstance(ability, Activated):
        return ability
    text = re.sub(r"\{[^{}]*\}", lambda symbol: symbol[0].upper(), line.capitalize())
    return replace(ability, text=f"{text} (unattach)" if ability.text == "Unattach" else text)


def _cleaved(abilities: Abilities, face: Face) -> Abilities | None:
    """CR 702.148a: the spell has the targets of its text without the bracketed words."""
    from castable_models.oracle.reader import read_face  # The reader itself imports this module.

    text = re.sub(r"(?im)^.*\bcleave\b.*$| ?\[[^\]]*\]", "", face.oracle_text)
    reading = read_face(Card(face.name, (replace(face, oracle_text=text),)), 0)
    parts = [part.targeting for part in reading.abilities if isinstance(part, SpellAbility)]
    if any(line.status == "unread" for line in reading.lines) or any(p.modes for p in parts):
        return None
    aim = Targeting(tuple(target for part in parts for target in part.targets))
    return tuple(
        replace(a, targeting=aim) if isinstance(a, AlternativeCost) else a for a in abilities
    )


@_FORMS.on(r"kicker <mana> and/or <mana>")
def _two_kickers(*costs: ManaCost) -> Abilities:
    """CR 702.33b."""
    options = (OptionalCost(f"kicker {mana}", (PayMana(mana),), zones=OWN) for mana in costs)
    return (Keyword("kicker"), *options)


@_FORMS.on(rf"(awaken|suspend|reinforce) (?:\d+|x){_COST}")
def _numbered(name: str, cost: Costs) -> Abilities:
    return _meant(name, cost)


@_FORMS.on(rf"impending (\d\d?){_COST}")
def _impending(number: str, cost: Costs) -> Abilities:
    """CR 702.176a."""
    counters = (("time", int(number)),)
    way = AlternativeCost(cost, "impending", counters=counters, zones=OWN)
    return (Keyword("impending"), way, *_IN_PLAY["impending"])


@_FORMS.on(rf"((?:basic |artifact )?[a-z]+cycling){_COST}")
def _typecycling(name: str, cost: Costs) -> Abilities:
    """CR 702.29e-f: typecycling abilities are cycling abilities."""
    return (Keyword(name), *_meant("cycling", cost))


@_FORMS.on(rf"equip <filter>{_COST}")
def _equip_only(quality: Filter, cost: Costs) -> Abilities:
    """CR 702.6c, 702.6e."""
    walker = quality == HasType("planeswalker")
    bearer = yours("planeswalker") if walker else narrowed(YOUR_CREATURE, quality)
    return _meant("equip", cost, equip(bearer))


@_FORMS.on(rf"emerge from <filter>{_COST}")
def _emerge_from(quality: Filter, cost: Costs) -> Abilities:
    return _meant("emerge", cost, emerge(all_of(quality, YOURS)))


@_FORMS.on(rf"splice onto <filter>{_COST}")
def _splice(onto: Filter, cost: Costs) -> Abilities:
    return (Keyword("splice"), Splice(onto, cost, zones=(Zone.HAND,)))


@_FORMS.on(r"prototype <mana> — (\d\d?)/(\d\d?)")
def _prototype(mana: ManaCost, power: str, toughness: str) -> Abilities:
    return (Keyword("prototype"), Prototype(mana, int(power), int(toughness), zones=OWN))


@_FORMS.on(r"affinity for <objects>")
def _affinity(objects: Objects) -> Abilities:
    """CR 702.41a."""
    times = Count(narrowed(objects, YOURS))
    return (Keyword("affinity"), CostModifier("less", ManaCost(1), times, zones=OWN))


@_FORMS.on(r"(crew|saddle) <number>")
def _crew(name: str, power: int) -> Abilities:
    """CR 702.122a, 702.171a."""
    crews = name == "crew"
    total = Total("crew_power" if crews else "saddle_power", power)
    cost = (Use(Verb.TAP, _OTHER_CREATURES, total),)
    timing: Timing = "instant" if crews else "sorcery"
    return (Keyword(name), Activated(name, cost, keyword=name, timing=timing))


@_FORMS.on(rf"crew{_COST}")
def _crew_by_cost(cost: Costs) -> Abilities:
    return (Keyword("crew"), Activated("crew", cost, keyword="crew"))


def _option(name: str, *cost: Use | Gesture) -> Abilities:
    return (Keyword(name), OptionalCost(name, cost, zones=OWN))


@_FORMS.on(r"teamwork <number>")
def _teamwork(power: int) -> Abilities:
    """CR 702.194a."""
    return _option("teamwork", Use(Verb.TAP, YOUR_CREATURE, Total("power", power)))


@_FORMS.on(r"casualty (\d\d?|x)")
def _casualty(power: str) -> Abilities:
    """CR 702.153a. Any creature meets an X that the player picks to suit it."""
    strong = () if power == "x" else (StatIs("power", ">=", int(power)),)
    return _option("casualty", Use(Verb.SACRIFICE, narrowed(YOUR_CREATURE, *strong)))


@_FORMS.on(r"gift an? (?:tapped |extra )?\w+")
def _gift() -> Abilities:
    """CR 702.174a."""
    return _option("gift", Gesture("choose an opponent"))


@_FORMS.on(r"<filter> offering")
def _offering(quality: Filter) -> Abilities:
    """CR 702.48a."""
    use = Use(Verb.SACRIFICE, Objects(all_of(quality, YOURS)), reduces_by="mana_cost")
    return (Keyword("offering"), OptionalCost("offering", (use,), timing="instant", zones=OWN))


@_FORMS.on(r"craft with (.+?) (?=\{)<cost>")
def _craft(materials: str, cost: Costs) -> Abilities | None:
    uses = [_material(words) for words in re.split(r", and |, ", materials)]
    return None if None in uses else _meant("craft", cost + tuple(use for use in uses if use))


def _material(words: str) -> Use | None:
    """CR 702.167a-b. Of "four or more", the fewest stands for all."""
    words, alike = re.subn(
        r" that share a card type$", "", words.replace("nonlands", "nonland permanents")
    )
    first, _, rest = words.replace(" or more", "").partition(" ")
    count: Amount | None = 1 if first in ("a", "an") else read_amount(first)
    phrase = words if count is None else rest
    objects = read_objects(phrase) if phrase else Objects()
    if objects is None:
        return None
    zones = GRAVEYARD if objects.zones == CARD_ZONES else (Zone.BATTLEFIELD, Zone.GRAVEYARD)
    parts = objects.filter.parts if isinstance(objects.filter, AllOf) else (objects.filter,)
    kind = all_of(*(part for part in parts if part != Is("permanent")))
    materials = Objects(all_of(kind, YOURS, Non(THIS)), zones)
    return Use(Verb.EXILE, materials, count or 1, tie="card_type" if alike else None)
