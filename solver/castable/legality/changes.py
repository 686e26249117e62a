"""What your mana abilities could change, and which changes your plays could gain by.

It all comes from footprints kept for each card, so that most boards are soon seen to have no play
for which the order of mana abilities matters.
"""

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import partition
from castable.board.graveyard import has_use
from castable.board.layers.inputs import apart_from_source
from castable.board.mana import activation, taps
from castable.board.objects import GameObject
from castable.casting.doubts import bearing, may_permit
from castable.casting.parts import parts_of
from castable.casting.proposal import Proposal
from castable.legality.at_risk import DYING, auras_on, frail_creatures
from castable.legality.openings import (
    MORE_MANA,
    NEW_PLAY,
    PILES,
    by_arriving,
    by_ending,
    by_switching,
)
from castable.payment.encode.influence import influence_on, rules_of, stays_off
from castable.structs import ValueStruct
from castable_models.oracle.facts import returns_exiled_to
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import OWN, Ability
from castable_models.vocabulary.casting import (
    Activated,
    AdditionalCost,
    CostModifier,
    Permission,
    SpellAbility,
)
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import UntapSymbol, Use, Verb, Waterbend
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    COUNTERS,
    EXILE,
    GRAVEYARD,
    HAND,
    LIBRARY,
    LIFE,
    MANA_RULES,
    NEW_USES,
    PERMANENTS,
    PLAY_RULES,
    POOL,
    TAPS,
    TRAITS,
    aims_at_triggers,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import THIS, Zone, walk

RULES = MANA_RULES | PLAY_RULES
CARDS = GRAVEYARD | HAND | EXILE
"""A card changes zones, and may be playable from the new one."""
_MOVING = PERMANENTS | CARDS
_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.COMMAND, *PILES)
_REUSES, _TAKES_OTHERS, _TAPS_OTHERS, _KILLS = 1 << 26, 1 << 27, 1 << 28, 1 << 29
"""Beyond a footprint's flags: an object is untapped or returned, and so may be used again; a cost
involves objects other than its source; it taps one; a state-based action may take a permanent."""


class Opening(ValueStruct):
    """A static ability that could come to allow a play."""

    source: GameObject
    ability: Ability
    felt: int
    """The changes that could bring that about."""


class ManaChanges(ValueStruct):
    """What all your mana abilities together could do to one board."""

    makers: list[GameObject]
    """Your objects with a mana ability that works where they are."""
    changes: int
    may_help: bool
    """False only if none can make a play possible or cheaper, or a source better."""
    may_open: bool
    """False only if none lets a play begin that cannot begin now."""
    is_steady: bool
    """None makes an object usable again, or gains you mana through a static ability."""
    disturbing: int
    """The changes that a static ability which bears on paying would notice."""
    openings: list[Opening]
    conditional: list[GameObject]
    """Your objects whose own text lets a play begin only on a condition that may change."""
    opens_piles: bool
    """A card that is moved may gain a play from another object."""
    opens_only_conditions: bool
    """No play can come to begin, unless it is one of the `conditional` objects'."""


class _Summary(ValueStruct):
    """What one card's abilities ask about and change, in one zone."""

    zone: Zone
    asked: int
    asked_to_begin: int
    """The part of that which decides whether a play can begin."""
    changes: int
    changes_if_tapped: int


def mana_changes(board: Board) -> ManaChanges:
    found: ManaChanges | None = board.memo.get(ManaChanges)
    if found is None:
        found = board.memo[ManaChanges] = _mana_changes(board)
    return found


def order_may_help(board: Board) -> bool:
    """False only if no mana ability can make a play possible or cheaper, or a source better."""
    return mana_changes(board).may_help


def may_be_changed(board: Board, proposal: Proposal) -> bool:
    """False only if no mana ability can give this play another price or other targets."""
    found = mana_changes(board)
    if aims_at_triggers(proposal.targeting):
        return True
    return found.may_help and bool(found.changes & asked_for(board, proposal) & ~POOL)


def lacks_a_stack(board: Board, proposal: Proposal) -> bool:
    """Whether it has to target a spell or an ability, and there is none."""
    for target in () if board.stack else proposal.targeting.targets:
        is_needed = isinstance(target.least, int) and target.least and not target.condition
        zones = {zone for each in target.objects for zone in each.zones}
        if is_needed and not target.players and zones == {Zone.STACK}:
            return True
    return False


def _mana_changes(board: Board) -> ManaChanges:
    changes = asked = to_begin = 0
    makers, conditional = [], []
    for zone in _ZONES:
        for obj in board.zone(YOU, zone):
            known = _summary(obj)
            if known.asked and (zone not in PILES or obj.entry.exiled_by or has_use(board, obj)):
                asked |= known.asked
                if known.asked_to_begin:
                    to_begin |= known.asked_to_begin
                    conditional.append(obj)
            if known.changes:
                makers.append(obj)
                flags = known.changes_if_tapped if obj.entry.tapped else known.changes
                changes |= _with_leaving(board, obj, flags) if flags & _MOVING else flags
    for _, trigger in board.statics(TapTrigger):
        changes |= LIFE if trigger.damage else 0
    if changes & _REUSES:  # A tapped source may be untapped.
        for obj in makers:
            changes |= _with_leaving(board, obj, _summary(obj).changes)
    for obj in frail_creatures(board, changes):
        changes |= _by_dying(obj)
    influence, noticed, disturbing, openings = influence_on(board), 0, 0, list[Opening]()
    if changes & ~POOL & (influence.on_plays | influence.on_paying | influence.on_traits):
        changes, noticed, disturbing, openings = _switched(board, makers, changes)
    felt = changes & ~POOL
    opens_piles = bool(felt & CARDS) and _opens_piles(board)
    opens_widely = opens_piles or bool(felt & (LIBRARY | NEW_PLAY))
    may_open = opens_widely or bool(felt & to_begin)
    may_help = may_open or bool(noticed or felt & (asked | RULES | MORE_MANA | _KILLS))
    is_steady = not felt & (MORE_MANA | _REUSES)
    return ManaChanges(
        makers,
        changes & CHANGEABLE,
        may_help,
        may_open,
        is_steady,
        disturbing,
        openings,
        conditional,
        opens_piles,
        not (opens_widely or (may_open and bearing(board))),
    )


def _switched(
    board: Board, makers: list[GameObject], changes: int
) -> tuple[int, int, int, list[Opening]]:
    """These changes with all that static abilities make of them.

    Also those that one which bears on plays would notice, those that one which bears on paying
    would, and the abilities that may then allow a play.
    """
    statics = [(o, a) for o in board.seen for a in o.traits.standing.get(o.zone, ())]
    statics += [(obj, ability) for obj in board.effects for ability in obj.traits.abilities]
    before = noticed = disturbing = 0
    openings: list[Opening] = []
    while changes != before:
        before, openings = changes, []
        for obj, ability in statics:
            known = footprint(ability)
            felt = changes & CHANGEABLE & ~POOL
            felt &= known.reads if known.changes & (MANA_RULES | TRAITS) else known.helped_by
            if felt & TAPS and not (changes & (_TAPS_OTHERS | _REUSES) or obj in makers):
                felt &= footprint(apart_from_source(ability)).reads
            if not felt or stays_off(obj, ability):
                continue
            gained = by_switching(obj, ability)
            changes |= gained
            noticed |= felt if known.changes != TRAITS else 0
            if known.changes & MANA_RULES and gained != TRAITS:
                disturbing |= CHANGEABLE if felt & TRAITS else felt
            if gained & NEW_PLAY:
                openings.append(Opening(obj, ability, CHANGEABLE if felt & TRAITS else felt))
    return changes, noticed, disturbing, openings


def _with_leaving(board: Board, obj: GameObject, flags: int) -> int:
    """These changes by its mana abilities, with what comes of the objects' leaving their zones."""
    if not flags & _TAKES_OTHERS:
        return (flags & ~CARDS if obj.entry.token else flags) | _with_auras(board, obj)
    flags |= _with_auras(board, obj)
    for ability in obj.traits.of(ManaAbility):
        for taken in _may_take(board, obj, ability) if footprint(ability).takes_others else ():
            flags |= _with_auras(board, taken)
    return flags


def _may_take(board: Board, source: GameObject, ability: ManaAbility) -> list[GameObject]:
    """The objects that its cost could take from their zones, now or after other abilities."""
    found: list[GameObject] = []
    for cost in ability.cost:
        if not footprint(cost).changes & _MOVING:
            continue
        if not isinstance(cost, Use):
            return board.seen
        if footprint(cost.objects.filter).reads & CHANGEABLE:
            found += [obj for zone in cost.objects.zones for obj in board.objects(zone)]
        else:
            sure, maybe = partition(cost.objects, Context(board, source, activation(source)))
            found += sure + maybe
    return found


def _with_auras(board: Board, obj: GameObject) -> int:
    """What comes of its leaving, and of its Auras' following it (CR 704.5m)."""
    found = _by_leaving(obj)
    for aura in auras_on(board, obj):
        found |= _by_dying(aura)
    return found


def _by_dying(obj: GameObject) -> int:
    return _KILLS | DYING | _by_leaving(obj)


def _by_leaving(obj: GameObject) -> int:
    """What comes of its going from its zone to a graveyard or exile."""
    entry, found = obj.entry, by_effects_ending(obj)
    if entry.token:
        return found
    return found | by_arriving(entry.card) | (NEW_PLAY if entry.commander else 0)


def by_effects_ending(obj: GameObject) -> int:
    """What comes of its static abilities' ceasing to apply to other objects."""
    found = rules_of(obj)
    if found and returns_exiled_to(obj.entry.card):  # CR 610.3
        return found | NEW_PLAY | MORE_MANA
    for ability in obj.traits.standing.get(obj.zone, ()) if found else ():
        if not (isinstance(ability, Continuous) and ability.affects.filter == THIS):
            found |= by_ending(ability)
    return found


def _opens_piles(board: Board) -> bool:
    """Whether another object may give a play to a card that reaches a graveyard or exile."""
    if any(map(board.changes_cards_in, PILES)) or not may_permit(board).isdisjoint(PILES):
        return True
    zones = [p.plays.from_zones or () for _, p in board.statics(Permission) if p.plays]
    return any([zone in PILES for each in zones for zone in each])


def reading(board: Board, reads: int) -> int:
    """These flags, and if they take in power or keywords, all that those depend on here."""
    if not reads & TRAITS:
        return reads
    influence = influence_on(board)
    return reads | influence.on_traits | influence.on_paying


def with_statics(board: Board, asked: int) -> int:
    """These flags, with all that the static abilities depend on which may bear on them."""
    influence = influence_on(board)
    return reading(board, asked | influence.on_plays | influence.on_paying)


def asked_by(obj: GameObject) -> int:
    """The changes that a play of the object, or one of its mana abilities, could gain by."""
    return _summary(obj).asked


def asked_to_begin_by(obj: GameObject) -> int:
    """The changes that could let a play of the object begin."""
    return _summary(obj).asked_to_begin


def asked_for(board: Board, proposal: Proposal) -> int:
    """The changes that could let this play begin, or make it cheaper."""
    own = footprint((*proposal.costs, *proposal.modifiers, proposal.targeting)).helped_by
    return with_statics(board, own | asked_by(proposal.object)) | RULES


def _summary(obj: GameObject) -> _Summary:
    traits = obj.traits
    found: _Summary | None = traits.notes.changes
    if found is None or found.zone is not obj.zone:
        found = traits.notes.changes = traits.memo.get(obj.zone) or _summed_up(obj)
    return found


def _summed_up(obj: GameObject) -> _Summary:
    zone, card = obj.zone, obj.entry.card
    abilities = [each for each in obj.traits.abilities if zone in each.zones or each.zones == OWN]
    if zone is Zone.BATTLEFIELD:
        abilities = [each for each in abilities if zone in each.zones]
    elif card is not None and len(card.faces) > 1:
        abilities += [a for part in parts_of(card) for a in part.traits.abilities if a.zones == OWN]
    asked = to_begin = changes = if_tapped = 0
    for ability in abilities:
        if ability not in obj.traits.standing.get(zone, ()):
            asked |= footprint(ability).helped_by
            to_begin |= _asked_to_begin(ability)
        if isinstance(ability, ManaAbility):
            flags = _changed_by(ability)
            changes |= flags
            if_tapped |= 0 if taps(ability) else flags
    found = obj.traits.memo[zone] = _Summary(zone, asked, to_begin, changes, if_tapped)
    return found


def _asked_to_begin(ability: Ability) -> int:
    """Costs and targets are looked at only once the play has begun."""
    if isinstance(ability, Activated):
        return footprint(ability.condition).helped_by if ability.condition else 0
    later = isinstance(ability, ManaAbility | SpellAbility | CostModifier | AdditionalCost)
    return 0 if later else footprint(ability).helped_by


def _changed_by(ability: ManaAbility) -> int:
    known = footprint(ability)
    flags = known.changes | (_TAKES_OTHERS if known.takes_others else 0)
    flags |= _KILLS if flags & COUNTERS and flags & NEW_USES else 0
    for term in walk(ability.cost):
        verb = term.verb if isinstance(term, Use) else None
        if isinstance(term, UntapSymbol) or verb is Verb.UNTAP:
            flags |= _REUSES
        elif verb is Verb.RETURN:
            flags |= _REUSES | NEW_PLAY
        elif isinstance(term, Waterbend) or verb is Verb.TAP:
            flags |= _TAPS_OTHERS
    return flags
