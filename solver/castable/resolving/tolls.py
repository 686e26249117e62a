"""Costs that are paid while a spell or ability resolves (CR 118.12, 608.2g)."""

from collections.abc import Iterator
from copy import copy
from itertools import tee

from castable.board.board import Board
from castable.board.context import Undecided
from castable.casting.prompts import answers
from castable.casting.tolls import toll_now
from castable.game.snapshot import Snapshot
from castable.legality import paying
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable.payment.solve import Payer
from castable.referee import Referee
from castable.resolving.run import Run
from castable.resolving.their_mana import may_afford
from castable.resolving.triggers import carry_out
from castable.structs import replace
from castable_models.position.state import YOU, Prompt
from castable_models.vocabulary.effects import Pay

PAYING = "pay"
"""The `choice` of the decision."""


def is_paid(run: Run, pay: Pay) -> bool:
    """Let the player pay, in any way, or decline. Raises Undecided if an opponent could pay."""
    payers = [aim if isinstance(aim, int) else aim.controller for aim in run.aims(pay.who)]
    if not payers:
        return False
    game, toll = run.game, toll_now(pay.toll, run.context())
    if payers != [YOU]:
        if toll.costs and not any(may_afford(game.board, each, toll.costs) for each in payers):
            return False
        raise Undecided("hidden")
    prompt = Prompt(run.source.entry.card, run.source.entry.face, toll.words, toll.costs)
    before, key = game.board, (game.state, prompt)
    if key not in game.listed:
        board = before.after(replace(game.state, prompt=prompt))
        candidate = Candidate(Analysis(board, Payer()), answers(board, prompt)[0])
        verdict = Ruling(candidate).verdict
        game.listed[key] = board, verdict, tee(_ways(candidate, verdict), 1)[0]
    board, verdict, ways = game.listed[key]
    if verdict == "unsure":
        run.gap(f"paying {toll.words}", optional=True)
    way = game.choose(copy(ways))
    if way is None:
        run.decide(PAYING, answer="no")
        return False
    paid = Referee(board).pay(way.total, way.steps).snapshot
    used = [obj for step in way.steps if step.id is not None and (obj := before.by_id(step.id))]
    run.decide(PAYING, used, toll.words)
    carry_out(game, _without_prompt(paid, before), before)
    return True


def _ways(candidate: Candidate, verdict: str) -> Iterator[ScoredPayment | None]:
    return best_first(paying.every(candidate, Choice()) if verdict == "legal" else iter(()))


def best_first(payments: Iterator[ScoredPayment]) -> Iterator[ScoredPayment | None]:
    """The best payment unless it loses the game, then None for declining, then the others."""
    best = next(payments, None)
    if best is None:
        yield None
        return
    yield from (None, best) if best.receipt.lethal else (best, None)
    yield from payments


def _without_prompt(paid: Snapshot, near: Board) -> Snapshot:
    return Snapshot(replace(paid.state, prompt=None), [near], paid.events)
