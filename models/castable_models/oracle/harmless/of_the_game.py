"""Harmless whole sentences."""

from castable_models.oracle.harmless.rule import Rule

_STEP = r"(?:untap|upkeep|draw|combat|end) (?:steps?|phases?)"

SENTENCES = (
    Rule(
        "as it enters",
        "It is over once the permanent has entered, and the position states the result.",
        r"as (?:~|it|[^,]+) (?:enters|is turned face up|transforms into|becomes attached)\b.*",
        r"if (?:~|an? [^,]+) would enter\b.*",
        r"you may have ~ enter\b.*",
        r"(?:[\w ]+ cards?) in graveyards(?: and libraries)? can't enter the battlefield",
        speaks="pay paid cast mana spent cost",
    ),
    Rule(
        "damage replacement",
        "Damage is no payment (CR 119.4). A pain land's damage is reported as printed.",
        r"(?:if|the first time) .*\bwould (?:deal|be dealt)\b.*\bdamage\b.*",
        r"if .*\bdamage would (?:be dealt|reduce)\b.*",
        r"(?:prevent|double) (?:all|the next|\w+ of|half) .*\bdamage\b.*",
        r"(?:all )?(?:combat |noncombat )?damage (?:that would|can't be prevented|is dealt)\b.*",
        r"(?:the|that) damage can't be prevented",
        r"damage isn't removed from .* during cleanup steps",
        r"lethal damage dealt to .* is determined by .*",
        r"you may have .* assign (?:its|their|his|her) combat damage .*",
        r"you may assign .* combat damage .*",
        r"rather than the attacking player, you assign the combat damage .*",
        speaks="target targets",
    ),
    Rule(
        "life replacement",
        "It changes life gained, or what happens once the game would be lost, and no payment.",
        r"if .*\bwould (?:gain life|cause [\w' ]+ to gain life|lose the game)\b.*",
        r"if your life total would be reduced to 0 or less, .*",
        r"you gain life rather than lose life from radiation",
    ),
    Rule(
        "draw replacement",
        "It acts on effects as they resolve, and no mana ability uses a library (CR 605.1a).",
        r"if .*\bwould (?:draw|mill|scry|surveil|search|explore|connive|learn|proliferate)\b.*",
        r"spells and abilities .* can't cause their controller to search their library",
        r"you control your opponents while they're searching their libraries",
        r"you may look at an additional \w+ cards? each time you surveil",
    ),
    Rule(
        "token and counter replacement",
        "It changes how many tokens or counters an effect makes, not what a cost needs.",
        r"if .*\bwould (?:create|be created)\b.*",
        r"the first time you would create .*",
        r"if .*\bcounters? would be put on\b.*\b(?:twice|plus|three times)\b.*",
        r"if .*\bwould (?:put|get) one or more\b.*\b(?:twice|plus|three times)\b.*",
        r"stun counters can't be removed from .*",
    ),
    Rule(
        "regeneration",
        "No cost destroys.",
        r"if .*\bwould be destroyed\b.*",
    ),
    Rule(
        "dice, coins, votes and copies",
        "These happen as effects resolve.",
        r"if .*\bwould (?:roll|flip|copy a spell|planeswalk|face a villainous choice)\b.*",
        r"while voting, you (?:get|may vote) .*",
        r"the first time you flip one or more coins each turn, .*",
    ),
    Rule(
        "triggers",
        "It changes which abilities trigger as permanents enter, attack or die; none makes mana.",
        r"if .* causes? (?:a triggered|an) ability .*, that ability triggers an additional time",
        r"if (?:a triggered|an) ability of .* triggers\b.* triggers an additional time",
        r".* (?:entering|dying) (?:don't|doesn't) cause abilities (?:of .* )?to trigger",
        r"room abilities of dungeons you own trigger an additional time",
        speaks="casting",
    ),
    Rule(
        "forced by an effect",
        "It stops what an effect would make a player do. Costs are paid by choice.",
        r"(?:spells and abilities your opponents|triggered abilities you) control can't cause .*",
        r"if (?:a spell or ability an opponent controls|an effect) causes you to discard .*",
    ),
    Rule(
        "turn structure",
        "The position says whose turn and which step it is.",
        rf"(?:players |each player |each opponent )?skips? (?:your|their) {_STEP}",
        r"if .*\bwould begin (?:an extra turn|your turn|your draw step)\b.*",
    ),
    Rule(
        "untap step",
        "No player has priority in the untap step, and the position says what is tapped.",
        r"you may choose not to untap ~ during your untap step",
        r"untap .* during each (?:other player|opponent)'s untap step",
        r"if .* would untap during .* untap step, .*",
    ),
    Rule(
        "combat restriction",
        "Attacking and blocking are turn-based actions, not plays, and so are their costs.",
        r"all .* able to block .* do so",
        r"no more than \w+ creatures? can (?:attack|block)\b.*",
        r"you may exert ~ as (?:it|he|she) attacks",
        r"(?:this|the same) cost is paid as attackers are declared",
        speaks="cost paid",
    ),
    Rule(
        "hand size",
        "Hand size counts only in the cleanup step's discard (CR 514.1).",
        r"[\w' ]+ maximum hand size is .*",
    ),
    Rule(
        "looking and revealing",
        "The position lists the cards that are known.",
        r"(?:you|each player) may look at (?:(?! and you| and they).)*",
        r"(?:[\w ]+ )?plays? with (?:the top card of )?(?:your|their) \w+ revealed",
        r"(?:you may )?reveal (?:the first|each) card you draw\b.*",
        speaks="play plays",
    ),
    Rule(
        "legend rule",
        "The position says which permanents are on the battlefield.",
        r'the "_+" doesn\'t apply(?: to .*)?',
    ),
    Rule(
        "control",
        "The position says who controls what.",
        r"you control enchanted \w+",
    ),
    Rule(
        "stays attached",
        "The position says what is attached to what.",
        r"this effect doesn't remove .*",
    ),
    Rule(
        "counters stay",
        "The position says what counters each card has.",
        r"counters remain on ~ as it moves to any zone other than a player's hand or library",
    ),
    Rule(
        "day and night",
        "The position says which face is up.",
        r"if it's neither day nor night, it becomes day as ~ enters",
    ),
    Rule(
        "unspent mana",
        "It acts as a step ends, and the position states the pool.",
        r"if you would lose unspent mana, that mana becomes \w+ instead",
        speaks="mana",
    ),
)

WHOLE_LINES = (
    Rule(
        "before the game",
        "It applies to decks, drafts, mulligans or opening hands (CR 103, 113.6n).",
        r"a deck can have (?:any number of|up to \w+) cards named ~",
        r"if ~ is in your opening hand\b.*",
        r"you may reveal ~ from your opening hand\b.*",
        r"any time you could mulligan\b.*",
        r"(?:draft ~ face up|reveal ~ as you draft it|as you draft a\b|instead of drafting).*",
        r"(?:immediately after|during) the draft, .*",
        r"before you shuffle your deck to start the game, .*",
        r"if ~ is your commander, choose a color before the game begins",
        r"remove ~ from your deck before playing if you're not playing for ante",
        speaks="anything",
    ),
)

SEQUELS = (
    Rule(
        "sequel",
        "It is more of the one-shot effect that the harmless sentence before it began.",
        r"(?:if (?:you|they|that player|a player|no one) (?:do|don't|does|doesn't|can't),) .*",
        r"(?:when you do,|otherwise,|then) .*",
        r"(?:if|when|whenever|for each) [^,]* this way\b.*",
        r"(?:you |you may |that player |each player )?(?:put|exile|sacrifice|remove|return|draw"
        r"|create|choose|shuffle|reveal|mill|discard|tap|untap|note|gain \w+ life|gain life)s?\b.*",
        speaks="target pay pays cast mana spent",
    ),
)
