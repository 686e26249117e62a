"""The read-only view, opening positions, and the keys of plays and positions."""

import pickle

import pytest

import castable

pytestmark = pytest.mark.usefixtures("all_cards")


def position(**you):
    return castable.Position.from_dict({"you": you})


def test_objects_show_what_effects_have_made_of_them():
    bear = {"card": "Grizzly Bears", "counters": {"+1/+1": 1}, "id": 7, "tapped": True}
    at = position(battlefield=[bear, "Glorious Anthem", "Blood Moon", "Tropical Island"])
    bears, *_, land = at.you.battlefield
    assert (bears.power, bears.tapped, bears.counters) == (4, True, {"+1/+1": 1})
    assert (land.types, land.text, land.mana_cost) == ({"land", "mountain"}, "", "")
    assert (at.find("7"), at.find("nothing")) == (bears, None)
    with pytest.raises(AttributeError):
        bears.tapped = False


def test_hidden_and_absent_objects_are_listed():
    hidden = [{"card": "Exalted Angel", "face_down": True}, {"card": "Forest", "phased_out": True}]
    at = position(battlefield=hidden, hand=["unknown"], shuffled=["Opt"], mana_pool="BB")
    morph, forest = at.you.battlefield
    assert (morph.card, morph.name, morph.power, forest.phased_out) == (
        "Exalted Angel",
        "",
        2,
        True,
    )
    assert (at.you.hand[0].card, at.you.hand[0].types) == ("unknown", set())
    assert at.find(at.you.shuffled[0].id).zone == "library"
    assert pickle.loads(pickle.dumps(at.you)).mana_pool == "{B}{B}"


def test_the_stack_has_targets_and_the_x_in_mana_values():
    at = position(battlefield=["3 Mountain"], hand=["Blaze"])
    (blaze,) = castable.legal_plays(at)
    (spell,) = at.apply(blaze, blaze.pay(x=2, targets=["opponent"])).stack
    assert (spell.mana_value, spell.targets, spell.controller) == (3, ("opponent",), "you")


@pytest.mark.parametrize(
    ("name", "shown", "value"),
    [
        ("fire // ice", "Fire // Ice", 4),
        ("Fire", "Fire", 2),
        ("Stomp", "Stomp", 2),
        ("Opt", "Opt", 1),
    ],
)
def test_a_card_or_a_face_is_looked_up(name, shown, value):
    assert (castable.card(name).name, castable.card(name).mana_value) == (shown, value)


@pytest.mark.parametrize(("name", "error"), [("Optt", "UnknownCardError"), (3, "ChoiceError")])
def test_a_bad_name_is_an_error(name, error):
    with pytest.raises(getattr(castable, error)):
        castable.card(name)


def test_plays_with_one_key_have_different_uids():
    at = position(battlefield=["Mutavault", {"card": "Mutavault", "tapped": True}, "Island"])
    plays = castable.legal_plays(at)
    assert (len({play.key for play in plays}), len({play.uid for play in plays})) == (1, 2)


def test_two_orders_of_the_same_plays_give_one_key():
    def after(*cards):
        at = position(battlefield=["Island", "Mountain", "2 Forest"], hand=cards[::-1])
        for card in cards:
            play = next(each for each in castable.legal_plays(at) if each.card == card)
            at = castable.resolve(at.apply(play))[0].position
        return at

    one, other = (
        after("Llanowar Elves", "Birds of Paradise"),
        after("Birds of Paradise", "Llanowar Elves"),
    )
    assert (one == other, one.key == other.key) == (False, True)


def _enchanted(*hosts):
    bears = [{"card": "Grizzly Bears", "id": id} for id in "ab"]
    return {"battlefield": [*bears, *({"card": "Rancor", "attached_to": id} for id in hosts)]}


@pytest.mark.parametrize(
    ("one", "other", "is_equal"),
    [
        (_enchanted("a"), _enchanted("b"), True),
        (_enchanted("a", "b"), _enchanted("a", "a"), False),
        ({"graveyard": ["Opt", "Shock"]}, {"graveyard": ["Shock", "Opt"]}, True),
        ({"graveyard": ["Opt", "Nether Shadow"]}, {"graveyard": ["Nether Shadow", "Opt"]}, False),
        ({"library": ["Opt", "Shock"]}, {"library": ["Shock", "Opt"]}, False),
        ({"battlefield": ["Crusade", "Bad Moon"]}, {"battlefield": ["Bad Moon", "Crusade"]}, True),
        ({"battlefield": ["Humility", "Fervor"]}, {"battlefield": ["Fervor", "Humility"]}, False),
        ({"battlefield": ["Island"]}, {"battlefield": [{"card": "Island", "tapped": True}]}, False),
        ({"mana_pool": "BG"}, {"mana_pool": "GB"}, True),
        ({"life": 3}, {"life": 4}, False),
        ({"effects": ["Yawgmoth's Will"]}, {}, False),
    ],
)  # fmt: skip
def test_what_a_key_tells_apart(one, other, is_equal):
    assert (position(**one).key == position(**other).key) is is_equal


def test_an_opening_is_dealt_by_its_seed():
    deck = castable.Deck(
        main=("Forest",) * 20 + ("Opt",) * 20, commanders=("Azusa, Lost but Seeking",)
    )
    at = castable.Position.opening(deck, seed=1)
    assert at == castable.Position.opening(deck, seed=1) != castable.Position.opening(deck, seed=2)
    assert (len(at.you.hand), at.you.library_size, at.you.life, len(at.you.command)) == (
        7,
        33,
        40,
        1,
    )
    assert len(at.advance("main1").you.hand) == 7
    second = castable.Position.opening(deck, seed=1, on_the_draw=True).advance("main1", seed=1)
    assert (second.turn, second.you.hand[7].card in deck.main) == (2, True)
    with pytest.raises(castable.ChoiceError, match="this has 1"):
        castable.Position.opening(castable.Deck(main=("Opt",)))


@pytest.mark.usefixtures("all_cards")
def test_two_options_with_one_name_have_different_uids():
    you = {"battlefield": ["6 Mountain", "Zinnia, Valley's Voice"], "hand": ["Agate Instigator"]}
    plays = castable.legal_plays(castable.Position.from_dict({"you": you}))
    assert (len({play.key for play in plays}), len({play.uid for play in plays})) == (3, 4)
