# Model-labelled. A position, and the plays that are `legal`, `unsure` or `illegal` in it.

a link lets you cast the taken card with any mana:
  you: {battlefield: [{card: Hostage Taker, imprinted: a}, Island]}
  opponent: {exile: [{card: Llanowar Elves, id: a}, Memnite], battlefield: [Humility]}
  legal: [Llanowar Elves]
  illegal: [Memnite]
your card that an opponent took is not yours to cast:
  you: {battlefield: [Forest], exile: [{card: Llanowar Elves, id: a}]}
  opponent: {battlefield: [{card: Hostage Taker, imprinted: a}]}
  illegal: [Llanowar Elves]
a spellbound card costs two more:
  you: {battlefield: [3 Island], exile: [{card: Opt, id: a}, {card: Divination, imprinted: b}]}
  opponent:
    battlefield: [{card: Elite Spellbinder, id: b}]
    graveyard: [{card: Elite Spellbinder, imprinted: a}]
  legal: [Opt]
  illegal: [Divination]
a link to a plain exile allows nothing:
  you: {battlefield: [{card: Banishing Light, imprinted: a}]}
  opponent: {exile: [{card: Memnite, id: a}]}
  illegal: [Memnite]
only its owner casts an airbent card:
  you:
    battlefield: [2 Island, {card: Glider Staff, imprinted: b}]
    exile: [{card: Serra Angel, id: a}, Hill Giant]
    effects: [{card: Airbending Lesson, target: a}]
  opponent: {exile: [{card: Craw Wurm, id: b}]}
  legal: [Serra Angel]
  illegal: [Craw Wurm, Hill Giant]
spells from among the exiled cards leave out lands:
  you:
    battlefield: [Swamp]
    effects: [{card: Mnemonic Betrayal, target: a}, {card: Mnemonic Betrayal, target: b}]
  opponent: {exile: [{card: Opt, id: a}, {card: Forest, id: b}]}
  legal: [Opt]
  illegal: [Forest]
only the kind named is cast from among them:
  you:
    battlefield: [Mountain, Island]
    exile: [{card: Opt, id: a}, {card: Memnite, id: b}]
    effects: [{card: "Ral, Leyline Prodigy", target: a}, {card: "Ral, Leyline Prodigy", target: b}]
  legal: [Opt]
  illegal: [Memnite]
one of those cards is played only once:
  you:
    exile: [{card: Memnite, id: a}, {card: Ornithopter, id: b}]
    effects: [{card: Unlucky Witness, target: a}, {card: Flameskull, target: b, used: true}]
  legal: [Memnite]
  illegal: [Ornithopter]
a card found in a search may be played:
  you: {effects: [{card: Opposition Agent, target: a}]}
  opponent: {exile: [{card: Forest, id: a}, Island]}
  legal: [Forest]
  illegal: [Island]
an opponent's hand is open:
  you: {battlefield: [Island], effects: [{card: Sen Triplets, target: opponent}]}
  opponent: {hand: [Opt, Forest, Shock], graveyard: [Ponder]}
  legal: [Opt, Forest]
  illegal: [Shock, Ponder]
the player whose hand is open casts nothing:
  you: {battlefield: [Island], hand: [Opt]}
  opponent: {effects: [{card: Sen Triplets, target: you}]}
  illegal: [Opt]
the top of an opponent's library is open:
  you: {battlefield: [Swamp], effects: [{card: "Xanathar, Guild Kingpin", target: opponent}]}
  opponent: {library: [Opt, Memnite]}
  legal: [Opt]
  illegal: [Memnite]
the top card is plotted:
  you: {battlefield: ["Fblthp, Lost on the Range", Island], library: [Ponder, Opt]}
  legal: [special Ponder]
  illegal: [cast Ponder, Opt]
without leave a card is not plotted from the library:
  you: {battlefield: [Future Sight, 6 Island], library: [Djinn of Fool's Fall]}
  illegal: [special Djinn of Fool's Fall]
fetch counters open noncreature spells:
  you: {battlefield: ["Haldan, Avid Arcanist", Swamp], exile: [Ponder]}
  opponent: {exile: [{card: Opt, counters: {fetch: 1}}, {card: Memnite, counters: {fetch: 1}}]}
  legal: [Opt]
  illegal: [Memnite, Ponder]
an opponent may have put the fetch counter there:
  you: {battlefield: ["Haldan, Avid Arcanist", Swamp], exile: [{card: Opt, counters: {fetch: 1}}]}
  opponent: {battlefield: ["Pako, Arcane Retriever"]}
  unsure: [Opt]
a collection is played once a turn:
  you:
    battlefield: [{card: "Evelyn, the Covetous", used: true}]
    exile: [{card: Memnite, counters: {collection: 1}}]
  illegal: [Memnite]
only snow mana pays any colour for a frozen card:
  you: {battlefield: [Draugr Necromancer, Snow-Covered Swamp, Swamp]}
  opponent:
    exile:
      - {card: Grizzly Bears, counters: {ice: 1}}
      - {card: Lord of Atlantis, counters: {ice: 1}}
  legal: [Grizzly Bears]
  illegal: [Lord of Atlantis]
protection from colourless:
  you: {battlefield: [Mountain, Icy Manipulator], hand: [Flame Slash, Spatial Contortion], mana_pool: CC}
  opponent:
    battlefield: [{card: Hill Giant, id: a}]
    effects: [{card: Giver of Runes, target: a, chosen: colorless}]
  legal: [Flame Slash]
  illegal: [Spatial Contortion]
an attached Licid is an Aura that can be ended:
  you: {battlefield: [{card: Gliding Licid, attached_to: a}, Island], hand: [Village Rites], mana_pool: B}
  opponent: {battlefield: [{card: Hill Giant, id: a}]}
  legal: [special Gliding Licid]
  illegal: [activate Gliding Licid, Village Rites]
a loose Licid has nothing to end:
  you: {battlefield: [Gliding Licid, Island]}
  legal: [activate Gliding Licid]
  illegal: [special Gliding Licid]
white mana pays for any colour and other mana for none:
  you: {battlefield: [Celestial Dawn, Island, Mox Jet], hand: [Opt, Sign in Blood, Night's Whisper]}
  legal: [Opt, Night's Whisper]
  illegal: [Sign in Blood]
mana that is only colourless pays for a colourless symbol:
  you: {battlefield: [Celestial Dawn, Mox Jet, Mox Ruby], hand: [Warping Wail, Dark Ritual]}
  legal: [Warping Wail]
  illegal: [Dark Ritual]
an opponent's cache gives as much as it holds:
  you: {battlefield: [Island], hand: [Divination, Concentrate, Hill Giant, Juggernaut]}
  opponent: {battlefield: [{card: Mana Cache, counters: {charge: 2}}]}
  legal: [Divination]
  illegal: [Juggernaut]
a cache gives nothing in the end step:
  step: end
  you: {battlefield: [Island, {card: Mana Cache, counters: {charge: 2}}], hand: [Impulse]}
  illegal: [Impulse]
an opponent with mana may stop the cave:
  you: {battlefield: [Rhystic Cave], hand: [Opt]}
  opponent: {battlefield: [Forest]}
  unsure: [Opt]
a tapped-out opponent cannot stop the cave:
  you: {battlefield: [Rhystic Cave], hand: [Opt]}
  opponent: {battlefield: [{card: Forest, tapped: true}]}
  legal: [Opt]
an ability paid with the chosen colour:
  you: {battlefield: [{card: Throne of Eldraine, chosen: red}, 3 Mountain]}
  legal: [Throne of Eldraine]
an ability short of the chosen colour:
  you: {battlefield: [{card: Throne of Eldraine, chosen: red}, 2 Mountain, 2 Island]}
  illegal: [Throne of Eldraine]

# Targets

an exchange needs a shared type:
  you: {mana_pool: UUUUR, hand: [Legerdemain, Role Reversal], battlefield: [Hill Giant]}
  opponent: {battlefield: [Sol Ring]}
  illegal: [Legerdemain, Role Reversal]
two lands may be exchanged only by what allows any type:
  you: {mana_pool: UUUUR, hand: [Legerdemain, Role Reversal], battlefield: [Dryad Arbor]}
  opponent: {battlefield: [Island]}
  legal: [Role Reversal]
  illegal: [Legerdemain]
two artifacts are exchanged:
  you: {mana_pool: UUUUU, hand: [Legerdemain], battlefield: [Gauntlets of Chaos]}
  opponent: {battlefield: [Sol Ring]}
  legal: [Legerdemain, Gauntlets of Chaos]
the player whose turn it is has no creature:
  active: opponent
  you: {mana_pool: BRR, hand: [Delirium], battlefield: [Hill Giant]}
  illegal: [Delirium]
the player whose turn it is has a creature:
  active: opponent
  you: {mana_pool: BRR, hand: [Delirium], battlefield: [The Beamtown Bullies], graveyard: [Memnite]}
  opponent: {battlefield: [Hill Giant]}
  legal: [Delirium, The Beamtown Bullies]
no opponent has the turn:
  you: {battlefield: [The Beamtown Bullies], graveyard: [Memnite]}
  illegal: [The Beamtown Bullies]
the opponent to your left has no creature:
  you: {mana_pool: GG, hand: [Barroom Brawl], battlefield: [Hill Giant]}
  opponents: [{}, {battlefield: [Memnite]}]
  illegal: [Barroom Brawl]
the opponent to your left has a creature:
  you: {mana_pool: GG, hand: [Barroom Brawl], battlefield: [Hill Giant]}
  opponents: [{battlefield: [Memnite]}, {}]
  legal: [Barroom Brawl]
nothing has been dealt damage:
  you: {mana_pool: RB, hand: [Needle Drop], battlefield: [Wicked Akuba]}
  illegal: [Needle Drop, Wicked Akuba]
a player has been dealt damage:
  you: {mana_pool: RB, hand: [Needle Drop], battlefield: [Wicked Akuba]}
  opponent: {this_turn: {damage_taken: 2}}
  legal: [Needle Drop]
  unsure: [Wicked Akuba]
a crown is not given to its owner:
  you: {mana_pool: CC, battlefield: [Crown of Doom]}
  opponent: {battlefield: [Leyline of Sanctity]}
  illegal: [Crown of Doom]
there is no second spell:
  stack: [Shock]
  you: {mana_pool: UU, hand: [Second Guess]}
  illegal: [Second Guess]
a tier needs the spell's target:
  you: {mana_pool: BB, hand: [Vincent's Limit Break]}
  illegal: [Vincent's Limit Break]
a tier with its target:
  you: {mana_pool: BB, hand: [Vincent's Limit Break], battlefield: [Memnite]}
  legal: [Vincent's Limit Break]
a number of counters bounds the target's power:
  you: {battlefield: [{card: Simic Manipulator, counters: {"+1/+1": 1}, gains: [Shroud]}]}
  opponent: {battlefield: [Grizzly Bears]}
  illegal: [Simic Manipulator]
enough counters for the target's power:
  you: {battlefield: [{card: Simic Manipulator, counters: {"+1/+1": 2}, gains: [Shroud]}]}
  opponent: {battlefield: [Grizzly Bears]}
  legal: [Simic Manipulator]
a wall is safe only from what targets nothing but walls:
  you: {mana_pool: RB, hand: [Tunnel, Chaos Charm, Disfigure]}
  opponent: {battlefield: [Wall of Shadows]}
  legal: [Chaos Charm, Disfigure]
  illegal: [Tunnel]
a drafted colour is given as chosen:
  you: {mana_pool: B, hand: [{card: Regicide, chosen: [white, blue, black]}]}
  opponent: {battlefield: [Hill Giant]}
  illegal: [Regicide]

# Keywords, types and sizes that come from other cards

protection comes from a graveyard with its quality:
  you: {mana_pool: RB, hand: [Flame Slash, Disfigure], graveyard: [Kor Firewalker]}
  opponent: {battlefield: [Cairn Wanderer]}
  legal: [Disfigure]
  illegal: [Flame Slash]
hexproof comes from a linked card:
  you: {mana_pool: R, hand: [Flame Slash]}
  opponent: {battlefield: [{card: Soulflayer, imprinted: a}], exile: [{card: Gladecover Scout, id: a}]}
  illegal: [Flame Slash]
an unlinked card lends nothing:
  you: {mana_pool: R, hand: [Flame Slash]}
  opponent: {battlefield: [Soulflayer], exile: [Gladecover Scout]}
  legal: [Flame Slash]
only an opponent's creature lends flying:
  you: {mana_pool: GG, hand: [Plummet]}
  opponent: {battlefield: [Escaped Shapeshifter, {card: Ornithopter, gains: [Shroud]}]}
  illegal: [Plummet]
your creature lends flying:
  you: {mana_pool: GG, hand: [Plummet], battlefield: [{card: Ornithopter, gains: [Shroud]}]}
  opponent: {battlefield: [Escaped Shapeshifter]}
  legal: [Plummet]
types and size come from the exiled card:
  you: {mana_pool: BBW, hand: [Victim of Night, Defeat], exile: [{card: Walking Corpse, id: a}]}
  opponent: {battlefield: [{card: Duplicant, imprinted: a}]}
  legal: [Defeat]
  illegal: [Victim of Night]
a crafted size is that of the linked cards:
  you: {mana_pool: BB, hand: [Defeat]}
  opponent:
    battlefield: [{card: Mastercraft Raptor, imprinted: a}]
    exile: [{card: Colossal Dreadmaw, id: a}]
  illegal: [Defeat]
a crafted size with no links is in doubt:
  you: {mana_pool: BB, hand: [Defeat]}
  opponent: {battlefield: [Mastercraft Raptor]}
  unsure: [Defeat]
a crafted effigy makes each linked colour:
  you:
    battlefield: [{card: Sunbird Effigy, imprinted: a}]
    exile: [{card: Watchwolf, id: a}]
    hand: [Qasali Pridemage, Opt]
  legal: [Qasali Pridemage]
  illegal: [Opt]
the life paid is given as chosen:
  you: {mana_pool: BB, hand: [Defeat]}
  opponent: {battlefield: [{card: Minion of the Wastes, chosen: 3}]}
  illegal: [Defeat]
base power leaves out counters:
  you:
    battlefield: ["Zinnia, Valley's Voice", {card: Memnite, counters: {"+1/+1": 1}}, Llanowar Elves]
    hand: ["Ghalta, Primal Hunger"]
    mana_pool: GGGGG
  legal: ["Ghalta, Primal Hunger"]
base power other than one is not counted:
  you:
    battlefield: ["Zinnia, Valley's Voice", Hill Giant, Llanowar Elves]
    hand: ["Ghalta, Primal Hunger"]
    mana_pool: GGGG
  illegal: ["Ghalta, Primal Hunger"]
an Aura protects from its controller's colours:
  you:
    battlefield: [{card: Pledge of Loyalty, attached_to: a}, Fervor]
    hand: [Flame Slash, Disfigure]
    mana_pool: RB
  opponent: {battlefield: [{card: Walking Corpse, id: a}]}
  legal: [Disfigure]
  illegal: [Flame Slash]
few lands have shroud:
  you: {mana_pool: RRR, hand: [Stone Rain]}
  opponent: {battlefield: [Sheltering Prayers, 3 Plains]}
  illegal: [Stone Rain]
many lands have no shroud:
  you: {mana_pool: RRR, hand: [Stone Rain]}
  opponent: {battlefield: [Sheltering Prayers, 4 Plains]}
  legal: [Stone Rain]
an artifact is equipped for its mana value:
  you: {mana_pool: C, battlefield: [Bludgeon Brawl, Memnite, Ivory Tower, Torpor Orb]}
  legal: [Ivory Tower]
  illegal: [Torpor Orb]
the exiled card's abilities are used:
  you:
    battlefield: [{card: "Idris, Soul of the TARDIS", imprinted: a}]
    exile: [{card: Sol Ring, id: a}]
    hand: [Mind Stone]
  legal: [Mind Stone]
only a creature with another ability taps for mana:
  you: {battlefield: ["Tazri, Stalwart Survivor", Hill Giant, {card: Dragon Engine, tapped: true}]}
  illegal: [Dragon Engine]
a creature with another ability taps for mana:
  you: {battlefield: ["Tazri, Stalwart Survivor", Shivan Dragon]}
  legal: [Shivan Dragon]
namesakes add mana:
  you: {battlefield: [Sasaya's Essence, 2 Forest, Island], hand: [Craw Wurm, Thragtusk]}
  legal: [Thragtusk]
  illegal: [Craw Wurm]

# Costs and permissions

three different names are discarded:
  you: {mana_pool: UUU, battlefield: ["Ormos, Archive Keeper"], hand: [2 Shock, Memnite, Forest]}
  legal: ["Ormos, Archive Keeper"]
two different names are too few:
  you: {mana_pool: UUU, battlefield: ["Ormos, Archive Keeper"], hand: [2 Shock, 2 Forest]}
  illegal: ["Ormos, Archive Keeper"]
tokens with different names are sacrificed:
  you:
    battlefield: [Transmutation Font, 2 Island, {token: Treasure, count: 2}, {token: Food}, {token: Map}]
  legal: [Transmutation Font]
an exiled card's mana cost is paid:
  you: {mana_pool: GG, battlefield: [Back from the Brink], graveyard: [Hill Giant, Grizzly Bears]}
  legal: [Back from the Brink]
no exiled card's mana cost can be paid:
  you: {mana_pool: GG, battlefield: [Back from the Brink], graveyard: [Hill Giant, Dryad Arbor]}
  illegal: [Back from the Brink]
the enchanted creature's mana cost is paid:
  you: {mana_pool: GG, battlefield: [{card: Grizzly Bears, id: a}]}
  opponent: {battlefield: [{card: Merseine, attached_to: a, counters: {net: 3}}]}
  legal: [Merseine]
equip costs less by the target's power:
  you: {mana_pool: CCCC, battlefield: [Belt of Giant Strength, Memnite, Craw Wurm]}
  legal: [Belt of Giant Strength]
equip costs too much for a small target:
  you: {mana_pool: CCCC, battlefield: [Belt of Giant Strength, Hill Giant]}
  illegal: [Belt of Giant Strength]
counters are removed for a discount:
  you:
    battlefield: [{card: Memnite, counters: {"+1/+1": 4}}, 4 Forest]
    hand: [Hierophant Bio-Titan]
  legal: [Hierophant Bio-Titan]
too few counters for the discount:
  you:
    battlefield: [{card: Memnite, counters: {"+1/+1": 3}}, 4 Forest]
    hand: [Hierophant Bio-Titan]
  illegal: [Hierophant Bio-Titan]
two types were sacrificed:
  you:
    this_turn: {artifacts_sacrificed: 1, creatures_sacrificed: 1}
    mana_pool: BRGGGG
    hand: ["Korvold, Gleeful Glutton"]
  legal: ["Korvold, Gleeful Glutton"]
nothing was sacrificed:
  you: {mana_pool: BRGGGGG, hand: ["Korvold, Gleeful Glutton"]}
  illegal: ["Korvold, Gleeful Glutton"]
materials share a card type:
  you: {mana_pool: CCCCCC, battlefield: [Eye of Ojer Taq], graveyard: [Opt, Shock]}
  legal: [Eye of Ojer Taq]
materials share no card type:
  you: {mana_pool: CCCCCC, battlefield: [Eye of Ojer Taq], graveyard: [Opt, Ponder]}
  illegal: [Eye of Ojer Taq]
three creature cards are above it:
  step: upkeep
  you: {mana_pool: B, graveyard: [Ashen Ghoul, 3 Memnite]}
  legal: [Ashen Ghoul]
two creature cards are above it:
  step: upkeep
  you: {mana_pool: B, graveyard: [Memnite, Ashen Ghoul, 2 Memnite, Opt]}
  illegal: [Ashen Ghoul]
a lock may be ignored at a price:
  you: {battlefield: [{card: Prodigal Sorcerer, id: a}], graveyard: [3 Opt]}
  opponent: {battlefield: [{card: Lost in Thought, attached_to: a}]}
  legal: [special Lost in Thought]
  illegal: [Prodigal Sorcerer]
a lock that is being ignored:
  you: {battlefield: [{card: Prodigal Sorcerer, id: a}]}
  opponent: {battlefield: [{card: Volrath's Curse, attached_to: a, used: true}]}
  legal: [Prodigal Sorcerer]
the player with the most permanents is damped:
  you: {battlefield: [2 Island], hand: [Memnite, Opt, Forest]}
  opponent: {battlefield: [Damping Engine]}
  legal: [Opt, special Damping Engine]
  illegal: [Memnite, Forest]
a tie damps nobody:
  you: {battlefield: [Island], hand: [Memnite]}
  opponent: {battlefield: [Damping Engine]}
  legal: [Memnite]
  illegal: [special Damping Engine]
an attacker casts nothing:
  step: main2
  you: {this_turn: {attackers: 1}, hand: [Memnite]}
  opponent: {battlefield: [Sandswirl Wanderglyph]}
  illegal: [Memnite]
only the owner activates it:
  you: {battlefield: [{card: Personal Incarnation, owner: opponent}]}
  illegal: [Personal Incarnation]
the owner activates it under another's control:
  opponent: {battlefield: [{card: Personal Incarnation, owner: you}]}
  legal: [Personal Incarnation]
an exhaust ability is used again:
  you: {mana_pool: GG, battlefield: [{card: Elvish Refueler, used: true}]}
  legal: [Elvish Refueler]
an exhaust ability has been used this turn:
  you:
    this_turn: {exhaust_activated: 1}
    mana_pool: GG
    battlefield: [{card: Elvish Refueler, used: true}]
  illegal: [Elvish Refueler]
only an Aura with enchant creature has flash:
  active: opponent
  you: {mana_pool: WW, battlefield: [Rootwater Shaman, Plains], hand: [Pacifism, Consecrate Land]}
  legal: [Pacifism]
  illegal: [Consecrate Land]
a masked draw of this turn is played by its owner:
  you: {exile: [{card: Memnite, imprinted: a, entered_this_turn: true}, {card: Forest, imprinted: a}]}
  opponent:
    battlefield: [{card: Uba Mask, id: a}]
    exile: [{card: Ornithopter, imprinted: a, entered_this_turn: true}]
  legal: [Memnite]
  illegal: [Forest, Ornithopter]
a shared fate opens the other player's cards:
  you: {battlefield: [{card: Shared Fate, id: a}], exile: [{card: Memnite, imprinted: a}]}
  opponent: {exile: [{card: Ornithopter, imprinted: a}]}
  legal: [Ornithopter]
  illegal: [Memnite]
a small spell exiled this turn is free:
  you: {battlefield: [{card: "Maralen, Fae Ascendant", id: a}]}
  opponent:
    exile:
      - {card: Opt, imprinted: a, entered_this_turn: true}
      - {card: Divination, imprinted: a, entered_this_turn: true}
      - {card: Ponder, imprinted: a}
  legal: [Opt]
  illegal: [Divination, Ponder]
a keyword and an ability that run together in the data:
  you: {battlefield: ["Pippin, Guard of the Citadel", Memnite]}
  legal: ["Pippin, Guard of the Citadel"]
a spell of yours is exiled:
  stack: [{card: Shock, controller: you}]
  you: {battlefield: [Nivmagus Elemental]}
  legal: [Nivmagus Elemental]
an opponent's spell is not exiled:
  stack: [{card: Shock, controller: opponent}]
  you: {battlefield: [Nivmagus Elemental]}
  illegal: [Nivmagus Elemental]
a counter comes off a suspended card:
  you: {mana_pool: RR, battlefield: [Rift Elemental], exile: [{card: Rift Bolt, counters: {time: 1}}]}
  legal: [Rift Elemental]
a card that is not suspended gives no counter:
  you: {mana_pool: RR, battlefield: [Rift Elemental], exile: [{card: Shock, counters: {time: 1}}]}
  illegal: [Rift Elemental]
twice the mana value of the target is paid:
  stack: [{card: Lightning Strike, controller: opponent, targets: [you]}]
  you: {mana_pool: CCCC, battlefield: [Reflecting Mirror]}
  legal: [Reflecting Mirror]
less than twice the mana value of the target:
  stack: [{card: Lightning Strike, controller: opponent, targets: [you]}]
  you: {mana_pool: CCC, battlefield: [Reflecting Mirror]}
  illegal: [Reflecting Mirror]
three artifacts are exiled by name:
  you: {battlefield: [The Book of Vile Darkness, Eye of Vecna, Hand of Vecna]}
  legal: [The Book of Vile Darkness]
an artifact that is named is missing:
  you: {battlefield: [The Book of Vile Darkness, 2 Eye of Vecna]}
  illegal: [The Book of Vile Darkness]
an opponent has two fewer dead creatures:
  you: {mana_pool: B, battlefield: [Keeper of the Dead], graveyard: [3 Memnite]}
  opponent: {battlefield: [Hill Giant], graveyard: [Memnite]}
  legal: [Keeper of the Dead]
an opponent has only one fewer dead creature:
  you: {mana_pool: B, battlefield: [Keeper of the Dead], graveyard: [2 Memnite]}
  opponent: {battlefield: [Hill Giant], graveyard: [Memnite]}
  illegal: [Keeper of the Dead]
mana is filtered three times a turn:
  you: {battlefield: [Manaforge Cinder, 4 Island], hand: [Necropotence, Phyrexian Obliterator]}
  legal: [Necropotence]
  illegal: [Phyrexian Obliterator]
five colours with a delayed trigger:
  you: {battlefield: ["Codie, Vociferous Codex", 4 Island], hand: [Lava Axe]}
  legal: [Lava Axe]
further mana for upkeep pays for no spell:
  you: {battlefield: [Snowfall, Snow-Covered Island, Island], hand: [Divination, Impulse]}
  legal: [Impulse]
  illegal: [Divination]
the first chosen type becomes the second:
  you:
    battlefield: [{card: Illusionary Terrain, chosen: [Island, Mountain]}, Island]
    hand: [Opt, Shock]
  legal: [Shock]
  illegal: [Opt]
a creature takes the chosen type:
  you:
    mana_pool: R
    battlefield: [{card: Memnite, id: a}, {card: Psychic Paper, attached_to: a, chosen: [Fog Bank, Goblin]}]
    hand: [Goblin Grenade]
  legal: [Goblin Grenade]
only abilities with a tap are locked:
  you:
    battlefield: [Katabatic Winds, Birds of Paradise, Shivan Dragon, Mountain, Prodigal Sorcerer]
    hand: [Opt]
  legal: [Shivan Dragon, Prodigal Sorcerer]
  illegal: [Opt]
a mana ability without a tap is not locked:
  you: {battlefield: [{card: Blood Pet, id: a}, {card: Prodigal Sorcerer, id: b}], hand: [Duress]}
  opponent:
    battlefield: [{card: Serra Bestiary, attached_to: a}, {card: Serra Bestiary, attached_to: b}]
  legal: [Duress]
  illegal: [Prodigal Sorcerer]

# MTG Arena's own cards

specializing takes a coloured card:
  you: {mana_pool: CC, battlefield: ["Alora, Rogue Companion"], hand: [Shock]}
  legal: ["Alora, Rogue Companion"]
specializing takes no colourless card:
  you: {mana_pool: CC, battlefield: ["Alora, Rogue Companion"], hand: [Memnite, Wastes]}
  illegal: ["Alora, Rogue Companion"]
specializing on a condition, and from the graveyard:
  you:
    mana_pool: CCCCCC
    battlefield: ["Lukamina, Moon Druid"]
    graveyard: ["Karlach, Raging Tiefling"]
    hand: [Forest]
  legal: ["Karlach, Raging Tiefling"]
  illegal: ["Lukamina, Moon Druid"]
the second player pays less:
  turn: 2
  you: {mana_pool: B, hand: [Phantasmal Extraction]}
  legal: [Phantasmal Extraction]
the starting player pays in full:
  turn: 3
  you: {mana_pool: B, hand: [Phantasmal Extraction]}
  illegal: [Phantasmal Extraction]
intensity adds mana:
  you:
    battlefield: [{card: Forest, id: a}, {card: Runaway Growth, attached_to: a, counters: {intensity: 2}}]
    hand: [Centaur Courser, Giant Spider]
  legal: [Centaur Courser]
  illegal: [Giant Spider]
a spellbook is only part of the effect:
  you: {mana_pool: GGG, hand: [Follow the Tracks]}
  legal: [Follow the Tracks]
snow islandwalk is islandwalk:
  you: {battlefield: [Merfolk Assassin]}
  opponent: {battlefield: [{card: Memnite, gains: [Snow islandwalk]}]}
  legal: [activate Merfolk Assassin]
snow forestwalk is no islandwalk:
  you: {battlefield: [Merfolk Assassin]}
  opponent: {battlefield: [Rime Dryad]}
  illegal: [activate Merfolk Assassin]
a cloaked card with morph turns up for its mana cost:
  you: {battlefield: [{card: Fathom Seer, face_down: true, cast_with: [cloak]}], mana_pool: UU}
  legal: [special Fathom Seer]
a card cast with morph does not:
  you: {battlefield: [{card: Fathom Seer, face_down: true}], mana_pool: UU}
  illegal: [special Fathom Seer]
the mana values of two exiled cards add up:
  you:
    battlefield: [2 Island, {card: Prototype Portal, id: p}]
    exile: [{card: Sol Ring, imprinted: p}, {card: Mind Stone, imprinted: p}]
  illegal: [activate Prototype Portal]
a mode that names its own card is not the one aimed at another:
  you: {battlefield: [{card: Forest, id: f}], hand: [Llanowar Elves]}
  opponent: {effects: [{card: "Koma, Cosmos Serpent", target: f}]}
  illegal: [Llanowar Elves]
either mode can be aimed at the card itself:
  you:
    battlefield: [{card: "Koma, Cosmos Serpent", id: k}, Sea Serpent]
    effects: [{card: "Koma, Cosmos Serpent", target: k}]
  unsure: ["activate Koma, Cosmos Serpent"]
only the source of a countered ability is stopped:
  you: {battlefield: [{card: Forest, id: f}, Island], hand: [Llanowar Elves, Opt]}
  opponent: {effects: [{card: Trickbind, target: f}]}
  legal: [Opt]
  illegal: [Llanowar Elves]
the source of a countered ability loses its abilities:
  you: {battlefield: [{card: Sol Ring, id: s}, Island], hand: [Mind Stone, Opt]}
  opponent:
    battlefield: [Tishana's Tidebinder]
    effects: [{card: Tishana's Tidebinder, target: s}]
  legal: [Opt]
  illegal: [Mind Stone]
flash that shares its sentence with a trigger:
  step: end
  you: {mana_pool: GGG, hand: [Ranging Raptors, Grizzly Bears], effects: [Cherished Hatchling]}
  legal: [Ranging Raptors]
  illegal: [Grizzly Bears]
mana for abilities of Wizards is not for a Wizard card:
  you: {mana_pool: [{mana: "{U}{U}{U}", from: Base Camp}], hand: [Vedalken Aethermage]}
  illegal: [activate Vedalken Aethermage]
a half has the flashback that a resolved spell gave its card:
  you: {mana_pool: UU, graveyard: [Fire // Ice, Brazen Borrower], effects: [Past in Flames]}
  opponent: {battlefield: [Memnite]}
  legal: [Ice]
  illegal: [Petty Theft]
a foretold card is face down:
  you:
    mana_pool: WUU
    hand: [Pull from Eternity]
    exile: [{card: Behold the Multiverse, exiled_by: foretell}]
  legal: [Behold the Multiverse]
  illegal: [Pull from Eternity]
a plotted card is face up:
  you: {mana_pool: W, hand: [Pull from Eternity], exile: [{card: Slickshot Show-Off, exiled_by: plot}]}
  legal: [Pull from Eternity]
all cannot be sacrificed if one cannot:
  you: {mana_pool: RRRRRR, battlefield: [Memnite], hand: [Soulblast]}
  opponent: {battlefield: [Angel of Jubilation]}
  illegal: [Soulblast]
all of no creatures can be sacrificed:
  you: {mana_pool: RRRRRR, battlefield: [Sol Ring], hand: [Soulblast]}
  opponent: {battlefield: [Angel of Jubilation]}
  legal: [Soulblast]
an X that no exiled card defines cannot be paid:
  you: {battlefield: [Prototype Portal, Island]}
  illegal: [activate Prototype Portal]
an exiled card may define X as zero:
  you: {battlefield: [{card: Prototype Portal, imprinted: m}], exile: [{card: Memnite, id: m}]}
  legal: [activate Prototype Portal]
a kicker that may have been paid leaves the rest of the effect sure:
  you: {mana_pool: U, hand: [Unsummon], battlefield: [{card: Memnite, id: m}]}
  opponent: {effects: [{card: Vines of Vastwood, target: m}]}
  illegal: [Unsummon]
hexproof that only a kicker gives is in doubt:
  you: {mana_pool: U, hand: [Unsummon]}
  opponent: {battlefield: [{card: Memnite, id: m}], effects: [{card: Shell Shield, target: m}]}
  unsure: [Unsummon]
hexproof beside a size that X gave:
  you: {mana_pool: U, hand: [Unsummon]}
  opponent: {battlefield: [{card: Memnite, id: m}], effects: [{card: Tyvar's Stand, target: m}]}
  illegal: [Unsummon]
hexproof from that colour:
  you: {mana_pool: UB, hand: [Unsummon, Disfigure]}
  opponent:
    battlefield: [{card: Memnite, id: m}]
    effects: [{card: "Skrelv, Defector Mite", target: m, chosen: blue}]
  legal: [Disfigure]
  illegal: [Unsummon]
creatures lose hexproof and cannot have it:
  you: {mana_pool: U, hand: [Unsummon], effects: [Arcane Lighthouse]}
  opponent: {battlefield: [Gladecover Scout]}
  legal: [Unsummon]
mana from a loyalty ability keeps its restriction:
  you: {mana_pool: [{mana: "{R}", from: Jaya Ballard}], hand: [Shock, Mogg Fanatic]}
  legal: [Shock]
  illegal: [Mogg Fanatic]
a foretell cost outlasts the creature that gave it:
  you:
    mana_pool: U
    graveyard: [{card: Ethereal Valkyrie, imprinted: a}]
    exile: [{card: Divination, id: a, exiled_by: foretell}]
  legal: [Divination]
a linked card has both foretell costs:
  you:
    mana_pool: BBBB
    battlefield: [{card: Ethereal Valkyrie, imprinted: a}]
    exile: [{card: Haunting Voyage, id: a, exiled_by: foretell}]
  legal: [Haunting Voyage]
without the link the second foretell cost is in doubt:
  you:
    mana_pool: BBBB
    battlefield: [Ethereal Valkyrie]
    exile: [{card: Haunting Voyage, exiled_by: foretell}]
  unsure: [Haunting Voyage]
a card with foretell is not given it again:
  you:
    mana_pool: BBBB
    battlefield: [Dream Devourer]
    exile: [{card: Haunting Voyage, exiled_by: foretell}]
  illegal: [Haunting Voyage]
lands make the chosen colour:
  you:
    battlefield: [Forest, Wastes]
    hand: [Searing Spear, Llanowar Elves, Spatial Contortion, Goblin Piker, Ember Hauler]
  opponent: {battlefield: [Memnite], effects: [{card: Hall of Gemstone, chosen: R}]}
  legal: [Searing Spear, Spatial Contortion, Goblin Piker]
  illegal: [Llanowar Elves, Ember Hauler]
the colour that lands make is not stated:
  you: {battlefield: [Forest], hand: [Llanowar Elves], effects: [Hall of Gemstone]}
  unsure: [Llanowar Elves]
low life all turn protects the player:
  you: {mana_pool: BR, hand: [Duress, Lava Spike]}
  opponent: {life: 3, this_turn: {life_lost: 2}, effects: [{card: Faith's Shield, chosen: black}]}
  legal: [Lava Spike]
  illegal: [Duress]
high life all turn does not protect the player:
  you: {mana_pool: B, hand: [Duress]}
  opponent: {life: 6, effects: [{card: Faith's Shield, chosen: black}]}
  legal: [Duress]
life that was low for part of the turn may protect the player:
  you: {mana_pool: B, hand: [Duress]}
  opponent: {life: 4, this_turn: {life_lost: 2}, effects: [{card: Faith's Shield, chosen: black}]}
  unsure: [Duress]
a further paragraph on a condition may not have applied:
  you: {mana_pool: GG, hand: [Plummet]}
  opponent: {battlefield: [{card: Memnite, id: m}], effects: [{card: Arrester's Zeal, target: m}]}
  unsure: [Plummet]
mana for manifested creatures turns one up:
  you: {battlefield: [Qarsi Deceiver, {card: Signal Pest, face_down: true, cast_with: [manifest]}]}
  legal: [special Signal Pest]
mana for manifested creatures does not turn up a cloaked one:
  you: {battlefield: [Qarsi Deceiver, {card: Signal Pest, face_down: true, cast_with: [cloak]}]}
  illegal: [special Signal Pest]
an ability of unknown kind is activated or triggered:
  stack: [{ability: Shivan Dragon}]
  you: {mana_pool: UUUG, hand: [Stifle, Disallow, Bind]}
  legal: [Stifle, Disallow]
  unsure: [Bind]
an unstated nonland name is not a land's:
  you: {battlefield: [Island, Mox Ruby], hand: [Opt, Shock]}
  opponent: {battlefield: [Phyrexian Revoker]}
  legal: [Opt]
  unsure: [Shock]
an unstated nonbasic name is not a basic land's:
  you: {battlefield: [Island], hand: [Opt, Shock]}
  opponent: {battlefield: [Alpine Moon]}
  legal: [Opt]
  illegal: [Shock]
an unstated noncreature name is not a creature's:
  you: {mana_pool: U, hand: [Opt, Flying Men]}
  opponent: {battlefield: [Council of the Absolute]}
  legal: [Flying Men]
  unsure: [Opt]
a spell's link lets its card be cast:
  you:
    mana_pool: G
    graveyard: [{card: Psychic Intrusion, imprinted: a}, {card: Castigate, imprinted: b}]
  opponent: {exile: [{card: Opt, id: a}, {card: Llanowar Elves, id: b}, Giant Growth]}
  legal: [Opt]
  illegal: [Llanowar Elves, Giant Growth]
a link holds from the command zone:
  you: {mana_pool: G, command: [{card: "Gonti, Lord of Luxury", imprinted: a}]}
  opponent: {exile: [{card: Opt, id: a}]}
  legal: [Opt]
a choice in the older wording is tried:
  you: {battlefield: [Forsaken Crossroads], hand: [Sol Ring, Opt]}
  legal: [Sol Ring]
  unsure: [Opt]
the colour of every upkeep is on the permanent:
  you: {battlefield: [Mountain, {card: Hall of Gemstone, chosen: green}], hand: [Shock, Llanowar Elves]}
  legal: [Llanowar Elves]
  illegal: [Shock]
the colour of every upkeep is not stated:
  you: {battlefield: [Mountain, Hall of Gemstone], hand: [Shock, Sol Ring]}
  legal: [Sol Ring]
  unsure: [Shock]
the colour of every upkeep is among the effects:
  you:
    battlefield: [Mountain, Hall of Gemstone]
    hand: [Llanowar Elves]
    effects: [{card: Hall of Gemstone, chosen: green}]
  legal: [Llanowar Elves]
no colour was chosen before it entered:
  you: {battlefield: [Mountain, {card: Hall of Gemstone, entered_this_turn: true}], hand: [Shock]}
  legal: [Shock]
an unread change to mana in every upkeep is a doubt:
  you: {battlefield: [Mountain, Chaos Moon], hand: [Shock, Goblin Piker]}
  unsure: [Shock, Goblin Piker]
a trigger on tapping artifacts leaves lands alone:
  you: {battlefield: [Mountain], hand: [Shock]}
  opponent: {battlefield: [Haunting Wind, Sol Ring]}
  legal: [Shock]
a trigger on tapping artifacts doubts their mana:
  you: {battlefield: [Sol Ring], hand: [Mind Stone]}
  opponent: {battlefield: [Haunting Wind]}
  unsure: [Mind Stone]
a trigger on tapping their creature leaves yours alone:
  you: {battlefield: [Llanowar Elves], hand: [Sol Ring]}
  opponent: {battlefield: [{card: Memnite, id: a}, {card: Seizures, attached_to: a}]}
  legal: [Sol Ring]
a trigger on tapping your creature doubts its mana:
  you: {battlefield: [{card: Llanowar Elves, id: a}], hand: [Sol Ring]}
  opponent: {battlefield: [{card: Seizures, attached_to: a}]}
  unsure: [Sol Ring]
a granted replacement for dying doubts only what needs a graveyard:
  you: {battlefield: [Mountain, Swamp, Basal Sliver], hand: [Shock, Gurmag Angler], graveyard: [5 Opt]}
  opponent: {battlefield: [Pulmonic Sliver]}
  legal: [Shock]
  unsure: [Gurmag Angler]
a link holds from a library:
  you: {battlefield: [Island], library: [Forest, {card: Hostage Taker, imprinted: a}]}
  opponent: {exile: [{card: Llanowar Elves, id: a}, Memnite]}
  legal: [Llanowar Elves]
  illegal: [Memnite]
a link holds from an opponent's hand:
  you: {battlefield: [3 Island], exile: [{card: Opt, imprinted: a}, {card: Divination, imprinted: a}]}
  opponent: {hand: [{card: Elite Spellbinder, id: a}]}
  legal: [Opt]
  illegal: [Divination]
a link holds from the stack:
  you: {battlefield: [3 Island], exile: [{card: Opt, imprinted: a}, Brainstorm]}
  stack: [{card: Elite Spellbinder, id: a, controller: opponent}]
  legal: [Opt]
  illegal: [Brainstorm]
a link from an opponent's library gives you nothing that they took:
  you: {battlefield: [Forest], exile: [{card: Llanowar Elves, id: a}]}
  opponent: {library: [{card: Hostage Taker, imprinted: a}]}
  illegal: [Llanowar Elves]
