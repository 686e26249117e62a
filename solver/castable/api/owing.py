"""What a payment will be asked for afterwards, and the payment that leaves it payable."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from castable.api.wishes import cost_to_keep
from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.budget import OutOfWorkError
from castable.casting import candidates
from castable.casting.announcing import id_of
from castable.casting.choosing import player_of
from castable.casting.countering import cannot_be_countered, counterings, may_counter
from castable.casting.prompts import answers
from castable.casting.reports import Owed
from castable.casting.targets import Aim
from castable.casting.tolls import Due, wards_of, wards_on
from castable.legality import paying
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.extent import with_x
from castable.legality.objectives import Wishes
from castable.legality.order_analysis import orders_of
from castable.legality.other_plays import OtherPlay
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable.payment.solve import Payer
from castable.referee import Referee
from castable.structs import replace
from castable_models.position.state import YOU, Id, Prompt
from castable_models.vocabulary.costs import Costs, PayLife, PayMana
from castable_models.vocabulary.demands import Ward

_UNCOUNTERABLE = "The spell can't be countered, so you need not pay."
_FIRST_EACH_TURN = "It counters the first spell or ability that targets it each turn."
_UNREAD = "The cost cannot be read, or the position does not show how much it is."


def may_owe(board: Board) -> bool:
    """False if no play on this board is asked for anything afterwards."""
    for source, ward in board.statics(Ward):
        if not ward.toll or source.controller != YOU:  # CR 702.21a: only an opponent pays.
            return True
    return may_counter(board)


def may_be_asked(board: Board, scored: ScoredPayment) -> bool:
    """The same for one payment. Ward asks only for targets."""
    return may_owe(board) if scored.price.announcement.attempt.targets else may_counter(board)


def _dues(board: Board, scored: ScoredPayment) -> list[Due]:
    attempt = scored.price.announcement.attempt
    triggers = counterings(board, attempt, scored.steps)
    return wards_of(board, attempt) + [due for each, due in triggers if due.toll and each.certain]


def _is_safe(board: Board, scored: ScoredPayment) -> bool:
    return cannot_be_countered(board, scored.price.announcement.attempt, scored.steps)


def owed_after(board: Board, scored: ScoredPayment) -> tuple[Owed, ...]:
    """Each cost that this payment's choices will be asked for."""
    dues = _dues(board, scored) if may_be_asked(board, scored) else []
    if not dues:
        return ()
    after = Referee(board).pay(scored.total, scored.steps)
    note = _UNCOUNTERABLE if _is_safe(board, scored) else None
    owed: list[Owed] = []
    costs: Costs = ()
    for due in dues:
        if due.toll is None:
            owed.append(Owed(due.card, None, False, note or _FIRST_EACH_TURN))
        elif due.toll.costs is None:
            owed.append(Owed(due.card, due.toll.words, None, note or _UNREAD))
        else:
            costs += due.toll.costs
            owed.append(Owed(due.card, due.toll.words, _is_payable(after, costs), note))
    return tuple(owed)


def _is_payable(after: Referee, costs: Costs) -> bool | None:
    """You have priority while the trigger is on the stack, so any mana ability may help."""
    prompt = Prompt(costs=costs, priority=True)
    board = Board(replace(after.state, prompt=prompt))
    analysis = Analysis(board, Payer(), pool=after.pool)
    verdict = Ruling(Candidate(analysis, answers(board, prompt)[0])).verdict
    return None if verdict == "unsure" else verdict == "legal"


def minding_wards(
    candidate: Candidate, choice: Choice, wishes: Wishes, lesser_xs: Iterable[int] = ()
) -> tuple[Choice, Wishes]:
    """The choice and wishes under which what the play will owe can be paid, if there are any.

    Targets that the caller left open move to others of the same player with less ward. X falls to
    one of `lesser_xs` only if it must.
    """
    board, targeting = candidate.analysis.board, candidate.proposal.targeting
    if not (may_owe(board) if targeting.targets or targeting.modes else may_counter(board)):
        return choice, wishes
    quick = replace(wishes, objective="plain", weigh_other_plays=False)
    try:
        if not may_counter(board) and _meets_no_ward(candidate, choice):
            return choice, wishes
        plain = paying.best(candidate, choice, quick)
        if plain is None or not _dues(board, plain) or _is_safe(board, plain):
            return choice, wishes
        tries = chain(_aimings(candidate, choice, plain), map(with_x(choice), lesser_xs))
        for tried in tries:
            scored = plain if tried == choice else paying.best(candidate, tried, quick)
            keep = scored and _keeping(candidate, tried, quick, scored, plain)
            if keep is not None:
                return tried, replace(wishes, keep=keep) if keep else wishes
    except (OutOfWorkError, Undecided):
        pass
    return choice, wishes


def _meets_no_ward(candidate: Candidate, choice: Choice) -> bool:
    """Whether no way to announce the play has a target with ward, so that it will owe nothing."""
    analysis = candidate.analysis
    board = analysis.board
    if candidate.against or not candidate.native:
        return False  # Its targets are chosen on a later board.
    found = analysis.announcements(candidate.proposal, choice)
    if not isinstance(found, list) or any(wards_of(board, each.attempt) for each in found):
        return False
    if orders_of(analysis) is None:
        return True
    # A mana ability that comes beforehand may take a target of yours, and leave only one with ward.
    aims = [aim for each in found for aim in each.attempt.targets]
    return all(isinstance(aim, int) or aim.controller != YOU for aim in aims)


def _keeping(
    candidate: Candidate, choice: Choice, wishes: Wishes, first: ScoredPayment, plain: ScoredPayment
) -> tuple[tuple[OtherPlay, ...], ...] | None:
    """The plays to keep, with what this choice will owe as one more; None if they cannot be.

    `first` is the payment for this choice, and `plain` that for the default one.
    """
    analysis = candidate.analysis
    scored: ScoredPayment | None = first
    tolls = [due.toll and due.toll.costs for due in _dues(analysis.board, first)]
    if None in tolls:
        return None
    keep = wishes.keep
    if costs := tuple(cost for toll in tolls for cost in toll or ()):
        keep = ((cost_to_keep(analysis, Prompt(costs=costs)),), *keep)
        scored = paying.best(candidate, choice, replace(wishes, keep=keep))
    return keep if scored and (plain.receipt.lethal or not scored.receipt.lethal) else None


def _aimings(candidate: Candidate, choice: Choice, plain: ScoredPayment) -> Iterator[Choice]:
    """The choices of targets worth trying, those with the least ward first."""
    board, said = candidate.analysis.board, plain.price.announcement
    attempt = said.attempt
    if choice.targets is not None or not wards_of(board, attempt):
        yield choice
        return

    def aimed(aims: Sequence[Aim]) -> Choice:
        ids = tuple(id_of(board, aim) for aim in aims)
        return replace(choice, targets=ids, modes=said.modes or None)

    def burden(aim: Aim) -> tuple[int, int]:
        return _burden(board, aim, attempt)

    def swaps(aims: list[Aim], at: int) -> Iterator[list[Aim]]:
        side = [aim for aim in pool if player_of(aim) == player_of(aims[at])]
        for aim in sorted(side, key=burden):
            swapped = [*aims[:at], aim, *aims[at + 1 :]]
            if isinstance(
                candidate.analysis.announcements(candidate.proposal, aimed(swapped)), list
            ):
                yield swapped

    pool, aims = _targetable(candidate, choice), list(attempt.targets)
    for at in range(len(aims)):
        if any(burden(aims[at])):
            aims = next(swaps(aims, at), aims)
    yield aimed(aims)
    for at in [at for at, aim in enumerate(aims) if any(burden(aim))]:
        by_ward = {tuple(wards_on(board, each[at], attempt)): each for each in swaps(aims, at)}
        yield from map(aimed, by_ward.values())
    yield aimed([aim for aim in aims if not any(burden(aim))])  # "Up to" lets it do without.


def _targetable(candidate: Candidate, choice: Choice) -> list[Aim]:
    board = candidate.analysis.board
    players: dict[Id, Aim] = {player.id: at for at, player in enumerate(board.state.players)}
    lists = candidates(board, candidate.proposal, choice.x)
    ids = dict.fromkeys([id for each in lists for id in each.ids])
    return [board.by_id(id) or players[id] for id in ids]


def _burden(board: Board, aim: Aim, attempt: Attempt) -> tuple[int, int]:
    """How many costs of its wards are neither mana nor life, and how much of those two they ask."""
    others = amount = 0
    for due in wards_on(board, aim, attempt):
        for cost in (due.toll and due.toll.costs) or (None,):
            match cost:
                case PayMana(mana):
                    amount += mana.mana_value()
                case PayLife(int(life)):
                    amount += life
                case _:
                    others += 1
    return others, amount
