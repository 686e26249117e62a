"""Seeded small positions that mix every kind of mana source and cost."""

from itertools import count
from math import inf, prod
from random import Random

from tests.referee.tables import custom

TREASURE = {"token": "Treasure"}
SPAWN = {"token": "Spawn", "type_line": "Creature — Spawn", "power": 0, "toughness": 1}

_LAND, _ROCK, _CHARM, _ELF = "Land", "Artifact", "Enchantment", "Creature — Elf"
_CUSTOM = [
    ("Mire", _LAND, "{T}: Add {C}.\n{B/G}, {T}: Add {B}{B}, {B}{G}, or {G}{G}."),
    ("Verge", _LAND, "{T}: Add {G}.\n{T}: Add {B}. Activate only if you control a Swamp or a "
     "Forest."),
    ("Peatland", _LAND, "{T}, Pay 1 life: Add {B} or {G}."),
    ("Rot Farm", _LAND, "{T}: Add {B}{G}."),
    ("Vein", _LAND, "{T}: Add {C}.\n{T}, Sacrifice this land: Add {C}{C}."),
    ("Vault", _LAND, "{T}, Remove any number of storage counters from this land: Add {B} for each "
     "storage counter removed this way."),
    ("Bog", _LAND, "{T}, Remove a depletion counter from this land: Add {B}{B}. If there are no "
     "depletion counters on this land, sacrifice it."),
    ("Manor", _LAND, "{T}: Add {B}.\n{1}, {T}: You gain 1 life."),
    ("Forge", _LAND, "{T}: Add {B}{B}. Spend this mana only to cast spells with mana value 3 or "
     "greater."),
    ("Palace", _LAND, "{T}: Add {G}.\n{T}, Exile two cards from your graveyard: Add {B}{B}."),
    ("Crypt", _LAND, "{T}: Add {B}.\n{1}, {T}: Add {B} for each black card in your graveyard."),
    ("Worker", _ROCK, "{T}: Add {C} for each card in your hand."),
    ("Hall", _CHARM, "Spells you cast with mana value 3 or greater have convoke."),
    ("Crawler", _ELF, "Remove a +1/+1 counter from this creature: Add {B}.", "{2}"),
    ("Warden", _ELF, "{T}: Add X mana of any one color, where X is the greatest power among "
     "creatures you control.", "{G}"),
    ("Sieve", _ROCK, "{2}: Add {B}."),
    ("Lens", _ROCK, "{1}, {T}: Add {G}."),
    ("Chalice", _ROCK, "{T}: Add {C}. You gain 1 life."),
    ("Engine", _ROCK, "{T}: Add {C}{C}.\n{1}, {Q}: Add {C}."),
    ("Pet", _ELF, "Sacrifice this creature: Add {B}.", "{B}"),
    ("Familiar", _ELF, "Discard a card: Add {B}.", "{2}{B}"),
    ("Celebrant", _ELF, "Pay 2 life: Add {B}. Activate only once each turn.", "{B}"),
    ("Druid", _ELF, "Tap two untapped Elves you control: Add {G}{G}{G}.", "{G}"),
    ("Digger", _ELF, "{T}, Exile a card from your graveyard: Add {G}.", "{G}"),
    ("Runner", _ELF, "Haste\n{T}: Add {G}.", "{G}"),
    ("Shade", _ELF, "{B}: This creature gets +1/+1 until end of turn.", "{1}{B}"),
    ("Chain", _CHARM, "Exile a creature you control: Add X mana of any one color, where X is 1 "
     "plus the exiled creature's mana value. Spend this mana only to cast creature spells."),
    ("Lattice", _ROCK, "You may spend mana as though it were mana of any color."),
    ("Pact", _CHARM, "For each {B} in a cost, you may pay 2 life rather than pay that mana."),
    ("Medallion", _ROCK, "Spells you cast cost {1} less to cast."),
    ("Edge", _CHARM, "Spells you cast cost {B} less to cast. This effect reduces only the amount "
     "of colored mana you pay."),
    ("Totem", _CHARM, "Spells you cast cost {G} less to cast."),
    ("Leech", _ELF, "Spells you cast cost {B} more to cast.", "{G}"),
    ("Grounds", _CHARM, "Activated abilities of creatures you control cost {2} less to activate. "
     "This effect can't reduce the mana in that cost to less than one mana."),
    ("Field", _CHARM, "Activated abilities cost {1} more to activate unless they're mana "
     "abilities."),
    ("Angel", _ELF, "Players can't pay life or sacrifice nonland permanents to cast spells or "
     "activate abilities.", "{G}"),
    ("Peace", _ELF, "If a card or token would be put into a graveyard from anywhere, exile it "
     "instead."),
    ("Barbs", _CHARM, "Whenever a player taps a land for mana, this enchantment deals 1 damage to "
     "that player."),
    ("Arena", _LAND, "{T}: Add {G}. If that mana is spent on a creature spell, it gains haste."),
    ("Shelter", _LAND, "{T}: Add {B}. If that mana is spent on an instant or sorcery spell, that "
     "spell can't be countered."),
    ("Monolith", _ROCK, "This artifact doesn't untap during your untap step.\n{T}: Add {C}{C}."),
    ("Marsh", _LAND, "{T}: Add {C}.\n{T}: Add {B} or {G}. This land doesn't untap during your next "
     "untap step."),
    ("Grove", _LAND, "{T}: Add {C}.\n{T}: Add {B} or {G}. Each opponent gains 1 life."),
    ("Raise", "Sorcery", "Return target creature card from your graveyard to the battlefield.",
     "{B}"),
    ("Mongoose", _ELF, "Threshold — This creature gets +2/+2 as long as there are three or more "
     "cards in your graveyard.", "{G}"),
    ("Furnace", _CHARM, "If a source would deal damage to a permanent or player, it deals double "
     "that damage to that permanent or player instead."),
    ("Armor", _ROCK, "If a source would deal damage to you, prevent 1 of that damage."),
    ("Faith", _ELF, "Damage that would reduce your life total to less than 1 reduces it to 1 "
     "instead."),
    ("Boon", _CHARM, "If you would gain life, you gain twice that much life instead."),
    ("Gore", _ROCK, "If a player would gain life, that player loses that much life instead."),
    ("Whip", _ROCK, "Creatures you control have lifelink."),
    ("Thorn", _ELF, "{T}: Add {B}. This creature deals 1 damage to you.", "{G}"),
    ("Chief", "Legendary Creature — Elf", "", "{B}{G}"),
]  # fmt: skip
CARDS = {row[0]: custom(*row) for row in _CUSTOM}
CARDS["Chief"]["color_identity"] = ["B", "G"]

PLAIN = [
    *("Swamp", "Swamp", "Forest", "Forest", "Island", "Bayou", "Wastes", "Snow-Covered Swamp"),
    *("Llanowar Elves", "Sol Ring", "Rot Farm", "Seat of the Synod"),
]
CREATURES = [
    "Grizzly Bears",
    "Walking Corpse",
    "Ornithopter",
    "Gravecrawler",
    "Scathe Zombies",
    SPAWN,
]


def _on(card, **state):
    return {"card": card, **state}


# What each adds to the battlefield, and to other keys of the player.
SOURCES = [
    *([name] for name in (
        "Llanowar Wastes", "Ancient Tomb", "City of Brass", "Mana Confluence", "Peatland",
        "Chalice", "Forge", "Palace",
        "Golgari Signet", "Golgari Signet", "Mire", "Sieve", "Lens", "Verge", "Vein", "Manor",
        "Lotus Petal", TREASURE, TREASURE, "Pet", "Familiar", "Celebrant", "Birds of Paradise",
        "Lion's Eye Diamond", "Wall of Roots", "Reflecting Pool", "Priest of Titania",
        "Eldrazi Temple", "Urborg, Tomb of Yawgmoth", "Chromatic Lantern", {"token": "Powerstone"},
        "Mind Stone", "Krark-Clan Ironworks", "Mana Reflection", "Lattice", "Pact", "Engine",
    )),
    ["Arena"], ["Shelter"], ["Arena", "Shelter"], ["Monolith"], ["Marsh"], ["Grove"],
    ["Worker"], ["Crypt", ("graveyard", ["Duress", "Gravecrawler"])], ["Crypt", "Pet"],
    ["Ashnod's Altar", CREATURES], ["Phyrexian Tower", CREATURES], ["Chain", CREATURES],
    ["Springleaf Drum", CREATURES], ["Gaea's Cradle", CREATURES], ["Cryptolith Rite", CREATURES],
    ["Ashnod's Altar", ["Peace", "Leech", "Shade", "Thalia, Guardian of Thraben"]],
    ["Krark-Clan Ironworks", ["Lattice", "Null Rod", "Mox Opal"]],
    [_on("Crawler", counters={"+1/+1": 1}), "Warden"],
    ["Hall", CREATURES], ["Palace", "Pet", ("graveyard", ["Duress"])],
    ["Gaea's Cradle", "Pet"], ["Druid", "Llanowar Elves"], ["Mox Opal", "Ornithopter", TREASURE],
    ["Krark-Clan Ironworks", ["Grafdigger's Cage", "Trinisphere", "Medallion", "Ornithopter"]],
    ["Nykthos, Shrine to Nyx", "Sol Ring", ["Chief", "Pet", "Shade"], "Walking Corpse"],
    ["Cabal Coffers", "2 Swamp"], ["Doubling Cube", "Sol Ring", "Rot Farm"],
    ["Urza's Mine", "Urza's Tower", _on("Urza's Power Plant", tapped=True)],
    [_on("Pili-Pala", tapped=True), "Sol Ring"], ["Pili-Pala", "Springleaf Drum", "Swamp"],
    [_on("Pentad Prism", counters={"charge": 1})], [_on("Vault", counters={"storage": 2})],
    [_on("Bog", counters={"depletion": 1})], [_on("Cavern of Souls", chosen="Elf")],
    [_on("Llanowar Elves", summoning_sick=True)], [_on("Runner", summoning_sick=True)],
    [_on("Forest", id="host"), _on("Utopia Sprawl", attached_to="host", chosen="black")],
    [_on("Swamp", id="home"), _on("Wild Growth", attached_to="home")],
    ["Aether Hub", ("counters", {"energy": 1})], ["Digger", ("graveyard", ["Duress"])],
    ["Command Tower", ("command", [_on("Chief", casts=1)])],
    [("hand", ["Elvish Spirit Guide"])], [("mana_pool", ["B"])], [("mana_pool", ["G", "C"])],
    [("mana_pool", [{"mana": "{C}{C}", "from": "Eldrazi Temple"}])],
]  # fmt: skip
STATICS = [
    *("Thalia, Guardian of Thraben", "Sphere of Resistance", "Trinisphere", "Medallion", "Edge"),
    *("Totem", "Leech", "Goblin Electromancer", "Angel", "Peace", "Barbs", "Underworld Breach"),
    *("Omniscience", "Grafdigger's Cage", "Shade", "Grounds", "Field"),
]
FIRST_WITH_LIFE_RULES = 100_000
"""From this seed on, each position has a painful source and an effect on damage or life."""
_PAINFUL = [
    ["Ancient Tomb"], ["Llanowar Wastes", "Peatland"], ["City of Brass"], ["Chalice", "Thorn"],
    ["Thorn"], ["Ancient Tomb", "Chalice"], ["Ancient Tomb", "Celebrant"], ["Barbs"],
]  # fmt: skip
_LIFE_RULES = ["Furnace", "Armor", "Faith", "Boon", "Gore", "Whip"]

MANA_COSTS = [
    *("{B}", "{G}", "{1}", "{2}", "{1}{B}", "{1}{G}", "{B}{G}", "{B}{B}", "{2}{B}", "{1}{B}{G}"),
    *("{3}{G}", "{C}", "{1}{C}", "{S}", "{B/G}{B/G}", "{2/B}", "{2/G}{B}", "{1}{B/P}", "{B/G/P}"),
    *("{X}{B}", "{X}{G}", "{X}", "{X}{X}", "{0}", "{4}"),
]
_ADDITIONAL = "As an additional cost to cast this spell, "
_INSTEAD = " rather than pay this spell's mana cost."
_BURIED = ("graveyard", ["Duress", "Forest", "Gravecrawler", "Scathe Zombies", "Duress"])
_WANTS = [[("hand", ["Raise"])], ["Mongoose"]]
"""Cards that want others to stay in the graveyard."""
_HELD = ("hand", ["Walking Corpse", "Forest", "Grizzly Bears"])
_CUP = ("battlefield", ["Chalice", "Chalice"])
_TOMB = ("battlefield", ["Ancient Tomb", "Llanowar Wastes", "Peatland", "City of Brass"])
_BODIES = ("battlefield", CREATURES)
_TOOLS = ("battlefield", ["Ornithopter", "Medallion", TREASURE, "Springleaf Drum"])
# A line of a spell, the zone that it is cast from, and where to put a few things that help.
LINES = [
    *((line, "hand", helps) for line, helps in (
        ("Delve", _BURIED), ("Convoke", _BODIES), ("Improvise", _TOOLS),
        ("Affinity for artifacts", _TOOLS), ("Emerge {3}{B}", _BODIES), ("Zombie offering",
         _BODIES),
        ("Kicker {1}", None), ("Kicker—Sacrifice a land.", None), ("Multikicker {G}", None),
        ("Buyback {2}", None), ("Bargain", _TOOLS), ("Casualty 1", _BODIES), ("Evoke {G}", None),
        ("Dash {1}{B}", None), ("Blitz {G}", None), ("Warp {1}", None), ("Cycling {1}", None),
        ("Evoke—Exile a black card from your hand.", _HELD),
        ("This spell costs {1} less to cast for each creature you control.", _BODIES),
        ("This spell costs {B} less to cast for each card in your graveyard.", _BURIED),
        ("This spell costs {2} less to cast if a creature died this turn.", None),
        ("This spell costs {2} less to cast if it targets a tapped creature.\nDestroy target "
         "creature.", _BODIES),
        ("This spell costs {2} less to cast if you gained life this turn.", _CUP),
        ("This spell costs {2} less to cast if you have 3 or less life.", _TOMB),
        ("Sunburst", None),
        ("Converge — You gain 1 life for each color of mana spent to cast this spell.", None),
        ("Adamant — If at least two black mana was spent to cast this spell, draw a card.", None),
        ("If {G} was spent to cast this spell, draw a card.", None),
        ("Spend only black mana on X.", None),
        ("Spend only mana produced by creatures to cast this spell.", None),
        ("Destroy target creature with mana value X.", _BODIES),
        ("Destroy target creature.\nOverload {2}{B}", _BODIES),
        ("Escalate {1}\nChoose one or both —\n• Draw a card.\n• You gain 2 life.", None),
        ("Choose one —\n• Draw a card.\n• You gain 2 life.\nEntwine {1}", None),
        ("Spree\n+ {B} — Draw a card.\n+ {2} — You gain 2 life.", None),
        *((_ADDITIONAL + words, helps) for words, helps in (
            ("sacrifice a creature.", _BODIES), ("sacrifice an artifact.", _TOOLS),
            ("sacrifice a land.", None), ("discard a card.", _HELD), ("pay 2 life.", None),
            ("pay X life.", None), ("discard a card at random.", _HELD), ("discard your hand.",
             _HELD),
            ("sacrifice a creature or pay {2}.", _BODIES), ("discard a card or pay 3 life.", _HELD),
            ("exile a creature card from your graveyard.", _BURIED), ("waterbend {2}.", _BODIES),
            ("return a land you control to its owner's hand.", None),
            ("reveal a creature card from your hand or pay {1}.", _HELD),
            ("tap an untapped creature you control.", _BODIES), ("collect evidence 3.", _BURIED),
            ("put a -1/-1 counter on a creature you control.", _BODIES),
        )),
        ("You may pay 1 life and exile a black card from your hand" + _INSTEAD, _HELD),
        ("You may return a Swamp you control to its owner's hand" + _INSTEAD, None),
        ("You may sacrifice two lands" + _INSTEAD, None),
    )),
    ("Escape—{B}, Exile two other cards from your graveyard.", "graveyard", _BURIED),
    ("Escape—{1}{G}, Exile another card from your graveyard.", "hand", _BURIED),
    ("Flashback {1}{B}", "graveyard", None), ("Flashback {2}", "hand", None),
    ("Flashback—Sacrifice a creature.", "graveyard", _BODIES),
    ("Harmonize {3}{G}", "graveyard", _BODIES), ("Jump-start", "graveyard", _HELD),
    ("Retrace", "graveyard", _HELD), ("", "command", None),
]  # fmt: skip
ABILITY_COSTS = [
    *("{1}, {T}", "{2}{B}", "{X}, {T}", "{G}, Sacrifice a creature", "{T}, Pay 2 life", "{1}, {Q}"),
    *("{B}, Discard a card", "Sacrifice a land", "{1}, Pay {E}", "{B/P}", "Waterbend {2}"),
    *("{G}, Remove a +1/+1 counter from this creature", "Tap two untapped creatures you control"),
    *("{1}, Sacrifice this creature", "Exile two cards from your graveyard"),
    *("Discard two cards with the same name", "{1}, Exile two cards from a single graveyard"),
    "{1}, Tap two untapped creatures you control that share a color",
    "Sacrifice one or more artifacts with total mana value X",
]
_PERMANENT_WORDS = ("Emerge", "offering", "Evoke", "Dash", "Blitz", "Warp", "Sunburst")
_SPELL_WORDS = (
    "Flashback",
    "Harmonize",
    "Jump",
    "Retrace",
    "Buyback",
    "Destroy",
    "Choose",
    "Spree",
    "was spent",
    "Converge",
)

MOST_BREADTH = 10
_INERT = {
    *STATICS,
    *_LIFE_RULES,
    "Spawn",
    "Chief",
    "Lattice",
    "Pact",
    "Mana Reflection",
    *CREATURES[:-1],
}
_INERT |= {"Utopia Sprawl", "Wild Growth", "Urza's Power Plant", "Cryptolith Rite", "Mongoose"}
_WIDTHS = {
    **dict.fromkeys(("Bayou", "Peatland", "Verge", "Vein", "Vault", "Sieve", "Chain"), 3),
    **dict.fromkeys(("Llanowar Wastes", "Urborg, Tomb of Yawgmoth", "2 Swamp", "Mire"), 3),
    **dict.fromkeys(("Marsh", "Grove"), 3),
    **dict.fromkeys(("City of Brass", "Mana Confluence", "Birds of Paradise", "Aether Hub"), 3),
    **dict.fromkeys(("Lotus Petal", "Treasure", "Lion's Eye Diamond", "Pentad Prism"), 4),
    **dict.fromkeys(("Springleaf Drum", "Cavern of Souls", "Krark-Clan Ironworks"), 4),
    **{"Chromatic Lantern": 5, "Engine": 7, "Pili-Pala": 2.5},
}


class _Draft:
    def __init__(self, random):
        self.random = random
        self.you, self.cards = {"battlefield": []}, []

    def put(self, zone, *entries):
        self.you.setdefault(zone, []).extend(entries)

    def add(self, parts):
        for part in parts:
            if not isinstance(part, tuple):
                self.put("battlefield", self.random.choice(part) if type(part) is list else part)
            elif isinstance(part[1], dict):
                self.you[part[0]] = part[1]
            else:
                self.put(part[0], *part[1])

    def spell(self, name, most_lines):
        random = self.random
        lines = random.sample(LINES, random.randint(0, most_lines) or random.randint(0, 1))
        text = "\n".join(line for line, _, _ in lines if line)
        cost = random.choice(MANA_COSTS)
        if "X" in text:
            cost = random.choice(["{X}{B}", "{X}{G}", "{X}"])
        repeated = any(
            text.count(keyword) > 1 for keyword in ("Flashback", "Escape", "Evoke", "Kicker")
        )
        if repeated or ("Multikicker" in text and "X" in cost):
            return self.spell(name, most_lines)
        zone = next((zone for _, zone, _ in lines if zone != "hand"), "hand")
        kinds = ["Sorcery", "Instant", "Creature — Elf", "Artifact Creature — Eldrazi"]
        if any(word in text for word in _SPELL_WORDS):
            kinds = kinds[:2]
        elif zone == "command" or any(word in text for word in _PERMANENT_WORDS):
            kinds = kinds[2:]
        self.cards.append(custom(name, random.choice(kinds), text, cost))
        self.put(zone, _on(name, casts=random.randint(0, 1)) if zone == "command" else name)
        if zone == "hand" and random.random() < 0.08:
            self.put(zone, name)
        for where, entries in (helps for _, _, helps in lines if helps):
            self.put(where, *random.sample(entries, random.randint(1, 2)))
        return None

    def ability(self):
        random = self.random
        cost = random.choice(ABILITY_COSTS)
        mana = "{T}: Add {G}.\n" * (random.random() < 0.3)
        self.cards.append(custom("Adept", _ELF, f"{mana}{cost}: You gain 1 life.", "{1}{G}"))
        state = {"counters": {"+1/+1": 1}} if "counter" in cost else {}
        self.put("battlefield", _on("Adept", tapped=random.random() < 0.2, **state))
        if "{E}" in cost:
            self.you["counters"] = {"energy": 1}


def generate(seed):
    """A position, as data. The same seed always gives the same one."""
    random = Random(seed)
    sources = random.sample(SOURCES, 2)
    if seed >= FIRST_WITH_LIFE_RULES:
        sources[0] = [*random.choice(_PAINFUL), *random.sample(_LIFE_RULES, random.choice([1, 2]))]
    drafts = (_drawn(random, sources[: random.choice([1, 2, 2])]) for _ in count())
    small = (
        each for tries, each in enumerate(drafts) if _breadth(each) <= MOST_BREADTH * 1.03**tries
    )
    return {"name": f"seed {seed}", **next(small)}


def _name(entry):
    return entry.get("card") or entry.get("token") if isinstance(entry, dict) else entry


def _breadth(position):
    """Roughly how many tables an exhaustive search must visit."""
    you = position["you"]
    names = [_name(entry) for entry in you["battlefield"]]
    text = " ".join(card["oracle_text"] for card in position["cards"])
    breadth = prod(_WIDTHS.get(name, 1 if name in _INERT else 2) for name in names)
    if not {"Ashnod's Altar", "Chain", "Cryptolith Rite"}.isdisjoint(names) or "Convoke" in text:
        breadth *= 1.5 ** sum(name in _INERT for name in names)
    if {"Doubling Cube", "Mana Reflection"} <= set(names):  # The referee leaves that undecided.
        return inf
    if "Familiar" in names:
        breadth *= 2 ** (len(you.get("hand", ())) - 1)
    return breadth * 1.2 ** len(you.get("graveyard", ()))


def _drawn(random, sources):
    draft = _Draft(random)
    you = draft.you
    for parts in sources:
        if len(you["battlefield"]) + len(parts) <= 4:
            draft.add(parts)
    draft.add(
        random.choices(PLAIN, k=max(0, random.choice([2, 2, 3, 3, 4]) - len(you["battlefield"])))
    )
    draft.add(random.sample(STATICS, random.choice([0, 0, 0, 1, 1, 2])))
    if random.random() < 0.2:
        draft.ability()
    else:
        draft.spell("First", 2)
    if random.random() < 0.6:
        draft.spell("Second", 0)
    if len(you.get("graveyard", ())) > 1 and random.random() < 0.4:
        draft.add(random.choice(_WANTS))
    you["life"] = random.choice([1, 2, 3, 4, 6, 20, 20, 20])
    if any("X life" in card["oracle_text"] for card in draft.cards):
        you["life"] = min(you["life"], 4)
    if "mana_pool" in you:
        you["mana_pool"] = [m if isinstance(m, dict) else {"mana": m} for m in you["mana_pool"]]
    entries = [entry for zone in you.values() if isinstance(zone, list) for entry in zone]
    names = set(map(_name, entries))
    cards = draft.cards + [card for name, card in CARDS.items() if name in names]
    return {"you": you, "cards": cards}
