"""Costs that belong to no play, and cards cast while something resolves."""

import json
import pickle

import pytest

import castable
from castable.cli import main
from castable.service.operations import PayRequest
from castable.verifying.judgement import verify_answer
from tests.api.asking import extra, position, spell
from tests.referee.tables import custom

ASKER = spell("{U}", name="Asker", type_line="Instant")
ANSWER = spell("{U}{U}", name="Answer", type_line="Instant")


def artifact(name, text):
    return custom(name, "Artifact", text, "{1}")


DIAMOND = artifact("Gem", "Sacrifice this artifact: Add {R}{R}{R}. Activate only as an instant.")
TAX = artifact("Tax", "Spells cost {1} more to cast.")
WELL = artifact("Well", "{T}: Add {C}. You gain 1 life.")


def asked(at, **prompt):
    cards = [*at.to_dict().get("cards", ()), ASKER]
    return at.replace(prompt={"source": "Asker", **prompt}, cards=cards)


def to_cast(card, battlefield=(), **prompt):
    at = position(battlefield, cards=[card], exile=[card["name"]])
    return asked(at, cast=card["name"], **prompt)


def test_only_the_demand_is_listed_and_it_keeps_an_answer():
    at = asked(position(["2 Island", "3 Mountain"], [ANSWER]), pay="{3}")
    [play] = castable.legal_plays(at)
    assert (play.action, play.card, play.total_cost) == ("pay", "Asker", "{3}")
    assert play.payment.tapped == ("Mountain",) * 3
    assert castable.why(at, "Answer")[0].reasons[0].rule == "608.2g"
    assert pickle.loads(pickle.dumps(play)) == play
    assert castable.Position.from_dict(at.to_dict()) == at
    after = at.apply(play)
    assert "prompt" not in after.to_dict()
    assert [each.card for each in castable.legal_plays(after)] == ["Answer"]


@pytest.mark.parametrize(
    ("battlefield", "cost", "life", "is_legal"),
    [
        ([artifact("Shop", "{T}: Add {C}. Spend this mana only to cast spells.")], 1, 20, False),
        (["Powerstone"], "{1}", 20, True),
        (["Island", TAX], "{1}", 20, True),
        ([DIAMOND], "{3}", 20, False),
        (["Island"], "Discard a card", 20, False),
        ([], "Pay 3 life", 3, True),
        ([WELL], "{1}, Pay 3 life", 2, True),
        ([WELL], "Pay 3 life", 2, False),
        ([artifact("Lock", "Your life total can't change.")], "Pay 3 life", 20, False),
        (
            ["Island", artifact("Lens", "You may spend mana as though it were mana of any color.")],
            "{R}",
            20,
            True,
        ),
    ],
)
def test_what_can_pay_a_demand(battlefield, cost, life, is_legal):
    [play] = castable.why(asked(position(battlefield, life=life), pay=cost), "Asker")
    assert play.verdict == ("legal" if is_legal else "illegal")


def test_the_referee_refuses_a_mana_ability_beforehand():
    at = asked(position(["Island"]), pay="{1}")
    step = {"do": "mana", "card": "Island", "mana": "{U}"}
    pay = {"do": "pay", "mana": "{U}"}
    assert verify_answer(at, "Asker", [step, pay])["verdict"] == "legal"
    assert verify_answer(at, "Asker", [step | {"before": True}, pay])["verdict"] == "illegal"


def test_a_cost_that_speaks_of_its_source_needs_that_permanent():
    relic = artifact("Relic", "")
    cost = "{1} for each age counter on this artifact"
    at = position(["3 Island", {"card": "Relic", "counters": {"age": 2}}], cards=[relic])
    [play] = castable.legal_plays(at.replace(prompt={"source": "Relic", "pay": cost}))
    assert (play.verdict, play.total_cost) == ("legal", "{2}")
    [play] = castable.legal_plays(asked(at, pay=cost))
    assert play.verdict == "unsure"


def test_a_free_cast_ignores_timing_and_pays_all_the_rest():
    kicked = spell("{5}{R}", "Kicker {2}")
    at = to_cast(kicked, ["3 Island", TAX], cost="free").replace(active="opponent")
    plays = castable.legal_plays(at)
    assert [(p.options, p.total_cost) for p in plays] == [((), "{1}"), (("kicker",), "{3}")]
    assert plays[0].granted_by == "Asker"
    assert [item["card"] for item in at.apply(plays[0]).to_dict()["stack"]] == ["Spell"]
    assert not castable.legal_plays(to_cast(extra("{R}", "discard a card"), cost="free"))


@pytest.mark.parametrize(("cost", "most"), [("free", 0), ("{X}{R}", 3), ("normal", 2)])
def test_x_is_that_of_the_cost_that_is_paid(cost, most):
    [play] = castable.legal_plays(to_cast(spell("{X}{R}{R}"), ["4 Mountain"], cost=cost))
    assert play.x.max == most


def test_it_is_never_a_time_at_which_you_could_cast_a_sorcery():
    ban = artifact("Ban", "Each player can cast spells only any time they could cast a sorcery.")
    [play] = castable.why(to_cast(spell("{R}"), [ban], cost="free"), "Spell")
    assert [reason.code for reason in play.reasons] == ["prohibited"]


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        ({}, "either `pay`"),
        ({"pay": "{1}", "cost": "free"}, "prompt.cost"),
        ({"pay": "a kingdom"}, "prompt.pay: cannot read the cost"),
        ({"pay": "{1} (or two)"}, "cannot read the cost"),
        ({"cast": "Island"}, "prompt.cast: no card"),
    ],
)
def test_a_bad_prompt_is_an_error(prompt, message):
    with pytest.raises(castable.PositionError, match=message):
        asked(position(["Island"]), **prompt)


@pytest.mark.parametrize("ask", [castable.plan, castable.resolve])
def test_the_game_cannot_go_on_until_a_prompt_is_answered(ask):
    with pytest.raises(castable.ChoiceError, match="has a prompt"):
        ask(asked(position(), pay="{1}"))


def test_a_cost_that_apply_does_not_carry_out_is_named():
    at = asked(position(), pay="Get five poison counters")
    [outcome] = at.outcomes(castable.legal_plays(at)[0])
    assert [reason.text for reason in outcome.not_modelled] == ["get five poison counters"]


def test_any_cost_can_be_paid_or_kept():
    at = position(["2 Island", "2 Mountain"], [ANSWER, spell("{1}")])
    payment = castable.pay(at, "{2}, Discard a card", keep=["Answer"])
    assert (payment.tapped, payment.discarded) == (("Mountain",) * 2, ("Spell",))
    assert castable.pay(at, "{5}") is None
    assert castable.pay(at, "{X}{U}", keep="{R}").x == 2
    assert castable.why(at, "Spell")[0].pay(keep=["{R}{R}"]).tapped == ("Island",)
    assert castable.can_pay(at, ["Answer", "{R}{R}", "Discard a card"])
    assert not castable.can_pay(at, ["Answer", "{U}"])
    assert castable.pay(position([DIAMOND]), "{3}").steps[0].before
    for cost in ("{T}", "{2}, dance"):
        with pytest.raises(castable.ChoiceError, match="the cost"):
            castable.pay(at, cost)


def test_the_command_and_the_service_pay_a_cost(capsys):
    assert main(["pay", "--battlefield", "2 Island", "--cost", "{1}{U}", "--json"]) == 0
    [play] = json.loads(capsys.readouterr().out)["plays"]
    assert (play["action"], play["payment"]["tapped"]) == ("pay", ["Island", "Island"])
    request = PayRequest(position={"you": {"battlefield": ["2 Island"]}}, cost="{1}{U}")
    assert request.answer()["plays"] == [play]
