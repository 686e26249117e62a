"""Made-up cards with continuous effects, and some for them to apply to."""


def card(name, type_line, text="", cost="{2}", size=None, colors=""):
    power, toughness = size.split("/") if size else (None, None)
    made = {"name": name, "type_line": type_line, "oracle_text": text, "colors": list(colors)}
    made["mana_cost"] = "" if "Land" in type_line else cost
    return made | ({"power": power, "toughness": toughness} if size else {})


def aura(name, text):
    return card(name, "Enchantment — Aura", f"Enchant permanent\n{text}")


def rule(name, text, cost="{2}"):
    return card(name, "Enchantment", text, cost)


CARDS = [
    card("Bear", "Creature — Bear", size="2/2", colors="G"),
    card("Bird", "Creature — Bird", "Flying, hexproof\n{T}: Add {G}.", size="0/1"),
    card("Mimic", "Creature — Shapeshifter", "Changeling", size="1/1"),
    card("Trick", "Instant", "Draw a card.", "{U}", colors="U"),
    card("Relic", "Artifact", "{T}: Draw a card.", "{3}"),
    card("Tomb", "Land", "{T}: Add {C}{C}."),
    card("Bog", "Legendary Land", "Each land is a Swamp in addition to its other land types."),
    card(
        "Goyf",
        "Creature — Lhurgoyf",
        "Goyf's power is equal to the number of card types among cards in all graveyards and its "
        "toughness is equal to that number plus 1.",
        size="*/1+*",
    ),
    card(
        "Idol",
        "Enchantment Creature — God",
        "As long as your devotion to green is less than two, Idol isn't a creature.",
        "{G}",
        "5/5",
    ),
    card("Magus", "Creature — Wizard", "Nonbasic lands are Mountains.", size="2/2"),
    card("Jailer", "Creature — Zombie", "Cards in graveyards lose all abilities.", size="2/1"),
    card("Lord", "Creature — Bear", "Other Bears you control get +1/+1.", size="2/2"),
    card(
        "Ooze",
        "Creature — Ooze",
        "Ooze has all activated abilities of all creature cards in all graveyards.",
        size="4/3",
    ),
    card(
        "Rage",
        "Creature — Incarnation",
        "As long as this card is in your graveyard, creatures you control have haste.",
        size="2/2",
    ),
    card(
        "Snap",
        "Creature — Wizard",
        "When this creature enters, target instant or sorcery card in your graveyard gains "
        "flashback until end of turn. The flashback cost is equal to its mana cost.",
        size="2/1",
    ),
    card(
        "Flames",
        "Sorcery",
        "Each instant and sorcery card in your graveyard gains flashback until end of turn. The "
        "flashback cost is equal to its mana cost.",
    ),
    rule("Moon", "Nonbasic lands are Mountains."),
    rule("Anthem", "Creatures you control get +1/+1."),
    rule("Meekness", "All creatures lose all abilities and have base power and toughness 1/1."),
    rule(
        "Opal",
        "Each other non-Aura enchantment is a creature in addition to its other types and has "
        "base power and base toughness each equal to its mana value.",
        "{4}",
    ),
    rule("Lattice", "All permanents are artifacts in addition to their other types."),
    rule(
        "March",
        "Each noncreature artifact is an artifact creature with power and toughness each equal "
        "to its mana value.",
    ),
    rule("Wings", "Creatures you control have flying."),
    rule("Gravity", "Creatures lose flying and can't have or gain flying."),
    rule("Lookout", "Creatures with flying have haste."),
    rule(
        "Breach",
        "Each nonland card in your graveyard has escape. The escape cost is equal to the card's "
        "mana cost plus exile three other cards from your graveyard.",
    ),
    rule("Exiled Help", "Spells you cast from exile have convoke."),
    rule("Kinship", "Spells you cast have affinity for artifacts."),
    rule(
        "Paint",
        "All cards that aren't on the battlefield, spells, and permanents are the chosen color "
        "in addition to their other colors.",
    ),
    rule("Gifts", 'Creatures you control have "This creature gets +2/+0."'),
    rule(
        "Omen",
        'As long as there is a creature card in your graveyard, creatures get +1/+0 and have "{T}: '
        'Add {B}."',
    ),
    rule("Cover", "Lands can't be the targets of spells or abilities your opponents control."),
    rule(
        "Spotlight",
        "Creatures your opponents control can be the targets of spells and abilities as though "
        "they didn't have hexproof.",
    ),
    rule(
        "Again",
        "Each creature card in your graveyard has encore {X}, where X is its mana value.",
    ),
    aura("Seas", "Enchanted land is an Island."),
    aura(
        "Frog",
        "Enchanted creature loses all abilities and is a blue Frog creature with base power and "
        "toughness 1/1.",
    ),
    aura("Song", "Enchanted permanent is a colorless Forest land."),
    aura("Ward", "Enchanted creature has protection from the chosen color."),
    aura("Torch", 'Enchanted creature has "{T}, Sacrifice Torch: Draw a card."'),
]
