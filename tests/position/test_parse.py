import copy
import pickle
import random
import re

import pytest

from castable_models.errors import PositionError, UnknownCardError
from castable_models.position import limits
from castable_models.position.parse import parse_position
from castable_models.position.write import to_dict
from tests.position.samples import CARDS, EVERYTHING, URO


def yours(**keys):
    return parse_position({"cards": CARDS, "you": keys}).players[0]


def names(entries):
    return [entry.card.name if entry.card else None for entry in entries]


def test_defaults():
    state = parse_position({})
    assert (state.active, state.step, state.turn, state.stack) == (0, "main1", None, ())
    assert [(p.id, p.life, p.library_size) for p in state.players] == [
        ("you", 20, None),
        ("opponent", 20, None),
    ]


def test_every_key_of_the_game_and_its_players():
    state = parse_position(EVERYTHING)
    you, bo, third = state.players
    assert (state.name, state.lang, state.active, state.turn) == ("every key", "fr", 1, 7)
    assert (bo.id, third.id) == ("bo", "opponent2")
    assert [p.library_size for p in state.players] == [30, 0, 5]
    assert (you.life, you.lands_played, you.counters) == (-1, 1, (("energy", 3),))
    assert you.this_turn == (("life_lost", 21),)
    pool = [(mana.type, mana.source and mana.source.name) for mana in you.mana_pool]
    assert pool == [("B", None), ("C", "Swamp"), ("C", "Swamp")]
    assert names(you.cast_this_turn) == ["Opt", "Opt", "Ogre // Shove", None]
    assert you.cast_this_turn[2].face == 1
    effect = you.effects[1]
    assert (effect.face, effect.target, effect.used) == (1, "shove", ("land",))
    assert you.companion.card.name == "Ogre // Shove"
    assert [(s.controller, s.ability, s.entry.face, s.targets, s.x) for s in state.stack] == [
        (1, False, 0, (), 0),
        (0, False, 1, (7, "bo"), 2),
        (2, True, 0, (), 0),
        (2, True, 0, (), 0),
    ]


def test_every_key_of_an_object():
    you = parse_position(EVERYTHING).players[0]
    pupil, wanderer, master, room, hidden, *tokens = you.battlefield
    assert (pupil.id, pupil.owner, pupil.timestamp, pupil.casts) == (7, 1, 99, 2)
    assert (pupil.colors, pupil.power, pupil.gains, pupil.used) == ("UG", 0, ("Haste",), True)
    assert (wanderer.counters, wanderer.phased_out) == ((), True)
    assert (master.face, master.counters, master.imprinted) == (1, (("loyalty", 5),), "gone")
    assert (room.unlocked, room.level, room.chosen) == ((1,), 2, ("green",))
    assert (hidden.card, hidden.attached_to) == (None, 7)
    assert names(tokens) == ["Treasure", "Treasure", URO, "Wanderer", "Scrap"]
    assert all(token.token for token in tokens)
    scrap = tokens[-1].card.faces[0]
    assert (scrap.colors, scrap.power, tokens[-1].power) == ("R", "0", None)
    assert you.exile[0].exiled_by == "adventure"
    assert you.command[0].commander


def test_a_state_is_written_and_pickled_without_loss():
    before = copy.deepcopy(EVERYTHING)
    state = parse_position(EVERYTHING)
    assert before == EVERYTHING
    assert parse_position(to_dict(state)) == state
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["2 Swamp"], ["Swamp"] * 2),
        (["2x swamp"], ["Swamp"] * 2),
        (["SWAMP x2"], ["Swamp"] * 2),
        (["0 Swamp"], []),
        (["2x Swamp (THB) 252"], ["Swamp"] * 2),
        (["1 Opt (2X2) 61a *F*", "Opt [40K]"], ["Opt"] * 2),
        (["2 ?", "1 Unknown", "?"], [None] * 4),
        (["uro, titan of nature’s wrath"], [URO]),
        (["Opt", "2 Uro", "Titan of Nature's Wrath", "Opt"], ["Opt", URO, URO, "Opt"]),
        ([{"card": "Uro", "Titan of Nature's Wrath": None, "count": 2}], [URO] * 2),
        (f"Deck\r\n// lands\r\n2 Swamp (THB) 252\r\n\r\n1 {URO}\r\n", ["Swamp", "Swamp", URO]),
        (f"Opt, {URO}, Swamp; Opt", ["Opt", URO, "Swamp", "Opt"]),
        ("Attic, Cellar", ["Attic // Cellar"] * 2),
        ([{"Swamp": 2}], ["Swamp"] * 2),
        ({"card": "Opt"}, ["Opt"]),
        ("", []),
        (None, []),
    ],
)
def test_zones_as_people_type_them(typed, meant):
    assert names(yours(hand=typed).hand) == meant


@pytest.mark.parametrize("pool", ["{B}{B}{C}", "BBC", "b b c", ["{B}{B}", {"C": None}]])
def test_mana_pools(pool):
    assert [mana.type for mana in yours(mana_pool=pool).mana_pool] == ["B", "B", "C"]


@pytest.mark.parametrize(
    ("name", "face", "counters"),
    [
        ("Pupil", 0, ()),
        ("Master", 1, (("loyalty", 5),)),
        ("Spark // Vent", 1, ()),
        ("Shove", 0, ()),
        ("Cellar", 0, ()),
        ("Wanderer", 0, (("loyalty", 4),)),
    ],
)
def test_the_face_and_loyalty_that_go_without_saying(name, face, counters):
    you = yours(battlefield=[name], hand=[name])
    assert (you.battlefield[0].face, you.battlefield[0].counters) == (face, counters)
    assert (you.hand[0].face, you.hand[0].counters) == (0, ())


def test_a_described_treasure_keeps_its_ability():
    (token,) = yours(
        battlefield=[{"token": "Treasure", "type_line": "Artifact - Treasure"}]
    ).battlefield
    assert "Add one mana" in token.card.faces[0].oracle_text
    assert token.card.faces[0].type_line == "Artifact — Treasure"


def test_a_token_off_the_battlefield_has_ceased_to_exist():
    assert names(yours(graveyard=[{"token": "Treasure"}, "Opt"]).graveyard) == ["Opt"]


def test_a_custom_card_wins_over_a_real_one_in_its_own_position_only():
    data = {"you": {"hand": ["Opt"]}}
    real = parse_position(data)
    custom = parse_position({**data, "cards": [{"name": "Opt", "type_line": "Land"}]})
    assert custom.players[0].hand[0].card.faces[0].type_line == "Land"
    assert parse_position(to_dict(custom)) == custom
    assert parse_position(data) == real


def test_generated_ids_avoid_the_callers():
    for _ in range(2):
        you = {"hand": ["Opt", "Opt", "Opt"], "exile": [{"card": "Opt", "id": "hand-1"}]}
        state = parse_position({"you": you, "opponent": {"id": "hand-2"}})
        assert [entry.id for entry in state.players[0].hand] == ["hand-1'", "hand-2'", "hand-3"]


def test_an_id_is_found_by_its_text():
    aura, _ = yours(
        battlefield=[{"card": "Opt", "attached_to": "7"}, {"card": "Ogre", "id": 7}]
    ).battlefield
    assert aura.attached_to == 7


def test_timestamps_follow_list_order_with_yours_first():
    state = parse_position(
        {"opponent": {"battlefield": ["Swamp"]}, "you": {"battlefield": ["2 Swamp"]}}
    )
    assert [e.timestamp for p in state.players for e in p.battlefield] == [1, 2, 3]


def test_the_fast_path_agrees_with_the_general_one():
    zone = ["Swamp", {"card": "Wanderer", "tapped": True}, "Master", "?", "Vent"]
    plain = {"cards": CARDS, "you": {"battlefield": zone, "hand": zone, "exile": zone}}
    slow = {"cards": CARDS, "you": {key: tuple(zone) for key in plain["you"]}}
    plain["opponent"], slow["opponent"] = plain["you"], slow["you"]
    assert parse_position(plain) == parse_position(slow)


def hand(*items):
    return {"you": {"hand": list(items)}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "a position is a mapping"),
        ({"format": 2, "new": 1}, "format: this version reads format 1, not 2; upgrade"),
        (
            {"you": {"batlefield": []}},
            "you.batlefield: unknown key 'batlefield'; did you mean 'battlefield'?",
        ),
        ({"you": {"hand": [], "Hand": []}}, "you.Hand: the key 'hand' is repeated"),
        ({"step": "main"}, "step: unknown value 'main'; did you mean"),
        ({"active": "me"}, "active: no player is called 'me'"),
        ({"opponent": {}, "opponents": [{}]}, "not both"),
        ({"opponents": []}, "at least one opponent"),
        ({"opponents": [{"id": 1}, {"id": "1"}]}, "opponents[1].id: the id '1' is used twice"),
        ({"you": {"life": True}}, "you.life: expected a whole number, got true"),
        ({"you": {"life": 1.5}}, "expected a whole number, got 1.5"),
        ({"you": {"lands_played": -1}}, "you.lands_played: a count cannot be negative"),
        ({"you": {"counters": {"energy": -1}}}, "you.counters.energy: a count cannot be negative"),
        ({"you": {"mana_pool": "{2}"}}, "you.mana_pool: mana in a pool is"),
        ({"you": {"library": ["2 Opt"], "library_size": 1}}, "1 is fewer than the 2 cards"),
        ({"you": {"companion": "2 Opt"}}, "at most one companion"),
        ({"you": {"effects": [{"used": True}]}}, "needs a known `card` or a `text`"),
        ({"you": {"hand": "Opt\nSideboard\nOpt"}}, "a sideboard is not part of this zone"),
        (
            {"stack": [{"card": "Opt", "targets": ["x"]}]},
            "stack[0].targets: no object has the id 'x'",
        ),
        ({"cards": [{"name": "Odd"}]}, "cards[0]: 'Odd' has no `type_line`"),
        (hand("Opt", "-1 Swamp"), "you.hand[1]: a count cannot be negative"),
        (hand({"card": "Opt", "count": -2}), "you.hand[0].count: a count cannot be negative"),
        (hand({"card": "2 Opt", "count": 2}), "already has a count"),
        (hand("Swamp (tapped)"), "no card named 'Swamp (tapped)'"),
        (hand("Swamp (10)"), "no card named"),
        (hand("Treasure"), "is a token"),
        (hand({"crad": "Opt"}), "unknown key 'crad'; did you mean 'card'?"),
        (hand({"card": "Opt", "taped": None}), "taped"),
        (hand({"card": "Opt", "tapped": "maybe"}), "tapped: expected true or false"),
        (hand({"card": "Opt", "face": 1}), "no face is 1"),
        (hand({"card": "Opt", "count": 2, "id": "a"}), "an id names one object"),
        (hand({"card": "Opt", "id": "you"}), "is a player's"),
        (
            hand({"card": "Opt", "id": 1}, {"card": "Opt", "id": "1"}),
            "hand[1].id: the id '1' is used twice",
        ),
        (
            hand({"card": "Opt", "id": "bear"}, {"card": "Opt", "attached_to": "baer"}),
            "did you mean 'bear'?",
        ),
        (hand({"card": "Opt", "id": 1, "attached_to": 1}), "cannot point to itself"),
        (hand({"token": "Gizmo"}), "needs a `type_line`"),
        (hand(None), "give either `card` or `token`"),
        (hand("\ud800"), "not valid Unicode"),
        (hand("10001 Swamp"), "limit of 10,000 objects"),
        (hand("9" * 200 + " Swamp"), "limit of 10,000 objects"),
        (hand("x" * 301), "limit of 300 characters"),
        ({"you": {"life": 10**5000}}, "limit of 1,000,000,000"),
        ({"you": {"cast_this_turn": ["99999 Opt"]}}, "limit of 10,000 objects"),
        ({"opponents": [{}] * 101}, "limit of 100 opponents"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_name_the_place_and_the_cause(data, message):
    with pytest.raises(PositionError, match=re.escape(message)) as caught:
        parse_position(data)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(UnknownCardError, match=r"you\.hand\[0\]: .*'Swmap'.*'Swamp'"):
        parse_position(hand("2x Swmap (THB) 252"))


def test_the_limit_on_objects_is_reached_but_not_passed():
    assert len(yours(library=[f"{limits.MAX_OBJECTS} Swamp"]).library) == limits.MAX_OBJECTS


ODD = [None, True, 0, -1, 7, 1.5, float("nan"), 10**30, "", " ", "?", "Opt", "you", "\x1b\n", "²"]
ODD += [
    [],
    {},
    [None],
    [[]],
    [{}],
    {1: 2},
    {None: None},
    {"card": []},
    b"Opt",
    "Master",
    "Treasure",
]


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], list | dict):
            yield from slots(value[key])


def test_any_value_anywhere_is_read_or_refused():
    data, dice, read = copy.deepcopy(EVERYTHING), random.Random(1), 0
    for parent, key in list(slots(data)):
        original = parent[key]
        for parent[key] in dice.sample(ODD, 3):
            try:
                state = parse_position(data)
            except PositionError:
                continue
            read += 1
            assert parse_position(to_dict(state)) == state, (key, parent[key])
        parent[key] = original
    assert read > 50


def test_a_custom_name_may_begin_as_a_count_does():
    cards = [{"name": "2 Forest", "type_line": "Land"}]
    state = parse_position({"cards": cards, "you": {"hand": ["2 Forest", "3 Forest"]}})
    assert names(state.players[0].hand) == ["2 Forest", "Forest", "Forest", "Forest"]
    assert parse_position(to_dict(state)) == state


def test_a_custom_cards_size_has_the_limit_of_any_number():
    cards = [{"name": "Titan", "type_line": "Planeswalker", "loyalty": "9999999999"}]
    with pytest.raises(PositionError, match=r"cards\[0\]\.loyalty: past the limit"):
        parse_position({"cards": cards})


@pytest.mark.parametrize(
    ("text", "key", "right", "misspelt"),
    [
        ("As this enters, choose a color.", "chosen", "Black", "blak"),
        ("As this enters, choose a creature type.", "chosen", "Elves", "Elff"),
        ("As this enters, choose a nonland card name.", "chosen", "opt", "Ott"),
        ("Once each turn, you may play a land from your graveyard.", "used", "land", "lnad"),
    ],
)
def test_a_word_that_matches_nothing_gets_a_warning(text, key, right, misspelt):
    def read(word):
        cards = [{"name": "Totem", "type_line": "Artifact", "oracle_text": text}]
        return parse_position(
            {"cards": cards, "you": {"battlefield": [{"card": "Totem", key: [word]}]}}
        )

    assert read(right).warnings == ()
    (warning,) = read(misspelt).warnings
    assert warning.startswith(f"you.battlefield[0].{key}: '{misspelt}' is no ")
    assert parse_position(to_dict(read(misspelt))) == read(misspelt)
