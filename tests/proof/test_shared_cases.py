"""The referee replays each payment for the shared cases, and the two engines agree on them."""

from itertools import islice

import pytest

import castable
from castable.board.board import Board
from castable_models.position.files import read_documents
from tests.proof.brute_force import replay
from tests.proof.compare import receipt_of

# Of each file: one position in so many is replayed, and one in so many of those goes to CP-SAT.
# The stress cases are there for the other tiers: CP-SAT alone takes minutes over them.
SAMPLES = {
    "escape-and-explore.yaml": (1, 1),
    "bug-reports.yaml": (1, 1),
    "mechanics.yaml": (1, 1),
    "stress.yaml": (1, 0),
    "decks.jsonl.gz": (1, 40),
    "arena.jsonl.gz": (20, 4),
    "pool.jsonl.gz": (50, 4),
}


def replay_all(position):
    board, count = Board(position._state), 0
    for play in castable.legal_plays(position):
        if play.verdict == "legal":
            assert play.payment, (position.name, play)
            after, _ = replay(board, play, play.payment)
            if play.action != "land":
                assert receipt_of(after.receipt) == receipt_of(play.payment), (position.name, play)
            count += 1
    return count


def compare_engines(position):
    ours, theirs = (castable.legal_plays(position, engine=e) for e in ("auto", "cp-sat"))
    assert [(p.key, p.verdict, p.x) for p in ours] == [(p.key, p.verdict, p.x) for p in theirs]
    for first, second in zip(ours, theirs, strict=True):
        if first.payment and first.payment.optimal and second.payment.optimal:
            assert first._best_payment().cost == second._best_payment().cost, (
                position.name,
                first,
            )


@pytest.mark.parametrize("name", SAMPLES)
def test_payments_replay_and_engines_agree(name, shared, all_cards):
    replayed_every, compared_every = SAMPLES[name]
    documents = islice(read_documents(shared / "cases" / name), 0, None, replayed_every)
    payments = 0
    for number, document in enumerate(documents):
        position = castable.Position(document.parse())
        payments += replay_all(position)
        if compared_every and number % compared_every == 0:
            compare_engines(position)
    assert payments >= 10


def test_a_child_has_the_plays_of_the_same_position_read_afresh(shared, all_cards):
    def plays(position):
        return [(play.key, play.id, play.verdict) for play in castable.legal_plays(position)]

    children = 0
    for position in islice(castable.load_all(shared / "cases" / "decks.jsonl.gz"), 0, None, 20):
        for play in castable.legal_plays(position):
            if play.action == "cast" and play.verdict == "legal":
                cast = position.apply(play)
                for child in (cast, castable.resolve(cast)[0].position):
                    assert plays(child) == plays(castable.Position.from_dict(child.to_dict()))
                    children += 1
    assert children > 100
