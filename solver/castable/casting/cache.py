"""Remembers the proposals of ordinary objects, which only the moment decides.

Most cards, on most boards, can be played in the same ways as on the last. What is kept here came
from the full search, and is used only where nothing that the search looks at can differ.
"""

from castable.board.context import Attempt
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.casting.context import CastingContext
from castable.casting.lands import no_land_left
from castable.casting.parts import parts_of
from castable.casting.proposal import Proposal
from castable.structs import FrozenStruct, replace
from castable_models.caching import cached
from castable_models.cards.card import Card
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.casting import (
    Activated,
    AdditionalCost,
    AlternativeCost,
    AsThoughFlash,
    CastOnly,
    EntersWith,
    KeywordCostChange,
    LeavesTo,
    OptionalCost,
    Permission,
    Prohibition,
    SpellAbility,
    XRule,
)
from castable_models.vocabulary.continuous import Cannot, Continuous, ExileInstead
from castable_models.vocabulary.terms import Who, Zone

_BATTLEFIELD, _COMMAND = Zone.BATTLEFIELD, Zone.COMMAND
_NONE: frozenset[Zone] = frozenset()
_IN_PLAY = frozenset({_BATTLEFIELD})
_USUAL = _IN_PLAY | {Zone.HAND, Zone.GRAVEYARD, _COMMAND}
_OF_CASTING = (
    *(AdditionalCost, AlternativeCost, AsThoughFlash, EntersWith, LeavesTo, OptionalCost),
    *(Permission, SpellAbility, XRule),
)


class _Kept(FrozenStruct):
    key: object
    card: Card | None
    proposals: tuple[Proposal, ...]


@cached(1024)
def _keys_at(moment: object) -> dict[Zone, object]:
    """For each zone, a key that is quicker to look up than the moment itself."""
    return {zone: object() for zone in _USUAL}


class ProposalCache:
    """Keeps and recalls the proposals of the objects on which nothing else on a board bears."""

    __slots__ = ("exiles", "keys", "zones")

    def __init__(self, casting: CastingContext, untimed: bool = False) -> None:
        self.exiles = bool(casting.board.statics(ExileInstead))
        spent = no_land_left(casting)
        self.zones = _ordinary_zones(casting) if spent is None or spent.code == "timing" else _NONE
        moment = (self.exiles,) if untimed else (casting.late, spent is None, self.exiles)
        self.keys = _keys_at(moment)

    def key(self, obj: GameObject) -> object:
        """Under which its proposals are kept; None if it is not as the card alone would be."""
        entry, zone = obj.entry, obj.zone
        if zone not in self.zones or obj.controller != YOU or entry.used or entry.face_down:
            return None
        if zone is _BATTLEFIELD:
            if entry.prepared or (entry.summoning_sick and "creature" in obj.traits.types):
                return None
        elif obj.traits is not at_rest(entry.card) or (zone is _COMMAND and not entry.commander):
            return None
        return self.keys[zone]

    def recall(self, obj: GameObject, key: object) -> list[Proposal] | None:
        kept: _Kept | None = obj.traits.notes.cache
        if kept is None or kept.key is not key:
            kept = obj.traits.notes.cache = obj.traits.memo.get(key)
        if kept is None or (kept.card is not obj.entry.card and kept.card != obj.entry.card):
            return None
        found = []
        for old in kept.proposals:
            was, subject = old.attempt, obj
            if was.subject is not old.object:
                subject = GameObject(obj.entry, was.subject.zone, YOU, was.subject.traits)
            attempt = Attempt(was.action, subject, was.zone, was.keywords)
            proposal = replace(old)
            proposal.object, proposal.attempt = obj, attempt
            found.append(proposal)
        return found

    def keep(self, obj: GameObject, key: object, proposals: list[Proposal]) -> None:
        memo = obj.traits.memo
        if (ProposalCache, obj.zone) not in memo:
            memo[ProposalCache, obj.zone] = _is_ordinary(obj)
        if memo[ProposalCache, obj.zone] and not any(map(self._is_particular, proposals)):
            kept = _Kept(key, obj.entry.card, tuple([replace(each) for each in proposals]))
            memo[key] = obj.traits.notes.cache = kept

    def _is_particular(self, proposal: Proposal) -> bool:
        if proposal.reasons or proposal.checks or proposal.attempt.only_mana:
            return True
        if proposal.attempt.action != "cast":
            return False
        if proposal.attempt.subject.entry is not proposal.object.entry:  # It is turned face down.
            return True
        # Another card decides where it goes, or could shield a target from some values of X.
        targeted = proposal.has_x and (proposal.targeting.targets or proposal.targeting.modes)
        return bool(targeted) or (self.exiles and proposal.goes_to is not _BATTLEFIELD)


def _ordinary_zones(casting: CastingContext) -> frozenset[Zone]:
    """Those in which no other object's ability bears on how a play is begun."""
    board = casting.board
    if casting.split_second or (casting.late and casting.flashes):
        return _NONE
    banned = (
        {action for _, ban in casting.bans for action in ban.plays.actions} if casting.bans else ()
    )
    if "activate" in banned or "special" in banned:
        return _NONE
    if board.statics(Cannot) or (
        casting.alternatives and any(map(_for_abilities, casting.alternatives))
    ):
        return _NONE
    if board.statics(KeywordCostChange):
        return _NONE
    if banned or casting.alternatives or casting.options:
        return _IN_PLAY
    if board.effects and any("epic" in effect.traits.keywords for effect in board.effects):
        return _IN_PLAY
    zones = _USUAL
    if board.changes_cards:
        if board.changes_cards_in(Zone.STACK):
            return _IN_PLAY
        zones = _IN_PLAY.union([zone for zone in zones if not board.changes_cards_in(zone)])
    for _, permission in casting.permissions:
        zones = zones.difference(permission.plays.from_zones or Zone if permission.plays else ())
    return zones


def _for_abilities(offer: tuple[GameObject, AlternativeCost]) -> bool:
    return offer[1].plays is not None and "activate" in offer[1].plays.actions


def _is_ordinary(obj: GameObject) -> bool:
    """Nothing in its own text makes its proposals depend on the board."""
    card, traits = obj.entry.card, obj.traits
    if card is None or traits.granted_by or Unread in traits.by_kind:
        return False
    for ability in traits.of(Activated):
        if obj.zone in ability.zones and (
            ability.condition or ability.by is not Who.YOU or ability.timing == "as_cast"
        ):
            return False
    if obj.zone is _BATTLEFIELD:
        return "room" not in traits.types
    for part in parts_of(card):
        types = part.traits.types
        if "legendary" in types and types & {"instant", "sorcery"}:
            return False
        if any(map(_looks_around, part.traits.abilities)):
            return False
    return True


def _looks_around(ability: Ability) -> bool:
    if isinstance(ability, Unread | CastOnly):
        return True
    if isinstance(ability, Continuous | Prohibition):
        return ability.zones != (_BATTLEFIELD,)
    if isinstance(ability, _OF_CASTING) and getattr(ability, "plays", None) is None:
        return ability.condition is not None
    return False
