"""Instructions that deal damage (CR 120.3)."""

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.resolving.run import Aim, Run, handles
from castable.resolving.triggers import carry_out
from castable_models.vocabulary import effects
from castable_models.vocabulary.terms import StatOf, Zone


def _deal(run: Run, dealer: GameObject, aim: Aim, amount: int) -> None:
    victim = aim if isinstance(aim, int) else run.current(aim)
    if victim is None or amount <= 0:
        return
    if "deathtouch" in dealer.traits.keywords and not isinstance(victim, int):
        raise Undecided("unread")  # CR 704.5h asks what dealt it, which no entry holds.
    carry_out(run.game, run.game.now.damaging(victim, amount, dealer))


@handles(effects.Damage)
def _damage(run: Run, damage: effects.Damage) -> None:
    amount = run.number(damage.amount)
    dealer = run.current(run.source) or run.source
    for aim in run.aims(damage.what, "deal damage to") if amount else ():
        _deal(run, dealer, aim, amount)


@handles(effects.Fight)
def _fight(run: Run, fight: effects.Fight) -> None:
    """CR 701.14b: if either has gone, no damage is dealt."""
    firsts = [obj for obj in run.objects(fight.first) if obj.zone is Zone.BATTLEFIELD]
    aims = [aim if isinstance(aim, int) else run.current(aim) for aim in run.aims(fight.what)]
    blows = [(first, aim) for first in firsts for aim in aims if aim is not None]
    if fight.mutual:
        blows += [(aim, first) for first, aim in blows if not isinstance(aim, int)]
    powers = [value(StatOf("power", "subject"), run.context(dealer)) for dealer, _ in blows]
    for (dealer, aim), power in zip(blows, powers, strict=True):
        _deal(run, dealer, aim, power)
    run.it = firsts
