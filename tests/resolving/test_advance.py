"""Going on to a later step: turn-based actions, triggers on the way, and what expires."""

import pytest
import yaml

import castable
from castable.cli import main

pytestmark = pytest.mark.usefixtures("all_cards")


def go(step, you=None, seed=None, at="main1", **keys):
    data = {"step": at, "you": you or {}, **keys}
    outcome = castable.advance(castable.Position.from_dict(data), step, seed=seed)
    after = outcome.position.to_dict()
    assert castable.Position.from_dict(after) == outcome.position
    return after, [reason.card or reason.text for reason in outcome.not_modelled]


def names(player, zone):
    return [entry.get("card", entry.get("token")) for entry in player.get(zone, ())]


def tapped(player):
    return [entry["card"] for entry in player["battlefield"] if entry.get("tapped")]


def down(*cards):
    return [{"card": card, "tapped": True} for card in cards]


def test_a_round_untaps_draws_and_forgets_the_turn():
    elves = {"card": "Llanowar Elves", "summoning_sick": True, "entered_this_turn": True}
    you = {
        "battlefield": [*down("Forest"), elves, {"card": "Hill Giant", "damage": 2}],
        "library": ["Opt", "Shock"], "lands_played": 1, "mana_pool": "{G}",
        "cast_this_turn": ["Llanowar Elves"], "this_turn": {"life_gained": 2},
    }  # fmt: skip
    after, gaps = go("main1", you, turn=3, opponent={"battlefield": down("Island")})
    assert (after["turn"], after["active"], after["step"], gaps) == (5, "you", "main1", [])
    assert all(set(entry) <= {"card", "id", "timestamp"} for entry in after["you"]["battlefield"])
    assert (names(after["you"], "hand"), after["you"]["this_turn"]) == (["Opt"], {"cards_drawn": 1})
    assert not {"mana_pool", "lands_played", "cast_this_turn"} & set(after["you"])
    assert (names(after["opponent"], "hand"), tapped(after["opponent"])) == (["unknown"], [])


def test_a_later_step_of_the_same_turn_keeps_the_turns_counts():
    you = {"battlefield": down("Forest"), "lands_played": 1, "effects": ["Yawgmoth's Will"]}
    after, _ = go("end", you, turn=3)
    assert (after["turn"], after["you"]["lands_played"], tapped(after["you"])) == (3, 1, ["Forest"])
    assert "effects" in after["you"]
    assert "effects" not in go("cleanup", you)[0]["you"]


@pytest.mark.parametrize(("turn", "hand"), [(1, []), (2, ["Opt"])])
def test_the_first_player_skips_the_first_draw(turn, hand):
    assert (
        names(go("main1", {"library": ["Opt"]}, at="upkeep", turn=turn)[0]["you"], "hand") == hand
    )


def test_triggers_resolve_on_the_way_and_wait_in_the_step_itself():
    you = {"battlefield": ["Phyrexian Arena"], "library": ["Opt", "Shock", "Duress"]}
    after, _ = go("upkeep", you)
    assert ([item["ability"] for item in after["stack"]], after["you"]["life"]) == (
        ["Phyrexian Arena"],
        20,
    )
    after, gaps = go("main1", you)
    assert (names(after["you"], "hand"), after["you"]["life"], gaps) == (["Opt", "Shock"], 19, [])


def test_that_player_is_the_one_whose_step_it_is():
    after, gaps = go("main1", opponent={"battlefield": ["Copper Tablet"], "life": 5})
    assert (after["you"]["life"], after["opponent"]["life"], gaps) == (19, 4, [])


def test_a_saga_goes_through_its_chapters_and_is_sacrificed():
    def saga(lore):
        return {"battlefield": [{"card": "History of Benalia", "counters": {"lore": lore}}]}

    after, _ = go("main1", saga(1))
    assert after["stack"][0]["text"].startswith("I, II")
    assert names(go("main2", saga(1), at="draw")[0]["you"], "battlefield") == [
        "History of Benalia",
        "Knight",
    ]
    assert names(go("main1", saga(2))[0]["you"], "battlefield") == ["History of Benalia"]
    assert names(go("main2", saga(2), at="draw")[0]["you"], "graveyard") == ["History of Benalia"]


def test_a_saga_without_its_chapters_stays_as_it_is():
    you = {"battlefield": [{"card": "Urza's Saga", "counters": {"lore": 2}}]}
    assert names(go("main2", you, at="draw")[0]["you"], "graveyard") == ["Urza's Saga"]
    after, _ = go("main2", you, at="draw", opponent={"battlefield": ["Blood Moon"]})
    assert after["you"]["battlefield"][0]["counters"] == {"lore": 2}


@pytest.mark.parametrize(
    ("mine", "theirs", "left", "named"),
    [
        (down("Basalt Monolith", "Island"), [], ["Basalt Monolith"], []),
        (down("Island", "Forest"), ["Choke"], ["Island"], []),
        (down("Volcanic Island", "Forest"), ["Back to Basics"], ["Volcanic Island"], []),
        (down("Forest"), ["Stasis"], ["Forest"], None),
        ([{"card": "Hill Giant", "tapped": True, "counters": {"stun": 1}}], [], ["Hill Giant"], []),
        (
            [{"card": "Hill Giant", "tapped": True, "id": "g"}, *down("Grizzly Bears")],
            [{"card": "Claustrophobia", "attached_to": "g"}], ["Hill Giant"], [],
        ),
        (down("Forest", "Island"), ["Winter Orb"], [], ["Winter Orb"]),
        (["Forest"], ["Winter Orb"], [], []),
    ],
)  # fmt: skip
def test_what_does_not_untap(mine, theirs, left, named):
    data = {"active": "opponent", "opponent": {"battlefield": theirs}}
    after, gaps = go("upkeep", {"battlefield": mine}, at="end", **data)
    assert tapped(after["you"]) == left
    assert named is None or gaps == named


def test_effects_end_when_their_words_say():
    texts = [
        "You may play an additional land this turn.",
        "Until your next turn, spells your opponents cast cost {1} more to cast.",
        "Until the end of your next turn, you may play an additional land.",
        "Spells you cast cost {1} less to cast.",
    ]
    position = castable.Position.from_dict({"you": {"effects": [{"text": t} for t in texts]}})
    counts = []
    for step in ("end", "cleanup", "main1", "main1"):
        position = position.advance(step)
        counts.append(len(position.to_dict()["you"]["effects"]))
    assert (counts, position.warnings) == ([4, 3, 2, 1], ())


def test_an_exiled_card_is_playable_for_as_long_as_its_spell_said():
    you = {"battlefield": ["2 Mountain"], "hand": ["Reckless Impulse"], "library": ["5 Shock"]}
    position = castable.Position.from_dict({"you": you})
    position = position.apply(castable.legal_plays(position)[0]).advance("main1")
    zones = []
    for each in (position, position.advance("main1")):
        zones.append({play.zone for play in castable.legal_plays(each)})
    assert (zones, position.warnings) == ([{"hand", "exile"}, {"hand"}], ())


@pytest.mark.parametrize(("artifacts", "counters"), [(3, {"solved": 1}), (2, None)])
def test_a_case_is_solved_once(artifacts, counters):
    you = {"battlefield": ["Case of the Filched Falcon", f"{artifacts} Memnite"]}
    position = castable.Position.from_dict({"you": you}).advance("upkeep").advance("cleanup")
    assert (position.you.battlefield[0].counters or None, position.warnings) == (counters, ())


def test_the_ability_of_a_token_that_is_named_like_half_a_card_is_read_back():
    position = castable.Position.from_dict({"stack": [{"ability": "Blood", "controller": "you"}]})
    assert len(position.advance("end").you.hand) == 1


def test_an_unearthed_creature_is_exiled_at_the_end_step():
    you = {"battlefield": ["Swamp"], "graveyard": ["Dregscape Zombie"]}
    position = castable.Position.from_dict({"you": you})
    after = position.apply(castable.legal_plays(position)[0]).advance("cleanup")
    assert ([each.card for each in after.you.exile], after.warnings) == (["Dregscape Zombie"], ())


def test_once_a_turn_comes_back_and_once_a_game_does_not():
    cards = ["Liliana of the Veil", "Prowcatcher Specialist"]
    after, _ = go("main1", {"battlefield": [{"card": card, "used": True} for card in cards]})
    assert ["used" in entry for entry in after["you"]["battlefield"]] == [False, True]


@pytest.mark.parametrize(("permanents", "size"), [([], 7), (["Reliquary Tower"], 9)])
def test_the_hand_is_cut_to_its_maximum(permanents, size):
    after, _ = go("cleanup", {"hand": ["5 Opt", "4 Island"], "battlefield": permanents})
    assert len(after["you"]["hand"]) == size


def test_day_turns_to_night_after_a_turn_without_spells():
    you = {"battlefield": ["Tavern Ruffian"], "counters": {"day": 1}, "cast_this_turn": ["Opt"]}
    after, _ = go("upkeep", you)
    assert after["you"]["counters"] == {"night": 1}
    assert "Tavern Smasher" in str(after["you"]["battlefield"])


def test_phased_out_permanents_return_and_the_monarch_draws():
    you = {"battlefield": [{"card": "Forest", "phased_out": True}], "counters": {"monarch": 1}}
    after, _ = go("upkeep", you | {"library": ["Opt"]})
    assert ("phased_out" in after["you"]["battlefield"][0], names(after["you"], "hand")) == (
        False,
        ["Opt"],
    )


def test_a_seed_deals_from_a_shuffled_library():
    you = {"shuffled": ["Opt", "Shock", "Duress"]}
    assert names(go("draw", you)[0]["you"], "hand") == ["unknown"]
    drawn = [names(go("draw", you, seed)[0]["you"], "hand")[0] for seed in range(12)]
    assert set(drawn) == {"Opt", "Shock", "Duress"}
    assert len(go("draw", you, 0)[0]["you"]["shuffled"]) == 2


def test_what_is_left_out_is_in_the_positions_warnings():
    position = castable.Position.from_dict({"you": {"counters": {"initiative": 1}}})
    assert "initiative" in position.advance("main1").warnings[0]


def test_it_stops_where_the_game_is_lost():
    outcome = castable.advance(castable.Position.from_dict({"you": {"library": []}}), "main1")
    assert (outcome.lost, outcome.position.to_dict()["step"]) == (True, "draw")


@pytest.mark.parametrize(
    ("step", "permanents", "words"),
    [("untap", [], "no step"), ("combat_damage", [], "508.8"), ("draw", ["Necropotence"], "skip")],
)
def test_a_step_that_never_comes_is_an_error(step, permanents, words):
    with pytest.raises(castable.ChoiceError, match=words):
        go(step, {"battlefield": permanents})


def test_the_command_writes_a_position(capsys):
    assert main(["advance", "--hand", "8 Opt", "upkeep"]) == 0
    out = capsys.readouterr().out
    assert "# the cleanup step: discard: Opt" in out
    assert yaml.safe_load(out)["step"] == "upkeep"
