"""What every explanation must satisfy, over generated positions and the shared cases."""

import pytest
import yaml

import castable
from tests.explain.checks import UNPAID, check_conflicts, check_fix, fixes_of
from tests.proof.positions import generate

NOT_POSITION = {"expect", "note", "source", "tags"}


def unpaid_plays(position, cards):
    for card in cards:
        for play in castable.why(position, card):
            assert len({reason.code for reason in play.reasons}) <= 3
            if any(reason.code in UNPAID and reason.rule != "302.6" for reason in play.reasons):
                yield play


def generated(seeds):
    for seed in seeds:
        data = generate(seed)
        position = castable.Position.from_dict(data)
        names = [c["name"] for c in data["cards"] if c["name"] in ("First", "Second", "Adept")]
        for play in unpaid_plays(position, names):
            yield position, play


def test_each_conflict_fails_alone_and_is_minimal():
    assert sum(check_conflicts(*each) for each in generated(range(120))) > 80


def test_each_fix_works_and_is_minimal():
    plays = list(generated(range(150, 300)))
    fixed = [(position, play) for position, play in plays if fixes_of(play)]
    assert len(fixed) > 0.95 * len(plays) > 90
    for position, play in fixed:
        check_fix(position, play)


@pytest.mark.parametrize("name", ["escape-and-explore", "bug-reports", "mechanics"])
def test_the_shared_cases_get_their_reasons_and_fixes_that_work(shared, all_cards, name):
    text = (shared / "cases" / f"{name}.yaml").read_text(encoding="utf-8")
    checked = 0
    for case in yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        refused = [want for want in case["expect"] if want.get("legal") is False]
        position = castable.Position.from_dict({k: case[k] for k in case.keys() - NOT_POSITION})
        for want in (want for want in refused if "reason" in want):
            plays = castable.why(position, want["card"])
            codes = {reason.code for play in plays for reason in play.reasons}
            assert want["reason"] in codes, case["name"]
        for play in unpaid_plays(position, dict.fromkeys(want["card"] for want in refused)):
            if fixes_of(play):
                check_fix(position, play)
                checked += 1
    assert checked > 5
