"""A position that uses every key of the format."""

URO = "Uro, Titan of Nature's Wrath"


def card(name, type_line, **more):
    return {"name": name, "type_line": type_line, **more}


def two_faced(layout, front, back):
    return {
        "name": f"{front['name']} // {back['name']}",
        "layout": layout,
        "card_faces": [front, back],
    }


CARDS = [
    card("Wanderer", "Legendary Planeswalker — Test", mana_cost="{2}{W}", loyalty=4),
    two_faced(
        "transform",
        card("Pupil", "Creature — Human", mana_cost="{U}", power=1, toughness=1),
        card("Master", "Planeswalker — Test", loyalty="5"),
    ),
    two_faced("modal_dfc", card("Spark", "Instant", mana_cost="{R}"), card("Vent", "Land")),
    two_faced(
        "split",
        card("Attic", "Enchantment — Room", mana_cost="{B}"),
        card("Cellar", "Enchantment — Room", mana_cost="{3}{B}"),
    ),
    two_faced(
        "adventure",
        card("Ogre", "Creature — Ogre", mana_cost="{2}{R}", power=3, toughness=3),
        card("Shove", "Instant — Adventure", mana_cost="{R}"),
    ),
]

EVERYTHING = {
    "format": 1,
    "name": "every key",
    "lang": "fr",
    "active": "bo",
    "step": "declare_blockers",
    "turn": 7,
    "cards": CARDS,
    "stack": [
        "Opt",
        {"card": "Shove", "controller": "you", "targets": [7, "bo"], "x": 2, "id": "shove"},
        {"ability": "Treasure", "count": 2, "controller": "opponent2"},
    ],
    "you": {
        "life": -1,
        "lands_played": 1,
        "mana_pool": ["{B}", {"mana": "CC", "from": "Swamp"}],
        "counters": {"energy": 3},
        "cast_this_turn": ["2 Opt", "Shove", "?"],
        "this_turn": {"life_lost": 21},
        "effects": [
            "Opt",
            {"card": "Master", "target": "shove", "chosen": ["Elf", 2], "used": ["land"]},
            {"text": "You may play an additional land this turn."},
        ],
        "companion": "Ogre",
        "hand": ["2 Swamp", "3 unknown"],
        "battlefield": [
            {
                "card": "Pupil",
                "id": 7,
                "tapped": True,
                "summoning_sick": True,
                "attacking": True,
                "blocked": True,
                "blocking": True,
                "entered_this_turn": True,
                "prepared": True,
                "counters": {"+1/+1": 2},
                "used": True,
                "type_line": "Artifact Creature — Frog",
                "colors": ["G", "U"],
                "power": 0,
                "toughness": 4,
                "gains": ["Haste"],
                "owner": "bo",
                "timestamp": 99,
                "commander": True,
                "casts": 2,
            },
            {"card": "Wanderer", "counters": {"loyalty": 0}, "phased_out": True},
            {"card": "Pupil", "face": "Master", "attached_to": "you", "imprinted": "gone"},
            {"card": "Attic", "unlocked": ["Cellar"], "level": 2, "chosen": "green"},
            {"card": "unknown", "face_down": True, "attached_to": 7},
            {"token": "Treasure", "count": 2},
            {"token": URO},
            {"token": "Wanderer"},
            {
                "token": "Scrap",
                "type_line": "Creature — Construct",
                "colors": ["R"],
                "power": 0,
                "toughness": 1,
                "oracle_text": "Sacrifice this token: Add {C}.",
            },
        ],
        "graveyard": [{"card": "Opt", "discarded_this_turn": True}],
        "exile": [{"card": "Ogre", "id": "gone", "exiled_by": "adventure"}],
        "command": [URO],
        "library": ["Island"],
        "library_size": 30,
    },
    "opponents": [{"id": "bo", "library": []}, {"battlefield": ["Vent"], "library_size": 5}],
}
