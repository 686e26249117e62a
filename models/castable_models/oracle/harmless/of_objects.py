"""Harmless things to say of an object or a player: each pattern follows a sentence's subject."""

from castable_models.oracle.harmless.rule import Rule

PREDICATES = (
    Rule(
        "combat restriction",
        "Attacking and blocking are turn-based actions, not plays, and so are their costs.",
        r"can't (?:attack|block|be blocked|be attacked)\b(?!.*\b(?:crew|transform)\b).*",
        r"can't attack, block, or transform",
        r"can (?:only )?(?:attack|block|be blocked)\b.*",
        r"(?:attacks?|blocks?|must (?:attack|block|be blocked))\b.* (?:if able|each combat)\b.*",
        r"must be blocked if able",
        r"(?:is|are) goaded",
        r"can't (?:be goaded|become suspected)",
        speaks="cast pays pay played",
    ),
    Rule(
        "combat damage",
        "How combat damage is assigned does not change power or toughness.",
        r"assigns? (?:no )?combat damage\b.*",
    ),
    Rule(
        "enters",
        "It is over once the permanent has entered, and the position states the result.",
        r"enters?(?: the battlefield)? (?:tapped|untapped|prepared|with|under|as a copy)\b.*",
        speaks="cast mana spent paid played cost",
    ),
    Rule(
        "untap step",
        "No player has priority in the untap step, and the position says what is tapped.",
        r"(?:doesn't|don't) untap during .*untap steps?\b.*",
        r"untaps? during each other player's untap step",
        r"can't untap more than .* during (?:their|your) untap steps?",
        speaks="activated mana",
    ),
    Rule(
        "can't be countered",
        "A spell that cannot be countered or copied is still a legal target (CR 101.2).",
        r"can't be (?:countered|copied)(?: by .*)?",
    ),
    Rule(
        "can't be regenerated",
        "No cost destroys or regenerates.",
        r"can't be (?:regenerated|destroyed\b.*)",
    ),
    Rule(
        "attachment limit",
        "It limits where an Equipment or Aura may end up, not its targets (CR 301.5b, 303.4a).",
        r"can be attached only to .*",
        r"can't be equipped",
        r"can't be enchanted by other auras",
    ),
    Rule(
        "phasing and transforming",
        "No cost phases or transforms, and the position states both.",
        r"can't (?:phase (?:in|out)|transform)",
    ),
    Rule(
        "hand size",
        "Hand size counts only in the cleanup step's discard (CR 514.1).",
        r"(?:has|have) no maximum hand size(?: .*)?",
    ),
    Rule(
        "draw and search limits",
        "It acts on effects as they resolve, and no mana ability uses a library (CR 605.1a).",
        r"can't draw (?:cards|more than one card each turn)",
        r"can't search libraries",
        r"can't venture into the dungeon more than once each turn",
    ),
    Rule(
        "winning and losing",
        "Winning needs no further play. A sentence that keeps a player from losing is enforced.",
        r"can't win the game",
    ),
    Rule(
        "unspent mana",
        "It acts as a step ends, and the position states the pool.",
        r"(?:don't|doesn't) lose (?:unspent|this) (?:\w+ )?mana as steps and phases end",
        speaks="mana",
    ),
    Rule(
        "deck construction",
        "It applies before the game begins (CR 113.6n).",
        r"can be your commander",
    ),
)
