"""Sorts disagreements by cause, before they are shrunk and again afterwards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from castable.checking.results import Data, Result
from castable.comparing.causes import DisagreementCause
from castable.comparing.disagreements import Disagreement
from castable.comparing.work import MinimalCase, disagreements_in

_MOST_NAMED = 5


@dataclass
class CauseGroup:
    example: Disagreement
    number: int
    """Of the position that the example is from."""
    positions: set[int] = field(default_factory=set)
    cards: Counter[str] = field(default_factory=Counter)


def grouped(results: Iterable[Result], across_positions: bool = True) -> list[CauseGroup]:
    """A group for each cause. Its example is the one that promises to shrink furthest."""
    groups: dict[tuple[DisagreementCause, int], CauseGroup] = {}
    for result in results:
        for found in disagreements_in(result.outcome):
            key = found.cause, 0 if across_positions else result.number
            group = groups.setdefault(key, CauseGroup(found, result.number))
            if found.mana_value < group.example.mana_value:
                group.example, group.number = found, result.number
            group.positions.add(result.number)
            group.cards.update(filter(None, [found.card]))
    return list(groups.values())


def merged(
    groups: list[CauseGroup], minimal: list[MinimalCase], across_positions: bool = True
) -> list[Data]:
    """The smallest case of each cause that is left after shrinking, the commonest cause first.

    `minimal` has a case for each group.
    """
    alike: dict[tuple[DisagreementCause, int], list[int]] = {}
    for at in range(len(minimal)):
        key = (
            minimal[at].cause or groups[at].example.cause,
            0 if across_positions else groups[at].number,
        )
        alike.setdefault(key, []).append(at)
    counted = []
    for (cause, number), places in alike.items():
        if _is_compound(cause, [other for other, where in alike if where == number]):
            continue
        case = min((minimal[at] for at in places), key=lambda each: each.objects).case
        count = len(set().union(*(groups[at].positions for at in places)))
        cards = sum((groups[at].cards for at in places), Counter[str]())
        note = f"{case['note']}\n{_extent(count, cards)}" if count > 1 else case["note"]
        counted.append((count, case | {"note": note}))
    return [case for _, case in sorted(counted, key=lambda pair: -pair[0])]


def _is_compound(cause: DisagreementCause, causes: list[DisagreementCause]) -> bool:
    """Whether it is just two or more of the others at once."""
    parts = [other for other in causes if other.explains(cause) and not cause.explains(other)]
    return bool(parts) and set(cause.marks) == {mark for part in parts for mark in part.marks}


def _extent(count: int, cards: Counter[str]) -> str:
    names = "; ".join(name for name, _ in cards.most_common(_MOST_NAMED))
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return f"{count} positions are like it" + (f", with {names}{more}." if names else ".")
