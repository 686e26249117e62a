"""Times `plan` in main phases, and counts how often it can tell whether a card can be cast."""

import time
from collections import Counter
from collections.abc import Sequence
from statistics import median

import castable
from benchmarks.positions import Data
from castable import Position
from castable.planning.profile import profile_of
from castable_models.position.state import YOU


def _timed(position: Position, cast: Sequence[str]) -> tuple[float, castable.Plan]:
    start = time.process_time()
    plan = castable.plan(position, cast)
    return (time.process_time() - start) * 1000, plan


def _spread(times: list[float]) -> str:
    p99 = sorted(times)[len(times) * 99 // 100]
    return f"median {median(times):.0f} ms, p99 {p99:.0f} ms, longest {max(times):.0f} ms of CPU"


def report(documents: list[Data], every: int) -> None:
    """For `cast`, each different spell in the hand is asked for, where the library is known."""
    states = [(position, position._state) for position in map(Position.from_dict, documents)]
    mains = [p for p, state in states if state.active == YOU and "main" in state.step][::every]
    if not mains:
        print("None of the positions is in your main phase.")
        return
    for position in mains:  # The cards are read before the clock starts.
        castable.plan(position, limit=1)
    best = [_timed(position, ()) for position in mains]
    proved = sum(plan.optimal for _, plan in best)
    print(f"most mana: {len(mains)} positions, {_spread([ms for ms, _ in best])}; {proved} proved")
    asked = []
    for position in mains:
        you = position._state.players[YOU]
        if you.library_size == sum(bool(e.card) for e in (*you.library, *you.shuffled)):
            spells = [e.card.name for e in you.hand if e.card and not profile_of(e.card).is_land]
            asked += [_timed(position, [name]) for name in dict.fromkeys(spells)]
    if asked:
        found = Counter(plan.found for _, plan in asked)
        print(
            f"cast: {len(asked)} cards, {_spread([ms for ms, _ in asked])}; {found[True]} true, "
            f"{found[False]} false, {found[None]} null ({1 - found[None] / len(asked):.1%} told)"
        )
