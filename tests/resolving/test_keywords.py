"""Keyword actions, and keywords that trigger or change how a permanent enters."""

import pytest

import castable
from tests.resolving.games import (
    after,
    at_next,
    custom,
    entry,
    names,
    played,
    position,
    settled,
)

BEAR = custom("", "Creature — Bear", "Bear", "{2}")
OGRE = custom("", "Creature — Ogre", "Ogre", "{4}") | {"power": "4", "toughness": "4"}
SLAY = custom("Destroy target creature you control.", name="Slay")
CARD = "Test Card"


def _start(text, kind="Sorcery", opponent=None, more=(), **you):
    you = {"hand": [CARD], "library": ["Forest", "Ogre", "9 Island"]} | you
    return position(opponent, cards=[custom(text, kind), BEAR, OGRE, SLAY, *more], **you)


def _cast(text, kind="Sorcery", opponent=None, **you):
    return after(_start(text, kind, opponent, **you), CARD)


def _counters(end, player="you"):
    return [each.get("counters", {}) for each in end.to_dict()[player]["battlefield"]]


def _with(name, **counters):
    kinds = {"plus": "+1/+1", "minus": "-1/-1"}
    return {"card": name, "counters": {kinds.get(k, k): n for k, n in counters.items()}}


def test_proliferate_helps_you_and_hurts_them():
    side = [_with("Bear", plus=1, monstrous=1), _with("Ogre", minus=1), "Bear"]
    theirs = {"battlefield": side, "counters": {"poison": 1}}
    end = _cast("Proliferate.", opponent=theirs, battlefield=side, counters={"monarch": 1})
    assert _counters(end) == [{"+1/+1": 2, "monstrous": 1}, {"-1/-1": 1}, {}]
    assert _counters(end, "opponent") == [{"+1/+1": 1, "monstrous": 1}, {"-1/-1": 2}, {}]
    assert end.to_dict()["opponent"]["counters"] == {"poison": 2}
    assert end.to_dict()["you"]["counters"] == {"monarch": 1}


def test_proliferate_offers_every_choice():
    start = _start("Proliferate.", battlefield=[_with("Bear", plus=1)], counters={"energy": 1})
    assert len(castable.resolve(played(start, CARD))) == 4


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("Proliferate.", "you proliferate"),
        ("Manifest dread.", "you manifest dread"),
        ("The Ring tempts you.", "the Ring tempts you"),
    ],
)
def test_a_keyword_action_sets_off_what_waits_for_it(text, event):
    watcher = custom(f"Whenever {event}, you gain 1 life.", "Artifact", "Watcher")
    for spell, life in ((text, 21), ("Scry 1.", 20)):
        assert _cast(spell, battlefield=["Watcher"], more=[watcher]).you.life == life


def test_an_unread_ability_on_a_keyword_action_is_named():
    twice = custom("If you would proliferate, dance instead.", "Artifact", "Eye")
    start = played(_start("Proliferate.", battlefield=["Eye"], more=[twice]), CARD)
    assert [each.card for each in castable.resolve(start)[0].not_modelled] == ["Eye"]


@pytest.mark.parametrize(
    ("ability", "before", "counters"),
    [
        ("Adapt 2", {}, {"+1/+1": 2}),
        ("Adapt 2", {"plus": 1}, {"+1/+1": 1}),
        ("Monstrosity 2", {"plus": 1}, {"+1/+1": 3, "monstrous": 1}),
        ("Monstrosity 2", {"monstrous": 1}, {"monstrous": 1}),
    ],
)
def test_adapt_and_monstrosity(ability, before, counters):
    end = _cast(f"{{0}}: {ability}.", "Creature", hand=[], battlefield=[_with(CARD, **before)])
    assert _counters(end) == [counters]


@pytest.mark.parametrize(
    ("text", "kind", "counters"),
    [
        ("Bolster 2.", "Sorcery", [{}, {"+1/+1": 2}]),
        ("Blight 1.", "Sorcery", [{}, {"-1/-1": 1}]),
        ("The Ring tempts you.", "Sorcery", [{"ring-bearer": 1}, {}]),
        ("When this creature enters, support 3.", "Creature", [{"+1/+1": 1}, {"+1/+1": 1}, {}]),
        ("Unleash", "Creature", [{}, {}, {"+1/+1": 1}]),
        ("Devour 2", "Creature", [{}, {}, {}]),
    ],
)
def test_who_gets_the_counters(text, kind, counters):
    assert _counters(_cast(text, kind, battlefield=["Ogre", "Bear"])) == counters


@pytest.mark.parametrize(("entering", "counters"), [("Ogre", {"+1/+1": 1}), ("Bear", {})])
@pytest.mark.parametrize("keyword", ["Evolve", "Increment"])
def test_growing_with_what_comes(keyword, entering, counters):
    start = _start(keyword, "Creature", hand=[entering], battlefield=[CARD, "4 Forest"])
    assert _counters(after(start, entering))[0] == counters


def test_devour_and_exploit_sacrifice():
    token = {"token": "Bear"}
    assert _counters(_cast("Devour 2", "Creature", battlefield=[token])) == [{"+1/+1": 2}]
    text = "Exploit\nWhen this creature exploits a creature, you gain 3 life."
    trigger = castable.resolve(played(_start(text, "Creature"), CARD))[0].position
    assert [settled(each.position).position.you.life for each in castable.resolve(trigger)] == [
        23,
        20,
    ]


def test_phasing_takes_attachments_and_ends_at_the_untap_step():
    side = [
        {"card": "Bear", "id": "bear"},
        {"card": "Bonesplitter", "attached_to": "bear"},
        "Island",
    ]
    end = _cast("Target creature you control phases out.", battlefield=side)
    assert [e.get("phased_out") for e in end.to_dict()["you"]["battlefield"]] == [True, True, None]
    assert "phased_out" not in entry(at_next(end, "upkeep").position, "Bonesplitter")


def test_a_manifested_card_has_no_text_and_may_be_turned_up():
    loud = custom(
        "This creature enters tapped.\nWhen this creature enters, you gain 1 life.",
        "Creature",
        "Loud",
    )
    end = _cast("Manifest the top card of your library.", library=["Loud"], more=[loud])
    assert (end.you.life, "tapped" in entry(end, "Loud")) == (20, False)
    assert [play.action for play in castable.legal_plays(end)] == ["special"]


def test_manifest_dread_keeps_the_creature():
    end = _cast("Manifest dread.")
    assert (names(end, "battlefield"), names(end, "graveyard")) == (["Ogre"], ["Forest", CARD])


def test_the_monarch_changes_hands():
    end = _cast("You become the monarch.", opponent={"counters": {"monarch": 1}}).to_dict()
    assert (end["you"]["counters"], end["opponent"].get("counters")) == ({"monarch": 1}, None)


def test_only_the_first_room_of_the_initiative_is_known():
    assert len(_cast("You take the initiative.").you.hand) == 1
    start = _start("You take the initiative.", counters={"initiative": 1})
    assert castable.resolve(played(start, CARD))[0].not_modelled


def test_goad_lasts_until_your_next_turn():
    end = _cast("Goad target creature.", opponent={"battlefield": ["Bear"]})
    assert _counters(end, "opponent") == [{"goaded": 1}]
    assert _counters(at_next(end, "upkeep").position, "opponent") == [{}]


def test_an_airbent_card_costs_two_on_any_later_turn():
    end = _cast("Airbend target creature you control.", battlefield=["Ogre", "2 Island"])
    later = at_next(end, "main1").position
    assert [p.verdict for p in castable.legal_plays(later) if p.card == "Ogre"] == ["legal"]


def test_warp_exiles_it_until_a_later_turn():
    start = _start("Warp {0}", "Creature")
    end = settled(at_next(after(start, CARD, "warp"), "end").position).position
    assert entry(end, CARD, "exile")["exiled_by"] == "warp"
    assert names(at_next(after(start, CARD, "normal"), "upkeep").position, "battlefield") == [CARD]


@pytest.mark.parametrize(
    ("text", "cards"), [("Take an extra turn after this one.", 0), ("Scry 1.", 1)]
)
def test_an_extra_turn_comes_before_theirs(text, cards):
    end = at_next(_cast(text), "upkeep").position.to_dict()
    assert len(end["opponent"].get("hand", [])) == cards
    assert "effects" not in end["you"]


def test_an_added_phase_is_named_when_the_turn_goes_on():
    text = "After this main phase, there is an additional combat phase."
    assert castable.advance(_cast(text), "upkeep").not_modelled


@pytest.mark.parametrize(("slain", "named"), [("bear", True), ("ogre", False)])
def test_a_regeneration_shield_is_named_when_it_matters(slain, named):
    side = [{"card": "Bear", "id": "bear"}, {"card": "Ogre", "id": "ogre"}]
    start = _start("Regenerate target creature.", battlefield=side, hand=[CARD, "Slay"])
    dying = played(after(start, CARD, targets=["bear"]), "Slay", targets=[slain])
    assert bool(castable.resolve(dying)[0].not_modelled) == named


def test_control_ends_as_its_source_leaves():
    text = (
        "When this creature enters, gain control of target creature "
        "for as long as you control this creature."
    )
    end = _cast(
        text, "Creature", {"battlefield": ["Ogre"]}, hand=[{"card": CARD, "id": "it"}, "Slay"]
    )
    assert names(end, "battlefield") == [CARD, "Ogre"]
    (gone,) = castable.resolve(played(end, "Slay", targets=["it"]))
    assert names(gone.position, "battlefield", "opponent") == ["Ogre"]


def test_a_gift_is_given_only_if_promised():
    start = _start("Gift a Food\nYou gain 1 life.")
    ends = [settled(start.apply(play)).position for play in castable.legal_plays(start)]
    assert sorted(names(end, "battlefield", "opponent") for end in ends) == [[], ["Food"]]


def test_soulbond_pairs_until_the_partner_leaves():
    end = _cast(
        "Soulbond", "Creature", battlefield=[{"card": "Ogre", "id": "ogre"}], hand=[CARD, "Slay"]
    )
    assert entry(end, CARD)["chosen"] == ["ogre"]
    assert entry(after(end, "Slay", targets=["ogre"]), CARD)["chosen"] == ["none"]


def test_station_counts_the_power_tapped():
    end = _cast("Station", "Artifact — Spacecraft", hand=[], battlefield=[CARD, "Ogre"])
    assert _counters(end) == [{"charge": 4}, {}]


@pytest.mark.parametrize(("lands", "life"), [(["Swamp"], 21), (["Island"], 20)])
def test_extort(lands, life):
    start = _start("Extort", "Artifact", battlefield=[CARD, *lands], hand=["Ornithopter"])
    assert after(start, "Ornithopter").you.life == life


def test_a_jailed_creature_returns_with_their_crown():
    text = "Exile target creature an opponent controls until an opponent becomes the monarch."
    crown = custom("Target opponent becomes the monarch.", name="Crown")
    end = _cast(text, opponent={"battlefield": ["Ogre"]}, hand=[CARD, "Crown"], more=[crown])
    assert names(at_next(end, "upkeep").position, "exile", "opponent") == ["Ogre"]
    assert names(after(end, "Crown"), "battlefield", "opponent") == ["Ogre"]


def test_proliferating_twice():
    twice = custom("If you would proliferate, proliferate twice instead.", "Artifact", "Eye")
    end = _cast("Proliferate.", battlefield=[_with("Eye", oil=1)], more=[twice])
    assert _counters(end) == [{"oil": 3}]


def test_a_ban_on_extra_turns_is_named():
    text = "If a player would begin an extra turn, that player skips that turn instead."
    ban = custom(text, "Artifact", "Ban")
    for spell, named in (("Take an extra turn after this one.", True), ("Scry 1.", False)):
        end = _cast(spell, battlefield=["Ban"], more=[ban])
        assert bool(castable.advance(end, "upkeep").not_modelled) == named


def test_a_detained_permanent_makes_no_mana():
    end = _cast("Detain target artifact.", battlefield=["Sol Ring"], hand=[CARD, "Bear"])
    assert castable.legal_plays(end) == []
    later = at_next(end, "main1").position
    assert "Bear" in [play.card for play in castable.legal_plays(later)]


def test_an_exchange_of_control():
    text = "Exchange control of target creature you control and target creature you don't control."
    end = _cast(text, opponent={"battlefield": ["Ogre"]}, battlefield=["Bear"])
    assert (names(end, "battlefield"), names(end, "battlefield", "opponent")) == (
        ["Ogre"],
        ["Bear"],
    )


@pytest.mark.parametrize(("side", "effects"), [(["Ogre"], 1), ([], 0)])
def test_backup_lends_what_is_printed_below_it(side, effects):
    end = _cast("Flash\nBackup 1\nHaste", "Creature", battlefield=side)
    assert len(end.to_dict()["you"].get("effects", [])) == effects
    assert _counters(end)[0] == {"+1/+1": 1}


def test_an_equipment_goes_onto_what_it_manifests():
    text = (
        "When this Equipment enters, manifest dread, then attach this Equipment to that creature."
    )
    end = _cast(text, "Artifact — Equipment")
    assert entry(end, CARD)["attached_to"] == entry(end, "Ogre")["id"]


def test_giving_control_away_and_back():
    given = _cast(
        "Target opponent gains control of target creature you control.", battlefield=["Bear"]
    )
    assert names(given, "battlefield", "opponent") == ["Bear"]
    theirs = {"battlefield": ["Ogre", {"card": "Bear", "owner": "you"}]}
    back = _cast("Each player gains control of all creatures they own.", opponent=theirs)
    assert (names(back, "battlefield"), names(back, "battlefield", "opponent")) == (
        ["Bear"],
        ["Ogre"],
    )


@pytest.mark.parametrize("cost", ["forage", "collect evidence 6"])
@pytest.mark.parametrize(("buried", "life"), [("3 Bear", 21), ("2 Bear", 20)])
def test_costs_from_the_graveyard(cost, buried, life):
    end = _cast(f"You may {cost}. If you do, you gain 1 life.", graveyard=[buried])
    assert end.you.life == life


@pytest.mark.parametrize(
    ("cost", "able", "unable"),
    [
        ("blight 1", {"battlefield": ["Ogre"]}, {}),
        ("mill two cards", {"library_size": 2}, {"library_size": 1}),
        (
            "remove two +1/+1 counters from a creature you control",
            {"battlefield": ["Bear", _with("Ogre", plus=2)]},
            {"battlefield": ["Bear", _with("Ogre", plus=1)]},
        ),
        (
            "remove a +1/+1 counter from target creature",
            {"battlefield": [_with("Ogre", plus=1)]},
            {"battlefield": ["Ogre"]},
        ),
        (
            "tap target creature",
            {"battlefield": ["Ogre"]},
            {"battlefield": [{"card": "Ogre", "tapped": True}]},
        ),
    ],
)
def test_if_you_do_needs_the_whole_cost(cost, able, unable):
    text = f"You may {cost}. If you do, you gain 3 life."
    paid, unpaid = (_cast(text, library=[], **you) for you in (able, unable))
    assert (paid.you.life, unpaid.you.life) == (23, 20)
    assert not any(each.get("counters", {}).get("+1/+1") for each in _side(paid))


def _side(end):
    return end.to_dict()["you"].get("battlefield", [])


def test_a_fixed_text_may_be_typed_loosely():
    start = position(effects=[{"text": "take an extra turn after this one"}])
    assert start == position(effects=[{"text": "Take an extra turn after this one."}])
    assert start.warnings == ()


@pytest.mark.parametrize(
    ("text", "keys", "lacks"),
    [
        ("Target creature is goaded until your next turn.", {}, "`target`"),
        (
            "You control target permanent while you control the chosen one.",
            {"target": 1},
            "`chosen`",
        ),
    ],
)
def test_a_fixed_text_without_its_object_is_warned_of(text, keys, lacks):
    start = position(battlefield=[{"card": "Forest", "id": 1}], effects=[{"text": text, **keys}])
    (warning,) = start.warnings
    assert warning.startswith("you.effects[0]: ")
    assert lacks in warning
