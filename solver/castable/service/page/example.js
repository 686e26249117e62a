// What the page opens on.

export const EXAMPLE = {
  name: "Uro escapes",
  you: {
    life: 14,
    lands_played: 1,
    battlefield: ["Forest", "2 Island", "Watery Grave", "Swamp", "Lotus Petal"],
    hand: ["Opt", "Duress", "Doom Blade", "Counterspell", "Hill Giant", "Forest"],
    graveyard: [
      { card: "Uro, Titan of Nature's Wrath", id: "uro" },
      "Underworld Charger",
      "Consider",
      "Thought Scour",
      "Misty Rainforest",
      "Evolving Wilds",
    ],
  },
  opponent: { battlefield: ["Sphere of Resistance", "2 Plains"] },
};

export const EXAMPLE_CHOICE = { id: "uro" };
