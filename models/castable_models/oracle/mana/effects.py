"""Triggers and static abilities that change what mana is made, or what it may pay for."""

import re

from msgspec.structs import replace

from castable_models.mana import BASIC_LAND_MANA, COLOR_WORDS, COLORS, MANA_TYPES
from castable_models.oracle.mana.production import read_production
from castable_models.oracle.mana.restrictions import RESTRICTIONS, Purposes
from castable_models.oracle.phrases import read_number, read_objects
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.abilities import OWN, Ability, Action, Plays
from castable_models.vocabulary.mana_abilities import (
    AddsProduced,
    ManaReplacement,
    Palette,
    PayWithLife,
    Production,
    SpendAsThough,
    SpendOnly,
    TapTrigger,
)
from castable_models.vocabulary.terms import (
    SUBJECT,
    THIS,
    YOURS,
    Condition,
    Count,
    Filter,
    HasType,
    InZone,
    Non,
    Objects,
    Shares,
    WasChosen,
    Who,
    Zone,
    all_of,
    narrowed,
)

Abilities = tuple[Ability, ...]
Result = tuple[tuple[Production, ...], int, int]
"""What a trigger adds, the life that it costs whoever tapped, and how much of that is no damage."""

_ADDS = r"(?:(?:that player|its controller) adds|add)(?: an additional)?"
_TAPPER = r"(?:that player|the player|its controller|that [a-z]+'s controller)"

EFFECTS: Rules[Abilities] = Rules()
_TAPPED: Rules[Filter] = Rules()
_RESULTS: Rules[Result] = Rules()

slot("tapped_for_mana", _TAPPED.read)
slot("tap_result", _RESULTS.read)


def _permanents(objects: Objects) -> Filter | None:
    return objects.filter if objects.zones == (Zone.BATTLEFIELD,) else None


@_TAPPED.on(r"<some> is tapped for", r"a player taps <some> for")
def _by_anyone(objects: Objects) -> Filter | None:
    return _permanents(objects)


@_TAPPED.on(r"you tap <some> for")
def _by_you(objects: Objects) -> Filter | None:
    tapped = _permanents(objects)
    return tapped and all_of(tapped, YOURS)


@_RESULTS.on(rf"{_ADDS} one mana of any type that [a-z ]+ produced")
def _adds_produced() -> Result:
    return (AddsProduced(),), 0, 0


@_RESULTS.on(
    rf"{_ADDS} one mana of any type that [a-z ]+ produced "
    r"for each other (\w+ you control) with the same name as it"
)
def _adds_for_each_alike(others: str) -> Result | None:
    objects = read_objects(others)
    if objects is None:
        return None
    alike = narrowed(objects, Non(SUBJECT), Shares("name", Objects(SUBJECT)))
    return (AddsProduced(times=Count(alike)),), 0, 0


@_RESULTS.on(rf"{_ADDS} (.+?)(?:, then perpetually increase its intensity by 1)?")
def _adds(words: str) -> Result | None:
    made = read_production(re.sub(r"^amount of ", "an amount of ", words))
    return ((made,), 0, 0) if made else None


@_RESULTS.on(rf"(?:~|it|that land) deals (\d+) damage to {_TAPPER}")
def _hurts(amount: str) -> Result:
    return (), int(amount), 0


@_RESULTS.on(rf"{_TAPPER} loses (\d+) life")
def _drains(amount: str) -> Result:
    return (), int(amount), int(amount)


@_RESULTS.on(r"that land doesn't untap during its controller's next untap step")
def _in_a_later_turn() -> Result:
    return (), 0, 0


@_RESULTS.on(r"<tap_result>(?:, and|\. then|\.) <tap_result>")
def _and(first: Result, second: Result) -> Result:
    return first[0] + second[0], first[1] + second[1], first[2] + second[2]


def _trigger(tapped: Filter, result: Result, words: str) -> TapTrigger | None:
    adds, damage, lost = result
    if words.startswith("add"):  # It is the trigger's controller who gets the mana.
        tapped = all_of(tapped, YOURS)
    trigger = TapTrigger(tapped, adds, damage, life_lost=lost, by_tapped="that land deals" in words)
    return trigger if adds or damage else None


@EFFECTS.on(r"whenever <tapped_for_mana> mana, (?=(.+))<tap_result>")
def _on_mana(tapped: Filter, words: str, result: Result) -> Abilities | None:
    trigger = _trigger(tapped, result, words)
    return (trigger,) if trigger else None


@EFFECTS.on(r"whenever <tapped_for_mana> mana(?:, if| while) <condition>, (?=(.+))<tap_result>")
def _on_mana_if(tapped: Filter, when: Condition, words: str, result: Result) -> Abilities | None:
    trigger = _trigger(tapped, result, words)
    return (replace(trigger, condition=when),) if trigger else None


@EFFECTS.on(r"whenever <tapped_for_mana> \{([wubrgc])\}, add an additional \{([wubrgc])\}")
def _on_type(tapped: Filter, made: str, more: str) -> Abilities | None:
    if made != more:
        return None
    return (TapTrigger(all_of(tapped, YOURS), (AddsProduced(made.upper()),)),)


@EFFECTS.on(
    r"whenever <tapped_for_mana> mana, its controller may add an additional <mana_made>\. if that "
    r"\w+ is snow, its controller may add an additional <mana_made> instead\. (spend this mana .+)"
)
def _more_if_snow(
    tapped: Filter, usual: Production, snow: Production, only: str
) -> Abilities | None:
    restriction = RESTRICTIONS.read(only)
    if restriction is None:
        return None
    ways = ((Non(HasType("snow")), usual), (HasType("snow"), snow))
    return tuple(
        TapTrigger(all_of(tapped, kind), (made,), restriction=restriction) for kind, made in ways
    )


@EFFECTS.on(
    r"whenever <tapped_for_mana> mana of the chosen color, "
    r"its controller adds an additional one mana of that color"
)
def _on_chosen(tapped: Filter) -> Abilities:
    return (TapTrigger(tapped, (AddsProduced(Palette("chosen")),)),)


@EFFECTS.on(
    r"whenever <some>'s ability causes you to add one or more mana of the chosen color, "
    r"add an additional one mana of that color"
)
def _on_any_ability(objects: Objects) -> Abilities:
    more = (AddsProduced(Palette("chosen")),)
    return (TapTrigger(all_of(objects.filter, YOURS), more, needs_tap=False),)


@EFFECTS.on(
    r"whenever ~ becomes tapped, "
    r"(?:(?:it|~) deals (\d+) damage to you(?: and each creature you control)?|you lose (\d+) life)"
)
def _hurts_you(damage: str | None, life: str | None) -> Abilities:
    lost = int(life or 0)
    return (TapTrigger(THIS, damage=int(damage or lost), for_mana=False, life_lost=lost),)


@EFFECTS.on(
    r"when <some> becomes tapped, destroy it and <tap_result>\. that player attaches ~ to a land "
    r"of their choice"
)
@EFFECTS.on(r"whenever <some> becomes tapped, <tap_result>")
def _on_tap(objects: Objects, result: Result) -> Abilities | None:
    adds, damage, lost = result
    tapped = _permanents(objects)
    if adds or not damage or tapped is None:
        return None
    return (TapTrigger(tapped, damage=damage, for_mana=False, life_lost=lost),)


@EFFECTS.on(
    r"if <tapped_for_mana> mana, it produces (twice|[a-z]+ times) as much of that mana instead"
)
def _multiplies(tapped: Filter, times: str) -> Abilities | None:
    factor = 2 if times == "twice" else read_number(times.removesuffix(" times"))
    return (ManaReplacement(tapped, factor=factor),) if factor else None


@EFFECTS.on(
    r"if <tapped_for_mana> (two or more )?mana, it produces "
    r"(\{[wubrgc]\}|colorless mana|(?:one )?mana of a color of your choice) "
    r"instead of any other type( and amount)?"
)
def _replaces(tapped: Filter, several: str | None, made: str, one: str | None) -> Abilities | None:
    types = made[1].upper() if made[0] == "{" else "C" if made == "colorless mana" else COLORS
    if types == COLORS and YOURS not in getattr(tapped, "parts", ()):
        return None
    least = 2 if several else 1
    return (ManaReplacement(tapped, at_least=least, types=types, amount=1 if one else None),)


@EFFECTS.on(
    r"if tapped for mana, ((?:(?:, )?(?:and )?[a-z]+ produce \{[wubrgc]\})+) "
    r"instead of any other type"
)
def _replaces_by_type(listed: str) -> Abilities | None:
    effects = []
    for lands, letter in re.findall(r"([a-z]+) produce \{(.)\}", listed):
        word = lands if lands in BASIC_LAND_MANA else lands.removesuffix("s")
        if word not in BASIC_LAND_MANA:
            return None
        effects.append(ManaReplacement(HasType(word), types=letter.upper()))
    return tuple(effects)


@EFFECTS.on(
    r"<objects> tapped for mana produce mana of the chosen color instead of any other color"
)
def _recolors(objects: Objects) -> Abilities | None:
    tapped = _permanents(objects)
    if tapped is None:
        return None
    return tuple(
        ManaReplacement(tapped, types=letter, colored_only=True, condition=WasChosen(word))
        for word, letter in COLOR_WORDS.items()
    )


_ANY_COST: tuple[Action, ...] = ("cast", "activate", "special", "pay")


def _as_types(what: str) -> str:
    return COLORS if what == "color" else MANA_TYPES


@EFFECTS.on(r"(you|players) may spend mana as though it were mana of any (color|type)")
def _as_any(who: str, what: str) -> Abilities:
    plays = Plays(_ANY_COST, Who.YOU if who == "you" else Who.ANYONE)
    return (SpendAsThough(plays, as_types=_as_types(what)),)


@EFFECTS.on(
    r"you may spend <color> mana as though it were mana of any color\. "
    r"you may spend other mana only as though it were colorless mana"
)
def _one_color_for_all(color: str) -> Abilities:
    plays, others = Plays(_ANY_COST, Who.YOU), MANA_TYPES.replace(color, "")
    return SpendAsThough(plays, color), SpendAsThough(plays, others, "C", only=True)


@EFFECTS.on(r"you may spend <color> mana as though it were <color> mana")
def _as_other(color: str, other: str) -> Abilities:
    return (SpendAsThough(Plays(_ANY_COST, Who.YOU), color, other),)


@EFFECTS.on(
    r"you may spend mana as though it were mana of any (color|type) to cast ~",
    r"mana of any (color|type) can be spent to cast ~",
)
def _own_as_any(what: str) -> Abilities:
    return (SpendAsThough(as_types=_as_types(what), zones=OWN),)


@EFFECTS.on(
    r"you may spend mana as though it were mana of any (color|type) to <mana_purposes>",
    r"you can spend mana of any (color|type) to <mana_purposes>",
    r"mana of any (color|type) can be spent to <mana_purposes>",
)
def _as_any_for(what: str, purposes: Purposes) -> Abilities:
    return tuple(SpendAsThough(replace(p, by=Who.YOU), as_types=_as_types(what)) for p in purposes)


@EFFECTS.on(r"you may spend <color> mana as though it were mana of any color to <mana_purposes>")
def _color_as_any_for(color: str, purposes: Purposes) -> Abilities:
    return tuple(SpendAsThough(replace(plays, by=Who.YOU), color) for plays in purposes)


@EFFECTS.on(r"spend only mana produced by <objects> to cast ~")
def _only_from(sources: Objects) -> Abilities:
    """CR 109.2: a creature card that makes mana from a hand is no creature."""
    return (SpendOnly(all_of(sources.filter, InZone(sources.zones)), zones=OWN),)


@EFFECTS.on(r"you can't spend mana to cast ~")
def _no_mana() -> Abilities:
    return (SpendOnly(zones=OWN),)


@EFFECTS.on(r"for each \{([wubrg])\} in a cost, you may pay (\d+) life rather than pay that mana")
def _life_for_mana(color: str, life: str) -> Abilities:
    return (PayWithLife(color.upper(), int(life)),)
