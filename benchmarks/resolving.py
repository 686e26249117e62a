"""python -m benchmarks.resolving CASES.jsonl.gz... [--top N] [--every N]

The share of legal casts that resolve in full: the spell and all that it sets off, with the first
outcome of each. What is missing from the rest is ranked by the casts that it spoils.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import castable

_MOST_RESOLUTIONS = 60
"""A loop of triggers ends here."""
_OF_THE_CASE = ("name", "tags", "expect", "source", "note")


def positions(path: Path, every: int) -> Iterator[castable.Position]:
    with gzip.open(path, "rb") as lines:
        for case in list(map(json.loads, lines))[::every]:
            yield castable.Position.from_dict({k: case[k] for k in case if k not in _OF_THE_CASE})


def missing(position: castable.Position, play: castable.Play) -> set[tuple[str, str]]:
    """The code and the words of each thing that is not modelled."""
    depth, reasons = len(position.stack), []
    try:
        outcome = position.outcomes(play)[0]
        for _ in range(_MOST_RESOLUTIONS):
            reasons += outcome.not_modelled
            if outcome.lost or len(outcome.position.stack) <= depth:
                return {(each.code, f"{each.card}: {each.text}") for each in reasons}
            outcome = castable.resolve(outcome.position)[0]
    except castable.UnsureError as error:
        return {("unread", str(error))}
    return {("limit", f"{play.card}: its triggers do not end")}


def report(path: Path, top: int, every: int) -> None:
    casts = [
        missing(position, play)
        for position in positions(path, every)
        for play in castable.legal_plays(position)
        if play.action == "cast" and play.verdict == "legal"
    ]
    whole = sum(not gaps for gaps in casts)
    hidden = sum({code for code, _ in gaps} == {"hidden"} for gaps in casts)
    print(f"{path.name}: {len(casts)} legal casts, {whole / len(casts):.1%} resolve in full")
    print(f"{hidden / len(casts):.1%} more lack only an unknown card or an opponent's choice")
    for (code, words), count in Counter(gap for gaps in casts for gap in gaps).most_common(top):
        print(f"{count:5} {code:6} {' '.join(words.split())[:170]}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--top", type=int, default=30, help="how many gaps to list")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth position")
    arguments = parser.parse_args()
    for path in arguments.cases:
        report(path, arguments.top, arguments.every)


if __name__ == "__main__":
    main()
