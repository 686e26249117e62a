"""What can be worked out about a continuous effect from its text alone."""

from enum import IntEnum

from castable.board.evaluate import selection
from castable.board.layers.inputs import NOTHING, inputs_of, zones_beyond_source
from castable.structs import FrozenStruct, replace
from castable_models.caching import cached
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES, NOT_CREATURE_TYPES, SUBTYPES


class Layer(IntEnum):
    """CR 613.1 and 613.4. The position has settled copying and control already."""

    TEXT = 3
    TYPE = 4
    COLOR = 5
    ABILITY = 6
    DEFINED_SIZE = 7
    BASE_SIZE = 8
    BOOST = 9
    SWITCH = 10
    RULES = 11


# Within one effect, what is lost goes before what is gained.
_LAYERS: dict[type[c.Change], Layer] = {
    c.SetName: Layer.TEXT,
    c.RemoveTypes: Layer.TYPE,
    c.SetTypes: Layer.TYPE,
    c.BorrowTypes: Layer.TYPE,
    c.AddTypes: Layer.TYPE,
    c.EveryCreatureType: Layer.TYPE,
    c.SetColors: Layer.COLOR,
    c.LoseAbilities: Layer.ABILITY,
    c.AddAbilities: Layer.ABILITY,
    c.AddChosenKeywords: Layer.ABILITY,
    c.AddKeywordByCost: Layer.ABILITY,
    c.BorrowAbilities: Layer.ABILITY,
    c.BasePower: Layer.BASE_SIZE,
    c.Boost: Layer.BOOST,
    c.SwitchPower: Layer.SWITCH,
    c.AddRules: Layer.RULES,
    c.IgnoreHexproof: Layer.RULES,
}
_COUNTING = (c.BasePower, c.Boost, terms.Count, terms.Sum, terms.Scaled)
_ANY_SUBTYPE = "any subtype"
_ORDER = list(_LAYERS)
_COLOR_STATES = frozenset({"colorless", "monocolored", "multicolored"})


class LayerChanges(FrozenStruct):
    """An effect's changes in one layer."""

    changes: tuple[c.Change, ...]
    fixed: bool
    """They mean the same for every source and object."""
    per_object: bool
    """What they mean depends on the object that they are applied to."""
    kin: tuple[tuple[terms.Aspect, terms.Filter], ...]
    """If they depend on that object only by counting those that share something with it: for each
    count, what is shared, and the test that would have counted the object itself."""
    strips: bool
    """They may take away the ability behind another effect."""
    sensitive: bool
    """Another effect in this layer may alter what they apply to, or what they do."""
    zones: tuple[terms.Zone, ...]
    """Those in which they may apply to other objects than their source."""
    asks: frozenset[str] | None
    """The types that its objects are picked by, if nothing else that this layer changes matters."""
    alters: frozenset[str] | None
    """The types that they may give or take, if those can be listed."""
    borrows_from: frozenset[terms.Zone] | None
    """The zones whose objects' abilities they take, if nothing else in this layer matters."""
    reaches: tuple[terms.Zone, ...]
    """The zones in which they may change an object, their source included."""

    def may_notice(self, other: "LayerChanges") -> bool:
        """False only if the other's changes cannot alter what these apply to, or do."""
        if self.borrows_from is not None:
            return not self.borrows_from.isdisjoint(other.reaches)
        if self.asks is None or other.alters is None:
            return self.sensitive
        return self.sensitive and not self.asks.isdisjoint(other.alters)


Plan = dict[Layer, LayerChanges]


@cached(8192)
def plan_of(ability: c.Continuous) -> Plan:
    by_layer: dict[Layer, list[c.Change]] = {}
    for change in sorted(ability.changes, key=lambda change: _ORDER.index(type(change))):
        layer = _LAYERS[type(change)]
        if ability.defining and layer is Layer.BASE_SIZE:
            layer = Layer.DEFINED_SIZE
        by_layer.setdefault(layer, []).append(change)
    first = min(by_layer, default=None)
    return {
        layer: LayerChanges(
            tuple(changes),
            fixed=all(map(_is_fixed, changes)),
            per_object=any(map(_reads_subject, terms.walk(tuple(changes)))),
            kin=() if _reads(layer, tuple(changes)) else _kin(tuple(changes)),
            strips=any(map(_strips, changes)),
            sensitive=any(isinstance(change, c.BorrowAbilities) for change in changes)
            or (layer is first and _reads(layer, (ability.affects, ability.condition))),
            zones=zones_beyond_source(ability.affects),
            asks=_asked_types(ability) if layer is Layer.TYPE else None,
            alters=_altered_types(changes),
            borrows_from=_lending_zones(ability, changes),
            reaches=ability.affects.zones,
        )
        for layer, changes in by_layer.items()
    }


def _lending_zones(ability: c.Continuous, changes: list[c.Change]) -> frozenset[terms.Zone] | None:
    lenders = tuple([each.lenders for each in changes if isinstance(each, c.BorrowAbilities)])
    if not lenders or _reads(Layer.ABILITY, (ability.affects, ability.condition, *lenders)):
        return None
    return frozenset([zone for each in lenders for zone in each.zones])


def _asked_types(ability: c.Continuous) -> frozenset[str] | None:
    if any([isinstance(change, c.BorrowTypes) for change in ability.changes]):
        return None
    return types_asked_by((ability.affects, ability.condition))


def types_asked_by(tests: tuple[terms.Term | None, ...]) -> frozenset[str] | None:
    """To be compared with `LayerChanges.alters`. None if they read types in another way too."""
    asked: set[str] = set()
    for term in terms.walk(tests):
        if isinstance(term, terms.HasType):
            asked.add(term.word)
            if term.word not in NOT_CREATURE_TYPES:  # CR 702.73a
                asked |= {"creature", "kindred", _ANY_SUBTYPE}
            elif term.word in SUBTYPES:
                asked.add(_ANY_SUBTYPE)
        elif _is_reader(Layer.TYPE, term):
            return None
    return frozenset(asked)


def _altered_types(changes: list[c.Change]) -> frozenset[str] | None:
    altered: set[str] = set()
    for change in changes:
        if isinstance(change, c.AddTypes):
            altered.update(change.words, [_ANY_SUBTYPE] * change.chosen)
        elif isinstance(change, c.EveryCreatureType) or (
            isinstance(change, c.SetTypes) and SUBTYPES.issuperset(change.words)
        ):
            altered.add(_ANY_SUBTYPE)
        else:
            return None
    return frozenset(altered)


@cached(4096)
def can_be_asked_again(ability: c.Continuous) -> bool:
    """Whether it reads the game only for its condition, or for its own source's changes.

    It also reads nothing that its own or a later layer changes, so a finished board can tell.
    """
    plan, changes = plan_of(ability), ability.changes
    if not plan or ability.locked or inputs_of((ability,)).everything:
        return False
    if zones_beyond_source(ability.affects):
        if inputs_of((replace(ability, condition=None),)) != NOTHING:
            return False
    elif any([step.sensitive for step in plan.values()]):
        return False
    amounts = [each for each in changes if not isinstance(each, c.AddAbilities | c.AddRules)]
    later = [layer for layer in Layer if layer >= min(min(plan), Layer.BOOST)]
    return not any([_reads(layer, (ability.condition, *amounts)) for layer in later])


def granted_by_changes(changes: tuple[c.Change, ...]) -> tuple[Ability, ...]:
    """The abilities that these add, bare keywords left out."""
    added = [a for change in changes if type(change) is c.AddAbilities for a in change.abilities]
    return tuple(ability for ability in added if type(ability) is not Keyword)


@cached(4096)
def is_impersonal(changes: tuple[c.Change, ...]) -> bool:
    """Whether they set or add a size that is the same for all of one player's sources.

    It counts only by types and colours, which earlier layers have settled.
    """
    return all(map(_is_impersonal, terms.walk(changes)))


def _is_impersonal(term: terms.Term) -> bool:
    match term:
        case terms.Objects(terms.SUBJECT):
            return True
        case terms.Distinct(aspect) | terms.Shares(aspect):
            return "type" in aspect or aspect == "color"
    return term == terms.SUBJECT or isinstance(term, _COUNTING) or selection.is_impersonal(term)


def _is_fixed(change: c.Change) -> bool:
    match change:
        case c.AddTypes(chosen=chosen) | c.SetTypes(chosen=chosen) | c.SetColors(chosen=chosen):
            return not chosen
        case c.BasePower(power, toughness) | c.Boost(power, toughness):
            return not any(isinstance(amount, terms.Quantity) for amount in (power, toughness))
        case c.AddAbilities(abilities):
            return not any(map(speaks_of_granter, terms.walk(abilities)))
        case c.AddChosenKeywords() | c.AddKeywordByCost() | c.BorrowAbilities():
            return False
        case c.SetName(name):
            return bool(name)
        case c.AddRules() | c.IgnoreHexproof() | c.BorrowTypes():
            return False
    return True


def _reads_subject(term: terms.Term) -> bool:
    values = [getattr(term, field) for field in term.__struct_fields__]
    return isinstance(term, c.AddKeywordByCost | c.BorrowAbilities) or "subject" in values


def _kin(changes: tuple[c.Change, ...]) -> tuple[tuple[terms.Aspect, terms.Filter], ...]:
    found, mentions = [], 0
    for term in terms.walk(changes):
        mentions += _reads_subject(term)
        if isinstance(term, terms.Count) and isinstance(term.objects.filter, terms.AllOf):
            parts = term.objects.filter.parts
            rest = [part for part in parts if part != terms.Non(terms.SUBJECT)]
            shared = [
                part.aspect
                for part in rest
                if isinstance(part, terms.Shares) and part.objects.filter == terms.SUBJECT
            ]
            found += [(aspect, terms.all_of(*rest)) for aspect in shared]
            mentions -= len(shared) + len(parts) - len(rest) if shared else 0
    return () if mentions else tuple(found)


def speaks_of_granter(term: terms.Term) -> bool:
    return term == c.GRANTER or isinstance(term, terms.HasChosen)


def _strips(change: c.Change) -> bool:
    if isinstance(change, c.SetTypes):
        return change.chosen or not BASIC_LAND_TYPES.isdisjoint(change.words)  # CR 305.7
    return isinstance(change, c.LoseAbilities) and change.keywords is None


def _reads(layer: Layer, parts: tuple[terms.Term | None, ...]) -> bool:
    """Whether these terms may look at what this layer changes."""
    return any([_is_reader(layer, term) for term in terms.walk(parts)])


def _is_reader(layer: Layer, term: terms.Term) -> bool:
    state = term.state if isinstance(term, terms.Is) else ""
    aspect = getattr(term, "aspect", "") or getattr(term, "stat", "")
    chosen = isinstance(term, terms.HasChosen)
    if layer is Layer.TYPE:
        found = isinstance(term, terms.HasType | terms.Party) or chosen or "type" in aspect
        return found or state in ("historic", "permanent_type")
    if layer is Layer.COLOR:
        found = isinstance(term, terms.HasColor) or chosen or "color" in aspect
        return found or state in _COLOR_STATES
    if layer is Layer.ABILITY:
        return isinstance(term, terms.HasKeyword | terms.CouldProduce) or "abilit" in state
    return isinstance(term, terms.Compares) or aspect in ("power", "toughness")


def may_strip(effect: c.Continuous) -> bool:
    """Whether it may take an object's printed abilities away (CR 305.7, 613.1f)."""
    return any([step.strips for step in plan_of(effect).values()])
