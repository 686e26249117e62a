"""Instructions that deal damage (CR 120.3)."""

from collections.abc import Sequence

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.game.events import Event
from castable.resolving.run import Aim, Run, handles
from castable.resolving.stack import GONE
from castable.resolving.triggers import adopt, happen
from castable_models.vocabulary import effects
from castable_models.vocabulary.terms import StatOf, Zone


def deal(run: Run, blows: Sequence[tuple[GameObject, Aim, int]]) -> None:
    """Each dealer deals so much damage, all at once (CR 120.4)."""
    events: list[Event] = []
    for dealer, aim, amount in blows:
        victim = aim if isinstance(aim, int) else run.current(aim)
        if victim is None or amount <= 0:
            continue
        events += adopt(run.game, run.game.now.damaging(victim, amount, dealer))
    run.memory.note("damaged", [e.obj for e in events if e.name == "damage" and e.obj])
    run.memory.damage += sum(event.x for event in events if event.name == "damage")
    for event in events:
        is_deadly = event.dealer is not None and "deathtouch" in event.dealer.traits.keywords
        if event.name == "damage" and event.obj and is_deadly:
            run.game.touched.add(event.obj.id)
    happen(run.game, events)


@handles(effects.Damage)
def _damage(run: Run, damage: effects.Damage) -> None:
    amount = run.number(damage.amount)
    is_its_own = damage.dealer == effects.SOURCE
    if not is_its_own and (not run.it or run.it[0].entry.card is GONE):
        raise Undecided("unread")  # It deals it as it last was, which the stack does not hold.
    last = run.source if is_its_own else run.it[0]
    dealer = run.current(last) or last
    aims = run.aims(damage.what, "deal damage to") if amount else []
    deal(run, [(dealer, aim, amount) for aim in aims])


@handles(effects.Fight)
def _fight(run: Run, fight: effects.Fight) -> None:
    """CR 701.14b: if either has gone, no damage is dealt."""
    firsts = [obj for obj in run.objects(fight.first) if obj.zone is Zone.BATTLEFIELD]
    aims = [aim if isinstance(aim, int) else run.current(aim) for aim in run.aims(fight.what)]
    blows = [(first, aim) for first in firsts for aim in aims if aim is not None]
    if fight.mutual:
        blows += [(aim, first) for first, aim in blows if not isinstance(aim, int)]
    powers = [value(StatOf("power", "subject"), run.context(dealer)) for dealer, _ in blows]
    deal(run, [(*blow, power) for blow, power in zip(blows, powers, strict=True)])
    run.it = firsts
