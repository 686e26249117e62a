# Uro escapes for {G}{G}{U}{U} and five other cards. Which lands should pay, and which cards go?
#   castable legal examples/escape.yaml
#   castable why examples/escape.yaml Charger
#   castable pay examples/escape.yaml Uro --all --limit 3
name: Uro escapes
you:
  life: 14
  battlefield: [2 Forest, 2 Island, Breeding Pool]
  hand: [Opt, Island]
  lands_played: 1
  graveyard:
    - Uro, Titan of Nature's Wrath
    - Underworld Charger
    - Faithless Looting
    - 3 Opt
    - 2 Forest
opponent:
  battlefield: [3 Mountain]
