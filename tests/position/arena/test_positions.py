"""What a decision point's position holds."""

import pytest

import castable
from castable_models.cards.scryfall import card_from_scryfall
from castable_models.position.arena.effects import _changes_rules, uncounted_facts
from tests.position.other_files import GRP, Match, action, short_game, typed

pytestmark = pytest.mark.usefixtures("sample_cards")


@pytest.fixture
def match():
    return Match()


def clean(match):
    data = match.position()
    assert "warnings" not in data
    return data


def legal(match):
    plays = castable.legal_plays(castable.Position.from_dict(clean(match)))
    return {(play.action, play.face, play.zone) for play in plays if play.verdict == "legal"}


def warning(match):
    (text,) = match.position()["warnings"]
    return text


def test_each_decision_point_is_a_case():
    before, after = (point.data for point in short_game().points())
    assert [(e["card"], e["action"], e["legal"]) for e in before["expect"]] == [
        ("Forest", "land", True),
        ("Moss Tender", "cast", False),
        ("Spark", "cast", False),
    ]
    assert after == {
        "name": "game 1, turn 1, state 5",
        "tags": ["arena"],
        "active": "you",
        "step": "main1",
        "turn": 1,
        "you": {
            "life": 20,
            "lands_played": 1,
            "this_turn": {"lands_entered": 1, "permanents_entered": 1},
            "battlefield": [{"card": "Forest", "id": 104}],
            "hand": [{"card": "Moss Tender", "id": 102}, {"card": "Spark", "id": 103}],
            "library_size": 0,
        },
        "opponent": {"life": 20, "library_size": 0},
        "expect": [
            {"card": "Moss Tender", "action": "cast", "zone": "hand", "legal": True},
            {"card": "Spark", "action": "cast", "zone": "hand", "legal": False},
        ],
        "exhaustive": True,
    }


def test_verdicts_go_by_face_and_one_legal_copy_is_enough(match):
    page, one, other = (match.put(n, "Hand") for n in ("Page // Errand", "Spark", "Spark"))
    offered = [action("CastAdventure", page, True, True), action("Cast", one, True, True)]
    match.ask(offered, [action("Cast", page), action("Cast", other)])
    verdicts = {e["card"]: e["legal"] for e in match.points()[0].data["expect"]}
    assert verdicts == {"Errand": True, "Page": False, "Spark": True}


def test_the_state_of_permanents(match):
    elf = match.put("Moss Tender", isTapped=True, hasSummoningSickness=True, damage=1)
    sword, room = match.put("Tin Sword"), match.put("Pantry // Attic")
    banner, walker = match.put("Kin Banner"), match.put("Vesna", loyaltyUsed={"value": 1})
    stolen = match.put("Den Mother", seat=2, controllerSeatId=1)
    match.mark("Counter", 0, [elf], counter_type=19, count=2)
    match.mark("Counter", 0, [walker], counter_type=7, count=4)
    match.mark("Attachment", sword, [elf])
    match.mark("Designation", room, [room], DesignationType=20)
    match.mark("LinkInfo", banner, [6, 27], ChooseLinkType="Type")
    state = {"tapped": True, "summoning_sick": True, "damage": 1, "counters": {"charge": 2}}
    assert clean(match)["you"]["battlefield"] == [
        {"card": "Moss Tender", "id": elf, **state},
        {"card": "Tin Sword", "id": sword, "attached_to": elf},
        {"card": "Pantry // Attic", "id": room, "unlocked": [1]},
        {"card": "Kin Banner", "id": banner, "chosen": ["Elf"]},
        {"card": "Vesna", "id": walker, "counters": {"loyalty": 4}, "used": True},
        {"card": "Cub // Den Mother", "id": stolen, "face": 1, "owner": "opponent"},
    ]


def test_current_types_and_sizes_are_the_logs(match):
    now = typed("Basic Land Creature — Forest AssemblyWorker") | {"power": {"value": 3}}
    id = match.put("Forest", **now, toughness={}, color=["CardColor_Green"])
    line = "Basic Land Creature — Forest Assembly-Worker"
    changed = {"type_line": line, "colors": ["G"], "power": 3, "toughness": 0}
    assert clean(match)["you"]["battlefield"] == [{"card": "Forest", "id": id, **changed}]


def test_a_chosen_name_is_found_among_the_cards_seen(match):
    match.put("Spark", "Graveyard")
    for number in (GRP["Spark"] + 50_000, 1):
        match.mark("LinkInfo", match.put("Tin Sword"), [number], ChooseLinkType="CardName")
    chosen = [card["chosen"] for card in clean(match)["you"]["battlefield"]]
    assert chosen == [["Spark"], ["a card not yet seen"]]


def test_hidden_and_face_down_cards(match):
    body = typed("Creature") | {"isFacedown": True, "color": []}
    body |= {"power": {"value": 2}, "toughness": {"value": 2}}
    match.put("Shy Elf", **body)
    theirs = match.put(None, seat=2, grpId=3, **body)
    match.put("Forest")
    match.zones[35] += [7, 8]
    match.zones[32] += [9, 10]
    top = match.put("Spark", "Library")
    data = clean(match)
    assert data["opponent"]["battlefield"] == [{"card": "unknown", "id": theirs, "face_down": True}]
    assert data["opponent"]["hand"] == ["2 unknown"]
    assert (data["you"]["library"], data["you"]["library_size"]) == (
        [{"card": "Spark", "id": top}],
        3,
    )
    assert [play[0] for play in legal(match)] == ["special"]


def test_tokens_have_their_abilities(match):
    match.token("Artifact — Treasure", [183])
    match.token("Creature — Bird", [8], power={"value": 1}, toughness={"value": 1})
    match.token("Creature — Egg", [555], objectSourceGrpId=GRP["Hatch"], toughness={"value": 1})
    match.token("Creature — Eldrazi Spawn", [556], toughness={"value": 1})
    tokens = clean(match)["you"]["battlefield"]
    assert [(token["token"], token.get("oracle_text")) for token in tokens] == [
        ("Treasure", None),
        ("Bird", "Flying"),
        ("Egg", "Sacrifice this token: Add {C}."),
        ("Eldrazi Spawn", "Sacrifice this creature: Add {C}."),
    ]


def test_the_stack_the_pool_and_the_step(match):
    elf = match.put("Moss Tender")
    match.turn |= {"phase": "Phase_Combat", "step": "Step_DeclareBlock", "activePlayer": 2}
    match.players[1]["manaPool"] = [{"color": "ManaColor_Green", "count": 2, "srcInstanceId": elf}]
    spell = match.move(match.put("Spark", "Hand", 2), "Stack", "CastSpell")
    match.mark("TargetSpec", spell, [1], index=1)
    ability = match.put(None, "Stack", type="GameObjectType_Ability", parentId=elf)
    data = clean(match)
    assert (data["active"], data["step"]) == ("opponent", "declare_blockers")
    assert data["you"]["mana_pool"] == [{"mana": "{G}{G}", "from": "Moss Tender"}]
    assert data["stack"] == [
        {"card": "Spark", "id": spell, "controller": "opponent", "targets": ["you"]},
        {"ability": "Moss Tender", "id": ability, "source": elf, "controller": "you"},
    ]


def test_the_turns_events_are_counted_and_then_forgotten(match):
    match.move(match.put("Forest", "Hand"), "Battlefield", "PlayLand")
    match.resolve("Spark", seat=2)
    match.move(match.put("Cellar Rat"), "Graveyard", "Sacrifice")
    match.move(match.put("Spark", "Hand"), "Graveyard", "Discard")
    match.happen("ModifiedLife", on=[1], life=-3)
    match.happen("DamageDealt", on=[1], damage=3, type=1)
    data = clean(match)
    assert data["opponent"]["cast_this_turn"] == ["Spark"]
    assert data["you"]["graveyard"][-1]["discarded_this_turn"]
    counted = {"creatures_died": 1, "creatures_sacrificed": 1, "cards_discarded": 1, "descended": 1}
    counted |= {"life_lost": 3, "combat_damage_taken": 3, "cards_to_graveyard": 2}
    assert counted.items() <= data["you"]["this_turn"].items()
    match.next_turn(2)
    data = clean(match)
    assert not {"lands_played", "this_turn", "cast_this_turn"} & {*data["you"], *data["opponent"]}


def test_a_cast_that_was_undone_does_not_count(match):
    match.resolve("Spark")
    card = match.put("Moss Tender", "Command")
    match.send()
    match.move(card, "Stack", "CastSpell")
    match.zones[27], match.zones[26] = [], [card]
    match.send(type="GameStateType_Full", update="GameStateUpdate_Undo")
    you = clean(match)["you"]
    assert (you["cast_this_turn"], you["command"][0].get("casts")) == (["Spark"], None)


def test_a_commander_remembers_its_casts(match):
    card = match.put("Moss Tender", "Command")
    match.send()
    match.move(match.move(card, "Stack", "CastSpell"), "Command", "Countered")
    assert clean(match)["you"]["command"][0]["casts"] == 1


def test_cards_that_may_be_played_from_exile(match):
    for _ in range(2):
        match.put("Forest")
    page = match.put("Page // Errand", "Hand")
    errand = match.move(
        page, "Stack", "CastSpell", grpId=GRP["Errand"], **typed("Sorcery — Adventure")
    )
    match.move(errand, "Exile", "Resolve", grpId=GRP["Page // Errand"])
    for source, seat, name, owner in (
        ("Peek", 1, "Mountain", 1),
        ("Peek", 2, "Forest", 2),
        ("Gust", 2, "Cellar Rat", 1),
        ("Gust", 1, "Moss Tender", 2),
    ):
        card = match.put(name, "Exile", owner)
        match.mark("Qualification", match.resolve(source, seat), [card], QualificationType=47)
    plays = {("cast", "Page"), ("land", "Mountain"), ("cast", "Cellar Rat")}
    assert legal(match) == {(*play, "exile") for play in plays}


def test_a_resolved_ban_applies_until_arena_ends_it(match):
    match.put("Mountain")
    match.put("Spark", "Hand")
    match.mark("Qualification", match.resolve("Hush", seat=2), [1], QualificationType=25)
    assert legal(match) == set()
    match.lasting.clear()
    assert legal(match) == {("cast", "Spark", "hand")}


def test_an_emblem_applies(match):
    match.put("Tin Sword", "Hand")
    assert legal(match) == set()
    match.put(None, "Command", type="GameObjectType_Emblem", objectSourceGrpId=GRP["Vesna"])
    assert legal(match) == {("cast", "Tin Sword", "hand")}


def test_granted_abilities_are_told_by_number_or_from_their_source(match):
    rat = match.put("Cellar Rat", uniqueAbilities=[{"grpId": 9}, {"grpId": 777}])
    for number in (9, 777):
        match.mark("AddAbility LayeredEffect", match.resolve("Graft"), [rat], grpid=number)
    assert clean(match)["you"]["battlefield"][0]["gains"] == ["Haste", "{T}: Add {G}{G}."]


def test_a_static_ability_is_left_to_the_solver(match):
    rat = match.put("Cellar Rat", uniqueAbilities=[{"grpId": 777}])
    match.mark("AddAbility", match.put("Tin Sword"), [rat], grpid=777, sourceAbilityGRPID=5)
    assert "gains" not in clean(match)["you"]["battlefield"][0]


def test_a_companion_is_known_by_its_action(match):
    match.put("Spark", "Sideboard")
    match.ask([action("Special", match.put("Moss Tender", "Sideboard"), True)])
    assert match.points()[0].data["you"]["companion"] == "Moss Tender"


@pytest.mark.parametrize(
    ("play", "words"),
    [
        (lambda m, rat: m.mark("AddAbility", m.resolve("Odd Gift"), [rat], grpid=777), "it gave"),
        (lambda m, rat: m.mark("RemoveAbility", m.resolve("Spark"), [rat]), "abilities of Cellar"),
        (lambda m, rat: m.mark("Qualification", m.resolve("Spark"), [1]), "its effect on you"),
        (lambda m, rat: m.mark("Counter", 0, [rat], counter_type=999, count=1), "numbered 999"),
        (lambda m, rat: m.mark("Designation", 0, [1], DesignationType=99), "numbered 99"),
        (lambda m, rat: m.resolve("Wander"), "Wander: what it left in force"),
        (lambda m, rat: m.put("Kin Banner"), "what was chosen"),
        (lambda m, rat: m.token("Creature — Ooze", [777]), "Ooze token"),
        (lambda m, rat: m.put("Spark", "Hand", grpId=1234), "card 1234 is not in the card store"),
        (lambda m, rat: m.zones[28].append(77), "does not describe"),
    ],
)
def test_what_is_lost_is_a_warning(match, play, words):
    play(match, match.put("Cellar Rat"))
    assert words in warning(match)


def test_a_fact_that_is_not_counted_is_a_warning_for_the_card_that_asks():
    text = "This spell costs {1} less to cast if you've committed a crime this turn."
    card = card_from_scryfall({"name": "Caper", "type_line": "Instant", "oracle_text": text})
    assert uncounted_facts(card, 0) == ["crimes"]


def test_a_basic_land_needs_no_id(match):
    match.put("Forest", grpId=1234)
    assert clean(match)["you"]["battlefield"][0]["card"] == "Forest"


def test_an_emblem_with_a_trigger_is_no_rule_left_in_force():
    text = '−9: You get an emblem with "Whenever a creature dies, you gain 1 life."'
    card = card_from_scryfall({"name": "Queen", "type_line": "Planeswalker", "oracle_text": text})
    assert not _changes_rules(card, 0)
