# Recorded by `castable check --record` of release 6c06456. Do not record it again.
- name: tie between basic lands
  you: {battlefield: [Forest, Mountain, Plains, Swamp], hand: [Mind Stone]}
  expect:
    - {card: Mind Stone, total_cost: "{2}", tapped: [Forest, Mountain]}
  exhaustive: true
- name: tie between a basic land and a dual land
  you: {battlefield: [Underground Sea, Island, Volcanic Island], hand: [Opt]}
  expect:
    - {card: Opt, total_cost: "{U}", tapped: [Island]}
  exhaustive: true
- name: tie between a land, a creature and an artifact
  you: {battlefield: [Llanowar Elves, Forest, Mind Stone, Birds of Paradise], hand: [Grizzly Bears]}
  expect:
    - {card: Grizzly Bears, total_cost: "{1}{G}", tapped: [Forest, Llanowar Elves]}
    - {card: Mind Stone, action: activate, total_cost: "{1}", tapped: [Forest, Mind Stone], sacrificed: [Mind Stone]}
  exhaustive: true
- name: tie between cards to exile
  you:
    battlefield: [5 Swamp]
    graveyard: [Underworld Charger, Opt, Duress, Shock, Forest, Hill Giant]
  expect:
    - {card: Underworld Charger, zone: graveyard, via: escape, total_cost: "{4}{B}", tapped: [5 Swamp], exiled: [Opt, Duress, Shock]}
  exhaustive: true
- name: tie between cards to discard
  you: {battlefield: [2 Mountain], hand: [Thrill of Possibility, Counterspell, Hill Giant, Doom Blade]}
  expect:
    - {card: Thrill of Possibility, total_cost: "{1}{R}", tapped: [2 Mountain], discarded: [Counterspell]}
  exhaustive: true
- name: tie between creatures to sacrifice
  you: {battlefield: [Swamp, Hill Giant, Ornithopter, Grizzly Bears], hand: [Village Rites]}
  expect:
    - {card: Village Rites, total_cost: "{B}", tapped: [Swamp], sacrificed: [Hill Giant]}
  exhaustive: true
- name: life, floating mana and X
  you: {battlefield: [Ancient Tomb, Sulfurous Springs], hand: [Blaze, Bonesplitter, Duress, Swamp]}
  expect:
    - {card: Blaze, total_cost: "{2}{R}", max_x: 2, tapped: [Sulfurous Springs, Ancient Tomb], life: 3}
    - {card: Bonesplitter, total_cost: "{1}", tapped: [Sulfurous Springs]}
    - {card: Duress, total_cost: "{B}", tapped: [Sulfurous Springs], life: 1}
    - {card: Swamp, action: land, legal: true}
  exhaustive: true
- name: alternative costs
  active: opponent
  stack: [Divination]
  you: {battlefield: [{card: Island, tapped: true}], hand: [Force of Will, Daze]}
  expect:
    - {card: Force of Will, via: alternative, total_cost: "{0}", exiled: [Daze], life: 1}
    - {card: Daze, via: alternative, total_cost: "{0}", returned: [Island]}
  exhaustive: true
- name: options and a Treasure
  you: {battlefield: [4 Mountain, {token: Treasure}], hand: [Burst Lightning], graveyard: [Faithless Looting]}
  expect:
    - {card: Burst Lightning, options: [], total_cost: "{R}", tapped: [Mountain]}
    - {card: Burst Lightning, options: [kicker], total_cost: "{4}{R}", tapped: [4 Mountain, Treasure], sacrificed: [Treasure]}
    - {card: Faithless Looting, zone: graveyard, via: flashback, total_cost: "{2}{R}", tapped: [3 Mountain]}
  exhaustive: true
- name: a refusal
  you: {battlefield: [5 Swamp], graveyard: [Underworld Charger, 2 Opt]}
  expect: [{card: Underworld Charger, via: escape, legal: false, reason: cost}]
- name: a plan
  you: {battlefield: [Swamp], hand: [Dark Ritual, Scathe Zombies]}
  cast: [Scathe Zombies]
  found: true
