# Card names in French. The built-in starter pool knows these; docs/cards.md says how to get all.
#   castable legal examples/francais.yaml --lang fr
#   castable why examples/francais.yaml Ouro --lang fr
name: Le Batailleur s'échappe
lang: fr
you:
  battlefield: [5 Marais]
  hand: [Contrainte, Lame du destin]
  graveyard:
    - Batailleur du Monde souterrain
    - Ouro, titan de la Rage de la nature
    - 2 Option
opponent:
  battlefield: [2 Forêt, Elfes de Llanowar]
