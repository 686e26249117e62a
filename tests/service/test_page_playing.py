"""Paying, planning and playing a position out on the page."""

from tests.service.browsing import (
    card,
    click,
    field,
    play,
    position,
    press,
    start_from,
    zone,
)


def test_a_pin_changes_the_payment(page, expect):
    lands = ["Plains", "Swamp", "Island"]
    start_from(page, {"battlefield": lands, "hand": ["Mind Stone", "Opt", "Duress"]})
    for kept, land in (("Opt", "Island"), ("Duress", "Swamp")):
        card(page, "hand", kept).click()
        press(page, "Keep this castable")
        play(page, "Mind Stone").click()
        expect(page.locator(".fix")).to_have_text(f"This payment keeps {kept} castable.")
        expect(zone(page, "battlefield").locator(".mark", has_text="tap")).to_have_count(2)
        expect(card(page, "battlefield", land).locator(".mark")).to_have_count(0)
        press(page, f"Unpin {kept}")
    for kept in ("Opt", "Duress"):
        card(page, "hand", kept).locator(".face").press("k")
    expect(page.locator("#detail .caveat")).to_have_text(
        "No payment keeps Duress castable as well."
    )
    expect(page.locator(".fix")).to_have_text("This payment keeps Opt castable.")


def test_x_can_be_chosen(page, expect):
    start_from(page, {"battlefield": ["4 Mountain"], "hand": ["Blaze"]})
    play(page, "Blaze").click()
    expect(page.locator(".mark", has_text="tap")).to_have_count(4)
    page.locator("[data-key=x]").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".mark", has_text="tap")).to_have_count(2)


def test_modes_and_repeats_are_chosen_and_ward_is_shown(page, expect):
    cards = [
        {
            "name": "Shy",
            "type_line": "Creature",
            "power": 1,
            "toughness": 1,
            "oracle_text": "Ward {2}",
        },
        {
            "name": "Either",
            "type_line": "Instant",
            "mana_cost": "{R}",
            "oracle_text": "Choose one —\n• You gain 1 life.\n• Destroy target creature.",
        },
    ]
    you = {"battlefield": ["4 Mountain"], "hand": ["Either", "Everflowing Chalice"]}
    start_from(page, you, opponent={"battlefield": ["Shy"]}, cards=cards)
    play(page, "Either").click()
    page.locator("[data-key=mode-0]").select_option(label="Destroy target creature.")
    expect(page.locator(".receipt")).to_contain_text("Shy asks 2. You can pay.")
    play(page, "Everflowing Chalice").last.click()
    page.locator("[data-key^=repeat-]:is(input)").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".mark", has_text="tap")).to_have_count(2)


def test_a_click_spares_a_card_that_the_payment_uses(page, expect):
    before = position(page)
    click(page, "battlefield", "Swamp")
    click(page, "graveyard", "Consider")
    expect(card(page, "battlefield", "Watery Grave")).to_contain_text("tap")
    expect(card(page, "graveyard", "Underworld Charger").locator(".mark")).to_have_text(["exile"])
    expect(card(page, "battlefield", "Swamp").locator(".mark")).to_have_text(["spared"])
    click(page, "battlefield", "Forest")
    expect(page.locator("#detail .caveat")).to_contain_text("without Swamp; Consider; Forest")
    expect(page.get_by_role("button", name="Make this play")).to_have_count(0)
    click(page, "battlefield", "Forest")
    assert position(page) == before
    press(page, "Make this play")
    expect(zone(page, "graveyard").locator(".card-name")).to_have_text(["Consider"])
    expect(page.locator(".card.tapped .card-name")).to_have_text(
        ["Forest", "Island", "Island", "Watery Grave"]
    )


def test_another_payment_is_picked_and_made(page, expect):
    you = {"battlefield": ["Island", "Swamp", "Lotus Petal"], "hand": ["Sol Ring", "Opt"]}
    start_from(page, you)
    play(page, "Sol Ring").click()
    expect(page.locator(".receipt")).to_contain_text("Whykeeps Lotus Petal")
    press(page, "Other payments")
    payments = page.get_by_role("list", name="Payments").get_by_role("button")
    expect(payments).to_have_count(3)
    payments.filter(has_text="sacrifice Lotus Petal").click()
    expect(card(page, "battlefield", "Lotus Petal")).to_contain_text("sacrifice")
    press(page, "Make this play")
    expect(card(page, "graveyard", "Lotus Petal")).to_have_count(1)
    expect(page.locator(".card.tapped")).to_have_count(0)


def test_a_plan_is_shown_step_by_step(page, expect):
    start_from(page, {"hand": ["Swamp", "Dark Ritual", "Scathe Zombies"]})
    card(page, "hand", "Scathe Zombies").click()
    press(page, "Cast in the plan")
    page.locator("#plan").click()
    steps = page.locator(".steps .play")
    expect(steps.first).to_contain_text("Play Swamp")
    expect(card(page, "hand", "Swamp").locator(".mark")).to_have_text(["play"])
    press(page, "Next step")
    expect(page.locator("[aria-current=step]")).to_contain_text("Cast Dark Ritual")
    expect(card(page, "battlefield", "Swamp")).to_contain_text("tap")
    steps.filter(has_text="Cast Scathe Zombies").click()
    expect(page.locator(".banner .mana")).to_have_count(3)
    expect(card(page, "graveyard", "Dark Ritual")).to_have_count(1)
    press(page, "Back to the position")
    expect(zone(page, "hand").locator(".card")).to_have_count(3)


def test_a_plan_that_cannot_be_says_so(page, expect):
    start_from(page, {"battlefield": ["Swamp"], "hand": ["Hill Giant"]})
    card(page, "hand", "Hill Giant").click()
    press(page, "Cast in the plan")
    page.locator("#plan").click()
    expect(page.locator("#detail")).to_contain_text("No line of plays casts Hill Giant")


def test_pins_hold_for_a_land_a_plan_and_an_undo(page, expect):
    hand = ["Island", "Opt", "Mind Stone", "Hill Giant"]
    start_from(page, {"battlefield": ["Mountain", "2 Swamp"], "hand": hand})
    card(page, "battlefield", "Mountain").locator(".face").press("k")
    card(page, "hand", "Opt").locator(".face").press("k")
    play(page, "Play Island").click()
    expect(page.locator(".fix")).to_have_text("This payment keeps Opt castable.")
    expect(page.locator("#detail .caveat")).to_have_text("There is no play to keep for Mountain.")
    hand = ["Opt", "Scathe Zombies", "Duress", "Hill Giant"]
    start_from(page, {"battlefield": ["Island", "2 Swamp"], "hand": hand})
    card(page, "battlefield", "Island").locator(".face").click()
    for pinned in ("Hill Giant", "Opt"):
        card(page, "hand", pinned).locator(".face").press("k")
    press(page, "Undo")
    page.locator("#plan").click()
    expect(page.locator(".fix")).to_have_text("This line keeps Opt castable.")
    expect(page.locator("#detail")).to_contain_text("keep Hill Giant castable as well.")
    expect(page.locator(".steps .play").first).to_contain_text("Cast Duress")
    expect(card(page, "hand", "Opt")).to_contain_text("keep castable")
    expect(page.locator(".card.tapped")).to_have_count(0)


def test_a_turn_is_played_out_and_taken_back(page, expect):
    battlefield = ["Mountain", "Swamp", "Grizzly Bears", "Hill Giant", {"token": "Map"}]
    start_from(page, {"battlefield": battlefield, "library": ["Duress", "Opt"]})
    play(page, "Activate Map").click()
    page.locator("[data-key=target-0]").select_option(label="Grizzly Bears (Your battlefield 3)")
    expect(card(page, "battlefield", "Grizzly Bears").locator(".mark")).to_have_text(["target"])
    press(page, "Make this play")
    press(page, "Resolve")
    page.get_by_role("button", name="Explore: Duress → graveyard").click()
    expect(card(page, "battlefield", "Grizzly Bears")).to_contain_text("1 +1/+1")
    press(page, "Next turn")
    expect(card(page, "hand", "Opt")).to_have_count(1)
    for _ in range(3):
        press(page, "Undo")
    expect(card(page, "battlefield", "Map")).to_have_count(1)


def test_a_prompt_is_answered_and_a_plan_is_continued(page, expect):
    you = {"battlefield": ["Island"], "hand": ["Swamp", "Duress"]}
    start_from(page, you, prompt={"source": "Opt", "pay": "{1}"})
    press(page, "Decline")
    expect(play(page, "Play Swamp")).to_have_count(1)
    press(page, "Undo")
    play(page, "Pay").click()
    press(page, "Make this play")
    expect(card(page, "battlefield", "Island")).to_contain_text("tapped")
    page.locator("#plan").click()
    press(page, "Next step")
    expect(field(page, "Lands played")).to_have_value("1")
    expect(play(page, "Cast Duress")).to_be_disabled()
    press(page, "Continue from here")
    expect(play(page, "Cast Duress")).to_be_enabled()
