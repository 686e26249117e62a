"""Logs as they come: long, mixed with other lines, cut and incomplete."""

import gzip
import json
import tracemalloc
from itertools import chain, islice, repeat

import pytest

import castable
from castable_models.position.arena import read_log
from tests.position.other_files import Match, busy_game, documents, short_game

pytestmark = pytest.mark.usefixtures("sample_cards")

START = "Mono path[0] = 'C:/Users/SECRET/MTGA_Data/Managed'\nGfxDevice: creating device\n"
ACCOUNT = (
    "[Accounts - Login] Logged in successfully. Display Name: SECRET#12345\n"
    '{ "transactionId": "secret", "authenticateResponse": { "screenName": "SECRET" } }\n'
    '{\n  "playerName": "SECRET",\n  "email": "secret@example.com"\n}\n'
)


def data_of(text):
    return [point.data for point in documents(text)]


def _indented(text):
    lines = text.splitlines()
    return "\n".join(json.dumps(json.loads(x), indent=2) if x[0] == "{" else x for x in lines)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: START + text.replace("\n[", f"\n{ACCOUNT}["),
        lambda text: "a line cut sho\n" * 5000 + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("Event\n{", "Event {"),
        lambda text: text.partition("\n")[2],
        lambda text: "".join(
            line * 2 if "StateMessage" in line else line for line in text.splitlines(True)
        ),
        _indented,
    ],
)
def test_layout_and_other_lines_change_nothing(change):
    text = busy_game().text
    assert data_of(change(text)) == data_of(text)


def test_no_account_detail_is_carried_over():
    match = busy_game()
    match.players[2]["playerName"] = "SECRET"
    match.send(gameInfo={"matchID": "secret", "variant": "GameVariant_SECRET"})
    match.mark("Qualification", 0, [1], secret="SECRET")
    match.ask()
    cut = match.lines[-1][:-20] + "\n"
    points = documents(START + ACCOUNT + match.text + cut + ACCOUNT)
    assert len(points) == 4
    assert points[-1].data["warnings"]
    assert "secret" not in repr(points).lower()


def test_each_game_starts_afresh():
    points = data_of(busy_game().text + short_game().text)
    assert [point["name"][:6] for point in points] == ["game 1"] * 3 + ["game 2"] * 2
    assert points[-1] | {"name": ""} == data_of(short_game().text)[-1] | {"name": ""}


def test_a_game_without_its_start_is_refused_and_does_not_take_over_the_last_one():
    headless = "".join(short_game().lines[1:])
    points = documents(busy_game().text + headless + short_game().text)
    problems = [point.problem for point in points[3:]]
    assert problems == ["the log lacks the start of this game"] * 2 + [None] * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: "",
        lambda line: line[:-40] + "\n",
        lambda line: line.replace('"gameObjects": [', '"gameObjects": [7, '),
        lambda line: "[Message summarized because of its size]\n::: GameStateMessage\n",
    ],
)
def test_a_lost_message_is_a_warning_from_then_on(damage):
    match = short_game()
    match.put("Cellar Rat", "Exile")
    match.send()
    match.lines[-1] = damage(match.lines[-1])
    match.ask()
    match.next_turn(2)
    match.next_turn(1)
    match.ask()
    match.send(type="GameStateType_Full", update="GameStateUpdate_Undo")
    match.ask()
    warned = ["lacks some messages" in str(point.parse().warnings) for point in match.points()]
    assert warned == [False, False, True, True, False]


def test_a_late_message_fills_its_gap_without_undoing_later_ones():
    match = Match()
    land = match.put("Forest")
    match.put("Mountain")
    match.send()
    match.things[land]["isTapped"] = True
    match.send()
    match.ask()
    in_order = data_of(match.text)
    match.lines[2:4] = match.lines[3], match.lines[2]
    assert data_of(match.text) == in_order


def test_a_decision_whose_state_is_lost_is_refused():
    match = short_game()
    del match.lines[-2]
    with pytest.raises(castable.PositionError, match=r"line \d+: the log lacks the state"):
        match.points()[1].parse()


def test_joining_during_a_turn_is_a_warning_for_that_turn():
    match = short_game()
    match.lines.clear()
    match.send(type="GameStateType_Full")
    assert "start of this turn" in match.position()["warnings"][0]
    match.next_turn(2)
    assert "warnings" not in match.position()


def test_a_log_with_no_decision_says_how_to_get_one():
    match = Match()
    match.ask(prompt=114)
    for text in (START, match.text):
        with pytest.raises(castable.PositionError, match="Detailed Logs"):
            documents(text)[0].parse()


def test_load_all_reads_a_gzipped_log(tmp_path):
    path = tmp_path / "anything"
    path.write_bytes(gzip.compress(short_game().text.encode()))
    assert [len(castable.legal_plays(p)) for p in castable.load_all(path)] == [1, 1]


def test_an_endless_log_is_read_in_flat_memory():
    points = read_log(chain.from_iterable(repeat(busy_game().text.splitlines(True))), "endless")
    sizes = []
    tracemalloc.start()
    try:
        for _ in range(2):
            assert all(point.problem is None for point in islice(points, 90))
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000
