# For each play, the first payment is the one that a good player makes. Model-labelled.
- name: sacrifice what pays off, then the small
  you:
    battlefield: [Swamp, 'Sheoldred, the Apocalypse', Doomed Traveler, Grizzly Bears, Wurmcoil Engine]
    hand: [Village Rites]
  play: [Village Rites]
  order: [sacrifice Doomed Traveler, sacrifice Grizzly Bears, sacrifice Sheoldred]
- name: sacrifice what comes back
  you: {battlefield: [Swamp, Young Wolf, Reassembling Skeleton, Savannah Lions], hand: [Village Rites]}
  play: [Village Rites]
  order: [sacrifice Young Wolf, sacrifice Reassembling Skeleton, sacrifice Savannah Lions]
- name: sacrifice spent artifacts and tokens
  you:
    battlefield: [2 Mountain, Wurmcoil Engine, Ornithopter, Ichor Wellspring, {token: Food}]
    hand: [Shrapnel Blast]
  play: [Shrapnel Blast]
  order: [sacrifice Ichor Wellspring, sacrifice Food, sacrifice Ornithopter, sacrifice Wurmcoil]
- name: keep what holds a card in exile
  you: {battlefield: [3 Swamp, Banishing Light, Oblivion Ring, Ornithopter], hand: [Candy Grapple]}
  play: [Candy Grapple]
  order: [sacrifice Ornithopter, sacrifice Oblivion Ring]
- name: keep what holds a card in exile until it leaves
  you: {battlefield: [3 Swamp, Banishing Light, Ornithopter], hand: [Candy Grapple]}
  play: [Candy Grapple]
  order: [sacrifice Ornithopter, sacrifice Banishing Light]
- name: sacrifice what is about to die
  stack: [{card: Doom Blade, targets: [angel]}]
  you: {battlefield: [Swamp, {card: Serra Angel, id: angel}, Grizzly Bears], hand: [Village Rites]}
  play: [Village Rites]
  order: [sacrifice Serra Angel, sacrifice Grizzly Bears]
- name: sacrifice the pacified
  you: {battlefield: [Swamp, {card: Hill Giant, id: g}, Grizzly Bears], hand: [Village Rites]}
  opponent: {battlefield: [{card: Pacifism, attached_to: g}]}
  play: [Village Rites]
  order: [sacrifice Hill Giant, sacrifice Grizzly Bears]
- name: sacrifice tapped basics
  you: {battlefield: [2 Badlands, {card: Mountain, tapped: true, count: 2}], hand: [Fireblast]}
  play: [Fireblast, alternative]
  order: [sacrifice 2 Mountain, sacrifice 2 Badlands]
- name: return the tapped land
  you: {battlefield: [Island, {card: Underground Sea, tapped: true}], hand: [Daze]}
  play: [Daze, alternative]
  order: [return Underground Sea, return Island]
- name: fling the largest
  you: {battlefield: [2 Mountain, Craw Wurm, Savannah Lions], hand: [Fling]}
  play: [Fling]
  order: [sacrifice Craw Wurm, sacrifice Savannah Lions]
- name: discard for madness, then for flashback
  you:
    battlefield: [3 Mountain]
    hand: [Thrill of Possibility, Char, Fiery Temper, Deep Analysis]
  play: [Thrill of Possibility]
  order: [discard Fiery Temper, discard Deep Analysis, discard Char]
- name: madness needs mana
  you: {battlefield: [2 Mountain], hand: [Thrill of Possibility, Fiery Temper, Deep Analysis]}
  play: [Thrill of Possibility]
  order: [discard Deep Analysis, discard Fiery Temper]
- name: discard the creature to reanimate
  you: {battlefield: [3 Badlands], hand: [Thrill of Possibility, Reanimate, Griselbrand, Deep Analysis]}
  play: [Thrill of Possibility]
  order: [discard Griselbrand, discard Deep Analysis, discard Reanimate]
- name: discard a surplus land
  you: {battlefield: [7 Mountain], hand: [Thrill of Possibility, Mountain, Shock]}
  play: [Thrill of Possibility]
  order: [discard Mountain, discard Shock]
- name: keep a needed land
  you: {battlefield: [2 Mountain], hand: [Thrill of Possibility, Mountain, Shock]}
  play: [Thrill of Possibility]
  order: [discard Shock, discard Mountain]
- name: discard what you lack the colour for
  you: {battlefield: [4 Mountain], hand: [Thrill of Possibility, Serra Angel, Char]}
  play: [Thrill of Possibility]
  order: [discard Serra Angel, discard Char]
- name: pitch the lesser card
  you: {battlefield: [4 Island], hand: [Force of Will, Opt, 'Jace, the Mind Sculptor']}
  play: [Force of Will, alternative]
  order: [pitch Opt, pitch Jace]
- name: spare the best creature to reanimate
  you:
    battlefield: [5 Swamp]
    hand: [Reanimate]
    graveyard: [Griselbrand, Underworld Charger, 3 Opt, Grizzly Bears]
  play: [Underworld Charger, escape]
  order: [exile 3 Opt, 'exile 2 Opt, Grizzly Bears', 'exile 2 Opt, Griselbrand']
- name: spare one of two for Snapcaster Mage
  you:
    battlefield: [5 Swamp]
    hand: [Snapcaster Mage]
    graveyard: [2 Lightning Bolt, Underworld Charger, 3 Grizzly Bears]
  play: [Underworld Charger, escape]
  order: [exile 3 Grizzly, 'exile 2 Grizzly, Lightning', 'exile Grizzly, 2 Lightning']
- name: a permanent that has entered wants nothing
  you:
    battlefield: [5 Swamp, Snapcaster Mage]
    graveyard: [Lightning Bolt, Underworld Charger, 2 Grizzly Bears, Swamp]
  play: [Underworld Charger, escape]
  order: ['exile 2 Grizzly, Lightning', 'exile 2 Grizzly, Swamp']
- name: keep delirium
  you:
    battlefield: [5 Swamp, Dragon's Rage Channeler]
    graveyard: [Mishra's Bauble, Ponder, Evolving Wilds, Underworld Charger, 4 Opt]
  play: [Underworld Charger, escape]
  order: [exile 3 Opt, 'exile 2 Opt, Ponder']
- name: spare the only target
  you: {battlefield: [2 Swamp], hand: [Grave Errand], graveyard: [Opt, Swamp]}
  cards:
  - name: Grave Errand
    type_line: Sorcery
    mana_cost: '{B}'
    oracle_text: "As an additional cost to cast this spell, exile a card from your graveyard.\nPut target instant card from your graveyard on the bottom of your library."
  play: [Grave Errand]
  order: [exile Swamp, exile Opt]
- name: keep the types that only your graveyard has
  you:
    battlefield: [5 Swamp, Tarmogoyf]
    graveyard: [Ponder, Swamp, Underworld Charger, 2 Opt]
  opponent: {graveyard: [Shock, Island]}
  play: [Underworld Charger, escape]
  order: ['exile 2 Opt, Swamp', 'exile 2 Opt, Ponder']
- name: keep threshold
  you: {battlefield: [8 Island, Nimble Mongoose], hand: [Treasure Cruise], graveyard: [9 Duress]}
  play: [Treasure Cruise]
  order: [exile 2 Duress; mana 6 Island, exile 7 Duress; mana Island]
- name: delve what it rewards
  you: {battlefield: [2 Island], hand: [Murktide Regent], graveyard: [5 Grizzly Bears, 5 Opt]}
  play: [Murktide Regent]
  order: [exile 5 Opt, 'exile 4 Opt, Grizzly']
- name: delve chaff, then lands, before tapping
  you: {battlefield: [8 Island], hand: [Treasure Cruise], graveyard: [7 Duress, Island]}
  play: [Treasure Cruise]
  order: [exile 7 Duress, 'exile 6 Duress, Island', exile 6 Duress; mana Island]
- name: sources with drawbacks go last
  you:
    battlefield: [Jungle Shrine, Grove of the Burnwillows, Cinder Marsh, Undiscovered Paradise, Rainbow Vale]
    hand: [Shock]
  play: [Shock]
  order: [mana Jungle Shrine, mana Grove, mana Cinder Marsh, mana Undiscovered, mana Rainbow Vale]
- name: a source that stays tapped
  you: {battlefield: [Mana Vault, Basalt Monolith, 3 Mountain], hand: [Palladium Myr]}
  play: [Palladium Myr]
  order: [mana 3 Mountain, mana Basalt Monolith, mana Mana Vault]
- name: a source that another card keeps tapped
  you: {battlefield: [Island, Adarkar Wastes], hand: [Opt]}
  opponent: {battlefield: [Choke]}
  play: [Opt]
  order: [mana Adarkar Wastes, mana Island]
- name: a gift to an opponent
  you: {battlefield: [Forbidden Orchard, Mox Diamond], hand: [Shock]}
  play: [Shock]
  order: [mana Mox Diamond, mana Forbidden Orchard]
- name: mana that protects
  you: {battlefield: [Forest, {card: Cavern of Souls, chosen: Elf}], hand: [Llanowar Elves]}
  play: [Llanowar Elves]
  order: [mana Cavern, mana Forest]
- name: mana that copies
  you: {battlefield: [Mountain, Pyromancer's Goggles], hand: [Shock]}
  play: [Shock]
  order: [mana Pyromancer, mana Mountain]
- name: a rider is saved when it does not apply
  you: {battlefield: [Mountain, Pyromancer's Goggles], hand: [Raging Goblin]}
  play: [Raging Goblin]
  order: [mana Mountain, mana Pyromancer]
- name: mana that gives a counter
  step: main2
  you: {battlefield: [2 Forest, Biophagus], hand: [Grizzly Bears]}
  play: [Grizzly Bears]
  order: ['mana Forest, Biophagus', mana 2 Forest]
- name: converge
  you: {battlefield: [2 Swamp, Island, Mountain], hand: [Painful Truths]}
  play: [Painful Truths]
  order: ['mana Swamp, Island, Mountain', 'mana 2 Swamp, Island']
- name: sunburst
  you: {battlefield: [2 Island, Mountain], hand: [Pentad Prism]}
  play: [Pentad Prism]
  order: ['mana Island, Mountain', mana 2 Island]
- name: adamant
  you: {battlefield: [Forest, Island, 3 Mountain], hand: [Slaying Fire]}
  play: [Slaying Fire]
  order: [mana 3 Mountain, 'mana Forest, Island, Mountain']
- name: if this colour was spent
  you: {battlefield: [3 Plains, Island], hand: [Azorius Herald]}
  play: [Azorius Herald]
  order: ['mana 2 Plains, Island', mana 3 Plains]
- name: snow
  you: {battlefield: [2 Plains, 3 Snow-Covered Plains], hand: [Search for Glory]}
  play: [Search for Glory]
  order: [mana 3 Snow, 'mana 2 Snow, Plains', 'mana Snow, 2 Plains']
- name: mana from a Treasure
  you: {battlefield: [2 Swamp, {token: Treasure}], hand: [Hired Hexblade]}
  play: [Hired Hexblade]
  order: ['mana Swamp, Treasure', mana 2 Swamp]
- name: crew with what cannot attack
  you: {battlefield: [Smuggler's Copter, Savannah Lions, {card: Craw Wurm, summoning_sick: true}]}
  play: [Smuggler's Copter, null, activate]
  order: [tap Craw Wurm, tap Savannah Lions]
- name: convoke with lands, then the small
  you: {battlefield: [Craw Wurm, Willow Elf, Forest], hand: [Gather Courage]}
  play: [Gather Courage]
  order: [mana Forest, tap Willow Elf, tap Craw Wurm]
- name: creatures are free once blocks are over
  active: opponent
  step: end
  you: {battlefield: [Craw Wurm, Forest], hand: [Gather Courage]}
  play: [Gather Courage]
  order: [tap Craw Wurm, mana Forest]
- name: lands before a mana creature
  you: {battlefield: [Greenweaver Druid, 2 Forest], hand: [Grizzly Bears]}
  play: [Grizzly Bears]
  order: [mana 2 Forest, mana Greenweaver Druid]
- name: keep lands with abilities
  you: {battlefield: [Mutavault, Mountain, Wastes, Wasteland], hand: [Sol Ring]}
  play: [Sol Ring]
  order: [mana Wastes, mana Mountain, mana Wasteland, mana Mutavault]
- name: do not sacrifice it to itself
  you: {battlefield: [Carrion Feeder, Hill Giant]}
  play: [Carrion Feeder, null, activate]
  order: [sacrifice Hill Giant, sacrifice Carrion Feeder]
- name: two spells together
  you: {battlefield: [Volcanic Island, Island, Forest, Plains, Swamp], hand: [Bottle Gnomes, Opt, Shock]}
  play: [Bottle Gnomes]
  order: ['mana Forest, Plains, Swamp', 'mana Forest, Plains, Island']
- name: the colour of the library
  you: {battlefield: [2 Island, Mountain, Forest], hand: [Divination], shuffled: [10 Shock, 10 Mountain]}
  play: [Divination]
  order: ['mana 2 Island, Forest', 'mana 2 Island, Mountain']
- name: one of each colour of the library
  you: {battlefield: [2 Island, 2 Mountain], hand: [Mind Stone], shuffled: [5 Shock, 4 Opt]}
  play: [Mind Stone]
  order: ['mana Island, Mountain', mana 2 Island]
