"""What an object's characteristics alone say of its worth, worked out once for each card."""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.structs import ValueStruct
from castable_models.cards.card import Face
from castable_models.mana import COLORS
from castable_models.oracle.reader import read_face
from castable_models.oracle.worth import (
    read_ability_facts,
    read_face_facts,
    read_paid_rewards,
    read_rider,
    read_spent_mana,
)
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.costs import Costs, PayMana, TapSymbol, Use, Verb, is_own
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Filter, Zone, walk
from castable_models.vocabulary.worth import FaceFacts, PaidReward, Rider, SpentMana


class Profile(ValueStruct):
    face: Face
    """The face whose text it has; none if it is face down or has lost its abilities."""
    facts: FaceFacts
    is_land: bool
    is_creature: bool
    is_instant: bool
    """It is an instant, or has flash."""
    pips: str
    """The colour of each one-coloured symbol in its mana cost."""
    to_animate: int | None
    """The least mana for an ability that makes it a creature, if it has one."""
    to_use: int
    """The least mana for an ability that `has_tap_ability` speaks of."""
    has_tap_ability: bool
    """It has an ability with {T} that is no mana ability."""
    riders: tuple[tuple[ManaAbility, Rider], ...]
    spent: tuple[SpentMana, ...]
    rewards: tuple[PaidReward, ...]
    exiles_for_mana: bool
    """A mana ability of it uses cards in a graveyard."""
    affects_others: bool
    """It has riders, hinders permanents, watches spells or exiles for mana."""


def profile(obj: GameObject) -> Profile:
    """The object's profile, which is kept with its characteristics."""
    found: Profile | None = obj.traits.notes.profile
    if found is None:
        found = obj.traits.notes.profile = _profile(obj)
    return found


def _profile(obj: GameObject) -> Profile:
    traits, face = obj.traits, _face(obj)
    facts, spent = read_face_facts(face), read_spent_mana(face)
    abilities = [a for a in traits.of(Activated) if Zone.BATTLEFIELD in a.zones]
    animating = [mana_in(a.cost) for a in abilities if read_ability_facts(a, face).animates]
    tapping = [mana_in(a.cost) for a in abilities if TapSymbol() in a.cost]
    makers = traits.of(ManaAbility)
    riders = tuple((a, rider) for a in makers if (rider := read_rider(a)))
    exiles = any(zone is Zone.GRAVEYARD for a in makers for _, zone in chosen_objects(a.cost))
    symbols = traits.mana_cost.symbols if traits.mana_cost else ()
    return Profile(
        face=face,
        facts=facts,
        is_land="land" in traits.types,
        is_creature="creature" in traits.types,
        is_instant="instant" in traits.types or "flash" in traits.keywords,
        pips="".join(symbol for symbol in symbols if symbol in COLORS),
        to_animate=min(animating, default=None),
        to_use=min(tapping, default=0),
        has_tap_ability=bool(tapping),
        riders=riders,
        spent=spent,
        rewards=read_paid_rewards(face),
        exiles_for_mana=exiles,
        affects_others=bool(riders or facts.hinders or exiles or any(s.spells for s in spent)),
    )


def _face(obj: GameObject) -> Face:
    card, traits = obj.entry.card, obj.traits
    for index, face in enumerate(card.faces if card else ()):
        if card and face.name in traits.names:
            printed = read_face(card, index).abilities
            if not printed or any(ability in traits.abilities for ability in printed):
                return face
    return Face("")


def mana_in(costs: Costs) -> int:
    """How much mana these costs ask for."""
    return sum(cost.mana.mana_value() for cost in costs if isinstance(cost, PayMana))


def chosen_objects(costs: Costs) -> frozenset[tuple[Verb, Zone]]:
    """What these costs do to objects other than their source, and where those are."""
    uses = [term for term in walk(costs) if isinstance(term, Use) and not is_own(term)]
    return frozenset((use.verb, zone) for use in uses for zone in use.objects.zones)


def passes(board: Board, source: GameObject, filter: Filter, obj: GameObject) -> bool:
    """Whether the object is known to pass a filter of the source's."""
    try:
        return matches(filter, obj, Context(board, source, subject=obj))
    except Undecided:
        return False


def name_of(obj: GameObject) -> str:
    """The name that a player would call it by."""
    names = obj.traits.names
    return names[0] if len(names) == 1 else obj.name
