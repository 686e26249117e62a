"""What continuous effects read from a position, worked out from their terms.

A change to anything else cannot alter what they do. A term that no table here lists reads
everything.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from castable.structs import replace
from castable_models.caching import cached
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary import terms as t
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import Who, Zone
from castable_models.vocabulary.type_words import CARD_TYPES

STATUS = frozenset(
    {"tapped", "summoning_sick", "attacking", "blocked", "blocking", "entered_this_turn"}
    | {"discarded_this_turn", "used", "damage", "casts", "prepared", "exiled_by"}
)
"""The fields of an entry that bear on characteristics only where some term reads them."""


class Inputs(NamedTuple):
    """The parts of a position that some terms read, besides their source and the turn."""

    status: frozenset[str] = frozenset()
    """Fields of STATUS, on any object."""
    objects: frozenset[tuple[Zone, str]] = frozenset()
    """The objects that may bear on what happens to another: a zone, and a type or "" for all."""
    player: frozenset[str] = frozenset()
    """Fields of Player."""
    everything: bool = False

    @property
    def zones(self) -> frozenset[Zone]:
        return frozenset([zone for zone, _ in self.objects])


NOTHING = Inputs()
EVERYTHING = Inputs(everything=True)


def _reads(status: str = "", zones: Iterable[Zone] = (), player: str = "") -> Inputs:
    objects = frozenset([(zone, "") for zone in zones])
    return Inputs(frozenset(status.split()), objects, frozenset(player.split()))


_PERMANENTS = _reads(zones=[Zone.BATTLEFIELD])
_OF_TERM: dict[type[t.Term], Inputs] = {
    **dict.fromkeys(
        (
            *(t.AllOf, t.AnyOf, t.Non, t.HasType, t.HasColor, t.HasKeyword, t.ControlledBy),
            *(t.OwnedBy, t.InZone, t.WithId, t.StatIs, t.Compares, t.CouldProduce, t.Parity),
            *(t.HasCounters, t.HasSymbol, t.Named, t.HasChosen, t.CastFrom, t.CastWith, t.Shares),
            *(t.Meets, t.X, t.Count, t.StatOf, t.Scaled, t.Sum, t.Divided, t.Extreme, t.IfElse),
            *(t.Aggregate, t.Distinct, t.MostAlike, t.CountersOn, t.Symbols, t.PlayersWho),
            *(t.AmongPlayers, t.ChosenNumber, t.TurnsTaken, t.Compare, t.Both, t.Either, t.Not),
            *(t.During, t.ThisIs, t.Chose, t.WasChosen),
            *(c.AddTypes, c.SetTypes, c.RemoveTypes, c.EveryCreatureType, c.SetColors, c.SetName),
            *(c.AddChosenKeywords, c.AddKeywordByCost, c.BorrowAbilities, c.LoseAbilities),
            *(c.BasePower, c.Boost, c.SwitchPower, c.IgnoreHexproof),
        ),
        NOTHING,
    ),
    **dict.fromkeys((t.Devotion, t.Party, t.Bears), _PERMANENTS),
    t.AttachedTo: _reads(zones=Zone),
    t.PlayerCounters: _reads(zones=[Zone.BATTLEFIELD], player="counters this_turn"),
    t.SpellsCast: _reads(player="cast_this_turn"),
    t.UnspentMana: _reads(player="mana_pool"),
    t.ThisTurn: _reads(
        "attacking entered_this_turn discarded_this_turn",
        [Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE],
        "this_turn lands_played",
    ),
}
"""What each kind of term reads itself. What the terms inside it read is added."""
_OF_STATE = {
    **dict.fromkeys(
        (
            *("this", "host", "subject", "effect_target", "imprinted", "card", "token"),
            *("permanent", "permanent_type", "spell", "ability", "face_down", "commander"),
            *("attached", "colorless", "monocolored", "multicolored", "historic", "double_faced"),
            *("transformed", "adventurer", "with_mana_ability", "with_activated_ability"),
            *("with_tap_ability", "without_abilities"),
        ),
        NOTHING,
    ),
    **{field: _reads(field) for field in STATUS},
    **dict.fromkeys(("foretold", "plotted", "warped"), _reads("exiled_by")),
    "untapped": _reads("tapped"),
    "damaged": _reads("damage"),
    "unblocked": _reads("attacking blocked"),
    "summoning_sick": _reads("summoning_sick entered_this_turn"),
    "modified": _PERMANENTS,
    "top": _reads(zones=[Zone.LIBRARY, Zone.GRAVEYARD]),
}
_OWN_STATUS = (t.ThisIs(t.Is("tapped")), t.ThisIs(t.Is("untapped")))
_OF_PLAYER = {field: _reads(player=field) for field in ("life", "lands_played", "counters")}


@cached(4096)
def inputs_of(abilities: tuple[Ability, ...]) -> Inputs:
    """What these abilities read: their conditions and, if they are Continuous, their effects."""
    return joined(part for ability in abilities for part in _of_ability(ability))


@cached(4096)
def apart_from_source(ability: Ability) -> Ability:
    """Without a condition that asks only whether its own source is tapped."""
    return replace(ability, condition=None) if ability.condition in _OWN_STATUS else ability


def joined(parts: Iterable[Inputs]) -> Inputs:
    """All that any of these reads."""
    status, objects, player, everything = zip(NOTHING, *parts, strict=True)
    union = frozenset.union
    return Inputs(union(*status), union(*objects), union(*player), any(everything))


def zones_beyond_source(objects: t.Objects) -> tuple[Zone, ...]:
    """The zones in which these may be other objects than the ability's source or subject."""
    parts = _tests_of(objects)
    return () if t.THIS in parts or t.SUBJECT in parts else objects.zones


def _tests_of(objects: t.Objects) -> tuple[t.Filter, ...]:
    return objects.filter.parts if isinstance(objects.filter, t.AllOf) else (objects.filter,)


def _of_objects(objects: t.Objects) -> Inputs:
    words = [part.word for part in _tests_of(objects) if isinstance(part, t.HasType)]
    word = min(words, key=lambda each: each in CARD_TYPES, default="")  # A subtype is rarer.
    return Inputs(objects=frozenset([(zone, word) for zone in zones_beyond_source(objects)]))


def _of_ability(ability: Ability) -> Iterator[Inputs]:
    yield from map(_of_term, t.walk(ability.condition))
    if not isinstance(ability, c.Continuous):
        return
    # A granted ability reads nothing until it works, and is then asked about itself.
    changes = tuple(x for x in ability.changes if not isinstance(x, c.AddAbilities | c.AddRules))
    terms = list(t.walk((ability.affects.filter, changes)))
    yield from map(_of_term, terms)
    if ability.locked:  # CR 611.2c
        yield _reads("entered_this_turn discarded_this_turn", ability.affects.zones)
    if any(map(_needs_the_whole_layer, terms)):
        yield _of_objects(ability.affects)


def _needs_the_whole_layer(term: t.Term) -> bool:
    """Whether it cannot be applied to one more object once the later layers have been."""
    if isinstance(term, c.LoseAbilities):
        return term.for_good
    return isinstance(term, t.Quantity | t.Condition | t.Objects)


def _of_term(term: t.Term) -> Inputs:
    values = [getattr(term, field) for field in term.__struct_fields__]
    if Who.ENCHANTED in values or "targets" in values:  # Each looks up an object by its id.
        return EVERYTHING
    match term:
        case t.Is(state):
            return _OF_STATE.get(state, EVERYTHING)
        case t.Objects():
            return _of_objects(term)
        case t.OfPlayers(what):
            return _OF_PLAYER.get(what, EVERYTHING)
        case t.StatOf(of="host"):
            return EVERYTHING
        case t.Unstated(needs=None) | t.UnstatedNumber(needs=None):
            return NOTHING
    return _OF_TERM.get(type(term), EVERYTHING)
