"""What the cards of a position could gain or lose by an effect that is not modelled."""

from castable.game.watchers import awaited
from castable.planning.profile import draws
from castable.planning.survey import LineSurvey
from castable_models.oracle import guesses
from castable_models.oracle.resolution.triggers.happenings import happenings_in
from castable_models.position.state import YOU, GameState
from castable_models.vocabulary import casting, effects, terms
from castable_models.vocabulary.life import ChangesDamage
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import THIS, Who, Zone, walk

_OWN = frozenset({THIS, terms.YOURS, terms.OwnedBy(Who.YOU)})


def may_gain_by(survey: LineSurvey, text: str) -> bool:
    """Whether an effect on combat, or on an opponent's cards or life, could matter to a card."""
    noticed = _noticed(survey)
    return (
        guesses.may_cause(text, noticed & guesses.EVENTS)
        or not noticed.isdisjoint(guesses.topics_of(text))
        or may_lose_by(survey, text)
    )


def may_lose_by(survey: LineSurvey, text: str) -> bool:
    """Whether an effect that is mostly for combat could change what another effect does."""
    topics = guesses.topics_of(text)
    if "exile instead" in topics:
        return survey.minds_leaving or survey.minds_graveyard
    return "saving" in topics and (survey.minds_leaving or survey.sweeps)


def may_be_punished(survey: LineSurvey, text: str) -> bool:
    """Whether an effect with these words could set off a trigger of an opponent's."""
    events = happenings_in(text.lower())
    return any(
        not events.isdisjoint(awaited(entry.card, Zone.BATTLEFIELD).of_others)
        for player in survey.board.state.players[1:]
        for entry in player.battlefield
    )


def is_idle_glimpse(survey: LineSurvey, before: GameState, after: GameState) -> bool:
    """Whether a step only scried, surveilled or milled from a shuffled library of known cards,
    none of which is of any use in the graveyard."""
    was, now = before.players[YOU], after.players[YOU]
    known = [entry.card for entry in (*was.library, *was.shuffled) if entry.card]
    if was.library_size != len(known) or not all(map(survey.is_blank, known)):
        return False
    if any(entry.card is None for entry in (*now.hand, *now.exile, *now.battlefield)):
        return False
    source = before.stack[-1].entry.card if before.stack else None
    return source is not None and not draws(source)


def _noticed(survey: LineSurvey) -> frozenset[str]:
    """The topics, and the events among an opponent's cards or life, that some card asks about."""
    if survey.noticed is None:
        survey.noticed = frozenset(_topics(survey) | _of_opponents(survey))
    return survey.noticed


def _topics(survey: LineSurvey) -> set[str]:
    discounts = tuple(each for each in survey.all(casting.CostModifier) if each.change == "less")
    hurts = any(each.damage for each in survey.all(ManaAbility))
    hurts = hurts or any(each.damage for each in survey.all(TapTrigger))
    asked = {
        "size": survey.minds_size,
        "monarch": survey.has(terms.PlayerCounters),
        "name": terms.HasChosen("name") in walk(discounts),
        "saving": hurts,
        "piercing": survey.has(ChangesDamage) or survey.has_keyword("protection"),
    }
    return {topic for topic, is_asked in asked.items() if is_asked}


def _of_opponents(survey: LineSurvey) -> set[str]:
    found: set[str] = set()
    for objects in survey.all(terms.Objects):
        is_own = not _OWN.isdisjoint(getattr(objects.filter, "parts", (objects.filter,)))
        if not is_own and objects.zones != terms.CARD_ZONES:
            found |= {"graveyard"} if Zone.GRAVEYARD in objects.zones else set()
            found |= {"hand"} if Zone.HAND in objects.zones else set()
    for trigger in survey.all(effects.Trigger):
        if trigger.who is not Who.YOU and trigger.filter != THIS:
            found |= trigger.happenings & guesses.EVENTS
    if survey.minds_speed:
        found.add("lose_life")
    numbers = (*survey.all(terms.ThisTurn), *survey.all(terms.OfPlayers))
    if any(getattr(each, "who", None) is not Who.YOU for each in numbers):
        found |= guesses.EVENTS - {"hand"}
    return found
