"""Instructions that double, move and share out counters and damage."""

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.referee.symmetry import splits
from castable.resolving.designations import true_counters
from castable.resolving.instructions.damage import deal
from castable.resolving.instructions.permanents import add_counters
from castable.resolving.run import Aim, Run, handles
from castable.resolving.triggers import carry_out
from castable_models.vocabulary.effects import (
    AnotherCounter,
    ClearCounters,
    Damage,
    Divide,
    DoubleCounters,
    MoveCounters,
)


def _counters(obj: GameObject, kind: str | None) -> list[tuple[str, int]]:
    """Its counters of this kind, or of every kind."""
    return [each for each in true_counters(obj.entry.counters) if kind in (None, each[0])]


def _remove(run: Run, obj: GameObject, kind: str, count: int) -> None:
    if now := run.current(obj):
        carry_out(run.game, run.game.now.with_counters(now, kind, -count))


@handles(DoubleCounters)
def _double(run: Run, double: DoubleCounters) -> None:
    for obj in run.objects(double.what):
        for kind, count in _counters(obj, double.kind):
            add_counters(run, obj, kind, count)


@handles(AnotherCounter)
def _another(run: Run, more: AnotherCounter) -> None:
    for obj in run.objects(more.what):
        if kinds := [kind for kind, _ in _counters(obj, None)]:
            kind = run.game.choose(kinds, run.controller)
            run.decide("counter", [obj], kind)
            add_counters(run, obj, kind, 1)


@handles(ClearCounters)
def _clear(run: Run, clear: ClearCounters) -> None:
    game, removed = run.game, 0
    for aim in run.aims(clear.what):
        if isinstance(aim, int):
            had = game.player(aim).counters
            lost = true_counters(had)
            game.change(aim, counters=tuple(each for each in had if each not in lost))
            removed += sum(count for _, count in lost)
        elif now := run.current(aim):
            for kind, count in _counters(now, clear.kind):
                _remove(run, now, kind, count)
                removed += count
    run.many, run.many_each, run.done = removed, {}, removed > 0


@handles(MoveCounters)
def _move(run: Run, move: MoveCounters) -> None:
    """CR 122.5: unless both objects are there, and they are two, nothing moves."""
    it, that = run.it, run.that
    origins = run.objects(move.origin)
    run.it, run.that = it, that
    goals = run.objects(move.what)
    if len(origins) > 1 or len(goals) > 1:
        raise Undecided("unread")
    there = _counters(origins[0], move.kind) if origins and goals and origins != goals else []
    if move.count is not None and there:
        kind, count = run.game.choose(there, run.controller)
        if len(there) > 1:
            run.decide("move counter", answer=kind)
        there = [(kind, min(count, run.number(move.count)))]
    for kind, count in there:
        _remove(run, origins[0], kind, count)
        add_counters(run, goals[0], kind, count)
    run.done = bool(there)


def _shares(run: Run, amount: int, aims: list[Aim]) -> list[int]:
    """A stack entry does not hold the division, so it is chosen now."""
    if amount < len(aims) or run.may_have_lost_targets:
        raise Undecided("hidden")
    spare = amount - len(aims)
    extras = run.game.choose(splits(spare, [spare] * len(aims)), run.controller)
    shares = [1 + extra for extra in extras]
    if len(aims) > 1:
        run.decide("divide", aims, ", ".join(map(str, shares)))
    return shares


@handles(Divide)
def _divide(run: Run, divide: Divide) -> None:
    whole = divide.whole
    amount = run.number(whole.amount if isinstance(whole, Damage) else whole.count)
    aims = run.aims(whole.what)
    if not (aims and amount):
        return
    shares = [amount // len(aims)] * len(aims) if divide.evenly else _shares(run, amount, aims)
    if isinstance(whole, Damage):
        dealer = run.current(run.source) or run.source
        deal(run, [(dealer, aim, share) for aim, share in zip(aims, shares, strict=True)])
        return
    for aim, share in zip(aims, shares, strict=True):
        if not isinstance(aim, int):
            add_counters(run, aim, whole.kind, share)
