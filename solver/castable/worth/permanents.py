"""The loss when a permanent leaves the battlefield, or its counters change."""

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable.board.printed import counter_boost
from castable.worth.losses import NO_LOSS, Loss
from castable.worth.profile import Profile, name_of, profile
from castable.worth.survey import Survey
from castable.worth.tapping import of_being_untapped
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

_GREATEST = 900
_PAYOFF = 90
_COMES_BACK = 120
_LEAVES_ANYWAY = frozenset({"evoke", "blitz", "unearth", "encore"})
_UNWANTED_COUNTERS = frozenset({"stun", "finality", "age", "doom", "bounty", "slumber", "ice"})


def body_value(obj: GameObject) -> int:
    """What a nonland permanent is worth by its cost, size and abilities."""
    traits, known = obj.traits, profile(obj)
    rate = 20 if known.facts.has_entry_effect else 30  # Part of its cost bought what is now done.
    value = rate * traits.mana_value + 15 * min(known.facts.lasting_lines, 4)
    if known.is_creature:
        sizes = [3 if size is None else max(size, 0) for size in (traits.power, traits.toughness)]
        value += (30 if obj.entry.token else 60) + 10 * sum(sizes)
    elif obj.entry.token:
        value += 10 + 10 * (ManaAbility in traits.by_kind or known.facts.draws)
    elif known.facts.lasting_lines:
        value += 50
    else:
        value = 20 + value // 10  # It has done all that it does.
    return min(value, _GREATEST)


def of_leaving(survey: Survey, obj: GameObject, verb: Verb) -> Loss:
    """The loss when a cost sacrifices, exiles or returns the permanent."""
    known, entry = profile(obj), obj.entry
    if verb is Verb.RETURN and not entry.token and entry.owner == YOU:
        value = _replay_cost(survey, obj, known)
    else:
        value = _land_value(survey, obj, known) if known.is_land else body_value(obj)
        if verb is Verb.SACRIFICE:
            value = max(value - _death_benefit(survey.board, obj, known), 5 + value // 10)
        if entry.commander:
            value += 40  # CR 903.8
    value += sum(_counters_value(kind) * count for kind, count in entry.counters if "/" not in kind)
    value = _in_context(survey.board, obj, value)
    if not entry.tapped:
        value += of_being_untapped(survey, obj, known).amount
    if entry.attacking and not entry.blocked:
        value += 10 * max(obj.traits.power or 0, 0)
    return Loss(min(value, _GREATEST), f"keeps {name_of(obj)}")


def _land_value(survey: Survey, obj: GameObject, known: Profile) -> int:
    output = survey.output(obj)
    value = max(220 - 15 * survey.lands, 80) + 60 * max(output.most - 1, 0)
    if not output.most and not known.has_tap_ability:
        value //= 2
    others = [o for o in survey.board.zone(YOU, Zone.BATTLEFIELD) if o.entry.id != obj.entry.id]
    left = "".join([survey.output(other).colors for other in others])
    value += 40 * any([color in survey.shares() and color not in left for color in output.colors])
    value += 4 * survey.of_mana(output).amount // max(output.by_tapping, 1)
    return (
        value
        + 25 * (known.has_tap_ability + (known.to_animate is not None))
        + 5 * known.facts.lasting_lines
    )


def _replay_cost(survey: Survey, obj: GameObject, known: Profile) -> int:
    """What it takes to have the permanent again once it is in your hand."""
    if known.is_land:
        value = 35 + 12 * known.facts.enters_tapped + survey.of_mana(survey.output(obj)).amount
    else:
        value = 25 + 20 * obj.traits.mana_value
    power, toughness = counter_boost(obj.entry.counters)
    return max(value + 10 * (power + toughness) - 30 * known.facts.has_entry_effect, 5)


def _death_benefit(board: Board, obj: GameObject, known: Profile) -> int:
    benefit = _PAYOFF * known.facts.pays_off_dying
    if obj.entry.token:
        return benefit
    keywords, counters = obj.traits.keywords, dict(obj.entry.counters)
    if counters.get("finality"):  # CR 122.1h
        return 0
    comes_back = (
        known.facts.returns_from_dying
        or ("undying" in keywords and not counters.get("+1/+1"))  # CR 702.93a
        or ("persist" in keywords and not counters.get("-1/-1"))  # CR 702.79a
        or has_use(board, board.moved(obj, Zone.GRAVEYARD))
    )
    return benefit + _COMES_BACK * comes_back


def _in_context(board: Board, obj: GameObject, value: int) -> int:
    """Its value, given what is attached to it or aimed at it, and whether it is yours to keep."""
    entry = obj.entry
    for other in board.objects(Zone.BATTLEFIELD):
        if other.entry.attached_to == entry.id:
            if other.controller != YOU:
                value //= 3
            else:
                value += body_value(other) if "aura" in other.traits.types else 10
    for item in board.state.stack:
        if entry.id in item.targets:
            value = value + 100 if item.controller == YOU else value // 10
    if entry.owner != obj.controller:
        value //= 3
    return value if _LEAVES_ANYWAY.isdisjoint(entry.cast_with) else value // 10


def is_unwanted(kind: str) -> bool:
    """Whether a permanent is better off without such a counter."""
    return sum(counter_boost(((kind, 1),))) < 0 or kind in _UNWANTED_COUNTERS


def of_counter(obj: GameObject, kind: str, put: bool) -> Loss:
    """The loss when a cost puts one such counter on the permanent, or removes one."""
    power, toughness = counter_boost(((kind, 1),))
    if put != is_unwanted(kind):
        return NO_LOSS
    name = name_of(obj)
    if not put:
        amount = 15 * (power + toughness) or _counters_value(kind)
        return Loss(min(amount, _GREATEST), f"saves a {kind} counter on {name}")
    amount = -15 * (power + toughness) or 20
    if toughness < 0 and obj.traits.toughness is not None and obj.traits.toughness <= -toughness:
        amount = body_value(obj)  # CR 704.5f
    return Loss(
        min(amount + body_value(obj) // 40, _GREATEST), f"keeps a {kind} counter off {name}"
    )


def _counters_value(kind: str) -> int:
    return 0 if kind in _UNWANTED_COUNTERS else 20 if kind == "loyalty" else 15
