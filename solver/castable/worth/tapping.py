"""The loss in tapping a permanent, and in activating a mana ability."""

from functools import lru_cache

from castable.board.objects import GameObject
from castable.worth.losses import GREATEST_LOSS, NO_LOSS, Loss
from castable.worth.profile import Profile, name_of, passes, profile
from castable.worth.survey import Survey, is_sick
from castable_models.caching import cached
from castable_models.oracle.worth import read_drawbacks
from castable_models.position.state import STEPS, YOU
from castable_models.vocabulary.costs import PayPlayerCounters
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.worth import Drawback, Hindrance

_DRAWBACKS = {
    Drawback.STAYS_TAPPED: (60, "leaves {}, which would not untap"),
    Drawback.SKIPS_UNTAP: (25, "lets {} untap as usual"),
    Drawback.HURTS_LATER: (30, "avoids the harm of tapping {}"),
    Drawback.STOPS_WORKING: (15, "leaves {} working"),
    Drawback.RETURNS: (45, "keeps {} on the battlefield"),
    Drawback.IS_LOST: (150, "keeps {}"),
    Drawback.GIVES_PERMANENT: (50, "avoids the gift that {} makes to an opponent"),
    Drawback.GIVES_LIFE: (12, "avoids the life that {} gives to opponents"),
    Drawback.POISONS: (60, "avoids the counters that {} gives you"),
}
_BEFORE_ATTACKS = frozenset(STEPS[: STEPS.index("declare_attackers")])
_BEFORE_BLOCKS = _BEFORE_ATTACKS | {"declare_attackers"}
_EVASIVE = frozenset({"flying", "menace", "trample", "double strike", "lifelink", "shadow"})
_GOOD_BLOCKER = frozenset({"flying", "reach", "deathtouch", "first strike"})
_IDLE = Loss(2)
_SLIGHT = Loss(1)


def of_tapping(survey: Survey, obj: GameObject) -> Loss:
    """All that is lost by tapping the permanent, for whatever reason."""
    known = profile(obj)
    loss = of_being_untapped(survey, obj, known)
    if known.facts.pays_off_tapped:
        loss = Loss(loss.amount // 5)
    for drawback in known.facts.when_tapped:
        loss += _drawback(drawback, name_of(obj))
    if survey.active_others:
        for hindrance in _hindrances(survey, obj):
            if hindrance.drawback:
                loss += _drawback(hindrance.drawback, name_of(obj))
    if obj.entry.counters and dict(obj.entry.counters).get("stun"):  # CR 122.1d
        loss += _drawback(Drawback.SKIPS_UNTAP, name_of(obj))
    return loss


def of_being_untapped(survey: Survey, obj: GameObject, known: Profile) -> Loss:
    """What the permanent could still do before it next untaps: mana, abilities and combat."""
    loss, may_tap = _IDLE, not (known.is_creature and is_sick(obj))
    if may_tap and ManaAbility in obj.traits.by_kind:
        loss = survey.of_mana(survey.output(obj))
        if known.riders:
            loss += Loss(3)
    if may_tap and known.has_tap_ability:
        amount = 6 if known.to_use > 1 else 12
        is_usable = _is_within_reach(survey, obj, known.to_use)
        loss += Loss(amount, f"leaves {name_of(obj)} for its ability") if is_usable else _SLIGHT
    if known.is_creature:
        loss += _of_combat(survey, obj, known)
    elif known.to_animate is not None and any(_combat_to_come(survey)):
        is_usable = _is_within_reach(survey, obj, known.to_animate)
        loss += Loss(14, f"leaves {name_of(obj)} to become a creature") if is_usable else _SLIGHT
    return loss


def _is_within_reach(survey: Survey, obj: GameObject, mana: int) -> bool:
    """Whether the other sources could make this much, and one more for the play in hand."""
    return not mana or survey.mana - survey.output(obj).most > mana


def _combat_to_come(survey: Survey) -> tuple[bool, bool]:
    """Whether you may attack, and whether you may block, before your next untap step."""
    state = survey.board.state
    if state.active == YOU:
        return state.step in _BEFORE_ATTACKS, True
    return False, state.step in _BEFORE_BLOCKS or state.active < len(state.players) - 1


def _of_combat(survey: Survey, obj: GameObject, known: Profile) -> Loss:
    traits, state = obj.traits, survey.board.state
    attacks, blocks = _combat_to_come(survey)
    power = max(3 if traits.power is None else traits.power, 0)
    toughness = max(3 if traits.toughness is None else traits.toughness, 0)
    if not power or is_sick(obj) or known.facts.cannot_attack or "defender" in traits.keywords:
        attacks = False
    if known.facts.cannot_block or "decayed" in traits.keywords:
        blocks = False
    for hindrance in _hindrances(survey, obj):
        attacks = attacks and not hindrance.stops_attack
        blocks = blocks and not hindrance.stops_block
    block = 17 + power + toughness + 2 * len(traits.keywords & _GOOD_BLOCKER) if blocks else 0
    if attacks:
        attack = 20 + (6 + 2 * len(traits.keywords & _EVASIVE)) * power
        amount = attack + (block if "vigilance" in traits.keywords else block // 2)
        return Loss(min(amount, 500), f"leaves {name_of(obj)} to attack")
    if not blocks:
        return Loss(1 + (power + toughness > 4))
    if state.active != YOU and state.step == "declare_attackers":
        block *= 2
    return Loss(min(block, 500), f"leaves {name_of(obj)} to block")


def _hindrances(survey: Survey, obj: GameObject) -> list[Hindrance]:
    return [
        hindrance
        for source in survey.active_others
        for hindrance in profile(source).facts.hinders
        if passes(survey.board, source, hindrance.filter, obj)
    ]


def of_activating(obj: GameObject, ability: ManaAbility) -> Loss:
    """The drawbacks of a mana ability, beyond the objects and counters that pay for it."""
    triggered = profile(obj).facts.when_tapped_for_mana
    if not triggered and _is_harmless(ability):
        return NO_LOSS
    return _of_activating(name_of(obj), ability, triggered)


@cached(4096)
def _is_harmless(ability: ManaAbility) -> bool:
    return _of_activating("", ability, ()) == NO_LOSS


@lru_cache(maxsize=4096)
def _of_activating(name: str, ability: ManaAbility, triggered: tuple[Drawback, ...]) -> Loss:
    loss = NO_LOSS
    for drawback in read_drawbacks(ability) + triggered:
        loss += _drawback(drawback, name)
    for part in ability.cost:
        if isinstance(part, PayPlayerCounters):
            count = part.amount if isinstance(part.amount, int) else 1
            loss += Loss(min(15 * count, GREATEST_LOSS), f"saves {part.kind}")
    if ability.limit == "game":
        loss += Loss(40, f"saves the one use of {name}")
    elif ability.limit:
        loss += Loss(8)
    return loss


def _drawback(drawback: Drawback, name: str) -> Loss:
    amount, why = _DRAWBACKS[drawback]
    return Loss(amount, why.format(name))
