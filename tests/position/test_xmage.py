import pytest

import castable
from castable import PositionError
from tests.cards.samples import card, load
from tests.position.other_files import CARDS, documents

pytestmark = pytest.mark.usefixtures("sample_cards")


def converted(text):
    (document,) = documents(text)
    document.parse()
    return document.data


def test_a_group_becomes_its_position():
    data = converted(
        "// mine\r\n[one]\r\nbattlefield:Human:ABC-Forest:2\r\nbattlefield:Human:Vesna:1\r\n"
        "loyalty:Human:Vesna:4\r\nlibrary:Human:Spark:2\r\nlibrary:Human:Hush:1\r\n"
        "exiled:Human:Errand:1\r\ncommander:Human:Shy Elf:1\r\ntoken:Computer 2:TreasureToken:3\r\n"
        "stack:Computer 2:Wander:1\r\n"
    )
    assert data == {
        "name": "one",
        "stack": [{"card": "Wander", "controller": "opponent"}],
        "you": {
            "battlefield": [
                {"card": "Forest", "count": 2},
                {"card": "Vesna", "counters": {"loyalty": 7}},
            ],
            "library": [{"card": "Hush"}, {"card": "Spark", "count": 2}],
            "library_size": 56,
            "exile": [{"card": "Page // Errand"}],
            "command": [{"card": "Shy Elf"}],
        },
        "opponent": {"battlefield": [{"token": "Treasure", "count": 3}]},
    }


def test_each_group_is_a_position_and_may_use_another():
    text = (
        "[lands]\ntoken:Ann:EldraziSpawnToken:1\n[@mana add]\n[sword]\n@lands\nhand:Ann:Tin Sword:1"
    )
    positions = [castable.Position(document.parse()) for document in documents(text)]
    assert [position.name for position in positions] == ["lands", "sword"]
    assert [play.card for play in castable.legal_plays(positions[1])] == ["Tin Sword"]


def test_several_opponents():
    data = converted("hand:Computer:Spark:1\nhand:Bo:Hush:1\nstack:Computer 3:Peek:1")
    assert data["you"] == {"hand": [{"card": "Hush"}]}
    assert (len(data["opponents"]), data["stack"][0]["controller"]) == (2, "opponent2")


def test_an_emblem(monkeypatch, tmp_path):
    monkeypatch.setenv("CASTABLE_HOME", str(tmp_path))
    load([*CARDS, card("Vesna, Sun's Friend Emblem", layout="emblem", type_line="Emblem")])
    data = converted("emblem:Human:VesnaSunsFriendEmblem:1")
    assert data == {"you": {"effects": ["Vesna, Sun's Friend Emblem"]}}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hand:Human:Sprak:1", "no card is named 'Sprak'"),
        ("token:Human:OddToken2:1", "unknown token"),
        ("emblem:Human:OddEmblem:1", "not carried over"),
        ("sideboard:Human:Spark:1", "not carried over"),
        ("loyalty:Human:Vesna:1", "no such planeswalker"),
        ("battlefield:Human:Kin Banner:1", "was not applied"),
    ],
)
def test_what_is_lost_gives_a_warning(line, said):
    (warning,) = converted(f"hand:Human:Spark:1\n{line}")["warnings"]
    assert said in warning


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hand:Human:Spark", "expected a command"),
        ("hand:Human:Spark:0", "expected a command"),
        ("pocket:Human:Spark:1", "no zone called 'pocket'"),
        ("@absent", "is no group"),
        ("hand:Human:Spark:99999", "past the limit"),
    ],
)
def test_a_bad_line_refuses_only_its_group(line, said):
    good, bad = documents(f"[good]\nhand:Human:Spark:1\n[bad]\n{line}")
    assert good.parse().name == "good"
    with pytest.raises(PositionError, match=f"line 4: .*{said}"):
        bad.parse()
