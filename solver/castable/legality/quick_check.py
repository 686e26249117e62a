"""The first tier: whether a cost can be paid, straight from packed sums and counts of objects."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import partition
from castable.board.objects import GameObject
from castable.casting.judging import applies
from castable.casting.proposal import Proposal
from castable.casting.total_cost import COMMANDER_TAX, modifiers_of
from castable.legality.changes import may_be_changed, reading
from castable.legality.mana_bounds import ManaBounds
from castable.payment.fast.sums import (
    ANY_TYPE,
    ENDLESS_MANA,
    GENERIC,
    GUARDS,
    PLENTY,
    CostVector,
    packed,
    vectors_of,
)
from castable.referee.debts import reached
from castable.referee.steps import TotalCost
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import AdditionalCost, CostModifier
from castable_models.vocabulary.costs import PayMana, Total, Use, Verb
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    GRAVEYARD,
    LIFE,
    MANA_VALUE,
    NEW_USES,
    PERMANENTS,
    POOL,
    TAPS,
    TARGETS,
    X_VALUE,
    ZONES,
    footprint,
)
from castable_models.vocabulary.mana_abilities import SpendAsThough, SpendOnly, TapTrigger
from castable_models.vocabulary.terms import Zone

_AIDS = frozenset({"convoke", "improvise", "delve"})
_BATTLEFIELD, _COMMAND, _GRAVEYARD = Zone.BATTLEFIELD, Zone.COMMAND, Zone.GRAVEYARD
_UNSETTLED = CHANGEABLE | X_VALUE | MANA_VALUE | TARGETS
"""What may yet change which plays a modifier speaks of."""
_ANY_COLORS = ENDLESS_MANA - GENERIC * PLENTY
"""Enough of every type, but no more mana in all."""


class QuickCheck:
    """True is a payment that surely works, and False holds for every order of mana abilities.

    None is the band between the two, which is left to the payment problem.
    """

    __slots__ = ("board", "is_quiet", "life", "mana", "spends_as_though")

    def __init__(self, board: Board) -> None:
        self.board, self.life = board, board.state.players[YOU].life
        self.mana = ManaBounds(board)
        self.is_quiet = not board.statics(CostModifier) and not board.statics(AdditionalCost)
        """No other object changes a cost."""
        self.spends_as_though = bool(board.statics(SpendAsThough))

    def pays_printed(self, proposal: Proposal, x: int = 0) -> bool | None:
        """By its own costs, and the most that any modifier could do to them."""
        attempt, board = proposal.attempt, self.board
        vectors = vectors_of(proposal.costs, _tax(proposal), x)
        is_tapped = proposal.object.entry.tapped and not self.mana.changes & NEW_USES
        if is_tapped and all([vector.taps for vector in vectors]):
            return False  # Whatever else may change.
        if self.is_quiet and not proposal.modifiers:
            saving, dearer = 0, False
        else:
            saving, dearer = self._modified(proposal)
        paid: bool | None = False
        for vector in vectors:
            answer = self._pays(proposal, vector, saving, x)
            if answer:
                return None if dearer else True
            if answer is None or not self.mana.is_bounded:
                paid = None
        if paid is False and AdditionalCost in attempt.subject.traits.by_kind:
            own = attempt.subject.traits.of(AdditionalCost)
            if any([each.condition for each in own]) and may_be_changed(board, proposal):
                return None
        return paid

    def plain_cost(self, proposal: Proposal) -> CostVector | None:
        """Its printed cost, if that has one way to be paid, and only mana pays its mana."""
        attempt, vectors = proposal.attempt, vectors_of(proposal.costs, _tax(proposal), 0)
        if len(vectors) != 1:
            return None
        vector, keywords = vectors[0], attempt.subject.traits.keywords
        is_aided = vector.saving or (keywords and not _AIDS.isdisjoint(keywords))
        return vector if vector.simple and not is_aided else None

    def _modified(self, proposal: Proposal) -> tuple[int, bool]:
        """The most that modifiers could take off, packed; and whether one may add to the cost."""
        board, attempt, saving, dearer = self.board, proposal.attempt, 0, False
        for _, extra in board.statics(AdditionalCost):
            if extra.plays is not None and attempt.action in extra.plays.actions:
                saving += max([each.saving for each in vectors_of(extra.cost, 0, 0)], default=0)
                dearer = True
        for source, modifier in modifiers_of(board, proposal):
            plays = modifier.plays
            settled = plays is not None and not footprint(plays).reads & _UNSETTLED
            if settled and applies(board, source, plays, None, attempt) is False:
                continue
            saving += _saving(modifier)
            dearer = dearer or modifier.change != "less"
        return saving, dearer

    def pays_total(self, proposal: Proposal, total: TotalCost) -> bool | None:
        """By a cost that is locked in."""
        if total.waterbend or total.x_mana:
            return None
        vectors = vectors_of((PayMana(total.mana), *total.others), 0, 0)
        answers = [self._pays(proposal, vector, 0, total.attempt.x) for vector in vectors]
        if True in answers:
            return True
        return None if None in answers or not self.mana.is_bounded else False

    def _pays(self, proposal: Proposal, vector: CostVector, saving: int, x: int) -> bool | None:
        attempt, obj, mana = proposal.attempt, proposal.object, self.mana
        if vector.taps and obj.entry.tapped:
            return False
        extra = help_at_most = -vector.need
        if saving or vector.saving:
            help_at_most += saving + vector.saving
        can_tell = vector.simple and mana.is_safe and not attempt.only_mana
        if proposal.any_mana or self.spends_as_though:
            help_at_most += _ANY_COLORS
        if attempt.action == "cast":
            traits = attempt.subject.traits
            if SpendAsThough in traits.by_kind:
                help_at_most += _ANY_COLORS
            can_tell = can_tell and SpendOnly not in traits.by_kind
            if traits.keywords and not _AIDS.isdisjoint(traits.keywords):
                sure_aid, most_aid = self._aids(attempt, vector)
                extra, help_at_most = extra + sure_aid, help_at_most + most_aid
        most = mana.most + help_at_most
        if vector.taps and obj in mana.sources:
            most -= mana.sources[obj].most_by_tap
        if most & GUARDS != GUARDS:
            return False
        if vector.use or vector.leaves or vector.counters or vector.player_counters:
            rest = self._has_the_rest(proposal, vector)
            if rest is False:
                return False
            can_tell = can_tell and rest is True
        if vector.life and self.life < vector.life and not mana.changes & LIFE:  # CR 119.4
            return False
        if can_tell and self._has_mana(proposal, vector, extra, x):
            return True
        if mana.look_closer() and can_tell and self._has_mana(proposal, vector, extra, x):
            return True
        any_colors = _ANY_COLORS if self.spends_as_though else 0
        at_best = mana.most_for(proposal, vector, any_colors) + help_at_most
        return None if at_best & GUARDS == GUARDS else False

    def _has_mana(self, proposal: Proposal, vector: CostVector, extra: int, x: int) -> bool:
        """Whether the sure mana, with `extra` added, leaves no field short."""
        mana = self.mana
        life = self.life - vector.life - (mana.loss if vector.need else 0)
        if life < 0:
            if vector.life and (self.life < vector.life or self.board.statics(TapTrigger)):
                return False
            if vector.life or mana.pays_life():
                busy = proposal.object if vector.taps else None
                return mana.is_enough_with_little_life(extra, busy, self.life - vector.life)
            life = PLENTY
        spare = mana.sure + extra
        if vector.taps and proposal.object in mana.sources:
            spare -= mana.sources[proposal.object].sure
        if spare & GUARDS == GUARDS:
            return True
        return mana.has_others and mana.makes_up(spare, proposal, vector, life, x)

    def _aids(self, attempt: Attempt, vector: CostVector) -> tuple[int, int]:
        """The least and the most that objects can pay in place of mana."""
        keywords, board, sure, most = attempt.subject.traits.keywords, self.board, 0, 0
        if "delve" in keywords:  # CR 702.66a
            cards = board.zone(YOU, _GRAVEYARD)
            idle = sum([not (obj.entry.token or obj in self.mana.sources) for obj in cards])
            sure += GENERIC * max(0, idle - (attempt.zone is _GRAVEYARD))
            grows = vector.use or not vector.simple or self.mana.changes & GRAVEYARD
            most += GENERIC * (PLENTY if grows else len(cards))
        convoke, improvise = "convoke" in keywords, "improvise" in keywords
        for obj in board.zone(YOU, _BATTLEFIELD) if convoke or improvise else ():
            traits = obj.traits
            convokes = convoke and "creature" in traits.types  # CR 702.51a, 702.126a
            if obj.entry.tapped or not (convokes or (improvise and "artifact" in traits.types)):
                continue
            most += ANY_TYPE if convokes else GENERIC
            if obj not in self.mana.sources:
                colored = convokes and traits.colors
                sure += packed((("".join(traits.colors), 1),)) if colored else GENERIC
        return (0 if vector.use else sure), most

    def _has_the_rest(self, proposal: Proposal, vector: CostVector) -> bool | None:
        """Whether the counters and the objects that it takes are there."""
        attempt, obj = proposal.attempt, proposal.object
        for kind, amount in vector.player_counters:
            if dict(self.board.state.players[YOU].counters).get(kind, 0) < amount:
                return False
        if vector.leaves or vector.counters:
            where = vector.leaves or (_BATTLEFIELD,)
            if obj.controller != YOU or attempt.action == "cast" or obj.zone not in where:
                return None
        for kind, amount in vector.counters:
            if dict(obj.entry.counters).get(kind, 0) < amount:
                return False if vector.simple and not self.mana.may_put_counters_on(obj) else None
        if vector.use is None:
            return True
        try:
            return self._has_objects(proposal, vector, vector.use)
        except Undecided:
            return None

    def _has_objects(self, proposal: Proposal, vector: CostVector, use: Use) -> bool | None:
        attempt, own, board = proposal.attempt, proposal.object, self.board
        fitting, perhaps = partition(use.objects, Context(board, attempt.subject, attempt))
        to_tap, busy = use.verb is Verb.TAP, vector.leaves or (vector.taps and use.verb is Verb.TAP)
        if to_tap:
            fitting = [obj for obj in fitting if not obj.entry.tapped]
        free = [
            obj
            for obj in fitting
            if obj.controller == YOU and not (busy and obj.entry.id == own.entry.id)
            if not (to_tap and vector.need and obj in self.mana.sources)
        ]
        reads = reading(board, footprint(use).reads)
        if _comes_to_enough(use, free):
            return None if reads & (TAPS | LIFE | POOL) else True
        if perhaps or _comes_to_enough(use, fitting) or Zone.LIBRARY in use.objects.zones:
            return None
        for zone in use.objects.zones:
            reads |= ZONES[zone] & ~PERMANENTS  # No cost adds a permanent.
        # The other parts of this cost may come first (CR 601.2h).
        changes = self.mana.changes if vector.simple and not vector.leaves else CHANGEABLE
        return None if reads & changes or (to_tap and not vector.simple) else False


def _tax(proposal: Proposal) -> int:
    attempt = proposal.attempt
    is_taxed = attempt.zone is _COMMAND and attempt.action == "cast"
    return COMMANDER_TAX * proposal.object.entry.casts if is_taxed else 0


def _comes_to_enough(use: Use, objects: list[GameObject]) -> bool:
    count = use.count
    if isinstance(count, Total):
        need = count.at_least
        have = sum([max(0, reached(count, (obj,))) for obj in objects])
        return isinstance(need, int) and have >= need
    return isinstance(count, int) and len(objects) >= count


def _saving(modifier: CostModifier) -> int:
    """Packed: the most that it could take off."""
    if modifier.change != "less":
        return 0
    times = modifier.times if isinstance(modifier.times, int) else PLENTY
    amount = min(max(times, 0) * modifier.mana.mana_value(), PLENTY)
    return amount * (ANY_TYPE if modifier.mana.symbols else GENERIC)
