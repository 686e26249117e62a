"""Sentences about other players. In them `§` stands for the one who is meant just then."""

import re

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.words import THAT_PLAYER
from castable_models.oracle.resolution.amounts import Reader
from castable_models.oracle.resolution.picks import THAT_ONE, read_players
from castable_models.oracle.text import unquoted
from castable_models.vocabulary.effects import (
    ForPlayers,
    Instructions,
    May,
    NotModelled,
    Pick,
    Targeted,
)
from castable_models.vocabulary.terms import walk

_A_PLAYER = (
    r"each (?:player|opponent|other player)|an opponent|that player|its (?:controller|owner)|§"
    r"|(?:up to one |any number of )?target#\d+ (?:player|opponent)s?"
)
_SUBJECT = lazy(rf"({_A_PLAYER})\b|§")
_AIMED_AT = lazy(r"target#(\d+) (?:player|opponent)(?='s| controls| has| owns)")
_THEIRS = (
    (lazy(r"\btheir (?=hands?\b|library|graveyard|life)"), "§'s "),
    (lazy(r"\bthey (control|own|reveal|exile)\b"), r"§ \1s"),
    (lazy(r"\bthey (?=controlled|exiled|discarded|sacrificed|revealed)"), "§ "),
    (lazy(r"\bthat (?:player|opponent)\b"), "§"),
    (lazy(r" of their choice"), ""),
)
_OF_YOU = lazy(r"\byour?\b|opponent")
_COUNTS_THEIRS = lazy(r"\b(?:for each|x is) .*\b(?:they control|their (?:hand|graveyard))")
_TO_EACH = lazy(r"(.+ to )(each (?:player|opponent))( equal to .+)")
_VERBS = (
    "draw|discard|mill|sacrifice|exile|put|return|shuffle|reveal|create|gain|lose|scry|pay|copy"
)
_THIRD_PERSON = lazy(rf"(?:{_VERBS.replace('copy', 'get')})s (?![+-])")
_BARE_VERB = lazy(rf"(^|,? and |, then )({_VERBS})\b")


def with_player_sign(text: str) -> str:
    """The words with `§` for each pronoun that means the player who acts."""
    for words, plain in _THEIRS if '"' not in text else ():
        text = words.sub(plain, text)
    return text


def with_subject(text: str) -> str | None:
    """The clause as the templates take it, if another player is its subject."""
    if _THIRD_PERSON.match(text):
        text = f"that player {text}"
    subject = _SUBJECT.match(text)
    if subject is None:
        return None
    rest = text[subject.end() :]
    plain = with_player_sign(rest)
    # Where they choose, "you" would be taken for them.
    return text if _OF_YOU.search(unquoted(plain)) else subject[0] + plain


def read_for_players(text: str, read: Reader) -> Instructions | None:
    """A sentence that is followed for each player whom it names, or lets another choose."""
    if ". " in text:
        return None
    return (
        _for_each_player(text, read)
        or _they_may(text, read)
        or _unless_they(text, read)
        or _about_one(text, read)
    )


def _for_players(who: Pick | None, do: Instructions | None) -> Instructions | None:
    """A position cannot hold words about `§`."""
    if who is None or do is None:
        return None
    is_held = any(THAT_PLAYER in getattr(term, "text", "") for term in walk(do))
    is_whole = not any(isinstance(term, NotModelled) for term in walk(do))
    return (ForPlayers(who, do),) if is_whole and not is_held else None


def _for_each_player(text: str, read: Reader) -> Instructions | None:
    if re.match(r"for (?:each|any number of) (?:opponent|player)s?, [^,]*target#", text):
        return read(text.partition(", ")[2])  # Its targets are one for each player already.
    for words, rest in cuts(text[4:], ", ") if text.startswith("for each ") else ():
        if "target" not in rest and (who := read_players(words)):
            return _for_players(who, read(with_player_sign(rest)))
    for rest, words in cuts(text, r" for (?=each (?:opponent|player) who )"):
        if re.fullmatch(r"(?:you )?draw a card", rest):  # Draws come one by one in any case.
            return _for_players(read_players(words), read(rest))
    if each := _TO_EACH.fullmatch(text):
        return _for_players(read_players(each[2]), read(f"{each[1]}§{with_player_sign(each[3])}"))
    if both := re.fullmatch(rf"you and ({_A_PLAYER}) each (.+)", text):
        first, second = read(both[2]), read(f"{both[1]} {third_person(both[2])}")
        return first + second if first and second and "your" not in both[2] else None
    if several := re.fullmatch(r"(any number of target#\d+ \w+) each (.+)", text):
        return read(f"{several[1]} {third_person(several[2])}")
    return None


def third_person(words: str) -> str:
    """ "Draw a card and lose 1 life", as said of one player."""
    return _BARE_VERB.sub(r"\1\2s", words)


def _they_may(text: str, read: Reader) -> Instructions | None:
    subject, may, words = text.partition(" may ")
    who = read_players(subject) if may and subject != "you" else None
    if who is None or "target" in words or " if " in words:
        return None
    if subject == "§" or re.search(r"\bmay\b", words):
        return None
    if words.startswith("have you "):
        do = read(words.removeprefix("have "))
    else:
        do = read(f"§ {with_player_sign(third_person(words))}")
    return _for_players(who, do and (May(do, who=THAT_ONE),))


def _unless_they(text: str, read: Reader) -> Instructions | None:
    """CR 118.12a."""
    for rest, words in cuts(text, r" unless (?:that player|they) "):
        named = re.findall(_A_PLAYER, rest)
        who = read_players(named[0]) if len(named) == 1 else None
        if who is None or words.startswith("pay"):
            continue
        price = read(f"§ {with_player_sign(third_person(words))}")
        do = read(rest.replace(named[0], THAT_PLAYER))
        return _for_players(who, price and do and (May(price, do, THAT_ONE),))
    return None


def _about_one(text: str, read: Reader) -> Instructions | None:
    """ "Untap all creatures target player controls"."""
    aimed = _AIMED_AT.findall(text)
    if len(aimed) == 1 and THAT_PLAYER not in text:
        plain = _AIMED_AT.sub(THAT_PLAYER, text)
        plain = re.sub(r"\btheir library", "§'s library", plain)
        return _for_players(Targeted(int(aimed[0])), read(plain))
    if (subject := _SUBJECT.match(text)) and _COUNTS_THEIRS.search(text):
        plain = THAT_PLAYER + with_player_sign(text[subject.end() :])
        return None if plain == text else _for_players(read_players(subject[0]), read(plain))
    if re.search(r"damage to target#\d+ (?:player|opponent) equal to .* they control$", text):
        text = text.replace("they control", "that player controls")
    before, named, after = text.partition("that player")
    first = re.findall(r"target#(\d+) (?:player|opponent)\b(?! or )", before)
    if named and len(first) == before.count("target") == 1 and THAT_PLAYER not in text:
        plain = (
            re.sub(r"target#\d+ \w+", THAT_PLAYER, before) + THAT_PLAYER + with_player_sign(after)
        )
        return _for_players(Targeted(int(first[0])), read(plain))
    if named and not re.search(r"target|\beach (?:player|opponent)|§", before):
        return _for_players(THAT_ONE, read(before + THAT_PLAYER + with_player_sign(after)))
    return None
