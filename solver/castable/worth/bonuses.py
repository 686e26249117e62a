"""What a play earns from the mana spent on it."""

from collections.abc import Iterator

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers
from castable.board.objects import GameObject
from castable.worth.losses import Loss, ManaBonus
from castable.worth.profile import name_of, passes, profile
from castable.worth.survey import COLOR_NAMES, Survey
from castable_models.mana import COLORS, braced
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.worth import Benefit, Rider, SpentMana

_BENEFITS = {
    Benefit.STAYS: (250, "so that it stays"),
    Benefit.COPY: (200, "to copy it"),
    Benefit.CARD: (120, "for a card"),
    Benefit.OTHER: (70, "for its bonus"),
    Benefit.COUNTER: (60, "for a counter"),
    Benefit.HASTE: (60, "for haste"),
    Benefit.UNCOUNTERABLE: (35, "so that it cannot be countered"),
    Benefit.LIFE: (25, "to gain life"),
    Benefit.SCRY: (20, "to scry"),
}
_ONCE = (Benefit.HASTE, Benefit.UNCOUNTERABLE)
_MOST_REPEATS = 8
_SUNBURST = SpentMana(Benefit.COUNTER, each_color=True)


def mana_bonuses(
    survey: Survey, attempt: Attempt, own: tuple[SpentMana, ...], most_mana: int
) -> tuple[ManaBonus, ...]:
    """The bonuses from the play's `own` text, from riders and from permanents that watch it."""
    spell, board = attempt.subject, survey.board
    if attempt.action == "cast" and "sunburst" in spell.traits.keywords and _SUNBURST not in own:
        own += (_SUNBURST,)  # CR 702.44a: another card may have given it.
    found = [b for spent in own if not spent.spells for b in _earned(survey, spent, most_mana)]
    if attempt.action != "cast":
        return tuple(found)
    makers: dict[tuple[ManaAbility, Rider], list[GameObject]] = {}
    for obj in survey.active_others:
        if obj.controller != YOU:
            continue
        known = profile(obj)
        for spent in known.spent:
            if spent.spells and passes(board, obj, spent.spells, spell):
                found += _earned(survey, spent, most_mana)
        for ability, rider in () if obj.entry.tapped else known.riders:
            if _rides(survey, obj, ability, rider, attempt):
                makers.setdefault((ability, rider), []).append(obj)
    for (ability, rider), objects in makers.items():
        amount, purpose = _BENEFITS[rider.benefit]
        loss = Loss(amount, f"spends mana from {name_of(objects[0])} {purpose}")
        ids = frozenset([obj.entry.id for obj in objects])
        times = 1 if rider.benefit in _ONCE else min(len(objects), most_mana)
        found += [
            ManaBonus(loss, at_least=n + 1, makers=ids, ability=ability) for n in range(times)
        ]
    return tuple(found)


def _rides(
    survey: Survey, obj: GameObject, ability: ManaAbility, rider: Rider, attempt: Attempt
) -> bool:
    """Whether the mana may be spent on the spell, and its rider would do it any good."""
    board, spell = survey.board, attempt.subject
    if rider.benefit is Benefit.HASTE:
        may_attack = board.state.active == YOU and board.state.step == "main1"
        if not may_attack or profile(spell).facts.gives_haste:
            return False
        if "haste" in board.moved(spell, Zone.BATTLEFIELD).traits.keywords:
            return False
    if not passes(board, obj, rider.spells, spell):
        return False
    only = ability.restriction.only if ability.restriction else None
    try:
        context = Context(board, obj, attempt)
        return only is None or any(covers(plays, attempt, context) for plays in only)
    except Undecided:
        return False


def _earned(survey: Survey, spent: SpentMana, most_mana: int) -> Iterator[ManaBonus]:
    amount, purpose = _BENEFITS[spent.benefit]
    if spent.each_color:
        for color in COLORS:
            words = COLOR_NAMES[color] if spent.at_least == 1 else braced(color * spent.at_least)
            yield ManaBonus(Loss(amount, f"spends {words} {purpose}"), color, spent.at_least)
        return
    makers: frozenset[Id] | None = None
    if spent.source is not None:
        permanents = survey.board.zone(YOU, Zone.BATTLEFIELD)
        sources = [obj for obj in permanents if passes(survey.board, obj, spent.source, obj)]
        makers = frozenset([o.entry.id for o in sources if ManaAbility in o.traits.by_kind])
        if not makers:
            return
    loss = Loss(amount, f"spends {_words(spent)} {purpose}")
    times = min(most_mana // spent.at_least, _MOST_REPEATS if spent.repeats else 1)
    for n in range(1, times + 1):
        yield ManaBonus(loss, spent.types, n * spent.at_least, makers, spent.snow)


def _words(spent: SpentMana) -> str:
    if spent.snow:
        return "snow mana"
    if spent.source is not None:
        return "mana from the right source"
    if len(spent.types) > 1:
        return f"{spent.at_least} mana"
    color = COLOR_NAMES.get(spent.types, "colourless")
    return color if spent.at_least == 1 else braced(spent.types * spent.at_least)
