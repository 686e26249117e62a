"""Other ways to say what the templates read. Each keeps the meaning."""

from castable_models.oracle.patterns import Rewordings, lazy
from castable_models.oracle.resolution.verbs.copying import with_new_targets

_PLAINER = Rewordings(
    (r'(tokens?)\. (?:it has|they have|the token has|those tokens have) "', r'\1 with "'),
    (
        r"(target#\d+ \w+) reveals their hand\. you choose (an? [^.]+?) from it([^.]*)"
        r"\. that player discards that card",
        r"\1 discards \2\3 that you choose",
    ),
    (  # A regeneration shield is named wherever it might apply.
        r"\. (?:it|they|that \w+|(?:a creature|creatures) (?:destroyed|dealt damage) this way) "
        r"can't be regenerated(?: this turn)?(?=\.|$)",
        "",
    ),
    (
        r"((?:exile|sacrifice) it at the beginning of [\w ]+)\. if (?:it|that creature) would "
        r"leave the battlefield, (exile it instead of putting it anywhere else)",
        r'it gains "if ~ would leave the battlefield, \2". \1',
    ),
    (r"\byou may have (~|it) deal\b", r"you may \1 deals"),
    (
        r"\byou may have (target#\d+ \w+|that player) (mill|draw|lose|discard|shuffle)\b",
        r"you may \1 \2s",
    ),
    (
        r"(deals \w+ damage (to [^.]+)\. [^.]*deals \w+ damage) instead",
        r"\1 \2 instead",
    ),
    (
        r"choose (target#\d+ [^.]+?) in your graveyard\. you may cast that card this turn",
        r"you may cast \1 from your graveyard this turn",
    ),
    (
        r"(look at the top \w+ cards of your library)((?:, where x is [^.]+)?)\. "
        r"put (one|two)( of those cards into your hand)\. (if [^,.]+), put (\w+)\4 instead"
        r"\. (put the rest [^.]+)",
        r"\1, put \3\4 and \7\2. \5, instead \1, put \6\4 and \7\2",
    ),
    (
        r"\bput (\w+ \S+ counters?) and (an? \S+ counter) on "
        r"(~|target#\d+ creature)(?=\.|$)",
        r"put \1 on \3. put \2 on it",
    ),
    (
        r"choose a (nonland )?card name\. (target#\d+ \w+) reveals their hand "
        r"and discards all cards with that name",
        r"\2 discards up to one \1card that you choose with its namesakes",
    ),
    (
        r"(look at the top (\w+) cards of your library\. put one of those cards into your hand "
        r"and the rest [^.]+)\. put each of those cards into your hand instead (if [^.]+)",
        r"\1. \3, instead put the top \2 cards of your library into your hand",
    ),
    (r"\bspells they've cast\b", "spells that player has cast"),
    (r"\bdraw that many cards plus one\b", "draw that many cards. draw a card"),
    (
        r"(~|\bit) endures (\d+)",  # CR 701.63a
        r"put \2 +1/+1 counters on \1 or create a \2/\2 white spirit creature token",
    ),
    (
        r"(to each opponent and each [a-z ]+) they control",
        r"\1 your opponents control",
    ),
    (r"(~ deals \w+ damage to [^.,]+) and (\d+ damage to )", r"\1 and ~ deals \2"),
    (r"\byou may have (it|target#\d+ creature) (gain|get)\b", r"you may \1 \2s"),
    (r"(target#\d+ player) (scries \w+), then (draws)", r"\1 \2. \1 \3"),
    (
        r"(look at the top x cards of your library)(, where x is [^.]+)(\. put [^.]+)",
        r"\1\3\2",
    ),
    (
        r"\b(?:that|the) (?:land|creature|permanent|artifact|enchantment)'s controller",
        "its controller",
    ),
    (r"(~ deals damage (?:to [^.]+ )?equal to) its (?=power|toughness)", r"\1 ~'s "),
    # After a token is made, "its" would be that token's.
    (r"(\bcreate [^.]+\. .*)that spell's", r"\1that same spell's"),
    (
        r"(equal to|where x is) that (?:card|creature|permanent|spell|artifact|enchantment)'s",
        r"\1 its",
    ),
    (
        r"\bthey (lose|gain|draw|discard|mill) (?=(?:\w+ )?(?:life|cards?)\b)",
        r"that player \1s ",
    ),
    (r"(?:^|(?<=, ))they may pay ", "that player may pay "),
    (r"(?<=, )they (put|exile|sacrifice|create|return|shuffle) ", r"that player \1s "),
    (r"^they (put|exile|sacrifice|create|return|shuffle) ", r"that player \1s "),
    (
        r"(?:the owner of (target#\d+ [^.]+?)|(target#\d+ \w+)'s owner) (shuffles|puts) it ",
        r"choose \1\2. its owner \3 it ",
    ),
    (
        r"(until (?:you|they) reveal an? (?!number)[^.]+?[,.] (?:then )?puts?) those cards",
        r"\1 the revealed cards",
    ),
    (
        r"(search your library and/or graveyard [^.]+)\. "
        r"if you search your library this way, shuffle",
        r"\1",
    ),
    (
        r"\bchoose (an opponent|a player)(?=\. [^.]*(?:that player|they ))",
        r"pick \1",
    ),
    (
        r"(?<!, )\bchoose (a creature type|a color)(\. .*)\b(?:that|the chosen) (type|color)",
        r"pick \1\2the chosen \3",
    ),
    (r"\bof that type(?=.*the chosen type)", "of the chosen type"),
    (r"(~ was cast from a graveyard, exile) it(?=, then put it)", r"\1 ~"),
    (
        r"\bdouble (target#\d+ creature(?: you control)?|~)'s (power(?: and toughness)?)",
        r"double the \2 of \1",
    ),
    (
        r"^until end of turn, (double the power of [^.]+?) and (it gains [^.]+)",
        r"\1 until end of turn. \2 until end of turn",
    ),
    (
        r"(?<![^ ])(it|that creature) also (gains|gets) ",
        r"\1 \2 ",
    ),
    (r"\ball the cards from (?=their graveyard|your graveyard)", ""),
    (
        r"((?:~|it|target#\d+ creature[\w ]*?) (?:gets|gains) [^.]+ until end of turn) "
        r"and (can't be blocked|can't block)",
        r"\1. it \2",
    ),
    (
        r"(for each (creature you control[^.]*)\.) those creatures gain",
        r"\1 each \2 gains",
    ),
    (
        r"a creature they control with the greatest (power|toughness|mana value)(?=\.|$)",
        r"a creature with the greatest \1 among creatures they control",
    ),
    (
        r"(onto the battlefield[^.]*)\. "
        r"(?:each of them|it) enters with (\w+ additional [^.]+)",
        r"\1 with \2",
    ),
    (
        r"\breturn (from your graveyard) (to the battlefield) ([^.]+)",
        r"return \3 \1 \2",
    ),
    (r"(under its owner's control)\. it's an enchantment(?=\.|$)", r"\1 as an enchantment"),
    (
        r"\bput (it|that card) into your hand or graveyard",
        r"put \1 into your hand or put \1 into your graveyard",
    ),
    (
        r"\bif you don't put the card (into your hand|onto the battlefield), (?=you may)",
        r"if you didn't put a card \1 this way, ",
    ),
    (r"\byou may have (it|~) fight\b", r"you may \1 fights"),
    (
        r"\bchoose (a card name)(?=\. [^.]*until you reveal a card with the chosen name)",
        r"pick \1",
    ),
    (r"\bchoose (an? (?!card name)[^.#]+ card\b[^.#]*)(?=\. you may play it)", r"pick \1"),
    (
        r"^the exiled card's owner (creates [^.]+ is) the mana value of the exiled card",
        r"pick the linked card. its owner \1 its mana value",
    ),
    (
        r"(~ deals damage equal to) ([^.]+ this way)( to [^.]+)\. "
        r"if the revealed land card was "
        r"(an? \w+), ~ deals double that damage instead",
        r"\1 \2\3. if \4 card was revealed this way, \1 twice \2\3 instead",
    ),
    (
        r'you get an emblem with "(you have no maximum hand size)\."',
        r"\1 for the rest of the game",
    ),
    (r"^([^.]+ damage to) that spell's controller", r"\1 its controller"),
    (r"\bgets an additional (?=[+-][01]/[+-][01] until end of turn for each)", "gets "),
    (
        r"(if [^,.]+, )choose (a color|a creature type)\. (?=[^.]*the chosen (?:color|type))",
        r"\1pick \2, then ",
    ),
    (
        r'(tokens?)( for each [^."]+)\. (?:they|those tokens) have "([^"]+?)\.?"$',
        r'\1 with "\3"\2',
    ),
    (r"(may discard their hand.* who) discarded their hand this way", r"\1 does"),
    (r"(shuffle your library, then reveal cards from the top of) it\b", r"\1 your library"),
    (
        r"^each player's (life total becomes [^.]+ they control)",
        r"for each player, that player's \1",
    ),
    (r"\btwo times x\b", "twice x"),
    (
        r"(?<!, )\bchoose odd or even(?=\. .*mana value of the chosen quality)",
        "pick a parity",
    ),
    (
        r"^([^.,#]+) of the creature type of your choice (get|gain)\b",
        r"pick a creature type. \1 of the chosen type \2",
    ),
    (
        r"(or more (\S+) counters on (~|it), (?:you may )?remove) those counters",
        r"\1 all \2 counters from \3",
    ),
    (r"(counters? on ~[.,] [^.]*for each \S+ counter on) it\b", r"\1 ~"),
    (
        r"(create )an? ([^.]+? token)((?: with [^.]+)?)"
        r"(\. if [^,]+, create \w+) of those tokens",
        r"\1a \2\3\4 \2s\3",
    ),
    (
        r"(\bmills? \w+ cards[^.]* total mana value of) those cards",
        r"\1 cards milled this way",
    ),
    (
        r"^((?!if |when )[^.#]*(?:equal to|where x is)) "
        r"the (power|toughness|mana value) of (target#0 [\w ]+)(?=\.|$)",
        r"choose \3. \1 its \2",
    ),
    (
        r"\b(exile|look at) (the top (?:card|\w+ cards)) of each (player|opponent)'s library",
        r"for each \3, \1 \2 of their library",
    ),
    (
        r"(?<![^ ])(gets) ([+-]\d/[+-]\d) or ([+-]\d/[+-]\d)",
        r"\1 your choice of \2 or \3",
    ),
    (r"\bmay look at and (?=play |cast )", "may "),
    (r"\bexile all opponents' graveyards", "exile each opponent's graveyard"),
    (
        r"(look at the top \w+ cards of your library)\. (put [^.]+)\. (if [^.]+?), instead put ",
        r"\1. \2. \3, instead \1, put ",
    ),
    (r"\bhalf (their|your) life\b(?! total)", r"life equal to half \1 life total"),
    (
        r"\b(mills?) half (their|your) library",
        r"\1 cards equal to half the number of cards in \2 library",
    ),
    (r"\b(draws?|gains?|loses?|mills?) half x (cards|life)", r"\1 \2 equal to half x"),
    (
        r"\b(create|get) half x ([\w/ ]+ (?:tokens|counters))(?=, rounded)",
        r"\1 a number of \2 equal to half x",
    ),
    (
        r"(half [^.,]+?) and ([^.]+half [^.,]+)\. round (up|down) each time",
        r"\1, rounded \3 and \2, rounded \3",
    ),
    (
        r"\badd (\{\w\}) or (\{\w\}) for each ([^.]+ this way)",
        r"add x mana in any combination of \1 and/or \2, where x is the number of \3",
    ),
    (
        r"if an? (?:permanent|creature) dealt damage (?:by ~|this way) would die this turn",
        "if a permanent dealt damage this way would die this turn",
    ),
    (
        r"cards equal to the greatest number of cards a player discarded this way",
        "the-greatest-number cards",
    ),
    (r", (discard a card at random), then shuffle", r", then shuffle. \1"),
    (
        r"(look at the top card of your library\. )if it's (an? [^,]+), you may put it "
        r"(onto the battlefield(?: tapped)?)\. if you don't put the card onto the battlefield, "
        r"put it (into your hand)",
        r"\1you may put \2 from among them \3. put the rest \4",
    ),
    (
        r"(create )a token that's a copy( of [^.]+)(\. if [^,]+, create \w+) of those tokens",
        r"\1a token that's a copy\2\3 tokens that are copies\2",
    ),
    (
        r'it loses "enchant creature card in a graveyard" and gains "[^"]+"\.? '
        r"(return|put) enchanted creature card",
        r"\1 enchanted creature",
    ),
    (
        r"^((?:(?!\bexile ).)*you may (?:play|cast) )the exiled card(?= without)",
        r"\1the linked card",
    ),
    (r"(?<=exile it) face down(?=.*put the exiled card into your hand)", ""),
    # A card that was cast has moved on, and is no longer found.
    (r" if it wasn't cast this way| that weren't cast(?: this way)?(?= into| on)", ""),
    (r"\bif you don't cast (?:it|that card)(?: this way)?,", "if you don't,"),
    (r"\bcounter that spell or ability\b", "counter that spell"),
    (r"^return the exiled card (?=to the battlefield|to its)", "return the linked card "),
    (r"\bexile all graveyards", "exile each player's graveyard"),
    (
        r"\bcreate a number of ([^.]+? tokens) equal to ([^.]+)",
        r"create x \1, where x is \2",
    ),
    (
        r"each player searches their library for ([^,.]+), puts ([^,.]+), then shuffles",
        r"search your library for \1, put \2, then shuffle. each opponent searches their library",
    ),
    everywhere=True,
)

_THE_DIFFERENCE = lazy(r"(fewer than (\w+) cards in hand, draw cards equal to) the difference")


def with_the_difference(text: str) -> str:
    """The amount spelled out, so that it can be read without the "if" before it."""
    return _THE_DIFFERENCE.sub(r"\1 \2 minus the number of cards in your hand", text)


def reworded(text: str) -> str:
    return with_new_targets(_PLAINER.apply(with_the_difference(text)))
