"""The loss when a card leaves your hand."""

from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable.worth.graveyard import wanters
from castable.worth.losses import Loss
from castable.worth.profile import name_of, passes, profile
from castable.worth.survey import Survey
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.terms import Zone

_LAND_BY_OTHERS = (400, 380, 340, 260, 160, 120)
"""A land card's value by how many other lands you have in play and in hand; then 100."""
_MADNESS = 15


def of_card(survey: Survey, obj: GameObject, verb: Verb, spare_mana: int) -> Loss:
    """The loss when a cost takes the card. `spare_mana` is what could be left for madness."""
    value = _card_value(survey, obj)
    if verb is Verb.DISCARD:
        value = _discarded(survey, obj, value, spare_mana)
    elif verb is Verb.TO_LIBRARY:
        value = value * 2 // 3
    return Loss(value, f"keeps {name_of(obj)} in hand")


def _card_value(survey: Survey, obj: GameObject) -> int:
    board, traits = survey.board, obj.traits
    if traits.hidden:
        return 200
    known, hand = profile(obj), board.zone(YOU, Zone.HAND)
    lands = survey.lands + sum(profile(card).is_land for card in hand)
    if known.is_land:
        others = max(lands - 1, 0)
        value = _LAND_BY_OTHERS[others] if others < len(_LAND_BY_OTHERS) else 100
        if any(card.traits.mana_value == lands for card in hand):
            value += 40
        return value + 2 * len(survey.output(obj).colors) + 5 * known.has_tap_ability
    within_reach = max(lands, survey.mana) + 2
    value = 190 + 15 * min(traits.mana_value, within_reach, 10)
    value -= 25 * max(traits.mana_value - within_reach, 0)
    permanents = board.zone(YOU, Zone.BATTLEFIELD)
    sources = permanents + [card for card in hand if profile(card).is_land]
    if not set("".join([survey.output(source).supply for source in sources])) >= set(known.pips):
        value -= 50
    if "legendary" in traits.types:
        value -= 70 * any(
            o is not obj and o.traits.names == traits.names for o in permanents + hand
        )
    return max(value, 110)


def _discarded(survey: Survey, obj: GameObject, value: int, spare_mana: int) -> int:
    board, facts = survey.board, profile(obj).facts
    if facts.madness is not None:  # CR 702.35a
        pips = [symbol for symbol in facts.madness.symbols if len(symbol) == 1]
        has_colors = all(survey.supply.count(pip) >= pips.count(pip) for pip in pips)
        if has_colors and facts.madness.mana_value() <= spare_mana:
            return _MADNESS
        value -= 10
    buried = board.moved(obj, Zone.GRAVEYARD)
    if obj.traits.mana_value > max(survey.lands, 3):
        for source, want in wanters(board):
            is_wanted = want.how == "battlefield" and source.entry.id != obj.entry.id
            if is_wanted and passes(board, source, want.filter, buried):
                return max(50 - 3 * obj.traits.mana_value, 20)
    if facts.pays_off_discarded or has_use(board, buried):
        return value // 4
    return value
