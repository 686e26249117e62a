"""Scores a payment from its steps, as the referee has replayed them."""

from collections import Counter
from collections.abc import Iterator

from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable.legality.afterwards import Losses, missed_after
from castable.legality.terms import Terms
from castable.payment.encode.appraisal import VERBS
from castable.payment.objective import Level
from castable.referee import Referee
from castable.referee.pool import letters
from castable.referee.steps import Step, TotalCost
from castable.structs import replace
from castable.worth import ManaBonus
from castable_models.mana import COLORS
from castable_models.position.state import Id
from castable_models.vocabulary.costs import TapSymbol, Use, Verb, is_own
from castable_models.vocabulary.footprint import LEAVING
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

Scores = Counter[Level]
_DESTINATIONS = {
    Verb.SACRIFICE: Zone.GRAVEYARD, Verb.DISCARD: Zone.GRAVEYARD, Verb.RETURN: Zone.HAND,
    Verb.TO_GRAVEYARD: Zone.GRAVEYARD,
}  # fmt: skip


def scores_of_steps(terms: Terms, steps: tuple[Step, ...], referee: Referee) -> Scores:
    """What these steps add to each level, whatever comes after them."""
    board, worth, uses = terms.board, terms.worth, terms.of_play.uses
    scores = Scores({Level.LIFE: referee.receipt.life})
    scores[Level.STEPS] = sum([s.id is not None and "counters" not in s.do for s in steps])
    scores[Level.FLOATING] = sum(map(_mana_thrown_away, steps))
    now: dict[Id, GameObject] = {}
    for step in _parts(terms, steps):
        first = None if step.id is None else board.by_id(step.id)
        if first is None:
            continue
        obj = now.get(first.id, first)
        if step.do == "mana" and worth and (ability := _ability(first, step)):
            scores[Level.WORTH] += worth.of_activation(first, ability).amount
        elif step.counter and worth:
            each = worth.of_counter(first, step.counter, step.do == "put_counters").amount
            scores[Level.WORTH] += each * (step.amount or 0)
        elif verb := VERBS.get(step.do):
            if worth:
                scores[Level.WORTH] += (uses.get((obj.id, verb)) or worth.of_use(obj, verb)).amount
            if obj is first and verb not in (Verb.REVEAL, Verb.CHOOSE):
                scores[Level.VALUES] += terms.value_of(first)
            if verb in LEAVING and obj.zone is Zone.GRAVEYARD:
                scores[Level.USEFUL] += has_use(board, obj)
            elif verb in LEAVING and obj.zone is first.zone:
                scores[Level.GIVEN_UP] += obj.zone in (Zone.BATTLEFIELD, Zone.HAND)
            if verb in _DESTINATIONS:
                now[obj.id] = board.moved(obj, _DESTINATIONS[verb])
            elif verb in (Verb.TAP, Verb.UNTAP):
                now[obj.id] = replace(obj, entry=replace(obj.entry, tapped=verb is Verb.TAP))
    return scores


def _mana_thrown_away(step: Step) -> int:
    """What is paid for an ability that adds no mana. It is as wasted as mana left floating."""
    paid = [part.mana or "" for part in step.costs if part.do == "pay" and step.mana == ""]
    return letters("".join(paid)).total() if paid else 0


def _ability(obj: GameObject, step: Step) -> ManaAbility | None:
    abilities = obj.traits.of(ManaAbility)
    return next((each for each in abilities if step.ability in (None, each.text)), None)


def _parts(terms: Terms, steps: tuple[Step, ...]) -> Iterator[Step]:
    """Each step and what pays for it, with a step for a source that its own effect sacrifices."""
    for step in steps:
        obj = terms.board.by_id(step.id) if step.do == "mana" and step.id is not None else None
        ability = obj and _ability(obj, step)
        yield from step.costs or (_own_costs(ability, step) if ability else ())
        yield step
        if obj and ability and ability.then_sacrifice:
            held = dict(obj.entry.counters)
            emptied = any(
                [part.counter and held.get(part.counter) == part.amount for part in step.costs]
            )
            if ability.then_sacrifice == "always" or emptied:
                yield Step(Verb.SACRIFICE.value, step.id)


def _own_costs(ability: ManaAbility, step: Step) -> Iterator[Step]:
    """What the ability does to its source. Another engine's step may leave that unsaid."""
    for cost in ability.cost:
        if isinstance(cost, TapSymbol):
            yield Step(Verb.TAP.value, step.id)
        elif isinstance(cost, Use) and is_own(cost):
            yield Step(cost.verb.value, step.id)


def scores_of(
    terms: Terms, steps: tuple[Step, ...], after: Referee, known: Losses | None = None
) -> tuple[Scores, bool]:
    """The scores of a whole payment, and whether what it leaves affordable is proved."""
    scores = scores_of_steps(terms, steps, after)
    scores[Level.DYING] = int(after.receipt.lethal)
    scores[Level.FLOATING] += len(after.pool)
    spent = list(_mana_spent(terms, steps))
    scores[Level.COLORS_MISSED] = len(set(COLORS) - {letter for letter, _, _ in spent})
    for bonus in terms.of_play.bonuses:
        if sum([_earns(bonus, *mana) for mana in spent]) < bonus.at_least:
            scores[Level.WORTH] += bonus.loss.amount
    missed, proved = missed_after(terms, after, known)
    reserves = terms.of_play.reserves if missed else ()
    plays = len(missed) - len(reserves)
    scores[Level.STRANDED] = sum(missed[:plays])
    scores[Level.WORTH] += sum(
        [r.loss.amount for r, lost in zip(reserves, missed[plays:], strict=True) if lost]
    )
    return scores, proved


def levels_of(
    terms: Terms, total: TotalCost, steps: tuple[Step, ...], cost: int
) -> dict[Level, int]:
    """A payment's score on each level of its objective, which gave it this cost."""
    if all([len(rank) == 1 for rank in terms.ranks]):
        parts = zip(terms.ranks, terms.objective.split(cost), strict=True)
        return {rank[0][0]: part // rank[0][1] for rank, part in parts}
    after = Referee(terms.board)
    if total.attempt.action != "land":
        after = after.pay(total, steps)
    scores, _ = scores_of(terms, steps, after)
    return {level: scores[level] for rank in terms.ranks for level, _ in rank}


def _mana_spent(
    terms: Terms, steps: tuple[Step, ...]
) -> Iterator[tuple[str, GameObject | None, ManaAbility | None]]:
    """Each mana spent on the play itself, with its maker and ability where the steps say."""
    made = {step.id: step for step in steps if step.do == "mana"}
    for step in steps:
        if step.do != "pay":
            continue
        lots = [(each.mana, each.id) for each in step.spent] or [(step.mana or "", None)]
        for mana, id in lots:
            maker = None if id is None else terms.board.by_id(id)
            ability = _ability(maker, made[id]) if maker and id in made else None
            yield from [(letter, maker, ability) for letter in letters(mana).elements()]


def _earns(
    bonus: ManaBonus, letter: str, maker: GameObject | None, ability: ManaAbility | None
) -> bool:
    if letter not in bonus.types or (bonus.snow and not (maker and "snow" in maker.traits.types)):
        return False
    if bonus.makers is None:
        return True
    return bool(maker and ability and maker.id in bonus.makers and bonus.ability in (None, ability))
