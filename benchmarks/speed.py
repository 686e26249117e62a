"""Times loading, listing and paying, beside the CP-SAT-only engine in the same run."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import castable
from benchmarks.positions import Data
from benchmarks.timing import with_another_land
from castable.payment.solve import Engine

TURN = 50


def timed(times: list[float], call: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    start = time.perf_counter()
    result = call(*arguments, **named)
    times.append(1000 * (time.perf_counter() - start))
    return result


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[int(share * (len(times) - 1))]


def warm_up(positions: list[Data]) -> None:
    """Read every card, and load the solvers, on positions that differ from those to be timed."""
    from castable.payment.model import solver  # noqa: F401

    for data in map(with_another_land, positions):
        castable.legal_plays(castable.Position.from_dict(data))


def measure(positions: list[Data], engine: Engine) -> dict[str, Any]:
    found: dict[str, Any] = {"loading": [], "listing": [], "payment": []}
    verdicts: Counter[str] = Counter()
    payments: Counter[str] = Counter()
    for data in positions:
        position = timed(found["loading"], castable.Position.from_dict, data)
        plays = timed(found["listing"], castable.legal_plays, position, engine=engine)
        if not plays:
            continue
        answered = plays[0]._ruling.candidate.analysis.payer.answered
        verdicts.update(answered)
        for play in (play for play in plays if play.action == "cast"):
            before = Counter(answered)
            timed(found["payment"], getattr, play, "payment")
            used = Counter(answered) - before
            payments["cp-sat" if used["cp-sat"] else "search"] += 1
    return found | {"tiers": {"verdicts": verdicts, "payments": payments}}


def _in_turns(positions: list[Data]) -> list[dict[str, list[float]]]:
    """The engines take turns, so that a machine's drifting speed falls on both alike."""
    found: list[dict[str, list[float]]] = [{"listing": [], "payment": []} for _ in range(2)]
    for start in range(0, len(positions), TURN):
        for times, engine in zip(found, ("auto", "cp-sat"), strict=True):
            measured = measure(positions[start : start + TURN], engine)
            for job in times:
                times[job] += measured[job]
    return found


def report(positions: list[Data], every: int) -> None:
    """The slow engine gets each `every`th position, and is compared on those."""
    warm_up(positions)
    ours = measure(positions, "auto")
    print(f"{len(positions)} positions, {len(ours['payment'])} payments; times in ms")
    for job in ("loading", "listing", "payment"):
        median, p99 = percentile(ours[job], 0.5), percentile(ours[job], 0.99)
        print(f"{job:8} median {median:.3f}, p99 {p99:.2f}, max {max(ours[job]):.0f}")
    for job, tiers in ours["tiers"].items():
        shares = (f"{tier} {n / tiers.total():.1%}" for tier, n in tiers.most_common())
        print(f"{job} settled by: {', '.join(shares)}")
    fast, slow = _in_turns(positions[::every])
    for job in ("listing", "payment"):
        median = percentile(slow[job], 0.5)
        ratio = median / percentile(fast[job], 0.5)
        whole = sum(slow[job]) / sum(fast[job])
        print(
            f"{job:8} median with CP-SAT only {median:.1f}: the tiers are {ratio:.0f} times as fast"
            f" at the median, and {whole:.0f} times in total"
        )
