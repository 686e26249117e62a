"""Every rule that the source or the docs cite is in the Comprehensive Rules."""

import re
from pathlib import Path

import pytest

from castable.explain.costs import KEYWORD_RULES

CHECKOUT = Path(__file__).resolve().parents[2]
_NUMBER = r"[1-9]\d\d(?:\.\d+(?:[a-z]{1,2}(?:-[a-z])?)?)?"
_AFTER_CR = re.compile(rf"\bCR\s+({_NUMBER}(?:(?:,| and| or|;)\s+{_NUMBER})*)\b")
_QUOTED = re.compile(r'"([1-9]\d\d\.\d+[a-z]?)"')


# The shared text is of June 2026. These tables bring its numbers to the edition of November.
_MOVED = {
    "712.4": "713.1", "712.8a": "712.6a", "712.8c": "712.6b", "712.8d": "712.6c",
    "712.8e": "712.6d", "712.8f": "712.6e", "712.11": "712.8", "712.11a": "712.8a",
    "712.11b": "712.8b", "712.11c": "712.8c", "712.11d": "712.8d", "712.12": "712.9",
    "712.13": "712.10", "712.14": "712.11", "712.14a": "712.11a", "712.16": "712.13",
    "310.8": "310.9", "310.9": "310.10", "310.10": "310.11", "310.11": "310.12",
    "310.11a": "310.12a", "310.11b": "310.12b", "704.5w": "704.5x", "704.5x": "704.5y",
    "704.5y": "704.5z", "704.5z": "704.5aa", "712.1": "712.1", "712.2": "712.2", "712.3": "712.3",
}  # fmt: skip
_ADDED = {
    **dict.fromkeys(("111.10x", "122.1j", "700.17", "701.70a", "701.71a", "701.72a"), ""),
    **dict.fromkeys(("702.195a", "702.196a", "702.196b", "310.8", "704.5w"), ""),
    "702.196": "Beam me up",
}


def renumbered(number):
    """The rule's number now. None for the parts of 712 that are not in `_MOVED`."""
    if number in _MOVED or number.startswith("712."):
        return _MOVED.get(number)
    if 713 <= int(number[:3]) <= 733:
        return f"{int(number[:3]) + 1}{number[3:]}"
    return re.sub(r"^506\.([67])", lambda found: f"506.{int(found[1]) + 1}", number)


@pytest.fixture(scope="module")
def rules(shared):
    text = (shared / "data" / "MagicCompRules.txt").read_text(encoding="utf-8-sig")
    found = re.findall(r"^(\d{3}(?:\.\d+[a-z]?)?)\.? (.*)", text, re.M)
    return {renumbered(number): rule for number, rule in found} | _ADDED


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
