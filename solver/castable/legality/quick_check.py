"""The first tier: verdicts straight from the sums kept for each card, with no problem built."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import partition
from castable.board.mana import can_activate, taps, yields
from castable.board.objects import GameObject
from castable.casting.proposal import Proposal
from castable.casting.total_cost import COMMANDER_TAX, modifiers_of
from castable.payment.fast.sums import (
    ANY_TYPE,
    GENERIC,
    GUARDS,
    PLENTY,
    CostVector,
    SourceSums,
    is_mere_tap,
    output_of,
    sure_of,
    vector_of,
)
from castable.referee.steps import TotalCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.casting import (
    AdditionalCost,
    CostModifier,
    CostProhibition,
    Prohibition,
)
from castable_models.vocabulary.continuous import AsThoughHaste
from castable_models.vocabulary.costs import (
    PayMana,
)
from castable_models.vocabulary.footprint import MANA_RULES, footprint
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


class QuickCheck:
    """Its answers are True, False, or None where it takes more than a glance."""

    __slots__ = ("board", "life", "loss", "most", "open", "outputs", "sure")

    def __init__(self, board: Board) -> None:
        self.board, self.life = board, board.state.players[YOU].life
        self.sure = self.most = GUARDS
        self.loss = 0
        self.outputs: dict[GameObject, SourceSums] = {}
        self.open = True
        """The board has not yet been asked what its less plain sources make."""

    def pays_printed(self, proposal: Proposal) -> bool | None:
        """By its own costs with X zero, and the most that any modifier could do to them."""
        attempt, board = proposal.attempt, self.board
        taxed = attempt.zone is _COMMAND and attempt.action == "cast"
        vector = vector_of(
            proposal.costs, COMMANDER_TAX * proposal.object.entry.casts if taxed else 0
        )
        if vector is None:
            return None
        if not (proposal.modifiers or board.statics(CostModifier)):
            return self.pays(proposal, vector)
        modifiers = [modifier for _, modifier in modifiers_of(board, proposal)]
        paid = self.pays(proposal, vector, sum(map(_saving, modifiers)))
        return None if paid and any([each.change != "less" for each in modifiers]) else paid

    def pays_total(self, proposal: Proposal, total: TotalCost) -> bool | None:
        vector = None if total.waterbend else vector_of((PayMana(total.mana), *total.others), 0)
        return self.pays(proposal, vector) if vector else None

    def pays(self, proposal: Proposal, vector: CostVector, saving: int = 0) -> bool | None:
        attempt, obj = proposal.attempt, proposal.object
        sure, most = self.sure - vector.need, self.most - vector.need + saving
        if attempt.action == "cast":
            traits = attempt.subject.traits
            if proposal.any_mana or SpendOnly in traits.by_kind or SpendAsThough in traits.by_kind:
                return None
            if not _AIDS.isdisjoint(traits.keywords):
                sure, most = self._aided(attempt, vector, sure, most)
        if vector.taps:
            if obj.entry.tapped:
                return False
            if own := self.outputs.get(obj):
                sure, most = sure - own.sure, most - own.most
        if most & GUARDS != GUARDS:
            return False
        if not vector.simple:
            return None
        rest = (
            self._has_objects(proposal, vector)
            if vector.use or vector.leaves or vector.counters
            else True
        )
        if rest and sure & GUARDS != GUARDS:
            return (
                self.pays(proposal, vector, saving) if self.open and self._look_closer() else None
            )
        return None if rest and self.life < vector.life + self.loss else rest

    def _look_closer(self) -> bool:
        """Whether some source, such as a Verge or Command Tower, is surer on this board."""
        before, self.open = self.sure, False
        for obj, output in self.outputs.items():
            if output.sure != output.most and (sure := _sure_here(self.board, obj)):
                is_better = (GUARDS + sure - output.sure) & GUARDS == GUARDS
                if is_better:
                    self.outputs[obj] = SourceSums(sure, output.most, output.loss)
                    self.sure += sure - output.sure
        return self.sure != before

    def _aided(self, attempt: Attempt, vector: CostVector, sure: int, most: int) -> tuple[int, int]:
        keywords = attempt.subject.traits.keywords
        if "delve" in keywords:  # CR 702.66a
            cards = len(self.board.zone(YOU, Zone.GRAVEYARD))
            sure += 0 if vector.use else GENERIC * (cards - (attempt.zone is Zone.GRAVEYARD))
            most += GENERIC * (PLENTY if vector.use else cards)
        if "convoke" in keywords or "improvise" in keywords:
            most += ANY_TYPE * len(self.board.zone(YOU, _BATTLEFIELD))
        return sure, most

    def _has_objects(self, proposal: Proposal, vector: CostVector) -> bool | None:
        attempt, obj = proposal.attempt, proposal.object
        if vector.leaves or vector.counters:
            where = vector.leaves or (_BATTLEFIELD,)
            if obj.controller != YOU or attempt.action == "cast" or obj.zone not in where:
                return None
        for kind, amount in vector.counters:
            if dict(obj.entry.counters).get(kind, 0) < amount:
                return False
        if vector.use is None or not isinstance(vector.use.count, int):
            return True
        fitting, perhaps = partition(
            vector.use.objects, Context(self.board, attempt.subject, attempt)
        )
        ours = [
            o for o in fitting if o.controller == YOU and not (vector.leaves and o.id == obj.id)
        ]
        if len(ours) >= vector.use.count:
            return True
        return None if vector.leaves or len(fitting) + len(perhaps) >= vector.use.count else False


def _saving(modifier: CostModifier) -> int:
    """Packed: the most that it could take off."""
    if modifier.change != "less":
        return 0
    times = modifier.times if isinstance(modifier.times, int) else PLENTY
    amount = min(max(times, 0) * modifier.mana.mana_value(), PLENTY)
    return amount * (ANY_TYPE if modifier.mana.symbols else GENERIC)


def _sure_here(board: Board, obj: GameObject) -> int:
    """Packed: what a mere tap of it makes now, for nothing and for any use."""
    singles = ""
    most, lots_of_most = 1, list[tuple[str, int]]()
    for ability in obj.traits.of(ManaAbility):
        if not is_mere_tap(ability):
            continue
        try:
            made = yields(board, obj, ability) if can_activate(board, obj, ability) else []
        except Undecided:
            continue
        for each in made:
            lots = [(mana.types, n) for mana, n in each.lots if n and mana.source is obj]
            amount = sum([n for _, n in lots])
            singles += lots[0][0] if amount == 1 else ""
            if amount > most:
                most, lots_of_most = amount, lots
    return sure_of(tuple(lots_of_most) or (("".join(sorted(set(singles))), 1),))


def _bears_on_mana_abilities(board: Board) -> bool:
    """Whether a ban, a tax or a discount here could apply to one."""
    rules = (*board.statics(Prohibition), *board.statics(CostModifier))
    return any([footprint(rule).changes & MANA_RULES for _, rule in rules])


def quick_check_at(board: Board) -> QuickCheck | None:
    """None unless all your mana comes from tapping permanents, and nothing meddles with it."""
    if board.state.players[YOU].mana_pool or any([board.statics(kind) for kind in _MEDDLING]):
        return None
    if _bears_on_mana_abilities(board):
        return None
    for zone in _PILES:
        for obj in board.zone(YOU, zone):
            for ability in obj.traits.by_kind.get(ManaAbility, ()):
                if zone in ability.zones:
                    return None
    quick_check = QuickCheck(board)
    for _, trigger in board.statics(TapTrigger):
        quick_check.loss += trigger.damage * len(board.zone(YOU, _BATTLEFIELD))
        quick_check.most += ANY_TYPE * PLENTY if trigger.adds else 0
    for obj in board.zone(YOU, _BATTLEFIELD):
        traits = obj.traits
        if ManaAbility in traits.by_kind:
            output = output_of(traits)
            if output is None:
                if obj.entry.tapped and all(map(taps, traits.of(ManaAbility))):
                    continue
                return None
            sick = obj.entry.summoning_sick and "creature" in traits.types  # CR 302.6
            if not obj.entry.tapped and (not sick or "haste" in traits.keywords):
                quick_check.outputs[obj] = output
                quick_check.sure += output.sure
                quick_check.most += output.most
                quick_check.loss += output.loss
    return quick_check
