"""Settles most plays by the quick check, and leaves the others to a full ruling."""

from typing import Literal

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting import propose
from castable.casting.aiming import can_aim
from castable.casting.announcing import attempt_with_x
from castable.casting.proposal import Proposal
from castable.casting.targets import fitting
from castable.casting.total_cost import Pricer
from castable.legality.analysis import PLAINEST, Analysis, Choice
from castable.legality.changes import lacks_a_stack, mana_changes, may_be_changed
from castable.legality.order_analysis import has_fixed_price
from castable.legality.quick_check import QuickCheck
from castable.payment.fast.sums import PLENTY
from castable_models.vocabulary.casting import OptionalCost
from castable_models.vocabulary.footprint import POOL, aims_at_triggers, footprint
from castable_models.vocabulary.terms import Zone

_VALUES_OF_X = 12
"""How many are tried, where X decides what may be targeted."""


def quick_check_of(analysis: Analysis) -> QuickCheck | None:
    """None if the engine, or floating mana that the board does not show, rules it out."""
    if analysis.payer.engine != "auto" or analysis.pool is not None:
        return None
    found = analysis.memo.get(QuickCheck)
    if not isinstance(found, QuickCheck):
        found = analysis.memo[QuickCheck] = QuickCheck(analysis.board)
    return found


def legal_choice(
    analysis: Analysis, quick_check: QuickCheck, proposal: Proposal
) -> Choice | Literal[False] | None:
    """The least X for which it can be announced and paid for; False if there is none.

    None if the quick check cannot tell. What stands against the proposal itself is not looked at.
    """
    if proposal.attempt.action == "land":
        return PLAINEST
    rule, least = proposal.x_rule, 0
    if rule is not None:
        stated = rule.least if isinstance(rule.least, int) and proposal.has_x else None
        if stated is None or rule.most is not None or rule.equals is not None:
            paid = quick_check.pays_printed(proposal)
            return _no(analysis, proposal) if paid is False else None
        least = max(0, stated)
    targeting = proposal.targeting
    is_plain = not (targeting.targets or targeting.modes or proposal.checks)
    for x in range(least, least + _VALUES_OF_X):
        if x and rule is not None and rule.spend_only:
            break
        paid = quick_check.pays_printed(proposal, x)
        if paid is False:
            return _no(analysis, proposal)
        choice = Choice(x) if x else PLAINEST
        if paid and is_plain:
            return choice
        try:
            found = _is_announceable(analysis, quick_check, proposal, choice, paid)
        except Undecided:
            break
        if found:
            return choice
        if found is None:
            break
        if not (proposal.has_x and proposal.minds_x):
            return _no(analysis, proposal)
    return None


def held_back(analysis: Analysis) -> list[GameObject]:
    """The objects whose own condition may bar a play that you could otherwise pay for."""
    board, quick_check = analysis.board, quick_check_of(analysis)
    conditional = mana_changes(board).conditional
    if quick_check is None:
        return conditional
    return [obj for obj in conditional if _is_held_back(board, quick_check, obj)]


def _is_held_back(board: Board, quick_check: QuickCheck, obj: GameObject) -> bool:
    card = obj.entry.card
    if card is None or len(card.faces) > 1 or OptionalCost in obj.traits.by_kind:
        return True  # A way that it lacks now may not be proposed at all.
    is_priced = mana_changes(board).opens_only_conditions
    for proposal in propose(board, obj, everything=True):
        if any([reason.rule not in ("113.6", "602.2") for reason in proposal.reasons]) and (
            proposal.has_x or not is_priced or quick_check.pays_printed(proposal) is not False
        ):
            return True
    return False


def allows_x(analysis: Analysis, proposal: Proposal, x: int) -> bool | None:
    """Whether it can be announced and paid for with this X. False means that it cannot be paid for.

    None if the quick check cannot tell. What stands against the proposal itself is not looked at.
    """
    quick_check, rule = quick_check_of(analysis), proposal.x_rule
    if not quick_check or x >= PLENTY or (rule and (rule.equals is not None or rule.spend_only)):
        return None
    paid, targeting = quick_check.pays_printed(proposal, x), proposal.targeting
    if paid is False:
        return _no(analysis, proposal)
    if paid and not (rule or targeting.targets or targeting.modes or proposal.checks):
        return True
    try:
        return _is_announceable(analysis, quick_check, proposal, Choice(x), paid) or None
    except Undecided:
        return None


def largest_paid_x(analysis: Analysis, proposal: Proposal, least: int) -> int | None:
    """The X at which its printed cost stops being payable; None if the quick check cannot tell."""
    quick_check = quick_check_of(analysis)
    if quick_check is None or least >= PLENTY:
        return None
    low, step = least, 1
    while low + step < PLENTY and quick_check.pays_printed(proposal, low + step):
        low, step = low + step, step * 2
    while step > 1:
        step //= 2
        if low + step < PLENTY and quick_check.pays_printed(proposal, low + step):
            low += step
    return low if quick_check.pays_printed(proposal, low + 1) is False else None


def _no(analysis: Analysis, proposal: Proposal) -> Literal[False] | None:
    """False, unless a larger X may gain the spell an ability, such as convoke."""
    return None if proposal.has_x and analysis.board.changes_cards_in(Zone.STACK) else False


def _is_announceable(
    analysis: Analysis,
    quick_check: QuickCheck,
    proposal: Proposal,
    choice: Choice,
    paid: bool | None,
) -> bool | None:
    """Whether some modes and targets are allowed, at a price that can be paid."""
    board, targeting = analysis.board, proposal.targeting
    if not (targeting.modes or proposal.checks):
        aimed = _has_targets(board, proposal, choice.x) if targeting.targets else True
        if aimed is False:
            return None if _may_gain_targets(board, proposal, choice.x) else False
        if aimed and paid:
            return True
    elif paid and not proposal.checks and _has_a_free_mode(board, proposal, choice.x):
        return True
    found = _is_priced_within_means(analysis, quick_check, proposal, choice, paid)
    return None if found is False and may_be_changed(board, proposal) else found


def _aiming_context(board: Board, proposal: Proposal, x: int) -> Context:
    attempt = attempt_with_x(board, proposal, x) if x else proposal.attempt
    return Context(board, attempt.subject, attempt)


def _has_targets(board: Board, proposal: Proposal, x: int) -> bool | None:
    return can_aim(proposal.targeting.targets, _aiming_context(board, proposal, x))


def _has_a_free_mode(board: Board, proposal: Proposal, x: int) -> bool:
    """Whether one mode is enough, and one surely has its targets and costs nothing more."""
    modes = proposal.targeting.modes
    if modes is None or modes.least != 1 or modes.instead or modes.once_each:
        return False
    if proposal.targeting.targets or not isinstance(modes.most, int):
        return False
    context = _aiming_context(board, proposal, x)
    for mode in modes.modes:
        if not mode.cost and mode.weight == 1 <= modes.most and can_aim(mode.targets, context):
            return True
    return False


def _may_gain_targets(board: Board, proposal: Proposal, x: int) -> bool:
    """False only if no mana ability can give it the targets that it lacks."""
    if not may_be_changed(board, proposal):
        return False
    found, targeting = mana_changes(board), proposal.targeting
    if aims_at_triggers(targeting):
        return True
    if lacks_a_stack(board, proposal):
        return False
    if not found.is_steady or found.changes & ~POOL & footprint(targeting).helped_by:
        return True
    context = _aiming_context(board, proposal, x)
    needed = [target for target in targeting.targets if target.least]
    # A shield may go, but nothing comes to fit.
    return all([next(fitting(target, context, False), None) for target in needed])


def _is_priced_within_means(
    analysis: Analysis,
    quick_check: QuickCheck,
    proposal: Proposal,
    choice: Choice,
    paid: bool | None,
) -> bool | None:
    """The same on the board as it is, with every choice that bears on the price."""
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return False if announcements.code == "targets" and not proposal.checks else None
    sure = [each for each in announcements if not each.doubts]
    if paid and sure and not sure[0].costs:
        return True
    if has_fixed_price(analysis.board, proposal):
        return None
    pricer = Pricer(analysis.board, lambda obj: obj)  # Alike objects only repeat a price.
    found: bool | None = None if proposal.has_x or len(sure) < len(announcements) else False
    for announcement in sure:
        for price in pricer.prices(proposal, announcement):
            answer = quick_check.pays_total(proposal, price.total)
            if answer:
                return True  # Where hidden facts decide, this price is the worst.
            if answer is None:
                found = None
    return None if pricer.doubt else found
