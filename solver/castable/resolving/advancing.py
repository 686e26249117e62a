"""Going on to a later step of your turn, while the opponents do nothing (CR 500)."""

from functools import lru_cache
from random import Random

from castable.board.board import Board
from castable.board.evaluate.facts import tallied
from castable.budget import GRACE, Budget
from castable.game.events import Event
from castable.resolving import expiring, turn_actions
from castable.resolving.decision import Decision
from castable.resolving.game import Game, Gap
from castable.resolving.instructions.cards import DRAW_STEP
from castable.resolving.priority import settle
from castable.resolving.stack import resolve_top
from castable.resolving.triggers import happen
from castable.resolving.turn_rules import applies, rules_in_force
from castable.structs import replace
from castable_models.errors import ChoiceError
from castable_models.oracle.resolution.triggers.delayed import echo_of
from castable_models.position.state import STEPS, YOU, Effect, GameState
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.effects import beginning_of
from castable_models.vocabulary.markers import EXTRA_TURN
from castable_models.vocabulary.terms import During, walk

MOST_RESOLUTIONS = 500
"""In one step. Past it, the triggers are taken for a loop."""
_AFTER_ATTACKS = ("declare_blockers", "first_strike_damage", "combat_damage")
_OUT_OF_COMBAT = {"attacking": False, "blocking": False, "blocked": False}
_EXTRA_TURN = Effect(text=EXTRA_TURN)
_INHERENT = {
    "upkeep": ("initiative", "venturing for the initiative"),  # CR 727.2
    "main1": ("rad", "milling for rad counters"),  # CR 729.1
}


def advance(board: Board, step: str, chance: Random | None = None) -> Game:
    """The game at your next `step`, or where it ended. Every choice on the way is the default."""
    passage = _Passage(board, chance)
    passage.go_to(step)
    game = passage.game
    game.decisions, game.gaps = passage.decisions + game.decisions, passage.gaps + game.gaps
    return game


class _Passage:
    """A run of games, each from one moment of priority to the next, and what they have recorded."""

    def __init__(self, board: Board, chance: Random | None) -> None:
        self.game = Game(board)
        self.game.chance = chance
        self.decisions: list[Decision] = []
        self.gaps: list[Gap] = []
        self._settled: GameState | None = None
        self._is_clean = False
        """Whether this is a cleanup step in which nobody has had priority."""

    def go_to(self, goal: str) -> None:
        turns = 0
        while self._empty_the_stack():
            state = self.game.state
            self._end_step()
            if not self._empty_the_stack():
                return
            if state.step == STEPS[-1]:
                turns += not any(_EXTRA_TURN in seat.effects for seat in state.players)
                if turns > 2 * len(state.players):
                    raise ChoiceError(f"you never reach {goal}: {_why_skipped(goal)}")
                self._begin_turn()
            later = STEPS if state.step == STEPS[-1] else STEPS[STEPS.index(state.step) + 1 :]
            step = next(each for each in later if not self._is_skipped(each))
            self._begin_step(step)
            if step == goal and self.game.state.active == YOU:
                return

    def _renew(self) -> None:
        """Start the next game from where this one stands."""
        old = self.game
        self.decisions += old.decisions
        self.gaps += old.gaps
        self.game = Game(old.board)
        self.game.chance = old.chance

    def _empty_the_stack(self) -> bool:
        """False if the game is over, or the stack never empties."""
        for _ in range(MOST_RESOLUTIONS):
            if self.game.lost or self.game.won:
                return False
            if not self.game.state.stack:
                return True
            self._renew()
            with Budget(grace=GRACE):
                resolve_top(self.game)
        self.game.gaps.append(Gap("", "a run of triggers that does not come to an end", limit=True))
        return False

    def _is_skipped(self, step: str) -> bool:
        game, state = self.game, self.game.state
        if step in _AFTER_ATTACKS:  # CR 508.8
            return not any(entry.attacking for entry in game.player(state.active).battlefield)
        if step == "draw" and state.turn == 1 and len(state.players) == 2:  # CR 103.8a
            return True
        if step not in ("untap", "upkeep", "draw"):
            return False
        return applies(
            game, [pair for pair in rules_in_force(game, "skip") if pair[1].step == step]
        )

    def _begin_turn(self) -> None:
        game = self.game
        state = game.state
        spells = len(game.player(state.active).cast_this_turn)
        expiring.forget_turn(game)
        active, turn = _whose_turn_is_next(game), state.turn and state.turn + 1
        game.state = replace(game.state, active=active, turn=turn, step="upkeep")
        expiring.end_effects(game, "your next turn", active)
        expiring.begin_last_turn(game)
        permanents = game.player(active).battlefield
        if any(entry.summoning_sick for entry in permanents):  # CR 302.6
            _await_echoes(game, active)
            well = [replace(e, summoning_sick=False) if e.summoning_sick else e for e in permanents]
            game.change(active, battlefield=tuple(well))
        if not self._is_skipped("untap"):
            turn_actions.untap_step(game, spells)

    def _begin_step(self, step: str) -> None:
        game = self.game
        game.state = replace(game.state, step=step)
        active = game.state.active
        counters = game.player(active).counters
        if step == "draw":
            turn_actions.draw_card(game, DRAW_STEP)
        elif step == "main1":
            turn_actions.add_lore(game)
        elif step == "combat_damage":
            game.gaps.append(Gap("", "combat damage"))
        elif step == "end":
            expiring.end_effects(game, "your next end step", active)
            if tallied(counters, "monarch"):  # CR 726.2, with no trigger on the stack.
                turn_actions.draw_card(game, "the monarch")
        elif step == "cleanup":
            self._clean_up()
        if step in _INHERENT and tallied(counters, _INHERENT[step][0]):
            game.gaps.append(Gap("", _INHERENT[step][1]))
        happen(game, [Event(beginning_of(step), None, active)])
        self._settle()
        self._is_clean = step == "cleanup" and not game.state.stack

    def _settle(self) -> None:
        """Most steps change nothing, and state-based actions then have nothing new to find."""
        game = self.game
        state, last = game.state, self._settled
        is_same = last is not None and state.players is last.players and state.active == last.active
        if game.pending or game.beaten or not is_same:
            settle(game)
            is_steady = not any(_minds_the_step(each) for _, each in game.board.statics(Continuous))
            self._settled = game.state if is_steady else None

    def _clean_up(self) -> None:
        turn_actions.discard_to_hand_size(self.game)
        expiring.end_turn(self.game)

    def _end_step(self) -> None:
        game = self.game
        step = game.state.step
        for number, player in enumerate(game.state.players):
            if player.mana_pool:  # CR 500.5
                applies(game, rules_in_force(game, "keeps mana"))
                game.change(number, mana_pool=())
            if step == "end_combat" and any(e.attacking or e.blocking for e in player.battlefield):
                game.count("attackers", number, 0)  # They are no longer shown (CR 511.3).
                idle = [replace(e, **_OUT_OF_COMBAT) for e in player.battlefield]
                game.change(number, battlefield=tuple(idle))
        if step == "end_combat":
            expiring.end_effects(game, "end of combat")
        elif step == "cleanup" and not self._is_clean:  # CR 514.3a
            self._clean_up()
            settle(game)


@lru_cache(maxsize=1024)
def _minds_the_step(effect: Continuous) -> bool:
    return any(isinstance(term, During) and term.steps for term in walk(effect))


def _whose_turn_is_next(game: Game) -> int:
    """An extra turn comes first, and is used up (CR 500.7)."""
    state = game.state
    for number, seat in enumerate(state.players):
        if _EXTRA_TURN in seat.effects:
            effects = list(seat.effects)
            effects.remove(_EXTRA_TURN)
            game.change(number, effects=tuple(effects))
            applies(game, [p for p in rules_in_force(game, "skip") if p[1].step == "extra turn"])
            rivals = [each for each in state.players if _EXTRA_TURN in each.effects]
            if (
                number != state.active or len(rivals) > 1
            ):  # A position does not hold where the order was broken.
                game.gaps.append(Gap("", "whose turn follows an extra turn"))
            return number
    return (state.active + 1) % len(state.players)


def _await_echoes(game: Game, player: int) -> None:
    """What is still summoning sick has come since the player's last upkeep (CR 702.30a)."""
    for entry in game.player(player).battlefield:
        text = entry.card and entry.summoning_sick and echo_of(entry.card.faces[entry.face])
        if text and (obj := game.board.by_id(entry.id)) and "echo" in obj.traits.keywords:
            due = Effect(entry.card, entry.face, text, entry.id)
            game.add_effects(player, due)


def _why_skipped(step: str) -> str:
    if step in _AFTER_ATTACKS:
        return "no creature attacks, so it is skipped (CR 508.8)"
    return "an effect makes you skip it"
