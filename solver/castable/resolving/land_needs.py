"""Which land a player would search for."""

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.worth.profile import profile
from castable.worth.survey import Survey
from castable_models.oracle.resolution import script_of
from castable_models.position.state import YOU
from castable_models.vocabulary.effects import Enters, Life
from castable_models.vocabulary.terms import Zone, walk

_CASTS_NOW, _FIRST_SOURCE, _FURTHER_SOURCE, _FOR_THE_DECK, _COSTS_LIFE = 100, 30, 12, 8, 3


class LandNeeds:
    """The colours that your spells ask for, against the lands that you have in play and in hand."""

    def __init__(self, board: Board, at_once: bool) -> None:
        """A land that comes `at_once` can be tapped this turn, unless it enters tapped."""
        self._survey, self._at_once = Survey(board), at_once
        held = board.zone(YOU, Zone.HAND) + board.zone(YOU, Zone.COMMAND)
        self._spells = [card for card in held if card.traits.mana_cost]
        self._have = ""
        for obj in board.zone(YOU, Zone.BATTLEFIELD) + [c for c in held if profile(c).is_land]:
            self.add(obj)

    def add(self, source: GameObject) -> None:
        self._have += self._survey.output(source).colors

    def of(self, land: GameObject) -> float:
        """How much it would help. It is 0 for a card that is no land."""
        if land.entry.card is None or not profile(land).is_land:
            return 0
        survey, output = self._survey, self._survey.output(land)
        entering = [each.do for each in script_of(land.entry.card).replacements]
        is_tapped = (Enters("tapped"),) in entering
        hurts = output.hurts or any(isinstance(term, Life) for term in walk(tuple(entering)))
        score = float(output.most - _COSTS_LIFE * (hurts and bool(output.colors)))
        for color in output.colors:
            have = self._have.count(color)
            score += _FOR_THE_DECK * survey.shares().get(color, 0) / (1 + have) ** 2
            for spell in self._spells:
                if profile(spell).pips.count(color) > have:
                    wait = max(1, spell.traits.mana_value - survey.lands)
                    score += (_FURTHER_SOURCE if have else _FIRST_SOURCE) / wait
        if self._at_once and not is_tapped:
            enabled = [s for s in self._spells if self._pays(s, output.supply, output.most)]
            score += _CASTS_NOW * any(not self._pays(spell, "", 0) for spell in enabled)
        return score

    def _pays(self, spell: GameObject, colors: str, mana: int) -> bool:
        """Whether your untapped sources seem enough for it, with this much more."""
        pips, supply = profile(spell).pips, self._survey.supply + colors
        has_colors = all(supply.count(color) >= pips.count(color) for color in pips)
        return has_colors and spell.traits.mana_value <= self._survey.mana + mana
