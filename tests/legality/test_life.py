"""Damage and changes of life during a payment go through their replacement effects."""

import pytest

import castable
from tests.api.asking import extra, is_illegal, on, paid, play, plays, position, spell
from tests.referee.tables import custom

THORNS = custom("Thorns", "Land", "{T}: Add {W}{W}. This land deals 2 damage to you.")
SPRING = custom("Spring", "Artifact", "{T}: Add {W}{W}. You gain 2 life.")
BRASS = custom(
    "Brass",
    "Land",
    "Whenever this land becomes tapped, it deals 2 damage to you.\n{T}: Add {W}{W}.",
)
TOLLGATE = custom("Tollgate", "Land", "{T}, Pay 2 life: Add {W}{W}.")
TWO = spell("{W}{W}")

DOUBLE = "If a source would deal damage to a player, it deals double that damage instead."
ONE_LESS = "If a source would deal damage to you, prevent 1 of that damage."
PREVENT = "Prevent all damage that would be dealt to you."
UNPREVENTABLE = "Damage can't be prevented."
FLOOR = "Damage that would reduce your life total to less than 1 reduces it to 1 instead."
GAIN_TWICE = "If you would gain life, you gain twice that much life instead."
GAIN_MORE = "If you would gain life, you gain that much life plus 1 instead."
GAIN_HURTS = "If an opponent would gain life, that player loses that much life instead."
IN_CARDS = (
    "If you would pay life while your library has at least that many cards in it, exile that many "
    "cards from the top of your library instead."
)


def rules(*texts, name="Rule"):
    return [custom(f"{name} {at}", "Enchantment", text) for at, text in enumerate(texts)]


def paying(life):
    return extra("{W}{W}", f"pay {life} life")


def elf(keyword):
    text = f"{keyword}\n{{T}}: Add {{W}}{{W}}. This creature deals 2 damage to you."
    return custom("Elf", "Creature — Elf", text) | {"power": "1", "toughness": "1"}


@pytest.mark.parametrize("land", [THORNS, BRASS])
@pytest.mark.parametrize(
    ("yours", "theirs", "life"),
    [
        ([DOUBLE], [], 4),
        ([DOUBLE], [DOUBLE], 8),
        ([ONE_LESS], [], 1),
        ([], [ONE_LESS], 2),
        ([ONE_LESS], [DOUBLE], 2),  # You pick the order.
        ([ONE_LESS, ONE_LESS], [DOUBLE], 0),
        ([PREVENT], [UNPREVENTABLE], 2),
        ([DOUBLE, ONE_LESS, UNPREVENTABLE], [], 4),
        ([DOUBLE.replace("a source", "a source you control")], [], 4),
        ([], [DOUBLE.replace("a source", "a source you control")], 2),
        ([ONE_LESS.replace("a source", "a red source")], [], 2),
        ([ONE_LESS.replace("a source", "a land")], [], 1),
        ([ONE_LESS.replace("a source", "a source an opponent controls")], [], 2),
        (["If a source would deal damage to you, prevent all but 1 of that damage."], [], 1),
        (["Prevent all combat damage that would be dealt to you."], [], 2),
        (["During your turn, prevent all damage that would be dealt to you."], [], 0),
        (["As long as you control a Wall, prevent all damage that would be dealt to you."], [], 2),
        (["You have protection from lands."], [], 0),
        (["You have protection from lands."], [UNPREVENTABLE], 2),
        (["You have protection from creatures."], [], 2),
        (["You have protection from each of your opponents."], [], 2),
        (
            ["All damage that would be dealt to you is dealt to this permanent instead."],
            [UNPREVENTABLE],
            0,
        ),
        (["Your life total can't change."], [UNPREVENTABLE], 0),
        (["Damage doesn't cause you to lose life."], [], 0),
        ([], ["If an opponent would lose life, they lose twice that much life instead."], 4),
        ([FLOOR], [], 2),
    ],
)
def test_the_life_that_two_damage_costs(land, yours, theirs, life):
    at = position([land, *rules(*yours)], [TWO], opponent=rules(*theirs, name="Theirs"))
    assert paid(at).life == life


def test_the_best_payment_takes_the_source_that_hurts_least_now():
    pin = custom("Pin", "Artifact", "{T}: Add {W}{W}. This artifact deals 3 damage to you.")
    guard = rules("Prevent all damage that would be dealt to you by artifacts.")
    assert paid(position([THORNS, pin], [TWO])).tapped == ("Thorns",)
    assert paid(position([THORNS, pin, *guard], [TWO])).tapped == ("Pin",)


def test_more_damage_leaves_too_little_life_for_the_cost():
    assert paid(position([THORNS], [paying(2)], life=5)).life == 4
    assert is_illegal(position([THORNS, *rules(DOUBLE)], [paying(2)], life=5))
    assert paid(position([THORNS, *rules(ONE_LESS)], [paying(2)], life=3)).lethal


def test_a_trigger_is_its_own_source_of_damage():
    barbs = custom(
        "Barbs",
        "Enchantment",
        "Whenever a player taps a land for mana, Barbs deals 1 damage to that player.",
    )
    at = position([THORNS, barbs, *rules(ONE_LESS.replace("a source", "an enchantment"))], [TWO])
    assert paid(at).life == 2
    assert paid(position([THORNS, barbs, *rules(ONE_LESS)], [TWO])).life == 1


@pytest.mark.parametrize("land", [THORNS, BRASS])
@pytest.mark.parametrize(("life", "lost"), [(1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (6, 4)])
def test_a_floor_holds_for_all_the_damage_together(land, life, lost):
    payment = paid(position([land, "Thorns", *rules(FLOOR)], [spell("{4}")], [THORNS], life=life))
    assert (payment.life, payment.lethal) == (lost, False)


def test_a_floor_leaves_life_to_pay_but_is_none_against_payments():
    floor = rules(FLOOR)
    assert paid(position([THORNS, *floor], [paying(1)], life=2)).lethal
    assert is_illegal(position([THORNS], [paying(1)], life=2))
    assert is_illegal(position([THORNS, *floor], [paying(2)], life=2))
    assert is_illegal(position([THORNS, *floor], [paying(3)], life=4))
    assert paid(position([THORNS, TOLLGATE, *floor], [spell("{4}")], life=3)).life == 2


@pytest.mark.parametrize(
    ("yours", "theirs", "most"),
    [
        ([], [], 5),
        ([GAIN_TWICE], [], 7),
        ([], [GAIN_TWICE], 5),
        ([GAIN_TWICE, GAIN_MORE], [], 9),
        ([], [GAIN_HURTS], 1),
        ([GAIN_HURTS], [], 5),
        ([GAIN_TWICE], [GAIN_HURTS], 1),  # You pick the order, and the second then finds no gain.
        (["Players can't gain life."], [GAIN_HURTS], 3),
    ],
)
def test_the_life_that_can_be_paid_after_a_gain(yours, theirs, most):
    def at(life):
        others = rules(*theirs, name="Theirs")
        return position([SPRING, *rules(*yours)], [paying(life)], opponent=others, life=3)

    assert paid(at(most)).lethal
    assert is_illegal(at(most + 1))


def test_lifelink_gives_the_life_back_at_once():
    assert not paid(position([elf("Lifelink")], [TWO], life=1)).lethal
    assert paid(position([elf("Lifelink")], [paying(3)], life=3)).lethal
    assert is_illegal(position([elf("Reach")], [paying(3)], life=3))


def test_infect_gives_poison_in_place_of_the_loss():
    payment = paid(position([elf("Infect")], [TWO], life=1))
    assert (payment.life, payment.lethal) == (0, False)
    assert paid(position([elf("Infect")], [TWO], counters={"poison": 8})).lethal
    assert paid(position([elf("Infect"), THORNS], [TWO], counters={"poison": 8})).life == 2


def test_cards_pay_in_place_of_life_that_you_have():
    def at(**you):
        return position([TOLLGATE, *rules(IN_CARDS)], [paying(2)], **you)

    payment = paid(at(life=2))
    assert (payment.life, payment.lethal) == (0, False)
    assert is_illegal(at(life=1))
    assert paid(at(library_size=3)).life == 2
    assert paid(at(library_size=1)).life == 4
    start = at(library_size=9)
    assert len(start.apply(play(start)).to_dict()["you"]["exile"]) == 4


def test_a_loss_that_is_doubled_doubles_a_payment_too():
    theirs = rules("If an opponent would lose life, they lose twice that much life instead.")
    assert paid(position([TOLLGATE], [paying(1)], opponent=theirs)).life == 6
    assert is_illegal(position([TOLLGATE], [paying(1)], opponent=theirs, life=4))


def test_an_effect_that_is_not_modelled_is_a_doubt_only_where_it_would_apply():
    odd = rules("If damage would be dealt to you, prevent that damage and mill that many cards.")
    (found,) = plays(position([THORNS, *odd], [TWO]))
    assert (found.verdict, found.reasons[0].card) == ("unsure", "Rule 0")
    assert paid(position([THORNS, "2 Plains", *odd], [TWO])).life == 0
    assert paid(position([THORNS], [TWO], opponent=odd)).life == 2
    assert is_illegal(position(["Plains", *odd], [TWO]))


@pytest.mark.parametrize(
    ("effect", "life"),
    [
        ("Prevent all damage that would be dealt to you this turn.", 0),
        ("Prevent all damage that would be dealt to creatures this turn.", 2),
        ("Until end of turn, your life total can't change.", 0),
        ("If a source would deal damage this turn, it deals double that damage instead.", 4),
        ("Prevent the next 1 damage that would be dealt to you this turn.", None),
    ],
)
def test_a_resolved_effect_applies_too(effect, life):
    at = position([THORNS], [TWO], [spell("{0}", effect, "Earlier")], effects=["Earlier"])
    if life is None:
        assert [each.verdict for each in plays(at)] == ["unsure"]
    else:
        assert paid(at).life == life


def test_an_opponent_who_cannot_gain_life_cannot_be_given_it_as_a_cost():
    gift = extra("{0}", "have an opponent gain 3 life")
    assert is_illegal(position([], [gift], opponent=rules("Your life total can't change.")))
    assert paid(position(rules("Your life total can't change."), [gift]))


SHARD = custom("Shard", "Artifact", "{T}: Add {W}. Each player loses 1 life.")
GROVE = custom("Grove", "Land", "{T}: Add {W}. Each opponent gains 1 life.")
SHOW = spell("{4}{W}", "Spectacle {W}")


def test_an_opponents_loss_of_life_beforehand_meets_a_condition():
    assert [step.before for step in paid(position([SHARD], [SHOW])).steps] == [True, False]
    assert is_illegal(position([GROVE], [SHOW]))
    assert paid(position([GROVE, *rules(GAIN_HURTS)], [SHOW]))
    assert castable.plan(position([GROVE, *rules(GAIN_HURTS)], [SHOW]), "Spell").found
    assert is_illegal(position([SHARD], [SHOW], opponent=rules("Your life total can't change.")))
    assert is_illegal(position([SHARD], [SHOW], life=1))
    assert is_illegal(position([SHARD], [SHOW]).replace(opponent={"life": 1}))


@pytest.mark.parametrize(("energy", "is_legal"), [(0, False), (1, False), (2, True), (5, True)])
def test_energy_paid_beforehand_earns_its_discount(energy, is_legal):
    hub = custom("Hub", "Land", "{T}, Pay {E}: Add {W}.")
    hulk = spell(
        "{5}", "This spell costs {1} less to cast for each {E} you've paid or lost this turn."
    )
    at = position(["2 Hub", "Plains"], [hulk], [hub], counters={"energy": energy})
    assert bool(paid(at)) if is_legal else is_illegal(at)
    assert castable.plan(at, "Spell").found is is_legal


def test_what_keeps_you_in_the_game_is_an_ability():
    angel = custom("Angel", "Creature — Angel", "You can't lose the game.")
    angel |= {"power": "4", "toughness": "4"}
    meek = rules("All creatures lose all abilities.")
    assert not paid(position([THORNS, angel], [TWO], life=2)).lethal
    assert paid(position([THORNS, angel, *meek], [TWO], life=2)).lethal
    assert paid(position([THORNS, on("Angel", face_down=True)], [TWO], [angel], life=2)).lethal


def test_a_replaced_loss_of_the_game_is_not_guessed_at():
    mirror = rules("If you would lose the game, instead your life total becomes 20.")
    at = position([THORNS, *mirror], [TWO], life=2)
    (outcome,) = castable.resolve(at.apply(play(at)))
    assert [reason.card for reason in outcome.not_modelled] == ["Rule 0"]
