"""The one search over orders of mana abilities. Its callers give only their goal and pruning."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

from castable.budget import spend
from castable.referee.referee import Referee

Node = TypeVar("Node")
Move = TypeVar("Move")


def best_first(
    start: Node,
    moves: Callable[[Node], Iterable[tuple[Move, Referee]]],
    after: Callable[[Node, Move, Referee], Node | None],
    rank: Callable[[Node], tuple[int, ...]],
    setting: Callable[[Node, Move], Hashable] = lambda *_: None,
    seen: set[Hashable] | None = None,
) -> Iterator[tuple[Node, Iterator[Node]]]:
    """Each node that activations lead to, lowest rank first, with the new nodes just beyond it.

    Those are worked out as the caller asks for them, or else when it asks for the next node.
    `after` gives the node that a move leads to, or None to go no further that way. A move is
    skipped if an earlier one, in the same `setting`, left the same game up to symmetry for the
    same life. Searches that share `seen` skip each other's.
    """
    known = set() if seen is None else seen
    numbers = count()
    queue = [(rank(start), next(numbers), start)]

    def beyond(node: Node) -> Iterator[Node]:
        for move, referee in moves(node):
            spend(20)
            key = referee.key(), referee.receipt.life, setting(node, move)
            if key not in known and (later := after(node, move, referee)) is not None:
                known.add(key)
                heappush(queue, (rank(later), next(numbers), later))
                yield later

    while queue:
        *_, node = heappop(queue)
        following = beyond(node)
        yield node, following
        for _ in following:
            pass
