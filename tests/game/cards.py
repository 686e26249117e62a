"""Made-up cards for the rules that the starter pool does not show."""

from functools import partial

from tests.referee import tables

CARDS = [
    tables.custom(*card)
    for card in [
        ("Angel", "Creature", "You can't lose the game and your opponents can't win the game."),
        ("Demon", "Creature", "You can't win the game and your opponents can't lose the game."),
        ("Unlife", "Enchantment", "You don't lose the game for having 0 or less life."),
        ("Promise", "Artifact", '{9}: You get an emblem with "You can\'t lose the game."'),
        ("Pact", "Artifact — Equipment", "As long as this Equipment is attached to a creature, "
         "you don't lose the game for having 0 or less life."),
        ("Kirin", "Artifact — Equipment", 'Equipped creature has "You can\'t lose the game."'),
        ("Elf Lord", "Creature — Elf", "Other Elf creatures get +1/+1."),
        ("Scholar", "Creature", "Scholar's power and toughness are each equal to the number of "
         "cards in your hand."),
        ("Artist", "Creature", "Whenever another creature dies, target player loses 1 life."),
        ("Staff", "Artifact", "Whenever a creature dies, you gain 1 life."),
        ("Song", "Enchantment", "Each noncreature artifact loses all abilities and becomes an "
         "artifact creature with power and toughness each equal to its mana value.", "{4}"),
        ("Mutation", "Enchantment — Aura", "Enchanted creature loses all abilities."),
        ("Frog", "Instant", "Until end of turn, target creature loses all abilities."),
        ("Hush", "Creature", "Creatures entering or dying don't cause abilities to trigger."),
        ("Peace", "Enchantment", "If a card or token would be put into a graveyard from "
         "anywhere, exile it instead."),
        ("Void", "Enchantment", "If a card would be put into an opponent's graveyard from "
         "anywhere, exile it instead."),
        ("Colossus", "Creature", "If Colossus would be put into a graveyard from anywhere, "
         "reveal Colossus and shuffle it into its owner's library instead."),
        ("Castle", "Enchantment", "Untapped creatures you control get +0/+2."),
        ("Mentor", "Creature", "Whenever you activate an ability, if it isn't a mana ability, "
         "scry 1."),
        ("Gloom", "Enchantment", "Your opponents can't gain life."),
        ("King", "Creature", "Whenever you're dealt damage, scry 1."),
        ("Specter", "Creature", "Whenever this creature deals damage to a player, scry 1."),
        ("Reckoner", "Creature", "Whenever this creature is dealt damage, scry 1."),
        ("Broker", "Creature", "Whenever you lose life, scry 1."),
        ("Orchard", "Land", "{T}: Add {G}.\nWhenever you tap this land for mana, scry 1."),
    ]
]  # fmt: skip

referee_of = partial(tables.table, cards=CARDS)
