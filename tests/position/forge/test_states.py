import pytest

import castable
from tests.position.other_files import PUZZLE, documents

pytestmark = pytest.mark.usefixtures("sample_cards")

BARE = "activeplayer=human\nactivephase=MAIN1\nhumanlife=20\nailife=20\n"


def converted(lines):
    (document,) = documents(BARE + lines)
    document.parse()
    return document.data


def permanent(entry):
    data = converted(f"humanbattlefield={entry}")
    assert "warnings" not in data
    return data["you"]["battlefield"][0]


def legal(lines):
    plays = castable.legal_plays(castable.Position.from_dict(converted(lines)))
    return {(play.action, play.face) for play in plays if play.verdict == "legal"}


def test_a_puzzle_becomes_its_position():
    myr = {"type_line": "Artifact Creature — Myr", "power": 1, "toughness": 1}
    assert documents(PUZZLE)[0].data == {
        "name": "Tending the Moss",
        "active": "you",
        "step": "main1",
        "turn": 4,
        "you": {
            "life": 1,
            "lands_played": 1,
            "mana_pool": "{R}",
            "counters": {"energy": 2},
            "battlefield": [
                {"card": "Forest", "tapped": True},
                "Forest",
                {"card": "Moss Tender", "id": 1, "counters": {"+1/+1": 2}},
                {"card": "Tin Sword", "attached_to": 1},
            ],
            "hand": ["Spark", "Page // Errand", "Forest"],
            "library": ["Mountain", "Spark"],
        },
        "opponent": {
            "life": 7,
            "battlefield": [{"token": "Myr", **myr, "oracle_text": "Flying"}],
            "graveyard": ["Cellar Rat"],
            "library_size": 0,
        },
    }


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff\n" + text.replace("\n", " \n\n"),
        lambda text: text.replace("[state]", "[STATE]\n# humanlife=9\nhumanlife=3"),
        lambda text: text.replace("humanbattlefield=", "HumanCardsInPlay = "),
        lambda text: text.replace("human", "p0").replace("=Human", "=P0"),
        lambda text: text.replace("Page;", "Page+|XYZ|Art:2|;;"),
    ],
)
def test_other_spellings_give_the_same_position(change):
    assert documents(change(PUZZLE))[0].parse() == documents(PUZZLE)[0].parse()


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Cub|SummonSick|Damage:1", {"summoning_sick": True, "damage": 1}),
        ("Cub|Transformed|Owner:AI", {"face": 1, "owner": "opponent"}),
        ("Cub|PhasedOut:HUMAN|IsCommander", {"phased_out": True, "commander": True}),
        ("Cub|Monstrous|Counters:M0M1=2", {"counters": {"monstrous": 1, "-0/-1": 2}}),
        ("Cub|Counters:FIRST_STRIKE=1", {"counters": {"first strike": 1}}),
        ("Cub|ClassLevel:2|EnchantingPlayer:AI", {"level": 2, "attached_to": "opponent"}),
        ("Cub|ChosenColor:red,green|ChosenType:Elf", {"chosen": ["red", "green", "Elf"]}),
        ("Cub|FaceDown:Manifested", {"face_down": True, "cast_with": ["manifest"]}),
        ("Cub|FaceDown:Cloaked", {"face_down": True, "cast_with": ["cloak"]}),
        ("Cub|MergedCards:Moss Tender", {"gains": ["{T}: Add {G}."]}),
        (
            "Cub|NamedCard:Uro, Titan of Nature's Wrath",
            {"chosen": ["Uro, Titan of Nature's Wrath"]},
        ),
    ],
)
def test_flags(entry, expected):
    assert permanent(entry) == {"card": "Cub // Den Mother"} | expected


def test_doors_and_token_copies():
    assert permanent("Pantry // Attic|UnlockedRoom:RightSplit")["unlocked"] == [1]
    assert permanent("Moss Tender|IsToken") == {"token": "Moss Tender"}


@pytest.mark.parametrize(
    ("script", "name", "colors", "text"),
    [
        ("wu_2_2_detective", "Detective", ["W", "U"], ""),
        ("c_1_1_a_thopter_flying", "Thopter", None, "Flying"),
        ("c_0_1_eldrazi_spawn_sac", "Eldrazi Spawn", None, "Sacrifice this creature: Add {C}."),
        ("c_a_treasure_sac", "Treasure", None, None),
        ("role_young_hero", "Young Hero", None, None),
    ],
)
def test_a_token_is_told_from_its_scripts_name(script, name, colors, text):
    token = permanent(f"T:{script}")
    assert (token["token"], token.get("colors"), token.get("oracle_text")) == (name, colors, text)


SPAWN = "t:Eldrazi Spawn Token,P:0,T:1,Color:C,Types:Creature-Eldrazi-Spawn,Keywords:,Image:"
GOBLIN = "t:Goblin,P:1,T:1,Types:Creature-Goblin,Keywords:,Image:r_1_1_goblin"


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (f"{SPAWN}c_0_1_eldrazi_spawn_sac", "Sacrifice this creature: Add {C}."),
        (f"{SPAWN}c_0_1_eldrazi_spawn_sac%7CTABC%7C1", "Sacrifice this creature: Add {C}."),
        (f"{SPAWN}c_0_1_eldrazi_spawn3", "Sacrifice this creature: Add {C}."),
        (SPAWN, ""),
        (f"{GOBLIN}_M12", ""),
        (f"{GOBLIN}_haste", "Haste"),
    ],
)
def test_a_described_token_has_the_abilities_of_its_script(entry, text):
    assert permanent(entry)["oracle_text"] == text


@pytest.mark.parametrize("hint", ["sac", "noblock"])
def test_a_script_that_no_known_token_fits_gives_a_warning(hint):
    (warning,) = converted(f"humanbattlefield={GOBLIN}_{hint}")["warnings"]
    assert "may lack abilities" in warning


@pytest.mark.parametrize(
    ("flags", "on_adventure"),
    [("", True), ("|ExiledWith:2", True), ("|ExiledWith:1", False), ("|ExiledWith:9", False)],
)
def test_an_adventurer_that_another_card_exiled_cannot_be_cast(flags, on_adventure):
    lines = f"humanplay=Forest;Forest\naiplay=Cub|Id:1\nhumanexile=Page|Id:2|OnAdventure{flags}"
    assert legal(lines) == ({("cast", "Page")} if on_adventure else set())
    assert ("warnings" not in converted(lines)) == on_adventure


def test_last_turns_lands_change_nothing():
    assert converted("p0landsplayedlastturn=1") == converted("")


def test_exiled_cards_keep_their_links():
    you = converted(
        "humanbattlefield=Tin Sword|Id:1|Imprinting:2,3\n"
        "humanexile=Spark|Id:2;Hush|Id:3;Cub|ExiledWith:1;Page|OnAdventure;Peek|ForetoldThisTurn"
    )["you"]
    assert you["battlefield"][0]["imprinted"] == 2
    assert [card.get("imprinted") for card in you["exile"]] == [None, 1, 1, None, None]
    assert [card.get("exiled_by") for card in you["exile"][3:]] == ["adventure", "foretell"]
    assert you["exile"][4]["entered_this_turn"]


def test_summoning_sickness_can_be_removed():
    lines = "humanbattlefield=Moss Tender|SummonSick\nhumanhand=Cub\n"
    assert legal(lines) == set()
    assert legal(lines + "removesummoningsickness=true") == {("cast", "Cub")}


def test_a_scripted_mana_ability_pays():
    lines = "abilityOre=AB$ Mana | Cost$ T Sac<1/CARDNAME> | Produced$ Any\nhumanhand=Spark\n"
    assert legal(lines + "humanplay=t:Cell,Types:Artifact|Ability:Ore") == {("cast", "Spark")}


def test_a_precast_effect_lasts_and_a_spell_waits_on_the_stack():
    lines = "humanplay=Mountain|Id:5;Forest\nhumanhand=Spark;Cub\n"
    assert legal(lines) == {("cast", "Spark"), ("cast", "Cub")}
    assert legal(lines + "aiprecast=Hush") == set()
    assert legal(lines + "aiputonstack=Spark->HUMAN") == {("cast", "Spark")}
    stack = converted(lines + "aiputonstack=Spark->5")["stack"]
    assert stack == [{"card": "Spark", "controller": "opponent", "targets": [5]}]


def test_more_players_and_combat():
    data = converted(
        "p3life=4\nactiveplayer=p3\nactivephase=Declare Attackers\np3play=Cub|Attacking"
    )
    assert (data["active"], data["step"]) == ("opponent2", "declare_attackers")
    assert data["opponents"][1]["battlefield"][0]["attacking"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("humanplay=Cub|Sparkly", "Cub // Den Mother: the flag 'Sparkly'"),
        ("humanplay=Cub|ExecuteScript:Bite->1", "the script 'Bite->1' was not run"),
        ("humanplay=Cub|Ability:X\nabilityX=AB$ Draw | Cost$ T", "scripted ability 'X'"),
        ("humanplay=Cub|Ability:X\nabilityX=AB$ Mana|Cost$ T|Produced$ G|Limit$ 1", "scripted"),
        ("humanplay=Tin Sword|AttachedTo:9", "Id:9"),
        ("humanplay=Cub|Attacking", "not attacking"),
        ("humanplay=Cub|FaceDown", "manifested"),
        ("humanplay=Vesna", "printed 3"),
        ("humanplay=T:g_1_1_elf_mystery", "may lack abilities"),
        ("humanplay=t:Elf,P:1,T:1,Cost:1 G,Types:Creature-Elf", "cost:1 G"),
        ("humanhand=Sprak", "no card is named 'Sprak'"),
        ("aiprecast=Vesna:1", "'Vesna:1' was not resolved"),
        ("aiputonstack=Vesna:1", "not put on the stack"),
        ("activephaseadvance=MAIN2", "not run forward"),
        ("activephase=UNTAP", "untap step"),
        ("humannumringtemptedyou=2", "line 5"),
        ("weather=rain", "line 5: the key 'weather'"),
        ("ailife=", "no life total"),
    ],
)
def test_what_is_lost_is_a_warning(lines, words):
    (warning,) = converted(lines)["warnings"]
    assert words in warning


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("humanlife=many", "humanlife: expected a whole number, got 'many'"),
        ("activephase=lunch", "no phase is called 'lunch'"),
        ("activeplayer=p7", "expected human, ai"),
        ("humanmanapool=W Q", "expected mana"),
        ("humanplay=Cub|Counters:P1P1", "expected counters"),
        ("humanplay=Cub|Id:" + "9" * 5000, "expected a whole number"),
        ("humanplay=t:Myr", "needs a name and its `Types:`"),
        ("humanhand=" + "Cub;" * 10_001, "limit of 10,000 objects"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_value_is_refused_with_its_line(lines, cause):
    with pytest.raises(castable.PositionError, match=r"sample\.txt, line 5: ") as error:
        converted(lines)
    assert cause in str(error.value)


def test_a_puzzle_with_no_state_is_refused():
    with pytest.raises(castable.PositionError, match="sets up no player"):
        documents("[metadata]\nName:Empty\n", "empty.pzl")[0].parse()


def test_without_a_store_the_error_says_how_to_get_cards(monkeypatch, tmp_path):
    monkeypatch.setenv("CASTABLE_HOME", str(tmp_path))
    with pytest.raises(castable.PositionError, match=r"line 15: .*castable cards sync"):
        documents(PUZZLE)[0].parse()


def test_a_position_that_quotes_forge_is_still_a_position():
    text = "name: quoted\nnote: |\n  [state]\n  humanlife=3\nyou: {life: 5}\n"
    assert documents(text)[0].parse().players[0].life == 5
