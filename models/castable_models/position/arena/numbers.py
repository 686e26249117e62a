"""What the numbers in Arena's messages stand for. One that is not here gives a warning."""

from enum import IntEnum


def _numbered(text: str) -> dict[int, str]:
    """Words counted from 1. A number among them sets the count, and `_` is a space."""
    found, number = {}, 1
    for word in text.split():
        if word.isdecimal():
            number = int(word)
        else:
            found[number] = word.replace("_", " ")
            number += 1
    return found


COLORS = _numbered("white blue black red green")
MANA = {"White": "W", "Blue": "U", "Black": "B", "Red": "R", "Green": "G", "Colorless": "C"}

KEYWORDS = _numbered(
    "Deathtouch Defender Double_strike 6 First_strike Flash Flying Haste Hexproof 12 Lifelink "
    "Reach Trample Vigilance 52 Convoke 74 Changeling 104 Indestructible 137 Prowess 142 Menace "
    "Skulk"
)
BASIC_MANA = _numbered("1001 {T}:_Add_{W}. {T}:_Add_{U}. {T}:_Add_{B}. {T}:_Add_{R}. {T}:_Add_{G}.")
ABILITIES = KEYWORDS | BASIC_MANA | {1152: "{T}: Add {C}."}

COUNTERS = _numbered(
    "+1/+1 -1/-1 poison wind time fade loyalty wish age aim arrow arrowhead awakening blaze blood "
    "bounty bribery carrion charge control corpse credit cube currency death delay depletion "
    "despair devotion divinity doom dream echo elixir energy eon eyeball fate feather filibuster "
    "flame flood fungus fuse glyph gold growth hatchling healing hoofprint hourglass hunger ice "
    "infection intervention javelin ki level luck magnet mannequin matrix 64 mine mining mire "
    "muster net omen ore page pain paralyzation petal petrification phylactery pin plague polyp "
    "pressure pupa quest scream scroll shell shield shred sleep sleight slime soot spell spore "
    "storage strife study theft tide 100 tower training trap treasure verse vitality wage winch "
    "lore +1/+2 +0/+1 +0/+2 +1/+0 +2/+2 -0/-1 -0/-2 -1/-0 -2/-1 -2/-2 manifestation gem crystal "
    "isolation hour unity velocity brick landmark prey silver egg hit knowledge task coin "
    "deathtouch first_strike flying hexproof lifelink menace reach trample vigilance foreshadow "
    "incarnation soul 172 stun"
)

CHOSEN_TYPES = _numbered(
    "Angel Archer Archon Artificer Assassin 7 Basilisk Bat Bear Beast Berserker Bird Boar Cat "
    "16 Cleric Construct Crocodile Demon Djinn Dragon Drake Druid Fish Elemental Elephant Elf "
    "29 Forest 32 Giant 34 Goblin Golem Griffin Horse 39 Human Hydra Illusion Insect Island "
    "45 Knight Merfolk Minotaur Monk Mountain Ogre Ooze Pegasus Phoenix Plains Rhino Rogue "
    "Salamander Scout Serpent Shade Shaman Siren Skeleton Soldier 66 Sphinx Spider Spirit Swamp "
    "71 Treefolk Troll 74 Vampire Vedalken Wall Warrior Wizard Wolf Wurm Zombie 84 Saproling "
    "Avatar Sliver Samurai Pest 92 Advisor 95 Ally 98 Ape 106 Badger Barbarian 116 Centaur "
    "120 Crab 124 Devil 128 Drone Dryad Dwarf 132 Elder Eldrazi Elk 140 Faerie 144 Fox Frog "
    "Fungus Gargoyle Gnome Goat God Gorgon 160 Horror 162 Imp Incarnation 173 Kavu 176 Kithkin "
    "Kobold 179 Kor 181 Kraken 186 Leviathan Lhurgoyf 190 Lizard 198 Mercenary 205 Moonfolk "
    "207 Mutant Myr 213 Nightmare 215 Ninja 220 Octopus Orc 228 Pirate Plant Praetor 232 Rabbit "
    "235 Rat 239 Rebel 244 Satyr Scarecrow 251 Shapeshifter 256 Snake 258 Spawn Specter "
    "264 Squirrel 269 Thopter Thrull 273 Turtle 275 Unicorn 283 Werewolf 289 Wraith 297 Citizen "
    "316 Survivor 332 Servo 335 Monkey Aetherborn Pilot Jackal 342 Dinosaur 359 Army 364 Mouse "
    "Noble Peasant 368 Warlock 370 Demigod 377 Otter Shark Dog"
)
"""The basic land types, and the creature types that people choose."""


class Designation(IntEnum):
    COMMANDER = 1
    INTENSITY = 12
    SADDLED = 17
    PLOTTED = 18
    LEFT_DOOR = 19
    RIGHT_DOOR = 20
    SPEED = 21
    EARTHBENT = 23
    PREPARED = 24
    CONJURED = 26


PRIORITY_PROMPT = 2
ACTIVATE = 2
COMBAT_DAMAGE = 1
COLOR_CHOICE = 6
X_OPTION = 2
MAY_PLAY = 47
"""The qualification of a card that an effect lets someone play."""
COMBAT_QUALIFICATIONS = frozenset({30, 31, 32, 33, 34, 39, 40})
"""Can't or must attack, block or be blocked."""
