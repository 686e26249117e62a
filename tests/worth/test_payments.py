"""The default payment is a good player's, whichever way round the position lists its cards."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

import castable
from castable.board.board import Board

pytestmark = pytest.mark.usefixtures("all_cards")

CASES = yaml.safe_load(Path(__file__).with_name("payments.yaml").read_text(encoding="utf-8"))
EXPECTED = ("play", "uses", "keeps", "targets")


def counted(names):
    return Counter(
        {n[2:] if n[0].isdigit() else n: int(n[0]) if n[0].isdigit() else 1 for n in names}
    )


@pytest.mark.parametrize("step", [1, -1], ids=["as listed", "reversed"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_default_payment(case, step):
    you = {
        key: value[::step] if isinstance(value, list) and key != "library" else value
        for key, value in case["you"].items()
    }
    data = {key: value for key, value in case.items() if key not in EXPECTED} | {"you": you}
    position = castable.Position.from_dict(data)
    card = case.get("play") or case["you"]["hand"][0]
    paid = next(play for play in castable.legal_plays(position) if play.face == card).payment
    gone = paid.sacrificed + paid.discarded + paid.exiled + paid.returned
    used = Counter(paid.tapped) | Counter(gone)
    assert used >= counted(case.get("uses", ())), used
    assert used.keys().isdisjoint(case.get("keeps", ())), used
    taken = {step.id for step in paid.steps if step.do in ("sacrifice", "exile", "return")}
    assert taken.isdisjoint(paid.targets)
    if "targets" in case:
        assert [Board(position._state).by_id(id).name for id in paid.targets] == case["targets"]
