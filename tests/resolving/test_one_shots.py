"""One-shot instructions and their grammar, each judged by the position that it leaves."""

import pytest

import castable
from tests.resolving.games import custom, endings, entry, names, played, position, settled

pytestmark = pytest.mark.usefixtures("all_cards")

BEARS, GIANT, OGRE = "Grizzly Bears", "Hill Giant", "Gray Ogre"
PILE = ["Opt", "Forest", BEARS, "Shock"]


def cast(text, you, opponent, **choices):
    you = {**you, "hand": ["Test Card", *you.get("hand", [])]}
    return played(position(opponent, cards=[custom(text)], **you), "Test Card", **choices)


def summary(end, key):
    """`key` is a zone or `life`; with `their` before it, the opponent's."""
    player = "opponent" if key.startswith("their ") else "you"
    zone = key.removeprefix("their ")
    if zone == "life":
        return end.to_dict()[player].get("life", 20)
    if zone == "effects":
        return [each["text"] for each in end.to_dict()[player].get("effects", [])]
    if zone == "counters":
        return [each.get("counters", {}) for each in end.to_dict()[player]["battlefield"]]
    found = [name for name in names(end, zone, player) if name != "Test Card"]
    return found if zone == "library" else sorted(found)


def row(text, expected, you=None, opponent=None, **choices):
    return pytest.param(text, you or {}, opponent or {}, choices, expected, id=text[:60])


def field(*cards, **more):
    return {"battlefield": list(cards), **more}


def whole(*cards, **more):
    return {"library": list(cards), "library_size": len(cards), **more}


def countered(card, **counters):
    return {"card": card, "id": card, "counters": counters or {"+1/+1": 2}}


FUMIGATE = "Destroy all creatures. You gain 1 life for each creature destroyed this way."
DRAIN = (
    "Exile target card from a graveyard. If a creature card was exiled this way, you gain 3 life."
)
FAMILIAR = "Each opponent discards a card. For each opponent who can't, you gain 1 life."
KROXA = (
    "Each opponent discards a card, then each opponent who didn't discard a nonland card this way "
    "loses 3 life."
)
SPY = (
    "Target player reveals cards from the top of their library until they reveal a creature card, "
    "then puts those cards into their graveyard."
)
UNTIL = (
    "Reveal cards from the top of your library until you reveal a creature card. "
    "Put that card into your hand and the rest into your graveyard."
)
GENESIS = (
    "Look at the top two cards of your library. You may put a land card from among them onto the "
    "battlefield tapped. If you don't, put a card from among them into your hand. "
    "Put the rest into your graveyard."
)
CHARM = (
    "Search your library for a creature or land card and reveal it. Put it onto the battlefield "
    "tapped if it's a land card. Otherwise, put it into your hand. Then shuffle."
)
FINALE = (
    "Search your library and/or graveyard for a creature card and put it onto the battlefield. "
    "If you search your library this way, shuffle."
)
EXTRACT = (
    "Exile target creature. Search its controller's graveyard, hand, and library for any number "
    "of cards with the same name as that creature and exile them. That player shuffles, then "
    "draws a card for each card exiled from their hand this way."
)
SHATTER = "Each player who controls a creature with power 3 or greater gains 2 life."
TORMENT = "Each opponent loses 3 life unless they sacrifice a creature of their choice."
LIGHTNING = "Target opponent may pay {R}{R}. If the player doesn't, you gain 2 life."
WHITE = "Tap target creature. If that creature is white, you gain 2 life."
COUP = (
    "Choose target creature. You may pay an amount of {E} equal to that creature's mana value. "
    "If you do, destroy it."
)
WAS = "Destroy target creature. If it was an artifact, you gain 2 life."
RANDOM = "Return a card at random from your graveyard to your hand."
GHOUL = "You lose 2 life unless you exile the top creature card of your graveyard."
UNREAD = "Destroy all creatures. If a creature is destroyed this way, sing a song."

ROWS = [
    row(FUMIGATE, {"life": 22}, field(BEARS, "Darksteel Myr"), field(GIANT)),
    row(FUMIGATE, {"life": 21, "exile": [BEARS]}, field(BEARS, "Rest in Peace")),
    row(FUMIGATE.replace("destroyed", "that died"), {"life": 20}, field(BEARS, "Rest in Peace")),
    row(DRAIN, {"life": 23}, opponent={"graveyard": [BEARS]}),
    row(DRAIN, {"life": 20}, opponent={"graveyard": ["Opt"]}),
    row(
        "Exile all creatures. For each creature exiled this way, its controller "
        "creates a Food token.",
        {"battlefield": ["Food"], "their battlefield": ["Food", "Food"]},
        field(BEARS),
        field(GIANT, OGRE),
    ),
    row(
        "Mill three cards. You gain life equal to the total mana value of cards milled this way.",
        {"life": 23},
        {"library": PILE},
    ),
    row(
        "Discard your hand. Then you gain 1 life for each card type among cards "
        "discarded this way.",
        {"life": 23},
        {"hand": ["Opt", "Shock", "Memnite"]},
    ),
    row(FAMILIAR, {"life": 21}),
    row(FAMILIAR, {"life": 20, "their graveyard": ["Opt"]}, opponent={"hand": ["Opt", "Opt"]}),
    row(KROXA, {"their life": 17}, opponent={"hand": ["Forest"]}),
    row(KROXA, {"their life": 20}, opponent={"hand": ["Opt"]}),
    row(SHATTER, {"life": 20, "their life": 22}, field(BEARS), field(GIANT)),
    row(TORMENT, {"their life": 17}, field(BEARS)),
    row(LIGHTNING, {"life": 22}, field("2 Mountain"), field("Mountain", "Island")),
    row(
        "Test Card deals damage to each player equal to the number of creatures that "
        "player controls.",
        {"life": 19, "their life": 18},
        field(BEARS),
        field(GIANT, OGRE),
    ),
    row(
        "Each player loses half their life, rounded up.",
        {"life": 3, "their life": 10},
        {"life": 7},
    ),
    row(
        "Return all creatures target player controls to their owner's hand.",
        {"battlefield": [BEARS], "their hand": [GIANT]},
        field(BEARS),
        field(GIANT),
        targets=["opponent"],
    ),
    row(
        "Each player exiles all creature cards from their graveyard, then sacrifices all creatures "
        "they control, then puts all cards they exiled this way onto the battlefield.",
        {"battlefield": [OGRE], "graveyard": [BEARS], "their battlefield": [GIANT]},
        field(BEARS, graveyard=[OGRE]),
        {"graveyard": [GIANT, "Opt"]},
    ),
    row(
        "Each player shuffles their hand and graveyard into their library, then draws two cards.",
        {"hand": ["Opt", "Opt"], "graveyard": [], "their hand": ["Shock", "Shock"]},
        whole("Opt", hand=["Opt"], graveyard=["Opt"]),
        whole("Shock", "Shock"),
    ),
    row(
        "Each creature deals 1 damage to its controller.",
        {"life": 19, "their life": 18},
        field(BEARS),
        field(GIANT, OGRE),
    ),
    row(SPY, {"graveyard": sorted(PILE[:3])}, {"library": PILE}, targets=["you"]),
    row(UNTIL, {"hand": [BEARS], "graveyard": ["Forest", "Opt"]}, {"library": PILE}),
    row(UNTIL, {"hand": [], "graveyard": ["Opt"]}, whole("Opt")),
    row(GENESIS, {"battlefield": ["Forest"], "hand": [], "graveyard": ["Opt"]}, {"library": PILE}),
    row(GENESIS, {"hand": ["Opt"], "graveyard": ["Opt"]}, {"library": ["Opt", "Opt"]}),
    row(
        "Reveal the top four cards of your library. For each card type, you may put a card of that "
        "type from among the revealed cards into your hand. Put the rest into your graveyard.",
        {"hand": ["Memnite", "Opt", "Ornithopter"], "graveyard": ["Opt"]},
        {"library": ["Opt", "Memnite", "Opt", "Ornithopter"]},
    ),
    row(
        "Target opponent reveals their hand. You choose a nonland card from it and "
        "exile that card.",
        {"their exile": [GIANT]},
        opponent={"hand": ["Forest", "Opt", GIANT]},
    ),
    row(CHARM, {"battlefield": ["Forest"], "hand": []}, {"library": ["Opt", "Forest"]}),
    row(CHARM, {"battlefield": [], "hand": [BEARS]}, {"library": ["Opt", BEARS]}),
    row(FINALE, {"battlefield": [GIANT], "library": PILE}, {"library": PILE, "graveyard": [GIANT]}),
    row(FINALE, {"battlefield": [BEARS], "library": []}, {"library": PILE}),
    row(
        "Search your library for up to three cards with different names, put them into your hand, "
        "then shuffle.",
        {"hand": ["Opt", "Shock"]},
        {"library": ["Opt", "Opt", "Shock"]},
    ),
    row(
        "Search your library for an artifact card with mana cost {0} or {1}, put it onto the "
        "battlefield, then shuffle.",
        {"battlefield": ["Sol Ring"]},
        {"library": ["Lotus Bloom", "Great Furnace", "Chalice of the Void", "Sol Ring"]},
    ),
    row(
        EXTRACT,
        {"their exile": [BEARS] * 4, "their hand": ["Opt"]},
        opponent=whole(BEARS, "Opt", hand=[BEARS], graveyard=[BEARS], battlefield=[BEARS]),
    ),
    row(
        "Put target creature into its owner's library third from the top.",
        {"library": ["Opt", "Forest", GIANT, BEARS, "Shock"]},
        field(GIANT, library=PILE),
    ),
    row(
        "Choose target creature. Mill a card. Put a +1/+1 counter on that creature.",
        {"counters": [{"+1/+1": 1}]},
        field(GIANT, library=[BEARS]),
    ),
    row(
        "Choose target creature card in your graveyard. Sacrifice a creature. If you do, return "
        "the chosen card to the battlefield.",
        {"battlefield": [GIANT], "graveyard": [BEARS]},
        field(BEARS, graveyard=[GIANT]),
    ),
    row(
        "Destroy target artifact and target enchantment.",
        {"their battlefield": [BEARS]},
        opponent=field("Sol Ring", "Crusade", BEARS),
    ),
    row(
        "Choose a creature type. Destroy all creatures that aren't of the chosen type.",
        {"battlefield": [BEARS, BEARS], "their battlefield": []},
        field(GIANT, BEARS, BEARS),
        field(OGRE),
    ),
    row(
        "Double the number of +1/+1 counters on each creature you control.",
        {"counters": [{"+1/+1": 4}, {"charge": 1}]},
        field(countered(BEARS), countered(GIANT, charge=1)),
    ),
    row(
        "Move all counters from target creature onto another target creature.",
        {"counters": [{}, {"+1/+1": 2}]},
        field(countered(BEARS), {"card": GIANT, "id": GIANT}),
        targets=[BEARS, GIANT],
    ),
    row(
        "Remove all counters from target creature. You gain 1 life for each counter "
        "removed this way.",
        {"counters": [{}], "life": 22},
        field(countered(BEARS)),
    ),
    row(
        "Return target creature card from your graveyard to the battlefield with a "
        "+1/+1 counter on it.",
        {"counters": [{}, {"+1/+1": 2}]},
        field("Hardened Scales", graveyard=[BEARS]),
    ),
    row(
        "Target creature gets -1/-1 until end of turn for each Swamp you control.",
        {"effects": ["target creature gets -2/-2 until end of turn"]},
        field("2 Swamp", GIANT),
    ),
    row(
        "Double the power of target creature until end of turn.",
        {"effects": ["target creature gets +3/+0 until end of turn"]},
        field(GIANT),
    ),
    row(
        "Test Card deals 2 damage to any target. If a permanent dealt damage this way would die "
        "this turn, exile it instead.",
        {"their exile": [BEARS]},
        opponent=field({"card": BEARS, "id": BEARS}),
        targets=[BEARS],
    ),
    row(
        "Target creature you control fights target creature you don't control.",
        {"their graveyard": [GIANT]},
        field("Typhoid Rats"),
        field(GIANT),
    ),
    row(
        "Choose target creature. Destroy all other creatures.",
        {"battlefield": [BEARS]},
        field(countered(BEARS), GIANT),
        targets=[BEARS],
    ),
    row(WHITE, {"life": 22}, field("Savannah Lions")),
    row(WHITE, {"life": 20}, field(BEARS)),
    row(
        "Mill a card. If a land card was milled this way, you gain 1 life and repeat this process.",
        {"life": 22, "library": [BEARS]},
        {"library": ["Forest", "Swamp", "Opt", BEARS]},
    ),
    row(
        f"Repeat the following process three times. {TORMENT}",
        {"their life": 11},
    ),
    row(
        "Each player chooses a creature they control, then sacrifices the rest.",
        {"battlefield": ["Forest", GIANT], "their battlefield": [OGRE]},
        field(BEARS, GIANT, "Forest"),
        field(OGRE, OGRE),
    ),
    row(COUP, {"their graveyard": [BEARS]}, {"counters": {"energy": 2}}, field(BEARS)),
    row(COUP, {"their graveyard": []}, {"counters": {"energy": 1}}, field(BEARS)),
    row(
        "You get {E}{E}, then you may pay any amount of {E}. Destroy each artifact, creature, and "
        "enchantment with mana value less than or equal to the amount of {E} paid this way.",
        {"battlefield": [GIANT]},
        field(BEARS, GIANT, "Sol Ring"),
    ),
    row(
        "Search your library and graveyard for two cards and exile the rest. "
        "Put the chosen cards on top of your library in any order.",
        {"library": ["Opt", "Opt"], "exile": ["Opt"], "graveyard": []},
        {"library": ["Opt"], "graveyard": ["2 Opt"]},
    ),
    row(
        "Choose a card name. Reveal cards from the top of your library until you reveal a card "
        "with the chosen name. Put that card into your hand and exile all other cards revealed "
        "this way.",
        {"hand": ["Opt"], "library": ["Opt"]},
        {"library": ["Opt", "Opt"]},
    ),
    row(
        "Target opponent exiles the top half of their library, rounded up.",
        {"their exile": ["Forest", "Opt"]},
        opponent={"library": PILE[:3]},
    ),
    row(
        "Destroy all creatures.",
        {"battlefield": ["Enduring Innocence"]},
        field("Enduring Innocence"),
    ),
    row(
        "Destroy target creature. Return it to the battlefield under your control.",
        {"battlefield": [BEARS], "their graveyard": []},
        opponent=field(BEARS),
    ),
    row(
        "Double the power of target creature until end of turn.",
        {"effects": ["target creature gets -1/+0 until end of turn"]},
        field({"card": GIANT, "power": -1, "toughness": 3}),
    ),
    row(
        "Mill three cards. You may put a creature card and/or an artifact card from among them "
        "into your hand.",
        {"hand": ["Memnite", "Sol Ring"], "graveyard": ["Opt"]},
        {"library": ["Memnite", "Opt", "Sol Ring"]},
    ),
    row(
        "Search target opponent's library for a creature card and put that card onto the "
        "battlefield under your control. Then that player shuffles.",
        {"battlefield": [GIANT], "library": [BEARS]},
        {"library": [BEARS]},
        {"library": [OGRE, GIANT, "Opt"]},
    ),
    row(
        "Look at target opponent's hand. You may choose a nonland card from it. If you do, that "
        "player discards that card.",
        {"their graveyard": ["Opt"]},
        opponent={"hand": ["Forest", "Opt"]},
    ),
    row(
        "Choose odd or even. Exile each creature with mana value of the chosen quality.",
        {"battlefield": [OGRE]},
        field(BEARS, OGRE, GIANT),
    ),
    row("You gain life equal to the power of target creature.", {"life": 23}, field(GIANT)),
    row(
        "Each player loses 1 life for each creature they control.",
        {"life": 19, "their life": 18},
        field(BEARS),
        field(GIANT, OGRE),
    ),
    row(
        "Exile the top card of each opponent's library.",
        {"exile": [], "their exile": ["Opt"]},
        {"library": PILE},
        {"library": PILE},
    ),
    row(WAS, {"life": 22}, field("Memnite")),
    row(WAS, {"life": 20}, field(BEARS)),
    row(
        "Target creature gains your choice of first strike, flying, or haste until end of turn.",
        {"effects": ["target creature gains first strike until end of turn"]},
        field(BEARS),
    ),
    row(
        "Return the top creature card of your graveyard to the battlefield.",
        {"battlefield": [GIANT]},
        {"graveyard": [BEARS, GIANT, "Opt"]},
    ),
    row(RANDOM, {"hand": ["Opt"]}, {"graveyard": ["2 Opt"]}),
    row(GHOUL, {"life": 20, "exile": [BEARS]}, {"graveyard": [BEARS]}),
    row(GHOUL, {"life": 18}, {"graveyard": ["Opt"]}),
    row(
        "Test Card deals 2 damage to each creature. "
        "You gain life equal to the damage dealt this way.",
        {"life": 24},
        field(GIANT, BEARS, "Cho-Manno, Revolutionary"),
    ),
    row(
        "Destroy all creatures. Return a creature card put into your graveyard this way to the "
        "battlefield under your control.",
        {"battlefield": [BEARS], "graveyard": [GIANT]},
        field(BEARS, graveyard=[GIANT]),
        field(OGRE),
    ),
    row(
        "Choose a counter on target creature. Put an additional counter of that kind on that "
        "permanent.",
        {"counters": [{"+1/+1": 3}]},
        field(countered(BEARS)),
    ),
    row(
        "Each player's life total becomes the number of creatures they control.",
        {"life": 1, "their life": 2},
        field(BEARS),
        field(GIANT, OGRE),
    ),
    row(UNREAD, {"life": 20}),
    row(
        "Exile target card from target player's graveyard. That player loses 1 life.",
        {"their exile": ["Opt"], "their life": 19},
        opponent={"graveyard": [{"card": "Opt", "id": "card"}]},
        targets=["opponent", "card"],
    ),
    row(
        "Sacrifice a creature. Return another creature card from your graveyard to your hand.",
        {"hand": []},
        field(BEARS),
    ),
    row("Your life total becomes 5.", {"life": 5}),
    row("Gain 1 life. Exile Test Card with three time counters on it.", {"graveyard": []}),
]


@pytest.mark.parametrize(("text", "you", "opponent", "choices", "expected"), ROWS)
def test_the_position_that_is_left(text, you, opponent, choices, expected):
    end = settled(cast(text, you, opponent, **choices)).position
    assert {key: summary(end, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "you", "opponent", "code"),
    [
        (FAMILIAR, {}, {"hand": ["Opt", "Shock"]}, "hidden"),
        (TORMENT, {}, field(BEARS), "hidden"),
        (LIGHTNING, {}, field("2 Mountain"), "hidden"),
        (UNTIL, {"library": ["Opt"], "library_size": 9}, {}, "hidden"),
        (RANDOM, {"graveyard": ["Opt", "Shock"]}, {}, "hidden"),
        (UNREAD, field(BEARS), {}, "unread"),
        (EXTRACT, {}, field(BEARS), "hidden"),
        ("You gain 1 life for each card exiled this way.", {}, {}, "unread"),
        ("Draw two cards, then discard one of them.", {"library": PILE}, {}, "unread"),
    ],
)
def test_what_cannot_be_told_is_named(text, you, opponent, code):
    outcome = castable.resolve(cast(text, you, opponent))[0]
    assert {reason.code for reason in outcome.not_modelled} == {code}
    assert summary(outcome.position, "life") == summary(outcome.position, "their life") == 20


def test_each_division_is_an_outcome():
    text = "Test Card deals 3 damage divided as you choose among one or two targets."
    ends = endings(cast(text, {}, {}, targets=["you", "opponent"]))
    lives = {(summary(e.position, "life"), summary(e.position, "their life")) for e in ends}
    assert lives == {(18, 19), (19, 18)}


@pytest.mark.parametrize(("lands", "zone"), [("2 Island", "exile"), ("3 Island", None)])
def test_a_tax_that_an_opponent_cannot_pay(lands, zone):
    start = position(
        field(lands),
        stack=[{"card": "Opt", "controller": "opponent"}],
        battlefield=["Island", "Plains"],
        hand=["No More Lies"],
    )
    outcome = castable.resolve(played(start, "No More Lies"))[0]
    assert summary(outcome.position, "their exile") == (["Opt"] if zone else [])
    assert [reason.code for reason in outcome.not_modelled] == ([] if zone else ["hidden"])


@pytest.mark.parametrize(
    ("text", "name", "size"),
    [
        ("Create an X/X green Ooze creature token, where X is your life total.", "Ooze", "20"),
        ("Create Voja, Friend to Elves, a legendary 3/3 green Wolf creature token.", "Voja", "3"),
    ],
)
def test_tokens_that_are_spelled_out(text, name, size):
    end = settled(cast(text, {}, {})).position
    assert str(entry(end, name)["power"]) == size


@pytest.mark.parametrize(
    ("words", "playable"),
    [
        ("Mill two cards. You may play those cards this turn.", {"Forest", "Memnite"}),
        ("Mill two cards. You may cast those cards this turn.", {"Memnite"}),
        ("Mill two cards.", set()),
    ],
)
def test_leave_to_play_cards_in_a_graveyard(words, playable):
    end = settled(cast(words, {"library": ["Forest", "Memnite"]}, {})).position
    assert {play.card for play in castable.legal_plays(end) if play.verdict == "legal"} == playable


def test_leave_to_cast_only_the_adventure():
    start = cast("Destroy all creatures.", field("Mosswood Dreadknight", "2 Bayou"), {})
    plays = castable.legal_plays(settled(start).position)
    assert [(play.face, play.verdict) for play in plays] == [("Dread Whispers", "legal")]


@pytest.mark.parametrize(("theirs", "life"), [("Shock", 20), ("Opt", 18)])
def test_the_default_colour_is_an_opponents(theirs, life):
    text = "Prevent all damage that sources of the color of your choice would deal this turn."
    start = cast(text, field("Mountain", hand=["Shock"]), {"graveyard": [theirs]})
    end = settled(played(settled(start).position, "Shock", targets=["you"])).position
    assert summary(end, "life") == life


@pytest.mark.parametrize(("host", "is_worn"), [(BEARS, True), ("Tel-Jilad Chosen", False)])
def test_equipment_is_attached_only_where_it_fits(host, is_worn):
    text = "Attach target Equipment to a creature you control."
    start = cast(text, field("Bonesplitter", host), {})
    assert ("attached_to" in entry(settled(start).position, "Bonesplitter")) is is_worn


def test_a_card_exiled_face_down_can_be_played_with_leave():
    text = (
        "Search your library for a card, exile it face down, then shuffle. "
        "For as long as that card remains exiled, you may play it."
    )
    end = settled(cast(text, {"library": ["Memnite"]}, {})).position
    assert entry(end, "Memnite", "exile")["face_down"]
    assert [(play.card, play.verdict) for play in castable.legal_plays(end)] == [
        ("Memnite", "legal")
    ]


@pytest.mark.parametrize(("spell", "counters"), [("Environmental Sciences", 2), ("Shock", 1)])
def test_that_spell_is_found_past_what_was_named_since(spell, counters):
    battlefield = ["Toph, Hardheaded Teacher", "3 Mountain"]
    start = position(battlefield=battlefield, hand=[spell], library=["Opt"])
    end = settled(played(start, spell)).position
    assert {"+1/+1": counters} in summary(end, "counters")


def test_a_seed_settles_a_choice_at_random():
    start = cast(RANDOM, {"graveyard": ["Opt", "Shock"]}, {})
    ends = [castable.resolve(start, seed=seed)[0] for seed in range(8)]
    assert {name for end in ends for name in summary(end.position, "hand")} == {"Opt", "Shock"}
    assert not any(end.not_modelled for end in ends)


def test_it_is_the_host_once_that_is_named():
    text = "Enchant creature\n{0}: Tap enchanted creature, then put a +1/+1 counter on it."
    aura = {"card": "Test Card", "attached_to": "host"}
    start = position(
        cards=[custom(text, "Enchantment — Aura")],
        battlefield=[{"card": BEARS, "id": "host"}, aura],
    )
    assert summary(settled(played(start, "Test Card")).position, "counters") == [{"+1/+1": 1}, {}]


@pytest.mark.parametrize(("other", "is_named"), [(BEARS, True), (OGRE, False)])
def test_the_share_of_a_target_that_leaves_is_named(other, is_named):
    start = position(
        stack=[
            {"card": "Forked Bolt", "targets": [BEARS, "opponent"]},
            {"card": "Unsummon", "targets": [other]},
        ],
        battlefield=[{"card": name, "id": name} for name in (BEARS, OGRE)],
    )
    assert bool(castable.resolve(start)[0].not_modelled) is is_named


def test_only_the_cards_that_stay_exiled_count_later():
    start = position(
        battlefield=["3 Mountain"], hand=["Glimpse the Impossible"], library=["Memnite", *PILE]
    )
    end = settled(played(settled(played(start, "Glimpse")).position, "Memnite")).position
    end = settled(castable.advance(end, "end").position).position
    assert summary(end, "graveyard") == ["Forest", "Glimpse the Impossible", "Opt"]
    assert summary(end, "battlefield").count("Eldrazi Spawn") == 2
    assert entry(end, "Eldrazi Spawn")["oracle_text"].startswith("Sacrifice this token: add {C}")
