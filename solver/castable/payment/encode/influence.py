"""What the static abilities on a board depend on, by their footprints."""

from castable.board.board import Board
from castable.board.layers.inputs import apart_from_source
from castable.board.objects import GameObject
from castable.structs import ValueStruct
from castable_models.oracle.facts import returns_exiled_to
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    MANA_RULES,
    PLAY_RULES,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.terms import THIS, AttachedTo, ThisIs, Zone


class Influence(ValueStruct):
    on_paying: int = 0
    """What those read that bear on mana abilities and on paying, with MANA_RULES if any do."""
    on_traits: int = 0
    """What those read that change power, toughness or keywords."""
    on_plays: int = 0
    """The changes by which any other could come to favour a play."""
    meddles: bool = False
    """One of them changes what a mana ability does in a way that its object does not show."""
    on_every_source: int = 0
    """As `on_paying`, less whether their own objects are tapped, which `rules_if_tapped` covers."""
    on_meddling: int = 0
    """What those read that meddle."""

    def __or__(self, other: "Influence") -> "Influence":
        return Influence(
            self.on_paying | other.on_paying,
            self.on_traits | other.on_traits,
            self.on_plays | other.on_plays,
            self.meddles or other.meddles,
            self.on_every_source | other.on_every_source,
            self.on_meddling | other.on_meddling,
        )


_NONE = Influence()


def influence_on(board: Board) -> Influence:
    found: Influence | None = board.memo.get(Influence)
    if found is None:
        found = _NONE
        for obj in board.seen:
            if obj.zone in obj.traits.standing:
                memo, key = obj.traits.memo, (Influence, obj.zone, obj.entry.attached_to is None)
                if key not in memo:
                    statics = obj.traits.standing[obj.zone]
                    memo[key] = _of(tuple([each for each in statics if not stays_off(obj, each)]))
                found |= memo[key]
        for obj in board.effects:
            found |= _of(obj.traits.abilities)
        board.memo[Influence] = found
    return found


def may_meddle(obj: GameObject) -> bool:
    """Whether it has an ability that, in some zone, changes what others' mana abilities do."""
    found: bool | None = obj.traits.memo.get(may_meddle) if obj.traits.standing else False
    if found is None:
        statics = obj.traits.standing.values()
        found = obj.traits.memo[may_meddle] = any([_of(each).meddles for each in statics])
    return found


def stays_off(obj: GameObject, ability: Ability) -> bool:
    """Whether it works only while its object is attached, which no cost can bring about."""
    condition = ability.condition
    needs_host = isinstance(condition, ThisIs) and isinstance(condition.filter, AttachedTo)
    return needs_host and obj.entry.attached_to is None


def _of(abilities: tuple[Ability, ...]) -> Influence:
    found = _NONE
    for ability in abilities:
        known = footprint(ability)
        reads = known.reads & CHANGEABLE
        if known.changes & MANA_RULES:
            found |= Influence(
                on_paying=MANA_RULES | reads,
                meddles=not isinstance(ability, Continuous),
                on_meddling=0 if isinstance(ability, Continuous) else reads,
                on_every_source=MANA_RULES | reads & footprint(apart_from_source(ability)).reads,
            )
        elif known.changes & TRAITS:
            found |= Influence(on_traits=reads, on_plays=reads if known.changes & PLAY_RULES else 0)
        else:
            found |= Influence(on_plays=known.helped_by)
    return found


def rules_if_tapped(obj: GameObject) -> int:
    """MANA_RULES if tapping or untapping it switches a static ability that bears on paying."""
    found: int | None = obj.traits.memo.get(rules_if_tapped)
    if found is None:
        found = 0
        for ability in obj.traits.standing.get(Zone.BATTLEFIELD, ()):
            if apart_from_source(ability) != ability:
                found |= footprint(ability).changes & MANA_RULES
        obj.traits.memo[rules_if_tapped] = found
    return found


def rules_of(obj: GameObject) -> int:
    """What changes for other objects when this one leaves its zone, for any but the battlefield."""
    traits, key = obj.traits, (rules_of, obj.zone)
    found: int | None = traits.memo.get(key) if traits.standing else 0
    if found is None:
        found = 0
        for zone, abilities in traits.standing.items():
            if zone is obj.zone or zone is not Zone.BATTLEFIELD:
                for ability in abilities:
                    if not (isinstance(ability, Continuous) and ability.affects.filter == THIS):
                        found |= footprint(ability).changes
        traits.memo[key] = found
    if obj.zone is Zone.BATTLEFIELD and returns_exiled_to(obj.entry.card):  # CR 610.3
        return found | MANA_RULES | PLAY_RULES | TRAITS
    return found
