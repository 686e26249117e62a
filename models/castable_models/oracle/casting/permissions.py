"""When and from where a card itself may be cast (CR 601.3), and what may pay for it."""

import re

from castable_models.mana import COLOR_WORDS, COLORS, ManaCost
from castable_models.oracle.casting.table import RIDERS, SENTENCES, Abilities, Rider, changing, when
from castable_models.oracle.costs import use_this
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import (
    Activated,
    AsThoughFlash,
    CastOnly,
    EntersWith,
    Permission,
    XRule,
)
from castable_models.vocabulary.costs import Costs, PayMana, Verb
from castable_models.vocabulary.mana_abilities import SpendOnly
from castable_models.vocabulary.terms import (
    Amount,
    Both,
    CastFrom,
    Chose,
    Compare,
    Condition,
    During,
    Not,
    Objects,
    Targets,
    ThisIs,
    TurnsTaken,
    Who,
    Zone,
)

_PLACES = {
    "your graveyard": (Zone.GRAVEYARD,),
    "exile": (Zone.EXILE,),
    "your graveyard or from exile": (Zone.GRAVEYARD, Zone.EXILE),
}
_FROM = r"you may (?:cast|play) ~ from (your graveyard or from exile|your graveyard|exile)"
_COUNTERS = r"<number> (\S+) counters?"
_X_RULES: Rules[XRule] = Rules()


@SENTENCES.on(_FROM)
def _from_zone(place: str) -> Abilities:
    return (Permission(zones=_PLACES[place]),)


@SENTENCES.on(rf"{_FROM} (?:if|as long as) <condition_this>")
def _from_zone_if(place: str, condition: Condition) -> Abilities | None:
    return when(condition, _from_zone(place))


@SENTENCES.on(rf"{_FROM} by <cost> in addition to paying its other costs")
def _from_zone_for_more(place: str, cost: Costs) -> Abilities:
    return (Permission(extra=cost, zones=_PLACES[place]),)


@SENTENCES.on(rf"{_FROM} if you pay <mana> more to cast it for each <each_this>")
def _from_zone_for_each(place: str, mana: ManaCost, times: Amount) -> Abilities:
    return (Permission(extra=(PayMana(mana, times),), zones=_PLACES[place]),)


@SENTENCES.on(rf"{_FROM} by <cost> rather than paying its mana cost")
def _from_zone_instead(place: str, cost: Costs) -> Abilities:
    return (Permission("alternative", instead=cost, zones=_PLACES[place]),)


@SENTENCES.on(rf"{_FROM} using its (bestow|blitz|mutate|warp|dash|evoke|sneak) ability")
def _from_zone_using(place: str, keyword: str) -> Abilities:
    return (Permission(needs_via=keyword, zones=_PLACES[place]),)


@SENTENCES.on(rf"{_FROM}, but not from anywhere else")
def _only_from_zone(place: str) -> Abilities:
    only = _only(ThisIs(CastFrom(_PLACES[place])))
    return (Permission(zones=_PLACES[place]), only)


@RIDERS.on(
    r"if you cast (?:~|it) this way and it would be put into your graveyard, exile it instead"
)
def _then_exiled() -> Rider:
    return changing(Permission, goes_to=Zone.EXILE)


@RIDERS.on(rf"if you do, (?:it|~) enters with {_COUNTERS} on it")
def _with_counters(count: int, kind: str) -> Rider:
    return changing(Permission, counters=((kind, count),))


@SENTENCES.on(rf"~ escapes with {_COUNTERS}(?: and an? (\S+) counter)? on it")
def _escapes_with(count: int, kind: str, other: str | None) -> Abilities:
    """CR 702.138c."""
    counters = ((kind, count), (other, 1)) if other else ((kind, count),)
    return (EntersWith(counters, condition=Chose("escape"), zones=OWN),)


@SENTENCES.on(
    rf"~ enters with {_COUNTERS} on it\. it escapes with {_COUNTERS} on it instead",
)
def _escapes_with_instead(_usual: int, _kind: str, count: int, kind: str) -> Abilities:
    return (EntersWith(((kind, count),), condition=Chose("escape"), zones=OWN),)


@SENTENCES.on(r"~ escapes with your choice of an? (\S+) counter or an? (\S+) counter on it")
def _escapes_with_either(one: str, other: str) -> Abilities:
    """The choice is made as it enters, after the play, so the answer names both kinds."""
    return (EntersWith(((f"{one} or {other}", 1),), condition=Chose("escape"), zones=OWN),)


@SENTENCES.on(r'~ escapes with "whenever ~ (?:deals combat damage|attacks)[^"]*"')
def _escapes_with_trigger() -> Abilities:
    """CR 702.138d. A combat trigger bears on no play, and no counters come with it."""
    return (EntersWith((), condition=Chose("escape"), zones=OWN),)


@RIDERS.on(r"when it enters this way, .+")
def _escape_trigger() -> Rider:
    return changing(EntersWith)


@SENTENCES.on(r"you may cast ~ as though it had flash")
def _flash() -> Abilities:
    return (AsThoughFlash(zones=OWN),)


@SENTENCES.on(
    r"you may cast ~ as though it had flash (?:if|as long as) <condition_this>",
    r"~ has flash as long as <condition_this>",
)
def _flash_if(condition: Condition) -> Abilities | None:
    return when(condition, _flash())


@RIDERS.on(
    r"if you cast it any time a sorcery couldn't have been cast, the controller of the permanent "
    r"it becomes sacrifices it at the beginning of the next cleanup step"
)
def _delayed_sacrifice() -> Rider:
    return changing(AsThoughFlash)


@SENTENCES.on(r"cast ~ only <during>")
def _only_during(moment: Condition) -> Abilities:
    return (CastOnly(moment, zones=OWN),)


@SENTENCES.on(r"cast ~ only if <condition_this>", r"you can't cast ~ unless <condition_this>")
def _only_if(condition: Condition) -> Abilities:
    return (_only(condition),)


def _only(condition: Condition) -> CastOnly:
    return CastOnly(condition, "prohibited", zones=OWN)


@SENTENCES.on(r"cast ~ only <during> and only if <condition_this>")
def _only_during_and_if(moment: Condition, condition: Condition) -> Abilities:
    return (CastOnly(moment, zones=OWN), _only(condition))


@SENTENCES.on(r"you can't (?:cast|play) ~ if <condition_this>")
def _not_if(condition: Condition) -> Abilities:
    return (_only(Not(condition)),)


@SENTENCES.on(r"you can't choose <some> as ~'s target as you cast it")
def _not_such_a_target(objects: Objects) -> Abilities:
    return (CastOnly(Not(Targets(objects.filter)), "prohibited", zones=OWN),)


@SENTENCES.on(r"you can't cast ~ during your first, second, or third turns of the game")
def _not_early() -> Abilities:
    return (_only(Not(Both((During(Who.YOU), Compare(TurnsTaken(), "<=", 3))))),)


@SENTENCES.on(r"spend only ([a-z/ ]+) mana to cast ~")
def _only_colors(words: str) -> Abilities | None:
    types = _mana_types(words)
    return (SpendOnly(types=types, zones=OWN),) if types else None


def _mana_types(words: str) -> str:
    if words == "colored":
        return COLORS
    names = re.split(r" and/or | or ", words)
    return "".join(COLOR_WORDS[name] for name in names) if set(names) <= set(COLOR_WORDS) else ""


def read_x_rule(sentence: str) -> XRule | None:
    """ "X can't be 0", "Spend only black mana on X"."""
    return _X_RULES.read(sentence)


@SENTENCES.on(r"(x can't be .+|spend only .+ on x)")
def _x_rule(sentence: str) -> Abilities | None:
    rule = read_x_rule(sentence)
    return (rule,) if rule else None


@_X_RULES.on(r"x can't be 0")
def _x_positive() -> XRule:
    return XRule(least=1, zones=OWN)


@_X_RULES.on(r"x can't be (greater|less) than <amount_this>")
def _x_bound(side: str, bound: Amount) -> XRule:
    return XRule(most=bound, zones=OWN) if side == "greater" else XRule(least=bound, zones=OWN)


@_X_RULES.on(r"spend only ([a-z/ ]+) mana on x")
def _x_colors(words: str) -> XRule | None:
    types = _mana_types(words)
    return XRule(spend_only=types, zones=OWN) if types else None


@SENTENCES.on(r"you may discard ~ any time you could cast an instant")
def _special_discard() -> Abilities:
    """CR 116.2e."""
    cost = (use_this(Verb.DISCARD, Zone.HAND),)
    return (Activated("Discard this card.", cost, special=True, zones=(Zone.HAND,)),)
