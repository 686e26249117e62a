"""A payment that is taken on trust comes to what the referee makes of it."""

import pytest

import castable
from castable.referee import Referee
from castable.referee.unchecked import paid_unchecked
from tests.proof.positions import generate


def told(events):
    """The referee gives the source of a `mana` event as it is before or after the tap."""
    return [
        (e.name, e.obj and (e.obj.id if e.name == "mana" else e.obj.entry), e.player, e.dies)
        for e in events
    ]


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_the_state_and_the_events_are_the_referees(seeds):
    verbs = set()
    for seed in seeds:
        for play in castable.legal_plays(castable.Position.from_dict(generate(seed))):
            best = play.verdict == "legal" and play.action != "land" and play._best_payment()
            if not best or best.receipt.floating:
                continue
            if now := paid_unchecked(play._board, best.total, best.steps):
                referee = Referee(play._board).pay(best.total, best.steps)
                assert now.state == referee.state, seed
                assert told(now.events) == told(referee.history), seed
                verbs.update(part.do for step in best.steps for part in (step, *step.costs))
    assert verbs >= {"mana", "tap", "sacrifice", "life"}
