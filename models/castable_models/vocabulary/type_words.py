"""The words of type lines (CR 205), in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUPERTYPES = _words("basic legendary ongoing snow world")
PERMANENT_TYPES = _words("artifact battle creature enchantment land planeswalker")
COMMAND_TYPES = _words("conspiracy dungeon phenomenon plane scheme vanguard")
"""The cards that stay in the command zone, and work from there (CR 113.6p, 309.2c)."""
CARD_TYPES = PERMANENT_TYPES | COMMAND_TYPES | _words("instant kindred sorcery")
BASIC_LAND_TYPES = _words("plains island swamp mountain forest")
PARTY = ("cleric", "rogue", "warrior", "wizard")  # CR 700.8
OUTLAWS = ("assassin", "mercenary", "pirate", "rogue", "warlock")  # CR 700.12
ARTIFACT_TYPES = _words(
    "attraction blood bobblehead book clue communicator contraption equipment food fortification "
    "gold heartwood incubator infinity junk lander map mutagen powerstone spacecraft stone "
    "treasure vehicle vibranium "
)
ENCHANTMENT_TYPES = _words(
    "aura background cartouche case class curse plan role room rune saga shard shrine "
)
LAND_TYPES = _words(
    "cave desert forest gate island lair locus mine mountain plains planet power-plant sphere "
    "swamp tower town urza's "
)
PLANESWALKER_TYPES = _words(
    "ajani aminatou angrath arlinn arzakon ashiok bahamut basri bolas calix chandra comet dack "
    "dakkon daretti davriel dellian dihada domri dovin dyfed ellywick elminster elspeth estrid "
    "feroz freyalise garruk gideon greensleeves grist guff huatli jace jared jaya jeska kaito karn "
    "kasmina kaya kiora koth liliana lolth lukka minsc mordenkainen nahiri narset niko nissa "
    "nixilis oko quintorius ral rowan saheeli samut sarkhan serra sifa sivitri sorin szat tamiyo "
    "tasha teferi teyo tezzeret thomil tibalt tyvar ugin urza venser vivien vraska vronos will "
    "windgrace worzel wrenn xenagos yanggu yanling zariel "
)
SPELL_TYPES = _words("adventure arcane lesson omen trap ")
CREATURE_TYPES = frozenset({"time lord"}) | _words(
    "advisor aenar aetherborn alien ally andorian android angel antelope ape archer archon "
    "armadillo army artificer assassin assembly-worker astartes atog aurochs avatar azra badger "
    "bajoran balloon barbarian bard basilisk bat bear beast beaver beeble beholder berserker "
    "betazoid bird bison blinkmoth boar bolian borg brikar bringer brushwagg caitian camarid camel "
    "capybara cardassian caribou carrier cat centaur child chimera citizen cleric clown cockatrice "
    "construct coward coyote crab crocodile c'tan custodes cyberman cyclops dalek dauthi demigod "
    "demon denobulan deserter detective devil dinosaur djinn doctor dog dragon drake dreadnought "
    "drix drone druid dryad dwarf echidna edosian efreet egg el-aurian elder eldrazi elemental "
    "elephant elf elk employee eternal excalbian eye faerie ferengi ferret fish flagbearer fox "
    "fractal frog fungus gamer gamma gargoyle germ giant giraffe gith glimmer gnoll gnome goat "
    "goblin god golem gorgon gorn graveborn gremlin griffin guest hag halfling hamster harpy "
    "hedgehog hellion hero hippo hippogriff hirogen homarid homunculus horror horse human hydra "
    "hyena illusion illyrian imp incarnation inhuman inkling inquisitor insect jackal jellyfish "
    "jem'hadar juggernaut kangaroo kavu kelpien kirin kithkin klingon knight kobold kor kraken "
    "kree kwejian lamia lammasu lanthanite leech lemur leviathan lhurgoyf licid lizard llama "
    "lobster manticore masticore medusan melkotian mercenary merfolk metathran minion minotaur "
    "mite mole monger mongoose monk monkey moogle moonfolk mount mouse mutant myr mystic na'kuhl "
    "nautilus necron nephilim nightmare nightstalker ninja noble noggle nomad nymph ocampa octopus "
    "officer ogre ooze orb orc orgg orion otter ouphe ox oyster pangolin peasant pegasus pentavite "
    "performer pest phelddagrif phoenix phyrexian pilot pincher pirate plant platypus porcupine "
    "possum praetor primarch prism processor q qu rabbit raccoon ranger rat rebel reflection rhino "
    "rigger robot rogue romulan sable salamander samurai sand saproling satyr scarecrow scientist "
    "scion scorpion scout sculpture seal serf serpent servo shade shaman shapeshifter shark sheep "
    "shi'ar siren skeleton skrull skunk slith sliver sloth slug snail snake soldier soltari "
    "sorcerer spawn specter spellshaper sphinx spider spike spirit splinter sponge spy squid "
    "squirrel starfish surrakar survivor symbiote synth talaxian talosian tamarian tellarite "
    "tentacle tetravite thalakos tholian thopter thrull tiefling tosk toy treefolk tribble trill "
    "trilobite triskelavite troll turtle tyranid unicorn utrom vampire varmint vau-n'akat vedalken "
    "villain volver vorta vulcan wall walrus warlock warrior weasel weird werewolf whale wizard "
    "wolf wolverine wombat worm wraith wurm xindi yeti zombie zubera "
)

SUBTYPES_OF = {
    "artifact": ARTIFACT_TYPES,
    "battle": _words("siege"),
    "creature": CREATURE_TYPES,
    "enchantment": ENCHANTMENT_TYPES,
    "instant": SPELL_TYPES,
    "kindred": CREATURE_TYPES,
    "land": LAND_TYPES,
    "planeswalker": PLANESWALKER_TYPES,
    "sorcery": SPELL_TYPES,
}
SUBTYPES = frozenset[str]().union(*SUBTYPES_OF.values())
NOT_CREATURE_TYPES = (SUPERTYPES | CARD_TYPES | SUBTYPES) - CREATURE_TYPES


def stays_in_command_zone(type_line: str) -> bool:
    words = type_line.lower().partition("\u2014")[0].split()
    return not COMMAND_TYPES.isdisjoint(words) and PERMANENT_TYPES.isdisjoint(words)
