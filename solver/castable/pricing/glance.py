"""The first tier: verdicts straight from the sums kept for each card, with no problem built."""

from castable.board.board import Board
from castable.board.context import Attempt, Context
from castable.board.evaluate import partition
from castable.board.objects import GameObject
from castable.pricing.sources import bears_on_mana_abilities
from castable.pricing.sums import ANY_TYPE, GENERIC, GUARDS, PLENTY, Output, Tab, output_of, tab_of
from castable.pricing.total import COMMANDER_TAX
from castable.proposals.proposal import Proposal
from castable.referee.steps import TotalCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability, Action, Unread
from castable_models.vocabulary.casting import (
    AdditionalCost,
    CostModifier,
    CostProhibition,
)
from castable_models.vocabulary.continuous import AsThoughHaste
from castable_models.vocabulary.costs import (
    PayMana,
)
from castable_models.vocabulary.mana_abilities import (
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    SpendAsThough,
    SpendOnly,
    TapTrigger,
)
from castable_models.vocabulary.terms import Zone

_MEDDLING: tuple[type[Ability], ...] = (
    *(ManaReplacement, SpendAsThough, PayWithLife, AsThoughHaste, CostProhibition),
    *(AdditionalCost, Unread),
)
_PILES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)
_AIDS = frozenset({"convoke", "improvise", "delve"})
_BATTLEFIELD, _COMMAND = Zone.BATTLEFIELD, Zone.COMMAND


class Glance:
    """Its answers are True, False, or None where it takes more than a glance."""

    __slots__ = ("board", "life", "loss", "modified", "most", "outputs", "sure")

    def __init__(self, board: Board, modified: set[Action]) -> None:
        self.board, self.life = board, board.state.players[YOU].life
        self.modified = modified
        """The actions whose costs other cards may change."""
        self.sure = self.most = GUARDS
        self.loss = 0
        self.outputs: dict[GameObject, Output] = {}

    def printed_tab(self, proposal: Proposal) -> Tab | None:
        """Its own costs with X zero, if they need no pricing."""
        attempt = proposal.attempt
        if proposal.modifiers or attempt.action in self.modified:
            return None
        taxed = attempt.zone is _COMMAND and attempt.action == "cast"
        return tab_of(proposal.costs, COMMANDER_TAX * proposal.object.entry.casts if taxed else 0)

    def pays_total(self, proposal: Proposal, total: TotalCost) -> bool | None:
        tab = None if total.waterbend else tab_of((PayMana(total.mana), *total.others), 0)
        return self.pays(proposal, tab) if tab else None

    def pays(self, proposal: Proposal, tab: Tab) -> bool | None:
        attempt, obj = proposal.attempt, proposal.object
        sure, most = self.sure - tab.need, self.most - tab.need
        if attempt.action == "cast":
            traits = attempt.subject.traits
            if proposal.any_mana or SpendOnly in traits.by_kind or SpendAsThough in traits.by_kind:
                return None
            if not _AIDS.isdisjoint(traits.keywords):
                sure, most = self._aided(attempt, tab, sure, most)
        if tab.taps:
            if obj.entry.tapped:
                return False
            if own := self.outputs.get(obj):
                sure, most = sure - own.sure, most - own.most
        if most & GUARDS != GUARDS:
            return False
        if not tab.simple:
            return None
        rest = self._has_objects(proposal, tab) if tab.use or tab.leaves or tab.counters else True
        if rest and (sure & GUARDS != GUARDS or self.life < tab.life + self.loss):
            return None
        return rest

    def _aided(self, attempt: Attempt, tab: Tab, sure: int, most: int) -> tuple[int, int]:
        keywords = attempt.subject.traits.keywords
        if "delve" in keywords:  # CR 702.66a
            cards = len(self.board.zone(YOU, Zone.GRAVEYARD))
            sure += 0 if tab.use else GENERIC * (cards - (attempt.zone is Zone.GRAVEYARD))
            most += GENERIC * (PLENTY if tab.use else cards)
        if "convoke" in keywords or "improvise" in keywords:
            most += ANY_TYPE * len(self.board.zone(YOU, _BATTLEFIELD))
        return sure, most

    def _has_objects(self, proposal: Proposal, tab: Tab) -> bool | None:
        attempt, obj = proposal.attempt, proposal.object
        if tab.leaves or tab.counters:
            where = tab.leaves or (_BATTLEFIELD,)
            if obj.controller != YOU or attempt.action == "cast" or obj.zone not in where:
                return None
        for kind, amount in tab.counters:
            if dict(obj.entry.counters).get(kind, 0) < amount:
                return False
        if tab.use is None or not isinstance(tab.use.count, int):
            return True
        fitting, perhaps = partition(tab.use.objects, Context(self.board, attempt.subject, attempt))
        ours = [o for o in fitting if o.controller == YOU and not (tab.leaves and o.id == obj.id)]
        if len(ours) >= tab.use.count:
            return True
        return None if tab.leaves or len(fitting) + len(perhaps) >= tab.use.count else False


def glance_at(board: Board) -> Glance | None:
    """None unless all your mana comes from tapping permanents, and nothing meddles with it."""
    if board.state.players[YOU].mana_pool or any([board.statics(kind) for kind in _MEDDLING]):
        return None
    if bears_on_mana_abilities(board):
        return None
    modifiers = board.statics(CostModifier)
    modified = {action for _, each in modifiers if each.plays for action in each.plays.actions}
    for zone in _PILES:
        for obj in board.zone(YOU, zone):
            for ability in obj.traits.by_kind.get(ManaAbility, ()):
                if zone in ability.zones:
                    return None
    glance = Glance(board, modified)
    for _, trigger in board.statics(TapTrigger):
        glance.loss += trigger.damage * len(board.zone(YOU, _BATTLEFIELD))
        glance.most += ANY_TYPE * PLENTY if trigger.adds else 0
    for obj in board.zone(YOU, _BATTLEFIELD):
        traits = obj.traits
        if ManaAbility in traits.by_kind:
            output = output_of(traits)
            if output is None:
                return None
            sick = obj.entry.summoning_sick and "creature" in traits.types  # CR 302.6
            if not obj.entry.tapped and (not sick or "haste" in traits.keywords):
                glance.outputs[obj] = output
                glance.sure += output.sure
                glance.most += output.most
                glance.loss += output.loss
    return glance
