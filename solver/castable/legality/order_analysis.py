"""Finds how a mana ability's side effects could change the question itself.

The payment problem takes the board as fixed, which is a relaxation as long as side effects only
make things worse. But an ability used beforehand can discard the card that then escapes, or
sacrifice what taxed the play; and one can make another source better. So each side effect is tried
on a what-if board, alone and with the others. A price that turns up there becomes one more bill,
with that side effect as its prerequisite. A better source or object needs `order_search`.
"""

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.printed import stated
from castable.board.reasons import Reason
from castable.budget import spend
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price, are_constant, modifiers_of
from castable.legality.analysis import Analysis, Choice
from castable.legality.at_risk import frail_creatures
from castable.legality.changes import (
    CARDS,
    RULES,
    asked_by,
    asked_for,
    asked_to_begin_by,
    mana_changes,
    order_may_help,
    with_statics,
)
from castable.legality.improvements import Improvements
from castable.legality.side_effects import (
    MOVING,
    Abilities,
    SideEffect,
    further_moves,
    side_effects,
)
from castable.legality.source_changes import SourceChanges
from castable.legality.what_if import WhatIfBoard
from castable.payment.encode.inventory import Inventory
from castable.payment.problem import (
    Bill,
    Bills,
)
from castable.structs import replace
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.casting import (
    AdditionalCost,
    CostModifier,
    CostProhibition,
    Prohibition,
)
from castable_models.vocabulary.continuous import BorrowAbilities, Cannot, Continuous, ExileInstead
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    POOL,
    TAPS,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility, PayWithLife
from castable_models.vocabulary.terms import Zone

_BANS: tuple[type[Ability], ...] = (
    Prohibition, CostProhibition, ExileInstead, AdditionalCost, Cannot,
)  # fmt: skip
_PRICE_RULES: tuple[type[Ability], ...] = (AdditionalCost, CostProhibition, PayWithLife)

Hoped = list[tuple[Price, list[WhatIfBoard]]]
"""Prices that a play has only after a side effect, each with the boards on which it does."""


def orders_of(analysis: Analysis) -> "OrderAnalysis | None":
    """None where no order of mana abilities can do better than the payment problem reckons."""
    board = analysis.board
    may_help = board.memo.get(order_may_help)
    if may_help is None:
        may_help = board.memo[order_may_help] = order_may_help(board)
    return all_orders(analysis) if may_help else None


def all_orders(analysis: Analysis) -> "OrderAnalysis":
    known = analysis.memo.get(OrderAnalysis)
    if not isinstance(known, OrderAnalysis):
        known = analysis.memo[OrderAnalysis] = OrderAnalysis(analysis)
    return known


class OrderAnalysis:
    def __init__(self, analysis: Analysis) -> None:
        # Not the analysis itself, which holds this: a cycle would wait for the garbage collector.
        self.board, self.resources, self.payer = analysis.board, analysis.resources, analysis.payer
        asked = 0
        for obj in self.board.seen:
            if obj.controller == YOU:
                asked |= asked_by(obj) | footprint(obj.traits.of(ManaAbility)).reads
        if frail_creatures(self.board, mana_changes(self.board).changes):
            asked |= TRAITS
        effects = side_effects(analysis.resources, with_statics(self.board, asked))
        self.singles = [each for effect in effects for each in self._what_if([effect])]
        self.unlocked: list[WhatIfBoard] = []
        """Those on which one side effect has let another mana ability take something."""
        self.combined: list[WhatIfBoard] = []
        """All the side effects together, and all but those that take some objects of use."""
        for some in _combinations(effects):
            if len({effect.causes for effect in some}) > 1:
                self.combined += self._what_if(some)
        self.freed: Abilities = []
        """The mana abilities that move something, and can be used only after a side effect."""
        self._unlock(effects)
        self.doubt = next((effect.doubt for effect in effects if effect.doubt), None)
        """Why there may be side effects that no source of the payment problem has."""
        self.moves_of: dict[Id, list[WhatIfBoard]] = {}
        """For each object, those of them that take it, or a copy, from its zone."""
        for single in self.singles:
            if any([verb is not Verb.TAP for _, verb in single.moved.values()]):
                for id in single.ids:
                    self.moves_of.setdefault(id, []).append(single)
        self.sources = SourceChanges(self.resources, self.singles, self.combined)
        self.improvements = Improvements(self.sources, self.doubt)

    def _unlock(self, effects: list[SideEffect]) -> None:
        """Add the boards after the moves of the mana abilities that other side effects free."""
        known = list(effects)
        for first in self.singles:
            for effect in self._freed_moves(first, effects):
                known.append(effect)
                self.unlocked += self._what_if([*first.effects, effect])
        self.singles += self.unlocked
        for first in list(self.combined):
            if later := self._freed_moves(first, known):
                found = self._what_if([*first.effects, *later])
                self.unlocked += found
                self.combined += found

    def _freed_moves(self, first: WhatIfBoard, known: list[SideEffect]) -> list[SideEffect]:
        abilities = first.frees(MOVING)
        self.freed += abilities
        return further_moves(self.resources, first.board, abilities, known) if abilities else []

    def _what_if(self, effects: list[SideEffect]) -> list[WhatIfBoard]:
        """The board after them; and if something then dies, also the one before it does."""
        after = WhatIfBoard(self.board, effects)
        return [after, WhatIfBoard(self.board, effects, True)] if after.dying else [after]

    def taking(self, ids: frozenset[Id]) -> frozenset[Id]:
        """These objects, and those whose use for mana takes one of them away."""
        return ids.union(*[each.ids for id in ids for each in self.moves_of.get(id, ())])

    def bearing_on(self, proposal: Proposal, native: bool, dearer: bool) -> list[WhatIfBoard]:
        """The what-if boards on which the play might be different."""
        asked = asked_for(self.board, proposal) & ~POOL
        for _, modifier in modifiers_of(self.board, proposal) if dearer else ():
            asked |= footprint(modifier).reads
        id = proposal.object.id
        return [
            what_if
            for what_if in (*self.singles, *self.combined)
            if what_if.changes & asked or (not native and id in what_if.moved)
        ]

    def hoped_prices(
        self,
        proposal: Proposal,
        choice: Choice,
        now: list[Price],
        what_ifs: list[WhatIfBoard],
        dearer: bool,
    ) -> Hoped:
        """The prices on those boards that are better than any `now`.

        With `dearer` a higher price counts too, since it may use up mana that would float.
        """
        covers, hoped = _is_same if dearer else _no_dearer, Hoped()
        for what_if in what_ifs:
            for price in self._prices_on(what_if, proposal, choice, bool(now)):
                if any([covers(old, price) for old in now]):
                    continue
                same = next((boards for old, boards in hoped if _is_same(old, price)), None)
                if same is None:
                    hoped.append((price, [what_if]))
                else:
                    same.append(what_if)
        return hoped

    def _prices_on(
        self, what_if: WhatIfBoard, proposal: Proposal, choice: Choice, has_price: bool
    ) -> list[Price]:
        fixed = has_price and has_fixed_price(self.board, proposal)
        if fixed and not (
            self.board.changes_cards or (what_if.changes & CARDS and what_if.changes & RULES)
        ):
            return []
        spend(150)
        twin = what_if.twin_of(proposal)
        if twin is None:
            return []
        same = twin.costs == proposal.costs
        same = same and twin.attempt.subject.traits is proposal.attempt.subject.traits
        if fixed and same and has_fixed_price(what_if.board, twin):
            return []
        best, in_doubt = self._priced(what_if.board, twin, choice, hopeful=True)
        if in_doubt and has_price:
            best_now, _ = self._priced(self.board, proposal, choice, hopeful=True)
            if all([any([_no_dearer(old, new) for old in best_now]) for new in best]):
                # That hope rests on the doubt alone, and `doubts_if_payable` weighs it.
                return self._priced(what_if.board, twin, choice, hopeful=False)[0]
        return best

    def _priced(
        self, board: Board, proposal: Proposal, choice: Choice, hopeful: bool
    ) -> tuple[list[Price], bool]:
        """Its prices on that board, and whether a hidden fact bears on them."""
        announcements = Analysis(board, self.payer).announcements(proposal, choice)
        if isinstance(announcements, Reason):
            return [], False
        pricer = Inventory(board).pricer(hopeful)
        found = [p for each in announcements for p in pricer.prices(proposal, each, choice.repeats)]
        return found, pricer.doubt is not None

    def hoped_bills(self, proposal: Proposal, hoped: Hoped) -> Bills:
        """A bill for each price, which needs one of the side effects that bring the price about."""
        bills: list[Bill] = []
        card = self.resources.card(proposal, arriving=True)
        for price, what_ifs in hoped:
            singles = [each for each in what_ifs if each not in self.combined]
            causes = frozenset([cause for each in singles or what_ifs for cause in each.causes])
            found = self.resources.bills([price], card)
            bills += [replace(bill, prerequisite=causes) for bill in found if causes]
        return tuple(bills)


def _combinations(effects: list[SideEffect]) -> list[list[SideEffect]]:
    """All; all that spare the objects of help; and all that spare one which waits for others."""
    changes = 0
    for effect in effects:
        changes |= effect.changes
    found = [effects, [effect for effect in effects if not _may_be_of_help(effect)]]
    taken = [effect.moved[0] for effect in effects if effect.moved]
    for obj, verb in dict.fromkeys(taken):
        if verb is not Verb.TAP and obj.zone is Zone.BATTLEFIELD and changes & _waits_for(obj):
            found.append([each for each in effects if not (each.moved and each.moved[0][0] is obj)])
    return list({tuple(map(id, some)): some for some in found}.values())


def _waits_for(obj: GameObject) -> int:
    """The changes that could give it a play or mana, or begin one of its effects."""
    if obj.traits.text_of is None:  # It may get back what it has lost.
        obj = replace(obj, traits=stated(obj.entry, obj.zone))
    found = asked_to_begin_by(obj) | footprint(obj.traits.of(ManaAbility)).helped_by
    for effect in obj.traits.of(Continuous):
        borrows = [each for each in effect.changes if isinstance(each, BorrowAbilities)]
        found |= footprint((*borrows, *([effect.condition] if effect.condition else []))).reads
    return found & CHANGEABLE & ~(POOL | TAPS)


def _may_be_of_help(effect: SideEffect) -> bool:
    """Whether it takes away an object that could gain by other side effects, or grant a gain."""
    if not effect.moved or effect.moved[0][0].zone is not Zone.BATTLEFIELD:
        return False
    obj = effect.moved[0][0]
    taxes = any([modifier.change != "less" for modifier in obj.traits.of(CostModifier)])
    hinders = taxes or not obj.traits.by_kind.keys().isdisjoint(_BANS)
    reads = footprint(obj.traits.of(ManaAbility)).reads & CHANGEABLE
    return not hinders and bool(effect.changes & RULES or asked_by(obj) or reads)


def has_fixed_price(board: Board, proposal: Proposal) -> bool:
    """Whether its own costs are all that there is to it, and none of them reads the board."""
    if proposal.modifiers or (board.statics(CostModifier) and modifiers_of(board, proposal)):
        return False
    return has_fixed_parts(board, proposal)


def has_fixed_parts(board: Board, proposal: Proposal) -> bool:
    """The same, except that its mana may be raised or lowered."""
    if proposal.targeting.modes or proposal.x_rule:
        return False
    return are_constant(proposal.costs) and not any(board.statics(kind) for kind in _PRICE_RULES)


def is_among(hope: tuple[Price, list[WhatIfBoard]], known: Hoped) -> bool:
    """Whether the same price is known already, for each of its boards."""
    price, boards = hope
    return any([_is_same(old, price) and set(boards) <= set(on) for old, on in known])


def _is_same(old: Price, new: Price) -> bool:
    return _no_dearer(old, new) and _no_dearer(new, old)


def _no_dearer(old: Price, new: Price) -> bool:
    a, b = old.total, new.total
    is_spell = a.attempt.action == "cast"  # Only a spell's keywords, such as convoke, help to pay.
    keywords = [each.attempt.subject.traits.keywords for each in (a, b)]
    same_keywords = not is_spell or keywords[0] >= keywords[1]
    pips = all(a.mana.symbols.count(s) <= b.mana.symbols.count(s) for s in a.mana.symbols)
    return same_keywords and pips and a.mana.generic <= b.mana.generic and a.others == b.others
