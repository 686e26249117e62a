# The default payment that a good player expects. Model-labelled.
# `uses` lists cards that the payment must use, `keeps` those it must not, `targets` its targets.

# What is sacrificed, discarded, returned or pitched
- {name: a token first, you: {battlefield: [2 Swamp, Gray Merchant of Asphodel, {token: Zombie, type_line: Creature — Zombie, power: 2, toughness: 2}], hand: [Altar's Reap]}, uses: [Zombie]}
- {name: a Clue before a mana rock, you: {battlefield: [2 Swamp, {card: Mind Stone, tapped: true}, {token: Clue}], hand: [Deadly Dispute]}, uses: [Clue]}
- {name: the cheap creature, you: {battlefield: [4 Forest, Llanowar Elves, Elder Gargaroth], hand: [Natural Order]}, keeps: [Elder Gargaroth]}
- {name: the cheap artifact, you: {battlefield: [Mountain, Batterskull, Memnite], hand: [Kuldotha Rebirth]}, uses: [Memnite]}
- {name: the tapped land, you: {battlefield: [Forest, Plains, {card: Swamp, tapped: true}], hand: [Crop Rotation]}, keeps: [Plains]}
- {name: the tapped creature, you: {battlefield: [Swamp, Grizzly Bears, {card: Runeclaw Bear, tapped: true}], hand: [Corrupted Conviction]}, uses: [Runeclaw Bear]}
- {name: undying comes back, you: {battlefield: [Swamp, Strangleroot Geist, Walking Corpse], hand: [Village Rites]}, uses: [Strangleroot Geist]}
- {name: Bloodghast comes back, you: {battlefield: [Bloodghast, Dark Confidant], graveyard: [Cabal Therapy]}, play: Cabal Therapy, uses: [Bloodghast]}
- {name: a Star pays off, you: {battlefield: [Mountain, Chromatic Star, Bonesplitter], hand: [Kuldotha Rebirth]}, uses: [Chromatic Star]}
- {name: Solemn pays off, you: {battlefield: [Swamp, Solemn Simulacrum, Tireless Tracker], hand: [Village Rites]}, uses: [Solemn Simulacrum]}
- {name: a spent body before an engine, you: {battlefield: [Swamp, Elvish Visionary, Blood Artist], hand: [Village Rites]}, uses: [Elvish Visionary]}
- {name: a spent body before a cheaper engine, you: {battlefield: [Swamp, Ravenous Rats, Deathrite Shaman], hand: [Village Rites]}, uses: [Ravenous Rats]}
- {name: discard for madness, you: {battlefield: [3 Mountain], hand: [Thrill of Possibility, Fiery Temper, Lightning Strike]}, uses: [Fiery Temper]}
- {name: discard for free madness, you: {battlefield: [Wild Mongrel], hand: [Basking Rootwalla, Giant Growth, Forest]}, play: Wild Mongrel, uses: [Basking Rootwalla]}
- {name: discard for flashback, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, Deep Analysis, Lightning Bolt]}, uses: [Deep Analysis]}
- {name: discard for dredge, you: {battlefield: [2 Mountain], hand: [Cathartic Reunion, Stinkweed Imp, Prized Amalgam, Lightning Bolt]}, keeps: [Lightning Bolt]}
- {name: discard a Phoenix, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, Arclight Phoenix, Shock]}, uses: [Arclight Phoenix]}
- {name: discard an Incarnation, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, Anger, Shock]}, uses: [Anger]}
- {name: return tapped basics, you: {battlefield: [Volcanic Island, {card: Island, tapped: true, count: 2}], hand: [Gush]}, keeps: [Volcanic Island]}
- {name: return a land that enters untapped, stack: [Shock], you: {battlefield: [{card: Steam Vents, tapped: true}, {card: Island, tapped: true}], hand: [Daze]}, uses: [Island]}
- {name: return the ninja's best carrier, step: declare_blockers, you: {battlefield: [2 Island, {card: Faerie Seer, attacking: true, tapped: true}, {card: Tolarian Terror, attacking: true, tapped: true}], hand: [Ninja of the Deep Hours]}, uses: [Faerie Seer]}
- {name: pitch the cantrip, stack: [Shock], you: {battlefield: [{card: Island, tapped: true, count: 4}], hand: [Force of Will, Ponder, 'Jace, the Mind Sculptor']}, uses: [Ponder]}
- {name: pitch the second legend, stack: [Shock], you: {battlefield: [{card: Island, tapped: true, count: 3}, Vendilion Clique], hand: [Force of Will, Vendilion Clique, True-Name Nemesis]}, keeps: [True-Name Nemesis]}

# Which graveyard cards to exile
- {name: spare for Animate Dead, you: {battlefield: [Swamp], hand: [Gurmag Angler, Animate Dead], graveyard: [Archon of Cruelty, 5 Duress, Putrid Imp]}, keeps: [Archon of Cruelty]}
- {name: spare for Unearth, you: {battlefield: [Swamp], hand: [Gurmag Angler, Unearth], graveyard: [Seasoned Pyromancer, Grave Titan, 5 Duress]}, keeps: [Seasoned Pyromancer]}
- {name: spare for Crucible, you: {battlefield: [Island, Crucible of Worlds], hand: [Treasure Cruise], graveyard: [Wasteland, 7 Opt]}, keeps: [Wasteland]}
- {name: spare for Sun Titan, you: {battlefield: [Island, Sun Titan], hand: [Treasure Cruise], graveyard: [Wall of Omens, Serra Angel, 6 Opt]}, keeps: [Wall of Omens]}
- {name: spare for Goblin Welder, you: {battlefield: [Island, Goblin Welder], hand: [Treasure Cruise], graveyard: [Wurmcoil Engine, Serra Angel, 6 Opt]}, keeps: [Wurmcoil Engine]}
- {name: keep delirium, you: {battlefield: [Forest, Grim Flayer], hand: [Hooting Mandrills], graveyard: [Mishra's Bauble, Forest, Duress, 6 Opt]}, keeps: [Mishra's Bauble, Duress]}
- {name: keep delirium for a card in hand, you: {battlefield: [Swamp], hand: [Gurmag Angler, Unholy Heat], graveyard: [Seal of Fire, Memnite, Duress, 6 Opt]}, keeps: [Memnite]}
- {name: keep threshold, you: {battlefield: [4 Forest, Nimble Mongoose], hand: [Hooting Mandrills], graveyard: [9 Opt]}, uses: [4 Forest]}
- {name: keep threshold for a spell, you: {battlefield: [5 Swamp], hand: [Gurmag Angler, Cabal Ritual], graveyard: [11 Opt]}, uses: [3 Swamp]}
- {name: keep Tarmogoyf large, you: {battlefield: [Swamp, Tarmogoyf], hand: ['Tasigur, the Golden Fang'], graveyard: [Liliana of the Veil, Duress, 6 Opt]}, keeps: [Liliana of the Veil, Duress]}
- {name: keep what a Drake counts, you: {battlefield: [Island, Enigma Drake], hand: [Treasure Cruise], graveyard: [2 Opt, 4 Mountain, 3 Memnite]}, keeps: [Opt]}
- {name: keep what a discount counts, you: {battlefield: [Swamp], hand: [Gurmag Angler, Tolarian Terror], graveyard: [3 Opt, 3 Island, 3 Memnite]}, keeps: [Opt]}
- {name: feed Murktide, you: {battlefield: [4 Island], hand: [Murktide Regent], graveyard: [3 Ponder, 2 Daze, 3 Flooded Strand]}, uses: [3 Ponder, 2 Daze]}
- {name: feed Soulflayer, you: {battlefield: [2 Swamp], hand: [Soulflayer], graveyard: [Vampire Nighthawk, 4 Opt]}, uses: [Vampire Nighthawk]}
- {name: delve before lands, you: {battlefield: [6 Island], hand: [Dig Through Time], graveyard: [6 Duress]}, uses: [6 Duress]}
- {name: escape with chaff before land cards, you: {battlefield: [2 Swamp, 2 Mountain], graveyard: ['Kroxa, Titan of Death''s Hunger', 5 Duress, 2 Bloodstained Mire]}, play: 'Kroxa, Titan of Death''s Hunger', keeps: [Bloodstained Mire]}

# Drawbacks and riders
- {name: no untap, you: {battlefield: [Grim Monolith, 3 Island], hand: [Trinisphere]}, keeps: [Grim Monolith]}
- {name: no untap next turn, you: {battlefield: [Thalakos Lowlands, Tundra], hand: [Opt]}, uses: [Tundra]}
- {name: a bounce, you: {battlefield: [Undiscovered Paradise, Taiga], hand: [Shock]}, uses: [Taiga]}
- {name: a gift of life, you: {battlefield: [Grove of the Burnwillows, Taiga], hand: [Kird Ape]}, uses: [Taiga]}
- {name: a gift of the land, you: {battlefield: [Rainbow Vale, Taiga], hand: [Kird Ape]}, uses: [Taiga]}
- {name: a mining counter, you: {battlefield: [{card: Gemstone Mine, counters: {mining: 3}}, Tundra], hand: [Opt]}, uses: [Tundra]}
- {name: a charge counter, you: {battlefield: [{card: Pentad Prism, counters: {charge: 2}}, Tundra], hand: [Opt]}, uses: [Tundra]}
- {name: energy, you: {counters: {energy: 1}, battlefield: [Aether Hub, Tundra], hand: [Opt]}, uses: [Tundra]}
- {name: uncounterable by a Cavern, you: {battlefield: [{card: Cavern of Souls, chosen: Goblin}, Mountain], hand: [Goblin Lackey]}, uses: [Cavern of Souls]}
- {name: uncounterable by a Halfling, step: main2, you: {battlefield: [Delighted Halfling, 2 Plains], hand: ['Thalia, Guardian of Thraben']}, uses: [Delighted Halfling]}
- {name: a copy, you: {battlefield: [Pyromancer's Goggles, 2 Mountain], hand: [Lightning Strike]}, uses: [Pyromancer's Goggles]}
- {name: a copy by a Wellspring, you: {battlefield: [{card: Primal Amulet, face: Primal Wellspring}, Island], hand: [Opt]}, keeps: [Island]}
- {name: haste from an Arena, you: {battlefield: [Arena of Glory, 4 Mountain], hand: [Hill Giant]}, uses: [Arena of Glory]}
- {name: haste that it has anyway, you: {battlefield: [Arena of Glory, 4 Mountain], hand: [Goblin Warchief]}, keeps: [Arena of Glory]}
- {name: haste for a Dragon, you: {battlefield: [Carnelian Orb of Dragonkind, 6 Mountain], hand: [Shivan Dragon]}, uses: [Carnelian Orb of Dragonkind]}
- {name: a counter from a Forum, you: {battlefield: [Guildmages' Forum, 2 Forest, 2 Plains], hand: [Watchwolf]}, uses: [Guildmages' Forum]}
- {name: a counter from Biophagus, step: main2, you: {battlefield: [Biophagus, 2 Forest], hand: [Grizzly Bears]}, uses: [Biophagus]}
- {name: scry, you: {battlefield: [Path of Ancestry, 2 Forest], hand: [Llanowar Elves], command: ['Ezuri, Renegade Leader']}, uses: [Path of Ancestry]}
- {name: scry for a Dragon, you: {battlefield: [Lapis Orb of Dragonkind, 6 Mountain], hand: [Shivan Dragon]}, uses: [Lapis Orb of Dragonkind]}

# What the spell makes of the mana
- {name: converge, you: {battlefield: [3 Swamp, Island, Forest], hand: [Painful Truths]}, uses: [Island, Forest]}
- {name: converge from duals, you: {battlefield: [3 Mountain, Tundra, Bayou], hand: [Radiant Flames]}, uses: [Tundra, Bayou]}
- {name: sunburst, you: {battlefield: [4 Plains, Island, Swamp, Forest], hand: [Etched Oracle]}, uses: [Island, Swamp, Forest]}
- {name: sunburst of two, you: {battlefield: [Sol Ring, 2 Island, Forest], hand: [Pentad Prism]}, uses: [Island, Forest]}
- {name: adamant, you: {battlefield: [3 Mountain, 2 Wastes], hand: [Slaying Fire]}, uses: [3 Mountain]}
- {name: adamant for a counter, you: {battlefield: [3 Plains, 3 Island], hand: [Ardenvale Paladin]}, uses: [3 Plains]}
- {name: snow, you: {battlefield: [3 Forest, 3 Snow-Covered Forest], hand: [Blessing of Frost]}, uses: [3 Snow-Covered Forest]}
- {name: snow for scry, you: {battlefield: [3 Swamp, 2 Snow-Covered Swamp, 3 Island, 3 Snow-Covered Island], hand: [Graven Lore]}, keeps: [Swamp, Island]}
- {name: a Treasure that is needed anyway, you: {battlefield: [Swamp, Lotus Petal, {token: Treasure}], hand: [Hired Hexblade]}, uses: [Treasure]}
- {name: a Treasure for haste, you: {battlefield: [3 Mountain, Lotus Petal, {token: Treasure}], hand: [Jaded Sell-Sword]}, uses: [Treasure]}
- {name: if green was spent, you: {battlefield: [2 Mountain, Forest], hand: [Tin Street Hooligan]}, opponent: {battlefield: [Sol Ring]}, uses: [Forest]}
- {name: if both were spent, you: {battlefield: [3 Mountain, Forest], hand: [Firespout]}, uses: [Forest]}
- {name: unless blue was spent, you: {battlefield: [3 Plains, Island], hand: [Azorius Herald]}, uses: [Island]}

# Attackers, blockers and lands with abilities
- {name: an attacker stays home from convoke, you: {battlefield: [3 Mountain, Goblin Guide, {card: Hill Giant, summoning_sick: true}], hand: [Stoke the Flames]}, keeps: [Goblin Guide]}
- {name: crew with the newcomer, you: {battlefield: [Smuggler's Copter, Savannah Lions, {card: Grizzly Bears, summoning_sick: true}]}, play: Smuggler's Copter, uses: [Grizzly Bears]}
- {name: a blocker stays untapped, active: opponent, step: declare_attackers, you: {battlefield: [Sylvan Caryatid, Tropical Island], hand: [Opt]}, opponent: {battlefield: [{card: Grizzly Bears, attacking: true, tapped: true}]}, uses: [Tropical Island]}
- {name: the better blocker stays, step: main2, you: {battlefield: [3 Mountain, Wall of Stone, Raging Goblin], hand: [Stoke the Flames]}, keeps: [Wall of Stone]}
- {name: creatures convoke at the end of their turn, active: opponent, step: end, you: {battlefield: [4 Mountain, 2 Goblin Piker], hand: [Stoke the Flames]}, uses: [2 Goblin Piker]}
- {name: a creature land, you: {battlefield: [Mutavault, 3 Plains], hand: [Wall of Omens]}, keeps: [Mutavault]}
- {name: a land with a tap ability, you: {battlefield: [Wasteland, 2 Tundra], hand: [Stoneforge Mystic]}, keeps: [Wasteland]}
- {name: a land that protects, you: {battlefield: [Karakas, Plains], hand: [Savannah Lions]}, uses: [Plains]}
- {name: an ability out of reach, you: {battlefield: [Ramunap Ruins, 2 Mountain], hand: [Goblin Piker, Shock]}, uses: [Ramunap Ruins]}

# What stays castable
- {name: a filter is no use alone, you: {battlefield: [Skycloud Expanse, Island, Plains], hand: [Mind Stone]}, uses: [Skycloud Expanse]}
- {name: two one-drops together, you: {battlefield: [Island, Swamp, 2 Forest, Bayou], hand: [Wall of Blossoms, Duress, Opt, Dark Ritual]}, uses: [2 Forest]}
- {name: a pair of doubles together, you: {battlefield: [2 Island, 2 Plains, 2 Wastes], hand: [Mind Stone, Lord of Atlantis, White Knight]}, uses: [2 Wastes]}
- {name: three colours together, you: {battlefield: [2 Mountain, Island, Plains], hand: [Bonesplitter, Shock, Opt, Savannah Lions]}, uses: [Mountain]}
- {name: the colour on top, you: {battlefield: [2 Island, Mountain], hand: [Think Twice], library: [Lightning Bolt, Shock, Shock]}, keeps: [Mountain]}
- {name: the colour of the library, you: {battlefield: [Forest, Swamp, Plains], hand: [Prophetic Prism], library: [4 Duress, 3 Swamp]}, keeps: [Swamp]}

# Targets that the solver picks
- {name: removal aims at their creature, you: {battlefield: [Swamp, Grizzly Bears, Memnite], hand: [Bone Splinters]}, opponent: {battlefield: [Serra Angel]}, uses: [Memnite], targets: [Serra Angel]}
- {name: the target is not sacrificed, you: {battlefield: [Swamp, Grizzly Bears, Memnite], hand: [Bone Splinters]}, uses: [Memnite], targets: [Grizzly Bears]}
- {name: the target is not exiled, you: {battlefield: [2 Swamp, 2 Forest, Plains], graveyard: [Cling to Dust, 5 Opt, Duress]}, play: Cling to Dust}
- {name: the target is not what is thrown, you: {battlefield: [2 Swamp, Memnite, Plagued Rusalka]}, play: Plagued Rusalka}
- {name: protection goes to another, you: {battlefield: [Selfless Savior, Benevolent Bodyguard, Grizzly Bears]}, opponent: {battlefield: [Serra Angel]}, play: Benevolent Bodyguard}
- {name: a pump spell aims at yours, you: {battlefield: [Forest, Grizzly Bears], hand: [Giant Growth]}, opponent: {battlefield: [Serra Angel]}, targets: [Grizzly Bears]}
- {name: removal that gives life aims at theirs, you: {battlefield: [Plains, Grizzly Bears], hand: [Swords to Plowshares]}, opponent: {battlefield: [Serra Angel]}, targets: [Serra Angel]}
- {name: removal that gives a land aims at theirs, you: {battlefield: [Plains, Grizzly Bears], hand: [Path to Exile]}, opponent: {battlefield: [Serra Angel]}, targets: [Serra Angel]}
- {name: a shuffle aims at theirs, you: {battlefield: [3 Mountain], hand: [Chaos Warp]}, opponent: {battlefield: [Serra Angel]}, targets: [Serra Angel]}
- {name: the mode that hits theirs, you: {battlefield: [2 Mountain, Grizzly Bears], hand: [Abrade]}, opponent: {battlefield: [Sol Ring]}, targets: [Sol Ring]}
- {name: a mode that protects aims at yours, you: {battlefield: [2 Plains, Grizzly Bears], hand: [Valorous Stance]}, opponent: {battlefield: [Memnite]}, targets: [Grizzly Bears]}

# Less common cards of each kind
- {name: a Spawn before a card, you: {battlefield: [Swamp, Thraben Inspector, {token: Eldrazi Spawn, type_line: Creature — Eldrazi Spawn, power: 0, toughness: 1}], hand: [Village Rites]}, uses: [Eldrazi Spawn]}
- {name: a large token outweighs a small card, you: {battlefield: [Swamp, Raging Goblin, {token: Wurm, type_line: Creature — Wurm, power: 6, toughness: 6}], hand: [Village Rites]}, uses: [Raging Goblin]}
- {name: persist comes back, you: {battlefield: [Swamp, Kitchen Finks, Centaur Courser], hand: [Village Rites]}, uses: [Kitchen Finks]}
- {name: a Supplier pays off, you: {battlefield: [Swamp, Stitcher's Supplier, Diregraf Ghoul], hand: [Village Rites]}, uses: [Stitcher's Supplier]}
- {name: a Rector pays off, you: {battlefield: [Academy Rector, Serra Angel], graveyard: [Cabal Therapy]}, play: Cabal Therapy, uses: [Academy Rector]}
- {name: an evoker's body is spent, you: {battlefield: [Swamp, Mulldrifter, 'Sheoldred, the Apocalypse'], hand: [Village Rites]}, uses: [Mulldrifter]}
- {name: Flagstones pay off, you: {battlefield: [Forest, {card: Flagstones of Trokair, tapped: true}, {card: Plains, tapped: true}], hand: [Crop Rotation]}, uses: [Flagstones of Trokair]}
- {name: the only source of a colour stays, you: {battlefield: [{card: Island, tapped: true}, 3 Forest], hand: [Harrow, Counterspell]}, keeps: [Island]}
- {name: Rancor comes back, you: {battlefield: [Auratog, {card: Grizzly Bears, id: b}, {card: Rancor, attached_to: b}, Glorious Anthem]}, play: Auratog, uses: [Rancor]}
- {name: discard Squee, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, 'Squee, Goblin Nabob', Shock]}, uses: ['Squee, Goblin Nabob']}
- {name: discard for unearth, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, Hellspark Elemental, Shock]}, uses: [Hellspark Elemental]}
- {name: discard the eighth land, you: {battlefield: [7 Mountain], hand: [Tormenting Voice, Mountain, Shock]}, keeps: [Shock]}
- {name: discard what is far out of reach, you: {battlefield: [2 Mountain], hand: [Tormenting Voice, 'Emrakul, the Promised End', Lightning Bolt]}, keeps: [Lightning Bolt]}
- {name: discard for Exhume, you: {battlefield: [Putrid Imp, 2 Swamp], hand: [Griselbrand, Exhume, Duress]}, play: Putrid Imp, uses: [Griselbrand]}
- {name: return the tapped Forest, you: {battlefield: [Quirion Ranger, {card: Forest, tapped: true}, Bayou]}, play: Quirion Ranger, uses: [Forest]}
- {name: spare for Exhume, you: {battlefield: [Swamp], hand: [Gurmag Angler, Exhume], graveyard: [Griselbrand, 6 Duress]}, keeps: [Griselbrand]}
- {name: spare for Raise Dead, you: {battlefield: [Swamp], hand: [Gurmag Angler, Raise Dead], graveyard: [Grizzly Bears, 6 Duress]}, keeps: [Grizzly Bears]}
- {name: spare for a Command, you: {battlefield: [Swamp], hand: [Gurmag Angler, Kolaghan's Command], graveyard: [Grizzly Bears, 6 Duress]}, keeps: [Grizzly Bears]}
- {name: spare for Loam, you: {battlefield: [Swamp], hand: [Gurmag Angler, Life from the Loam], graveyard: [2 Wasteland, 6 Duress]}, keeps: [Wasteland]}
- {name: spare for Wrenn, you: {battlefield: [Swamp, Wrenn and Six], hand: [Gurmag Angler], graveyard: [Wasteland, 6 Duress]}, keeps: [Wasteland]}
- {name: spare for an Arcanist, you: {battlefield: [Swamp, Dreadhorde Arcanist], hand: [Gurmag Angler], graveyard: [Lightning Bolt, 6 Grizzly Bears]}, keeps: [Lightning Bolt]}
- {name: spare for Living Death, you: {battlefield: [Swamp], hand: [Gurmag Angler, Living Death], graveyard: [2 Serra Angel, 6 Duress]}, keeps: [Serra Angel]}
- {name: spare for Emry, you: {battlefield: [Swamp, 'Emry, Lurker of the Loch'], hand: [Gurmag Angler], graveyard: [Mishra's Bauble, 6 Duress]}, keeps: [Mishra's Bauble]}
- {name: spare for a Sanctuary, you: {battlefield: [Swamp], hand: [Gurmag Angler, Mystic Sanctuary], graveyard: [Counterspell, 6 Memnite]}, keeps: [Counterspell]}
- {name: spare for Past in Flames, you: {battlefield: [Swamp], hand: [Gurmag Angler, Past in Flames], graveyard: [2 Dark Ritual, 6 Memnite]}, keeps: [Dark Ritual]}
- {name: spare for Goryo, you: {battlefield: [Swamp], hand: [Gurmag Angler, Goryo's Vengeance], graveyard: [Griselbrand, 6 Craw Wurm]}, keeps: [Griselbrand]}
- {name: spare for Victimize, you: {battlefield: [Swamp], hand: [Gurmag Angler, Victimize], graveyard: [2 Serra Angel, 6 Duress]}, keeps: [Serra Angel]}
- {name: spare for Necromancy, you: {battlefield: [Swamp], hand: [Gurmag Angler, Necromancy], graveyard: [Serra Angel, 6 Duress]}, keeps: [Serra Angel]}
- {name: keep what a Knight counts, you: {battlefield: [Swamp, Knight of the Reliquary], hand: [Gurmag Angler], graveyard: [2 Forest, 6 Duress]}, keeps: [Forest]}
- {name: keep what a Lhurgoyf counts, you: {battlefield: [Swamp, Lhurgoyf], hand: [Gurmag Angler], graveyard: [2 Memnite, 6 Duress]}, keeps: [Memnite]}
- {name: keep spell mastery, you: {battlefield: [Swamp], hand: [Gurmag Angler, Fiery Impulse], graveyard: [2 Opt, 6 Memnite]}, keeps: [Opt]}
- {name: keep a namesake, you: {battlefield: [Swamp], hand: [Gurmag Angler, Accumulated Knowledge], graveyard: [Accumulated Knowledge, 6 Opt]}, keeps: [Accumulated Knowledge]}
- {name: a Lavamancer spares the best, you: {battlefield: [Mountain, Grim Lavamancer], hand: [Snapcaster Mage], graveyard: [Lightning Bolt, 2 Mountain]}, play: Grim Lavamancer, keeps: [Lightning Bolt]}
- {name: feed a Forager, you: {battlefield: [2 Island], hand: [Ethereal Forager], graveyard: [2 Ponder, 4 Memnite]}, uses: [2 Ponder]}
- {name: a depletion counter, you: {battlefield: [{card: Hickory Woodlot, counters: {depletion: 2}}, 2 Forest], hand: [Grizzly Bears]}, keeps: [Hickory Woodlot]}
- {name: a depletion land, you: {battlefield: [Lava Tubes, Badlands], hand: [Shock]}, uses: [Badlands]}
- {name: a vivid counter, you: {battlefield: [{card: Vivid Creek, counters: {charge: 2}}, Taiga], hand: [Shock]}, uses: [Taiga]}
- {name: a Wall's counter, step: main2, you: {battlefield: [Wall of Roots, Tropical Island], hand: [Llanowar Elves]}, uses: [Tropical Island]}
- {name: a Monolith, you: {battlefield: [Basalt Monolith, Sol Ring, Island], hand: [Trinisphere]}, keeps: [Basalt Monolith]}
- {name: an Orchard, you: {battlefield: [Forbidden Orchard, Birds of Paradise], hand: [Shock]}, uses: [Birds of Paradise]}
- {name: life from a Nurturer, you: {battlefield: [Scaled Nurturer, 6 Mountain], hand: [Shivan Dragon]}, uses: [Scaled Nurturer]}
- {name: a counter from an Attendant, you: {battlefield: [Animal Attendant, 2 Forest], hand: [Grizzly Bears]}, step: main2, uses: [Animal Attendant]}
- {name: converge for tokens, you: {battlefield: [3 Plains, Island, Mountain], hand: [Unified Front]}, uses: [Island, Mountain]}
- {name: both hybrid colours, you: {battlefield: [4 Swamp, Forest, Grizzly Bears], hand: [Cankerous Thirst]}, opponent: {battlefield: [Memnite]}, uses: [Forest]}
- {name: colourless was spent, you: {battlefield: [7 Island, Wastes], hand: [Drowner of Truth]}, uses: [Wastes]}
- {name: snow for a Fumarole, you: {battlefield: [3 Mountain, Snow-Covered Mountain], hand: [Tundra Fumarole]}, opponent: {battlefield: [Memnite]}, uses: [Snow-Covered Mountain]}
- {name: a vigilant attacker stays, you: {battlefield: [3 Mountain, Serra Angel, Memnite], hand: [Stoke the Flames]}, keeps: [Serra Angel]}
- {name: a Wall convokes before an attacker, you: {battlefield: [3 Mountain, Wall of Wood, Savannah Lions], hand: [Stoke the Flames]}, keeps: [Savannah Lions]}
- {name: a mana creature that can attack, you: {battlefield: [Birds of Paradise, Werebear], hand: [Giant Growth]}, uses: [Birds of Paradise]}
- {name: improvise with what does nothing tapped, you: {battlefield: [2 Island, Bonesplitter, Pithing Needle, Ichor Wellspring, Steel Overseer], hand: [Reverse Engineer]}, keeps: [Steel Overseer]}
- {name: a Castle, you: {battlefield: [Castle Ardenvale, 2 Plains], hand: [White Knight]}, keeps: [Castle Ardenvale]}
- {name: a Passage, you: {battlefield: [Rogue's Passage, 6 Forest, Grizzly Bears], hand: [Runeclaw Bear]}, keeps: [Rogue's Passage]}
- {name: a Factory to block, active: opponent, step: upkeep, you: {battlefield: [Mishra's Factory, 3 Island], hand: [Think Twice]}, keeps: [Mishra's Factory]}
- {name: a land that draws, you: {battlefield: [Library of Alexandria, 2 Island], hand: [Think Twice]}, keeps: [Library of Alexandria]}
