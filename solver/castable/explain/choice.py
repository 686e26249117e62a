"""Why a payment was chosen over the others, in English."""

import msgspec

from castable.legality.advantages import Advantage, advantages
from castable.legality.objectives import LEVEL_NAMES
from castable.legality.scored import ScoredPayment
from castable.payment.objective import Level
from castable.worth.profile import name_of

MOST_MERITS = 4
_COLOR_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five"}
_SPARING = {
    Level.GIVEN_UP: "keeps {}",
    Level.LIFE: "avoids the life that {} would cost",
    Level.USEFUL: "spares {}, which has a use in the graveyard",
    Level.VALUES: "leaves {} unused",
}


class Merit(msgspec.Struct, frozen=True):
    """Something that a payment does better than another would."""

    level: str
    cards: tuple[str, ...]
    message: str


def merits(scored: ScoredPayment) -> tuple[Merit, ...]:
    """The few that weigh most, the greatest first."""
    if not (scored.terms and scored.solved and scored.terms.wishes.objective):
        return ()
    problem, solution = scored.solved
    found: dict[str, Merit] = {}
    for each in advantages(scored.terms, problem, solution, scored.cost == solution.cost):
        message = _message(each)
        if message not in found:
            cards = tuple(dict.fromkeys([obj.name for obj in each.objects]))
            found[message] = Merit(LEVEL_NAMES[each.level], cards, message)
        if len(found) == MOST_MERITS:
            break
    return tuple(found.values())


def _message(advantage: Advantage) -> str:
    if play := advantage.play:
        if play.attempt.action == "cast":
            return f"keeps {play.face} castable"
        if play.attempt.action == "land":
            return f"keeps {play.face} to play"
        return f"keeps an ability of {play.face} affordable"
    if advantage.colors:
        return f"spends {_COLOR_COUNTS[advantage.colors]} colors"
    return advantage.phrase or _SPARING[advantage.level].format(name_of(advantage.objects[0]))
