import castable
from castable.board.board import Board
from castable.budget import Budget, TimeLimit
from castable.planning.goal import Goal
from castable.planning.line import find
from tests.resolving.games import custom, position


def test_an_x_that_life_hardly_bounds_still_gives_a_line():
    card = custom("As an additional cost to cast this spell, pay X life.\nYou gain X life.")
    start = position(hand=["Test Card"], cards=[card], life=10**9)
    assert castable.plan(start, "Test Card").found


def test_x_is_tried_as_far_as_the_mana_goes():
    start = position(battlefield=["70 Mountain"], hand=["Blaze"], opponent={"life": 100})
    assert castable.plan(start).score == 70


def test_an_endless_choice_of_targets_does_not_hide_the_first():
    text = "Untap any number of target creatures."
    names = [f"Ox {number}" for number in range(30)]
    oxen = [custom("", "Creature", name) for name in names]
    start = position(battlefield=names, hand=["Test Card"], cards=[custom(text), *oxen])
    assert castable.plan(start, "Test Card").found


def test_the_search_stops_when_the_time_is_up():
    board = Board(position(battlefield=["2 Forest"], hand=["Grizzly Bears"])._state)
    with Budget(time_limit=TimeLimit(-1)):
        found = find(board, Goal((), "mana", {}), 1000)
    assert (found.exhausted, found.work) == (False, 0)
