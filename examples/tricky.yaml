# Positions that engines and players get wrong, model-labelled from the Comprehensive Rules.
# They use only the built-in starter pool:
#   castable check examples/tricky.yaml
#   castable check examples/tricky.yaml --tag order

- name: two Signets cannot start each other
  tags: [order]
  note: Each needs {1} before it adds anything (CR 605.3a, 118.3).
  you: {battlefield: [Dimir Signet, Rakdos Signet], hand: [Duress]}
  expect:
    - {card: Duress, legal: false, reason: mana}
  exhaustive: true

- name: one land starts both Signets
  tags: [order]
  note: Forest pays for one Signet, whose mana pays for the other. That leaves three.
  you: {battlefield: [Forest, Dimir Signet, Rakdos Signet], hand: [Scathe Zombies, Hill Giant]}
  expect:
    - {card: Scathe Zombies, tapped: [Forest, Dimir Signet, Rakdos Signet], floating: ""}
    - {card: Hill Giant, legal: false, reason: mana}

- name: a filter land takes only its own colours
  tags: [order]
  note: Mystic Gate's second ability costs {W/U}, which a Swamp cannot pay (CR 107.4e).
  stack: [Grizzly Bears]
  active: opponent
  you: {battlefield: [Mystic Gate, Swamp], hand: [Counterspell]}
  expect:
    - {card: Counterspell, legal: false, reason: mana}

- name: a Plains becomes two blue through a filter land
  tags: [order]
  stack: [Grizzly Bears]
  active: opponent
  you: {battlefield: [Mystic Gate, Plains], hand: [Counterspell]}
  expect:
    - {card: Counterspell, tapped: [Plains, Mystic Gate]}

- name: the Cradle counts creatures before the Tower eats one
  tags: [order]
  note: Cradle first, for {G}{G}; then the Tower, for {B}{B}. The other order makes only three.
  you:
    battlefield: [Gaea's Cradle, Phyrexian Tower, 2 Ornithopter]
    hand: [Walking Ballista]
  expect:
    - {card: Walking Ballista, max_x: 2, sacrificed: [Ornithopter]}

- name: Lion's Eye Diamond discards the card that it then pays for
  tags: [order, graveyard]
  note: Used beforehand, it puts Faithless Looting where flashback works (CR 702.34a).
  you: {battlefield: [Lion's Eye Diamond], hand: [Faithless Looting]}
  expect:
    - {card: Faithless Looting, via: flashback, discarded: [Faithless Looting], goes_to: exile}
    - {card: Faithless Looting, zone: hand, legal: false}

- name: Ironworks eats the Cage that forbids the spell
  tags: [order, graveyard]
  note: Sacrificed beforehand, the Cage is gone by the time the spell is proposed (CR 601.3).
  you:
    battlefield: [Krark-Clan Ironworks, Grafdigger's Cage, Mountain]
    graveyard: [Faithless Looting]
  expect:
    - {card: Faithless Looting, via: flashback, sacrificed: [Grafdigger's Cage], tapped: [Mountain]}

- name: affinity counts the Petal that then pays
  tags: [order, cost]
  note: The cost is locked in before mana abilities are activated (CR 601.2f-g).
  you: {battlefield: [3 Ornithopter, Lotus Petal], hand: [Thoughtcast]}
  expect:
    - {card: Thoughtcast, total_cost: "{U}", sacrificed: [Lotus Petal], mana_value: 5}

- name: an Elf taps for mana or for convoke, not both
  tags: [counted-twice]
  note: Stoke the Flames costs four, and there are three permanents (CR 702.51a).
  you: {battlefield: [2 Mountain, Llanowar Elves], hand: [Stoke the Flames]}
  expect:
    - {card: Stoke the Flames, legal: false}

- name: summoning sickness does not stop convoke
  tags: [counted-twice]
  note: Convoke is not a {T} ability of the creature (CR 302.6).
  you:
    battlefield: [2 Mountain, {card: Llanowar Elves, count: 2, summoning_sick: true}]
    hand: [Stoke the Flames, Hill Giant]
  expect:
    - {card: Stoke the Flames, tapped: [2 Mountain, 2 Llanowar Elves], total_cost: "{2}{R}{R}"}
    - {card: Hill Giant, legal: false, reason: mana}

- name: a Mind Stone cannot pay for its own ability
  tags: [counted-twice]
  you: {battlefield: [Mind Stone]}
  expect:
    - {card: Mind Stone, text: draw a card, legal: false}
  exhaustive: true

- name: a card is delved or exiled for escape, not both
  tags: [counted-twice, graveyard]
  note: Six cards for the generic mana and three for Underworld Breach make nine; there are eight.
  you:
    battlefield: [Underworld Breach, Swamp]
    graveyard: [Gurmag Angler, 8 Forest]
  expect:
    - {card: Gurmag Angler, via: escape, legal: false}

- name: nine cards pay for both delve and escape
  tags: [counted-twice, graveyard]
  you:
    battlefield: [Underworld Breach, Swamp]
    graveyard: [Gurmag Angler, 9 Forest]
  expect:
    - {card: Gurmag Angler, via: escape, total_cost: "{6}{B}", exiled: [9 Forest]}

- name: the same life is not paid twice
  tags: [counted-twice, life]
  note: Mana Confluence takes 1 and the Phyrexian symbols 4, of 4 life (CR 119.4).
  you: {life: 4, battlefield: [Mana Confluence], hand: [Dismember]}
  opponent: {battlefield: [Grizzly Bears]}
  expect:
    - {card: Dismember, legal: false}

- name: damage is no payment, but it comes first
  tags: [life]
  note: At 5 life, Ancient Tomb's damage leaves 3, too little for two Phyrexian symbols.
  you: {life: 5, battlefield: [Ancient Tomb], hand: [Dismember]}
  opponent: {battlefield: [Grizzly Bears]}
  expect:
    - {card: Dismember, legal: false}

- name: City of Brass deals its damage afterwards
  tags: [life]
  note: Its trigger waits until the spell is cast (CR 603.3), so all 4 life can be paid.
  you: {life: 4, battlefield: [City of Brass], hand: [Dismember]}
  opponent: {battlefield: [Grizzly Bears]}
  expect:
    - {card: Dismember, tapped: [City of Brass], life: 5}

- name: Trinisphere has the last word
  tags: [cost]
  note: It applies after increases and reductions (CR 601.2f).
  you: {battlefield: [Goblin Electromancer, 3 Island], hand: [Divination, Opt]}
  opponent: {battlefield: [Trinisphere]}
  expect:
    - {card: Divination, total_cost: "{2}{U}"}
    - {card: Opt, total_cost: "{2}{U}", mana_value: 1}

- name: a tapped Trinisphere does nothing
  tags: [cost]
  you: {battlefield: [Island], hand: [Opt]}
  opponent: {battlefield: [{card: Trinisphere, tapped: true}]}
  expect:
    - {card: Opt, total_cost: "{U}"}

- name: a free spell is still taxed
  tags: [cost]
  note: Increases apply to an alternative cost (CR 118.9d).
  stack: [Grizzly Bears]
  active: opponent
  you: {hand: [Force of Will, Opt]}
  opponent: {battlefield: ["Thalia, Guardian of Thraben"]}
  expect:
    - {card: Force of Will, via: alternative, legal: false, reason: mana}

- name: Force of Will cannot exile itself
  tags: [cost]
  note: It is on the stack by the time its cost is paid (CR 601.2a).
  stack: [Grizzly Bears]
  active: opponent
  you: {hand: [Force of Will, Shock]}
  expect:
    - {card: Force of Will, via: alternative, legal: false, reason: cost}

- name: Daze returns the Island that paid its tax
  tags: [cost, order]
  stack: [Grizzly Bears]
  active: opponent
  you: {battlefield: [Island], hand: [Daze]}
  opponent: {battlefield: [Sphere of Resistance]}
  expect:
    - {card: Daze, via: alternative, total_cost: "{1}", tapped: [Island], returned: [Island]}
  exhaustive: true

- name: a reduction leaves coloured mana alone
  tags: [cost]
  note: A generic reduction takes only generic mana (CR 118.7a).
  stack: [Grizzly Bears]
  you: {battlefield: [2 Goblin Electromancer, Island], hand: [Counterspell, Divination]}
  expect:
    - {card: Counterspell, legal: false, reason: mana}
    - {card: Divination, legal: false, reason: timing}

- name: without paying its mana cost, X is zero
  tags: [cost]
  note: CR 107.3b. Paying for it in the ordinary way is another play.
  you: {battlefield: [Omniscience, 4 Mountain], hand: [Blaze]}
  expect:
    - {card: Blaze, via: alternative, total_cost: "{0}", mana_value: 1}
    - {card: Blaze, via: normal, max_x: 3, mana_value: 4}
    - {card: Blaze, plays: 2}

- name: any colour is not colourless
  tags: [mana]
  note: Colourless is a type of mana and no colour (CR 106.1b).
  you: {battlefield: [2 City of Brass], hand: [Spatial Contortion]}
  opponent: {battlefield: [Grizzly Bears]}
  expect:
    - {card: Spatial Contortion, legal: false, reason: mana}

- name: Cavern's colour is only for the chosen type
  tags: [mana]
  you:
    battlefield: [{card: Cavern of Souls, chosen: Elf}]
    hand: [Llanowar Elves, Birds of Paradise, Sol Ring]
  expect:
    - {card: Llanowar Elves, tapped: [Cavern of Souls]}
    - {card: Birds of Paradise, legal: false, reason: mana}
    - {card: Sol Ring}
  exhaustive: true

- name: two Reflecting Pools reflect nothing
  tags: [mana]
  note: CR 106.7.
  you: {battlefield: [2 Reflecting Pool], hand: [Sol Ring]}
  expect:
    - {card: Sol Ring, legal: false, reason: mana}

- name: Blood Moon switches Urborg off
  tags: [mana, layers]
  note: Urborg's effect depends on Blood Moon's, whatever their timestamps (CR 613.8a, 305.7).
  you:
    battlefield: [Blood Moon, "Urborg, Tomb of Yawgmoth", Forest]
    hand: [Duress, Shock]
  expect:
    - {card: Duress, legal: false, reason: mana}
    - {card: Shock, tapped: ["Urborg, Tomb of Yawgmoth"]}

- name: Humility silences Thalia and the Elves alike
  tags: [layers]
  you: {battlefield: [Island, Llanowar Elves], hand: [Opt, Giant Growth]}
  opponent: {battlefield: [Humility, "Thalia, Guardian of Thraben"]}
  expect:
    - {card: Opt, total_cost: "{U}"}
    - {card: Giant Growth, legal: false, reason: mana}

- name: Null Rod stops an artifact land
  tags: [prohibition]
  you: {battlefield: [Seat of the Synod], hand: [Opt]}
  opponent: {battlefield: [Null Rod]}
  expect:
    - {card: Opt, legal: false, reason: mana}

- name: Pithing Needle leaves mana abilities alone
  tags: [prohibition]
  you:
    battlefield: [{card: Mind Stone, id: stone}, Island]
    hand: [Sol Ring, Omen of the Sea]
  opponent: {battlefield: [{card: Pithing Needle, chosen: Mind Stone}]}
  expect:
    - {id: stone, action: activate, legal: false, reason: prohibited}
    - {card: Omen of the Sea, tapped: [Mind Stone, Island]}

- name: can't beats can
  tags: [prohibition, timing]
  note: Teferi's restriction wins over the Orrery's permission (CR 101.2).
  step: end
  you: {battlefield: [Vedalken Orrery, 2 Forest], hand: [Grizzly Bears]}
  opponent: {battlefield: ["Teferi, Time Raveler"]}
  expect:
    - {card: Grizzly Bears, legal: false}
  exhaustive: true

- name: Meddling Mage names one half of a split card
  tags: [prohibition]
  note: On the stack only the chosen half has a name (CR 709.3b).
  you: {battlefield: [2 Volcanic Island], hand: [Fire // Ice]}
  opponent: {battlefield: [{card: Meddling Mage, chosen: Fire}]}
  expect:
    - {card: Fire, legal: false, reason: prohibited}
    - {card: Ice, mana_value: 2}

- name: hexproof leaves only your own creature to aim at
  tags: [targets]
  note: Doom Blade takes no black creature, and the Scout cannot be targeted (CR 702.11b).
  you: {battlefield: [Swamp, Scrubland, Walking Corpse], hand: [Doom Blade, Swords to Plowshares]}
  opponent: {battlefield: [Gladecover Scout]}
  expect:
    - {card: Doom Blade, legal: false, reason: targets}
    - {card: Swords to Plowshares, tapped: [Scrubland]}

- name: the dual land is kept for the other spell
  tags: [best-payment]
  you: {battlefield: [Volcanic Island, Mountain], hand: [Shock, Opt]}
  expect:
    - {card: Shock, tapped: [Mountain], keeps: [Volcanic Island]}
    - {card: Opt, tapped: [Volcanic Island]}
  exhaustive: true
