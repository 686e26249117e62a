# Starter-pool positions that between them give every kind of play and every key of an answer.
- name: escape
  you:
    battlefield: [2 Forest, 2 Island, Breeding Pool]
    hand: [Opt, Lightning Bolt, Merfolk Branchwalker]
    graveyard: ["Uro, Titan of Nature's Wrath", 5 Duress, Underworld Charger]
    library: [Shock, Forest, Island]
- name: choices
  you:
    battlefield: [3 Mountain, Island, Izzet Signet, {token: Treasure}, Mind Stone, Wall of Roots]
    hand:
      - Blaze
      - Everflowing Chalice
      - Forest
      - Behold the Multiverse
      - Burst Lightning
      - Barbed Lightning
      - Fire // Ice
      - Bonecrusher Giant
      - Mulldrifter
      - Street Wraith
      - Exalted Angel
      - Thrill of Possibility
      - Ancestral Vision
      - Clearwater Pathway
      - Combat Thresher
      - Dismember
    graveyard: [Faithless Looting, Radical Idea]
  opponent: {battlefield: [Grizzly Bears]}
- name: permissions
  you:
    battlefield:
      - 2 Swamp
      - 2 Island
      - Underworld Breach
      - Lurrus of the Dream-Den
      - Bonesplitter
      - Teferi, Time Raveler
    hand: [Treasure Cruise, Bone Shards]
    graveyard: [Duress, 3 Opt, Ornithopter]
    exile: [{card: Behold the Multiverse, exiled_by: foretell}]
    command: [{card: Walking Corpse, casts: 1}]
- name: response
  active: opponent
  stack: [{card: Shock, targets: [you]}]
  you:
    battlefield: [Island, {card: Island, tapped: true}, Marais]
    hand: [Force of Will, Daze, Counterspell, Divination]
- name: refusals
  you:
    battlefield: [{card: Swamp, tapped: true}, Swamp, {card: Llanowar Elves, summoning_sick: true}]
    hand: [Grizzly Bears, Village Rites]
    graveyard: [Underworld Charger, Opt]
  opponent: {battlefield: ["Thalia, Guardian of Thraben", Grafdigger's Cage]}
- name: unread
  cards:
    - {name: Odd Idol, type_line: Artifact, oracle_text: Spells cost a song more to cast.}
  you:
    battlefield: [Island, Odd Idol]
    hand: [Opt]
