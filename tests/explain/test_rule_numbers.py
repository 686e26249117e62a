"""Every rule that the source or the docs cite is in the Comprehensive Rules."""

import re
from pathlib import Path

import pytest

from castable.explain.costs import KEYWORD_RULES

CHECKOUT = Path(__file__).resolve().parents[2]
_NUMBER = r"[1-9]\d\d(?:\.\d+(?:[a-z](?:-[a-z])?)?)?"
_AFTER_CR = re.compile(rf"\bCR\s+({_NUMBER}(?:(?:,| and| or|;)\s+{_NUMBER})*)\b")
_QUOTED = re.compile(r'"([1-9]\d\d\.\d+[a-z]?)"')


@pytest.fixture(scope="module")
def rules(shared):
    text = (shared / "data" / "MagicCompRules.txt").read_text(encoding="utf-8-sig")
    return dict(re.findall(r"^(\d{3}(?:\.\d+[a-z]?)?)\.? (.*)", text, re.M))


def cited(text):
    for run in (*_AFTER_CR.findall(text), *_QUOTED.findall(text)):
        for number in re.findall(_NUMBER, run):
            first, _, last = number.partition("-")
            yield first
            if last:
                yield first[:-1] + last


def test_citations_are_found_in_each_form():
    text = 'x  # CR 601.2f-h, 118.3 and 305\nReason("mana", "702.138a")'
    assert list(cited(text)) == ["601.2f", "601.2h", "118.3", "305", "702.138a"]


def test_every_cited_rule_exists(rules):
    files = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]
    files += [path for part in ("models", "solver") for path in (CHECKOUT / part).rglob("*.py")]
    found = {(path, n) for path in files for n in cited(path.read_text(encoding="utf-8"))}
    assert len(found) > 300
    assert not sorted(f"{path.name}: {n}" for path, n in found if n not in rules)


def test_each_keyword_cites_its_own_rule(rules):
    for keyword, number in KEYWORD_RULES.items():
        assert rules[number.rstrip("abcdefgh")].lower() == keyword
