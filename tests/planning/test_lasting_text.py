"""Text that changes no verdict as things stand, but decides what a line can do."""

import pytest

import castable
from tests.resolving.games import custom, ending, endings, entry, names, played, position, you

CHALICE = {"battlefield": [{"card": "Chalice of the Void", "counters": {"charge": 1}}]}
pytestmark = pytest.mark.usefixtures("all_cards")


def found(cast, opponent=None, **you):
    return castable.plan(position(opponent, lands_played=1, **you), cast).found


def gaps(start):
    return {reason.card for outcome in endings(start) for reason in outcome.not_modelled}


def test_mana_gives_haste_only_to_what_it_pays_for():
    hand = ["Elvish Mystic", "Giant Growth"]
    assert found(hand, battlefield=["Hall of the Bandit Lord", "Forest"], hand=hand) is False
    hand = ["Druid of the Cowl", "Giant Growth"]
    assert found(hand, battlefield=["Hall of the Bandit Lord", "Forest"], hand=hand) is True
    assert found(hand, battlefield=["Wastes", "Forest"], hand=hand) is False


def test_a_rider_belongs_to_one_ability_of_its_source():
    start = position(battlefield=["Arena of Glory"], hand=["Mogg Fanatic"])
    assert "gains" not in entry(ending(played(start, "Mogg Fanatic")), "Mogg Fanatic")


def test_mana_gives_a_counter():
    start = position(battlefield=["Biophagus"], hand=["Savannah Lions"])
    lions = entry(ending(played(start, "Savannah Lions")), "Savannah Lions")
    assert lions["counters"] == {"+1/+1": 1}


def test_mana_copies_only_the_spells_that_it_names():
    start = position(battlefield=["Pyromancer's Goggles"], hand=["Lava Spike", "Mogg Fanatic"])
    lives = {o.position.to_dict()["opponent"]["life"] for o in endings(played(start, "Lava Spike"))}
    assert min(lives) == 14
    assert len(played(start, "Mogg Fanatic").to_dict()["stack"]) == 1


def test_a_rider_that_is_not_modelled_is_named():
    start = position(battlefield=["Jade Orb of Dragonkind", "3 Mountain"], hand=["Dragon Whelp"])
    assert gaps(played(start, "Dragon Whelp")) == {"Jade Orb of Dragonkind"}


@pytest.mark.parametrize(
    ("guard", "resolves"),
    [
        ({"battlefield": ["Forest", "Allosaurus Shepherd"]}, True),
        ({"battlefield": ["Forest", "Sphinx of the Final Word"]}, False),
        ({"battlefield": ["Forest"], "effects": ["Insist"]}, True),
        ({"battlefield": ["Forest"], "effects": ["Overmaster"]}, False),
        ({"battlefield": [{"card": "Cavern of Souls", "chosen": "Elf"}]}, True),
    ],
)
def test_what_keeps_a_spell_from_being_countered(guard, resolves):
    end = ending(played(position(CHALICE, hand=["Elvish Mystic"], **guard), "Elvish Mystic"))
    assert ("Elvish Mystic" in names(end, "battlefield")) == resolves
    assert not any("gains" in each for each in you(end)["battlefield"])


def test_only_the_next_spell_is_guarded():
    start = position(
        CHALICE, battlefield=["2 Forest"], hand=["2 Elvish Mystic"], effects=["Insist"]
    )
    end = ending(played(ending(played(start, "Elvish Mystic")), "Elvish Mystic"))
    assert names(end, "graveyard") == ["Elvish Mystic"]


def test_a_guard_can_be_set_up_in_the_line():
    hand, lands = ["Dark Ritual", "Phyrexian Rager"], ["Swamp", "Island"]
    lands.append("Mistrise Village")
    assert found("Phyrexian Rager", CHALICE, battlefield=lands, hand=hand) is True
    hand = ["Dark Ritual", "Necropotence"]
    assert found("Necropotence", CHALICE, battlefield=lands, hand=hand) is True
    assert found("Necropotence", CHALICE, battlefield=lands[:2], hand=hand) is False


def test_a_control_aura_takes_the_permanent_that_helps():
    theirs = {"battlefield": ["Ornithopter", "Mox Jet", "Mox Pearl"]}
    assert found(
        "Savannah Lions", theirs, battlefield=["6 Island"], hand=["Confiscate", "Savannah Lions"]
    )


def test_a_stolen_creature_is_summoning_sick():
    theirs, hand = {"battlefield": ["Birds of Paradise"]}, ["Control Magic", "Savannah Lions"]
    assert found("Savannah Lions", theirs, battlefield=["4 Island"], hand=hand) is False


def test_control_ends_with_the_aura():
    aura = {"card": "Confiscate", "id": "aura", "attached_to": "mox"}
    theirs = {"battlefield": [aura, {"card": "Mox Jet", "id": "mox", "owner": "you"}]}
    start = position(theirs, battlefield=["2 Plains"], hand=["Disenchant"])
    assert "Mox Jet" in names(ending(played(start, "Disenchant", targets=["aura"])), "battlefield")


def test_the_end_of_borrowed_control_is_named():
    mine = {"card": "Birds of Paradise", "owner": "you"}
    for others, named in (([mine], {"Sower of Temptation"}), ([], set())):
        theirs = {"battlefield": [{"card": "Sower of Temptation", "id": "sower"}, *others]}
        start = position(theirs, battlefield=["Mountain"], hand=["Shock"])
        assert gaps(played(start, "Shock", targets=["sower"])) == named


def test_an_aura_falls_off_what_gains_protection_from_it():
    theirs = {"battlefield": [{"card": "Pacifism", "attached_to": "bears"}]}
    spell = custom("Target creature gains protection from white until end of turn.")
    mine = [{"card": "Grizzly Bears", "id": "bears"}]
    start = position(theirs, cards=[spell], battlefield=mine, hand=["Test Card"])
    assert names(ending(played(start, "Test Card")), "graveyard", "opponent") == ["Pacifism"]


def test_a_reanimation_aura_brings_a_creature_and_takes_it_along():
    start = position(
        battlefield=["2 Swamp", "2 Plains"],
        hand=["Animate Dead", "Disenchant"],
        graveyard=["Craw Wurm"],
    )
    middle = ending(played(start, "Animate Dead", keep=["Disenchant"]))
    assert entry(middle, "Animate Dead")["attached_to"] == entry(middle, "Craw Wurm")["id"]
    assert "Craw Wurm" in names(ending(played(middle, "Disenchant")), "graveyard")


def test_what_is_exiled_until_a_permanent_leaves_comes_back():
    theirs = {"battlefield": ["Guildless Commons", "Grizzly Bears"]}
    start = position(theirs, battlefield=["5 Plains"], hand=["Banishing Light", "Disenchant"])
    middle = ending(played(start, "Banishing Light"))
    assert names(middle, "exile", "opponent") == ["Grizzly Bears"]
    assert "Grizzly Bears" in names(ending(played(middle, "Disenchant")), "battlefield", "opponent")


def test_a_card_returns_to_the_hand_that_it_came_from():
    theirs = {"battlefield": [{"card": "Kitesail Freebooter", "imprinted": "opt"}]}
    mine = {"battlefield": ["Mountain", "Island"], "hand": ["Shock"], "library": ["Island"]}
    assert found("Opt", theirs, exile=[{"card": "Opt", "id": "opt"}], **mine) is True
    unlinked = {"battlefield": ["Kitesail Freebooter"]}
    assert found("Opt", unlinked, exile=["Opt"], **mine) is None


@pytest.mark.parametrize(
    ("holder", "verdict"), [("Glass Casket", "legal"), ("Isochron Scepter", "illegal")]
)
def test_a_card_that_returns_for_a_payment_is_a_target(holder, verdict):
    theirs = {"exile": [{"card": "Wild Nacatl", "id": "cat"}]}
    mine = ["Krark-Clan Ironworks", {"card": holder, "imprinted": "cat"}, "Swamp"]
    start = position(theirs, battlefield=mine, hand=["Go for the Throat"])
    assert castable.why(start, "Go for the Throat")[0].verdict == verdict


def test_a_source_that_returns_for_a_payment_makes_mana():
    mine = ["Krark-Clan Ironworks", {"card": "Glass Casket", "imprinted": "mox"}]
    start = position(
        battlefield=mine, exile=[{"card": "Mox Pearl", "id": "mox"}], hand=["Savannah Lions"]
    )
    assert castable.why(start, "Savannah Lions")[0].verdict == "legal"


def test_the_world_rule():
    start = position(
        {"battlefield": ["The Abyss"]}, battlefield=["Forest"], hand=["Concordant Crossroads"]
    )
    end = ending(played(start, "Concordant Crossroads"))
    assert names(end, "graveyard", "opponent") == ["The Abyss"]
    assert "Concordant Crossroads" in names(end, "battlefield")


@pytest.mark.parametrize(("before", "lost", "after"), [(1, 0, 2), (2, 0, 3), (2, 1, 2), (4, 0, 4)])
def test_speed_rises_once_each_turn(before, lost, after):
    theirs = {"this_turn": {"life_lost": lost}}
    at = position(
        theirs, battlefield=["2 Mountain"], hand=["2 Lava Spike"], counters={"speed": before}
    )
    for _ in range(2):
        at = ending(played(at, "Lava Spike"))
    assert you(at)["counters"] == {"speed": after}


def test_the_citys_blessing_outlasts_the_tenth_permanent():
    start = position(battlefield=["Arch of Orazca", "8 Swamp", "Lotus Petal"], hand=["Opt"])
    assert you(played(start, "Opt"))["counters"] == {"city's blessing": 1}


@pytest.mark.parametrize(("time", "face"), [("night", 1), ("day", 0), (None, 0)])
def test_daybound(time, face):
    counters = {time: 1} if time else {}
    start = position(battlefield=["4 Mountain"], hand=["Tavern Ruffian"], counters=counters)
    end = ending(played(start, "Tavern Ruffian"))
    assert bool(entry(end, "Tavern Ruffian").get("face")) == bool(face)
    assert you(end)["counters"] == {time or "day": 1}


def test_a_siege_loses_defense_and_is_exiled():
    siege = {"card": "Invasion of Zendikar", "id": "siege"}
    start = position(battlefield=["Mountain", siege], hand=["Shock", "Lightning Bolt"])
    dented = ending(played(start, "Shock", targets=["siege"]))
    assert entry(dented, "Invasion")["counters"] == {"defense": 1}
    (beaten,) = endings(played(start, "Lightning Bolt", targets=["siege"]))
    assert names(beaten.position, "exile")[0].startswith("Invasion")
    assert beaten.not_modelled


def test_a_source_is_tapped_before_it_loses_its_haste():
    elves = {"card": "Elvish Mystic", "summoning_sick": True}
    one = {"battlefield": ["Lightning Greaves", elves], "hand": ["Runeclaw Bear"]}
    assert found("Runeclaw Bear", **one) is False
    one["battlefield"].append(elves)
    assert found("Runeclaw Bear", **one) is True


def test_a_trigger_on_tapping_for_mana():
    start = position(
        {"battlefield": ["Storm Cauldron"]}, battlefield=["Plains"], hand=["Savannah Lions"]
    )
    assert names(ending(played(start, "Savannah Lions")), "hand") == ["Plains"]


def test_a_granted_keyword_triggers():
    mine = [{"card": "Grizzly Bears", "id": "bears"}, "Swamp", "Mountain"]
    start = position(battlefield=mine, hand=["Undying Evil", "Shock"])
    end = ending(played(ending(played(start, "Undying Evil")), "Shock", targets=["bears"]))
    assert entry(end, "Grizzly Bears")["counters"] == {"+1/+1": 1}
    assert "Grizzly Bears" in names(ending(played(start, "Shock", targets=["bears"])), "graveyard")


def test_granted_riot_gives_haste():
    hand = ["Elvish Mystic", "Giant Growth"]
    assert found(hand, battlefield=["Rhythm of the Wild", "Forest"], hand=hand) is True


def test_granted_cascade_is_named():
    start = position(battlefield=["Maelstrom Nexus", "2 Forest"], hand=["Grizzly Bears"])
    assert castable.plan(start, "Grizzly Bears").found
    assert "Grizzly Bears" in gaps(played(start, "Grizzly Bears"))


def test_dash_and_unearth_give_no_counters():
    start = position(
        battlefield=["3 Swamp"], hand=["Mardu Shadowspear"], graveyard=["Dregscape Zombie"]
    )
    dashed = entry(ending(played(start, "Mardu Shadowspear", "dash")), "Mardu Shadowspear")
    assert "counters" not in dashed
    assert "counters" not in entry(ending(played(start, "Dregscape Zombie")), "Dregscape Zombie")


def test_a_keyword_is_given_to_make_a_target():
    theirs, hand = {"battlefield": ["Grizzly Bears"]}, ["Jump", "Plummet"]
    assert found("Plummet", theirs, battlefield=["Island", "2 Forest"], hand=hand) is True


def test_toughness_is_raised_to_pay_with_counters():
    mine = {"battlefield": ["Devoted Druid", "Forest"], "hand": ["Giant Growth", "Rumbling Baloth"]}
    assert found("Rumbling Baloth", **mine) is True


def test_an_anchor_word_decides_which_ability_triggers():
    for word, named in (("Dragons", 19), ("Khans", 20)):
        mine = [{"card": "Outpost Siege", "chosen": word}, "Blood Pet"]
        start = position(battlefield=mine, hand=["Duress"])
        lives = [
            o.position.to_dict()["opponent"].get("life", 20)
            for o in endings(played(start, "Duress"))
        ]
        assert min(lives) == named


def test_eminence_triggers_from_the_command_zone():
    start = position(battlefield=["Swamp"], hand=["Vampire Lacerator"], command=["Edgar Markov"])
    assert len(you(ending(played(start, "Vampire Lacerator")))["battlefield"]) == 3


@pytest.mark.parametrize(
    ("mine", "play"),
    [
        ({"battlefield": ["Library of Leng"], "hand": ["Faithless Looting", "Opt"]}, "Faithless"),
        ({"battlefield": ["Kalitas, Traitor of Ghet"], "hand": ["Flame Slash"]}, "Flame Slash"),
        ({"effects": ["Shadow of Doubt"], "hand": ["Gamble"]}, "Gamble"),
    ],
)
def test_what_changes_an_event_is_named_when_it_happens(mine, play):
    mine = mine | {"battlefield": ["2 Mountain", *mine.get("battlefield", ())]}
    start = position({"battlefield": ["Grizzly Bears"]}, **mine)
    cause = next(mine[zone][-1] for zone in ("effects", "battlefield") if zone in mine)
    outcomes = start.outcomes(
        next(p for p in castable.legal_plays(start) if p.card.startswith(play))
    )
    assert cause not in {reason.card for reason in outcomes[0].not_modelled}
    assert cause in gaps(outcomes[0].position)


@pytest.mark.parametrize(
    "theirs",
    [
        [{"card": "Tomakul Honor Guard", "id": "it"}],
        [
            {"card": "Grizzly Bears", "id": "it"},
            {"card": "Sheltered by Ghosts", "attached_to": "it"},
        ],
        [{"card": "Grizzly Bears", "id": "it", "face_down": True, "cast_with": ["cloak"]}],
    ],
)
def test_ward_is_paid_or_counters(theirs):
    def deaths(lands):
        start = position({"battlefield": theirs}, battlefield=[lands], hand=["Flame Slash"])
        outcomes = endings(played(start, "Flame Slash", targets=["it"]))
        assert not any(each.not_modelled for each in outcomes)
        return [bool(names(each.position, "graveyard", "opponent")) for each in outcomes]

    assert deaths("3 Mountain") == [True, False]
    assert deaths("2 Mountain") == [False]


def test_ward_may_ask_for_life():
    start = position(
        {"battlefield": ["Owlin Shieldmage"]}, battlefield=["Mountain"], hand=["Flame Slash"]
    )
    lives = [you(each.position).get("life", 20) for each in endings(played(start, "Flame Slash"))]
    assert lives == [17, 20]


def test_a_toll_is_paid_with_the_lands_that_the_line_can_spare():
    theirs, hand = {"battlefield": ["Nether Void"]}, ["Dark Ritual", "Ball Lightning"]
    lands = ["Swamp", "3 Mountain", "3 Wastes"]
    assert found(hand, theirs, battlefield=lands, hand=hand) is True
    hand = ["Pyretic Ritual", "Ball Lightning"]
    assert found("Ball Lightning", theirs, battlefield=["Mountain", "4 Wastes"], hand=hand) is True
    assert found("Ball Lightning", theirs, battlefield=["Mountain", "3 Wastes"], hand=hand) is False


def test_you_may_pay_for_a_trigger():
    mine = {"hand": ["Savannah Lions"], "library": ["Ornithopter", "Plains"]}
    assert found("Ornithopter", battlefield=["Mentor of the Meek", "2 Plains"], **mine) is True
    assert found("Ornithopter", battlefield=["Mentor of the Meek", "Plains"], **mine) is False


def test_whether_an_opponent_pays_is_not_known():
    stack = [{"card": "Opt", "controller": "opponent"}]
    start = position(
        {"battlefield": ["3 Forest"]}, stack, battlefield=["2 Island"], hand=["Mana Leak"]
    )
    (outcome,) = castable.resolve(played(start, "Mana Leak"))
    assert [reason.code for reason in outcome.not_modelled] == ["hidden"]


def test_cumulative_upkeep_grows():
    remora = {"card": "Mystic Remora", "id": "it", "counters": {"age": 1}}
    stack = [
        {
            "ability": "Mystic Remora",
            "controller": "you",
            "source": "it",
            "text": "Cumulative upkeep {1}",
        }
    ]
    for lands, kept in (("2 Island", [True, False]), ("Island", [False])):
        outcomes = castable.resolve(position(stack=stack, battlefield=[remora, lands]))
        assert ["Mystic Remora" in names(o.position, "battlefield") for o in outcomes] == kept


@pytest.mark.parametrize(
    ("text", "theirs", "answer"),
    [
        ("Amass Orcs 1.", [], True),
        ("Put your lands in a pile under your chair.", [], None),
        ("Draw a card for each vowel in your name.", [], True),
        ("Draw a card for each vowel in your name.", ["Underworld Dreams"], None),
    ],
)
def test_a_line_goes_on_only_past_effects_that_give(text, theirs, answer):
    card = custom(f"Add {{R}}. {text}")
    start = position({"battlefield": theirs}, cards=[card], hand=["Test Card", "Mogg Fanatic"])
    assert castable.plan(start, "Mogg Fanatic").found is answer


def test_the_type_of_an_opponents_creature_can_be_chosen():
    theirs, hand = {"battlefield": ["Spirit of the Labyrinth"]}, ["Engineered Plague"]
    start = position(theirs, battlefield=["3 Swamp"], hand=hand)
    assert any(names(o.position, "graveyard", "opponent") for o in endings(played(start, hand[0])))


def test_a_trigger_returns_the_card_that_another_exiled():
    theirs = {"battlefield": [{"card": "Oblivion Ring", "imprinted": "mox"}]}
    mine = {"battlefield": ["2 Plains"], "hand": ["Disenchant", "Duress"]}
    assert found("Duress", theirs, exile=[{"card": "Mox Jet", "id": "mox"}], **mine) is True
    assert found("Duress", theirs, exile=[{"card": "Mox Ruby", "id": "mox"}], **mine) is False


def test_a_suspended_card_triggers_from_exile():
    kraken = {"exile": [{"card": "Deep-Sea Kraken", "counters": {"time": 3}}]}
    start = position(kraken, battlefield=["Island"], hand=["Opt"])
    (outcome,) = start.outcomes(castable.legal_plays(start)[0])
    assert outcome.not_modelled or len(outcome.position.to_dict()["stack"]) == 2


def test_an_unearthed_creature_is_exiled_as_it_leaves():
    start = position(
        battlefield=["Swamp", "Island"], hand=["Unsummon"], graveyard=["Dregscape Zombie"]
    )
    end = ending(played(ending(played(start, "Dregscape Zombie")), "Unsummon"))
    assert names(end, "exile") == ["Dregscape Zombie"]


def test_what_may_replace_a_loss_rules_out_false():
    mine = {"life": 2, "hand": ["Night's Whisper"], "library": ["Ornithopter", "Swamp"]}
    assert found("Ornithopter", battlefield=["2 Swamp"], **mine) is False
    assert found("Ornithopter", battlefield=["2 Swamp", "Exquisite Archangel"], **mine) is None


def test_a_newer_role_replaces_an_older_one():
    old = {"token": "Cursed Role", "type_line": "Enchantment — Aura Role", "attached_to": "it"}
    new = custom("Enchant creature", "Enchantment — Aura Role")
    mine = [{"card": "Grizzly Bears", "id": "it"}, old]
    start = position(cards=[new], battlefield=mine, hand=["Test Card"])
    assert names(ending(played(start, "Test Card")), "battlefield") == [
        "Grizzly Bears",
        "Test Card",
    ]


@pytest.mark.parametrize(
    ("wanted", "answer"), [("Ghalta, Primal Hunger", None), ("Craw Wurm", False)]
)
def test_a_pump_that_is_not_modelled_matters_only_where_size_does(wanted, answer):
    pump = custom("Choose target creature. That creature gains twice the power of any one source.")
    mine = {"battlefield": ["2 Forest", "Grizzly Bears"], "hand": ["Test Card", wanted]}
    assert castable.plan(position(cards=[pump], **mine), wanted).found is answer


def test_an_enchantment_that_became_an_aura_goes_with_its_host():
    theirs = [{"card": "Grizzly Bears", "id": "it"}, {"card": "Necromancy", "attached_to": "it"}]
    start = position({"battlefield": theirs}, battlefield=["Mountain"], hand=["Flame Slash"])
    assert names(ending(played(start, "Flame Slash")), "battlefield", "opponent") == []


def test_a_spell_guards_the_later_ones():
    theirs = {"battlefield": [{"card": "Chalice of the Void", "counters": {"charge": 2}}]}
    mine = {"battlefield": ["Swamp", "Wastes", "Forest"], "library": ["Swamp"]}
    hand = ["Cabal Ritual", "Necropotence"]
    assert found("Necropotence", theirs, hand=[*hand, "Veil of Summer"], **mine) is True
    assert found("Necropotence", theirs, hand=[*hand, "Fog"], **mine) is False


def test_a_mana_ability_raises_speed():
    mine = {"battlefield": ["Cryptolith Fragment", "Muraganda Raceway"], "hand": ["Alloy Myr"]}
    assert found("Alloy Myr", counters={"speed": 3}, **mine) is True
    assert found("Alloy Myr", counters={"speed": 2}, **mine) is False


@pytest.mark.parametrize(
    ("others", "count"),
    [([], 2), (["Hardened Scales"], 3), (["Corpsejack Menace"], 4), (["Vizier of Remedies"], 2)],
)
def test_counters_are_changed_as_a_permanent_enters(others, count):
    start = position(battlefield=["3 Forest", *others], hand=["Spike Feeder"])
    end = ending(played(start, "Spike Feeder"))
    assert entry(end, "Spike Feeder")["counters"] == {"+1/+1": count}


def test_changes_to_counters_go_in_your_best_order():
    mine = ["3 Forest", "Corpsejack Menace", "Hardened Scales"]
    end = ending(played(position(battlefield=mine, hand=["Spike Feeder"]), "Spike Feeder"))
    assert entry(end, "Spike Feeder")["counters"] == {"+1/+1": 6}


def test_a_cost_is_paid_although_its_counter_is_replaced():
    hand = ["Rumbling Baloth"]
    assert found(hand, battlefield=["Devoted Druid", "Vizier of Remedies"], hand=hand) is True
    assert found(hand, battlefield=["Devoted Druid"], hand=hand) is False


def test_an_upkeep_that_adds_mana_grows_too():
    text = "Cumulative upkeep—Add {G}."
    vine = {"card": "Test Card", "id": "it", "counters": {"age": 2}}
    stack = [{"ability": "Test Card", "controller": "you", "source": "it", "text": text}]
    start = position(stack=stack, cards=[custom(text, "Enchantment")], battlefield=[vine])
    assert str(you(castable.resolve(start)[0].position)["mana_pool"]).count("G") == 3


def test_a_line_copies_the_permanent_of_theirs_that_helps():
    text = "You may have this artifact enter as a copy of any artifact on the battlefield."
    theirs = {"battlefield": ["Ornithopter", "Sol Ring", "Bonesplitter"]}
    cards = [custom(text, "Artifact"), custom("", "Artifact", "Prize", "{2}")]
    start = position(theirs, hand=["Test Card", "Prize"], cards=cards)
    assert castable.plan(start, "Prize").found is True
