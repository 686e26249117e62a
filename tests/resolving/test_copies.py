"""Copies of permanents, spells and abilities."""

import pytest

import castable
from tests.resolving.games import (
    after,
    at_next,
    custom,
    entry,
    names,
    play_of,
    played,
    position,
    settled,
)

ENTER = "You may have this creature enter as a copy of any creature on the battlefield"
SEER = custom("When this creature enters, you gain 2 life.", "Creature — Elf", "Seer", "{2}{G}")
KING = custom("Tap King of Elves: You gain 1 life.", "Legendary Creature — Elf", "King of Elves")
SLAY = custom("Destroy target creature you control.", name="Slay")


def _clone(exceptions="", model=SEER, **you):
    cards = [custom(f"{ENTER}{exceptions}.", "Creature — Shapeshifter", "Mime"), model, SLAY]
    hand = ["Mime", "Slay"]
    return after(position({"battlefield": [model["name"]]}, hand=hand, cards=cards, **you), "Mime")


def test_a_clone_enters_as_what_it_copies_and_leaves_as_itself():
    end = _clone()
    assert (entry(end, "Mime")["copy_of"], end.you.life) == ("Seer", 22)
    assert names(after(end, "Slay"), "graveyard") == ["Mime", "Slay"]


def test_a_clone_may_decline():
    cards = [custom(f"{ENTER}.", "Creature", "Mime"), SEER]
    start = played(position(battlefield=["Seer"], hand=["Mime"], cards=cards), "Mime")
    copies = [entry(each.position, "Mime").get("copy_of") for each in castable.resolve(start)]
    assert copies == ["Seer", None]


@pytest.mark.parametrize(
    ("exceptions", "expected"),
    [
        (
            "it's an artifact in addition to its other types",
            {"type_line": "Artifact Creature — Elf"},
        ),
        (
            "it's a 4/4 black Zombie",
            {"type_line": "Creature — Zombie", "power": "4", "colors": ["B"]},
        ),
        ("its name is Mime and it's legendary", {"name": "Mime", "mana_cost": "{2}{G}"}),
        ("it has flying", {"oracle_text": SEER["oracle_text"] + "\nFlying"}),
    ],
)
def test_exceptions_are_part_of_the_copy(exceptions, expected):
    end = _clone(f", except {exceptions}")
    assert expected.items() <= entry(end, "Mime")["copy_of"].items()
    assert "copy_of" not in end.to_dict()["opponent"]["battlefield"][0]
    assert castable.Position.from_dict(end.to_dict()) == end


def test_a_renamed_copy_still_speaks_of_itself():
    end = _clone(
        ", except its name is Mime",
        KING | {"oracle_text": "Sacrifice King of Elves: You gain 1 life."},
    )
    assert names(
        settled(
            end.apply(next(p for p in castable.legal_plays(end) if p.action == "activate"))
        ).position,
        "graveyard",
    ) == ["Mime"]


def test_a_copy_has_the_mana_ability_and_the_drawback_of_a_land():
    slow = custom("This land enters tapped.", "Land — Island", "Slow", "")
    mirror = custom(
        "You may have this land enter as a copy of any land on the battlefield.",
        "Land",
        "Mirror",
        "",
    )
    for land, can_cast in (("Island", True), ("Slow", False)):
        start = position({"battlefield": [land]}, hand=["Mirror", "Opt"], cards=[slow, mirror])
        plays = castable.legal_plays(after(start, "Mirror"))
        assert ("Opt" in [play.card for play in plays]) == can_cast


@pytest.mark.parametrize(("duration", "later"), [(" until end of turn", None), ("", "Seer")])
def test_becoming_a_copy(duration, later):
    card = custom(f"{{0}}: This artifact becomes a copy of target creature{duration}.", "Artifact")
    start = position(battlefield=["Test Card", "Seer"], library=["3 Opt"], cards=[card, SEER])
    end = after(start, "Test Card")
    assert (entry(end, "Test Card")["copy_of"], end.you.life) == ("Seer", 20)
    assert entry(at_next(end, "upkeep").position, "Test Card").get("copy_of") == later


def test_the_legend_rule_meets_a_new_copy():
    card = custom("{0}: This artifact becomes a copy of target creature.", "Artifact")
    start = position(battlefield=["Test Card", "King of Elves"], cards=[card, KING])
    assert names(after(start, "Test Card"), "graveyard") == ["King of Elves"]


@pytest.mark.parametrize(
    ("text", "choices", "life"),
    [
        ("Offspring {1}", {}, 24),
        ("Squad {1}", {"repeats": {"squad": 2}}, 26),
        ("Squad {1}", {"repeats": {"squad": 0}}, 22),
    ],
)
def test_keywords_that_make_token_copies(text, choices, life):
    card = SEER | {"mana_cost": "{0}", "oracle_text": f"{text}\n{SEER['oracle_text']}"}
    start = position(battlefield=["2 Forest"], hand=["Seer"], cards=[card])
    paid = max(castable.legal_plays(start), key=lambda play: len(play.options))
    assert settled(start.apply(paid, paid.pay(**choices))).position.you.life == life


def test_embalm():
    card = SEER | {"oracle_text": "Embalm {0}"}
    token = entry(after(position(graveyard=["Seer"], cards=[card]), "Seer"), "Seer")["copy_of"]
    assert (token["type_line"], token["colors"]) == ("Creature — Elf Zombie", ["W"])
    assert token["mana_cost"] == ""


STAFF = (
    "If you would copy a spell one or more times, instead copy it that many times plus an "
    "additional time. You may choose new targets for the additional copy."
)
STORM = (
    "Whenever you cast an instant or sorcery spell, copy it for each other instant and sorcery "
    "spell you've cast before it this turn. You may choose new targets for the copies."
)


@pytest.mark.parametrize(
    ("permanent", "text", "resolutions"),
    [
        ("", "When you cast this spell, copy it.", 2),
        ("", "When you cast this spell, copy it twice.", 3),
        (STAFF, "When you cast this spell, copy it.", 3),
        (STAFF, "", 1),
        (STORM, "", 2),
        (STORM, "This spell can't be copied.", 1),
    ],
)
def test_how_often_a_spell_is_copied(permanent, text, resolutions):
    cards = [custom(f"{text}\nYou gain 1 life.".strip()), custom(permanent, "Artifact", "Staff")]
    start = position(
        battlefield=["Staff"], hand=["Test Card"], cast_this_turn=["Opt", "Sol Ring"], cards=cards
    )
    assert after(start, "Test Card").you.life == 20 + resolutions


def test_a_copy_that_destroys_takes_another_target():
    card = custom("Replicate {1}\nDestroy target artifact.")
    start = position(
        {"battlefield": ["2 Ornithopter"]},
        battlefield=["Sol Ring"],
        hand=["Test Card"],
        cards=[card],
    )
    play = max(castable.legal_plays(start), key=lambda play: len(play.options))
    end = settled(start.apply(play, play.pay(repeats={"replicate": 1}))).position
    assert (names(end, "battlefield", "opponent"), names(end, "battlefield")) == ([], ["Sol Ring"])


def test_your_copy_of_their_spell_is_aimed_at_them():
    card = custom(
        "Copy target instant or sorcery spell. You may choose new targets for the copy.", "Instant"
    )
    start = position(
        stack=[{"card": "Shock", "targets": ["you"]}], hand=["Test Card"], cards=[card]
    )
    end = after(start, "Test Card")
    assert (end.you.life, end.to_dict()["opponent"]["life"]) == (18, 18)


def test_copying_an_ability():
    card = custom("Copy target triggered ability you control.", "Instant")
    stack = [{"ability": "Seer", "controller": "you"}]
    start = position(stack=stack, hand=["Test Card"], cards=[card, SEER])
    assert after(start, "Test Card").you.life == 24


@pytest.mark.parametrize(
    ("lands", "codes"),
    [
        (["Mountain", "3 Island"], []),
        ([{"card": "Mountain", "count": 2, "tapped": True}], []),
        (["2 Mountain"], ["hidden"]),
    ],
)
def test_an_opponent_without_the_mana_does_not_copy(lands, codes):
    card = custom(
        "Test Card deals 3 damage to any target. Then that player or that permanent's controller "
        "may pay {R}{R}. If the player does, they may copy this spell and may choose a new target "
        "for that copy."
    )
    start = position({"battlefield": lands}, hand=["Test Card"], cards=[card])
    outcome = castable.resolve(start.apply(play_of(start, "Test Card")))[0]
    assert [each.code for each in outcome.not_modelled] == codes


@pytest.mark.parametrize(
    ("zone", "copy_of", "cause"),
    [
        ("hand", "Island", "only a permanent"),
        ("battlefield", "unknown", "a known card"),
        ("battlefield", 3, "copy_of"),
        ("battlefield", {"type_line": "Land"}, "copy_of"),
    ],
)
def test_a_bad_copy_is_refused(zone, copy_of, cause):
    with pytest.raises(castable.PositionError, match=cause):
        position(**{zone: [{"card": "Forest", "copy_of": copy_of}]})


@pytest.mark.parametrize(("left", "life"), [(2, 23), (3, None)])
def test_gravestorm_is_known_if_only_creatures_have_left(left, life):
    facts = {"creatures_died": 2, "permanents_left": left}
    start = position(
        hand=["Test Card"], this_turn=facts, cards=[custom("Gravestorm\nYou gain 1 life.")]
    )
    outcome = castable.resolve(played(start, "Test Card"))[0]
    assert (None if outcome.not_modelled else settled(outcome.position).position.you.life) == life


@pytest.mark.parametrize(
    "side", ["Seer", {"token": "Seer"}, {"card": "Ornithopter", "copy_of": "Seer"}]
)
def test_a_permanent_that_has_left_is_copied_as_it_was(side):
    card = custom("Exile target creature. Create a token that's a copy of that creature.")
    end = after(position(battlefield=[side], hand=["Test Card"], cards=[card, SEER]), "Test Card")
    assert names(end, "battlefield") == ["Seer"]


@pytest.mark.parametrize(("earlier", "life"), [([], 21), (["Opt"], 22)])
def test_a_spell_is_not_another_spell(earlier, life):
    text = "When you cast this spell, if you've cast another spell this turn, copy it."
    start = position(
        hand=["Test Card"], cast_this_turn=earlier, cards=[custom(f"{text}\nYou gain 1 life.")]
    )
    assert after(start, "Test Card").you.life == life


@pytest.mark.usefixtures("all_cards")
def test_an_embalmed_clone_is_the_same_once_saved():
    start = position(
        battlefield=["5 Island", "Seer"], graveyard=["Vizier of Many Faces"], cards=[SEER]
    )
    end = after(start, "Vizier of Many Faces")
    assert (end.you.life, entry(end, "Seer")) == (22, entry(start, "Seer"))
    assert castable.Position.from_dict(end.to_dict()).key == end.key
