"""Which unread lines and unknown permanents could change a verdict.

A legal play is in doubt if a line could hinder it. An illegal one is in doubt only if, for every
reason against it, some line could take that reason away.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import players
from castable.board.objects import GameObject
from castable.board.printed import of_face
from castable.board.reasons import DOUBTS, Reason
from castable.proposals.judging import applies, unread
from castable.proposals.proposal import Proposal
from castable.proposals.reliance import Reliance
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import OWN, Touches, Unread
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.terms import Who, Zone

T = Touches
Line = tuple[GameObject, Unread]

_NO_ZONES: frozenset[Zone] = frozenset()
_OF_ITS_PLAY = frozenset({T.OWN_CAST, T.OWN_TARGETS})
_OF_ITS_CARD = _OF_ITS_PLAY | {T.OWN_ABILITY}
_ZONE_WORDS = {
    Zone.GRAVEYARD: r"graveyard|flashback|escape|retrace|jump-start|harmonize|mayhem|disturb",
    Zone.EXILE: r"exile",
    Zone.LIBRARY: r"librar",
    Zone.COMMAND: r"command zone",
    Zone.HAND: r"\bhand\b",
}
_KEYWORD = re.compile(r"[\w'!-]+(?: [\w'!-]+){0,2}(?: ?[{\u2014].*)?")
_ONLY_A_COST = re.compile(r"(?:multi)?kicker|buyback|entwine|evoke|affinity")
_HASTENS = re.compile(r"\bflash\b|any time|\bas though\b|\bduring\b|\bon any\b")
_PRICES = re.compile(r"\bcosts?\b|\bpay|\bspend|\bmana\b(?! value)")
_MORE_USES = re.compile(r"\blands?\b|\bactivat|\btwice\b")
_UNKNOWN = Reason("hidden", None, "An unknown permanent could change this.")


def weigh(board: Board, proposal: Proposal, reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """The doubts that could overturn the verdict that these definite reasons, or none, give."""
    others = bearing(board) if board.statics(Unread) else []
    subject, card = proposal.attempt.subject, proposal.object
    if not others and Unread not in subject.traits.by_kind and Unread not in card.traits.by_kind:
        return ()
    own = _own_lines(proposal)
    reliance = Reliance(board, proposal)
    definite = [reason for reason in reasons if reason.code not in DOUBTS]
    found: list[Line] = []
    if not definite:
        found += own
        found += (line for line in others if _could_hinder(line, reliance))
    for reason in definite:
        helpers = [line for line in own if _own_could_lift(line[1], reason, proposal)]
        helpers += (line for line in others if _could_lift(line, reason, reliance))
        if not helpers:
            return ()
        found += helpers
    return tuple(dict.fromkeys(_as_reason(*line) for line in found))


def _as_reason(source: GameObject, line: Unread) -> Reason:
    return unread(source.name, line.text) if line.text else _UNKNOWN


def bearing(board: Board) -> list[Line]:
    """The unread lines in force that could bear on plays other than their own card's."""
    found: list[Line] | None = board.memo.get(bearing)
    if found is None:
        found = [(s, line) for s, line in board.statics(Unread) if _is_in_force(board, s, line)]
        board.memo[bearing] = found
    return found


def _is_in_force(board: Board, source: GameObject, line: Unread) -> bool:
    if line.touches <= _OF_ITS_CARD:
        return False
    if line.helps is not Who.ANYONE and YOU not in players(line.helps, Context(board, source)):
        return False
    if line.touches == {T.MORE_MANA} and "{t}" in line.text.lower().partition(":")[0]:
        entry, traits = source.entry, source.traits
        if entry.tapped or (entry.summoning_sick and traits.types >= {"creature"}):
            return not entry.tapped and "haste" in traits.keywords
    return applies(board, source, None, line.condition, None) is not False


def _own_lines(proposal: Proposal) -> list[Line]:
    """Its own card's lines about playing it."""
    attempt, card = proposal.attempt, proposal.object
    if proposal.ability is not None:
        return []
    lines = [
        line
        for line in attempt.subject.traits.of(Unread)
        if line.touches & _OF_ITS_PLAY and (line.zones == OWN or card.zone in line.zones)
    ]
    lines += (u for u in card.traits.of(Unread) if T.OWN_CAST in u.touches and card.zone in u.zones)
    if attempt.action == "land":
        lines = [line for line in lines if T.OWN_CAST in line.touches]
    return [(card, line) for line in dict.fromkeys(lines)]


@lru_cache(maxsize=4096)
def zones_named(text: str) -> frozenset[Zone]:
    """The zones from which a line could let a card be played: any, if it is only a keyword."""
    text = text.lower()
    named = frozenset(zone for zone, words in _ZONE_WORDS.items() if re.search(words, text))
    return frozenset(_ZONE_WORDS) if not text or (_is_keyword(text) and not named) else named


def _is_keyword(text: str) -> bool:
    return bool(_KEYWORD.fullmatch(text)) and not _ONLY_A_COST.match(text) and "~" not in text


def _own_could_lift(line: Unread, reason: Reason, proposal: Proposal) -> bool:
    if T.OWN_CAST not in line.touches:
        return False
    text = line.text.lower()
    if _KEYWORD.fullmatch(text) and "~" not in text and not _is_keyword(text):
        return reason.code in ("mana", "cost", "targets", "unpayable")
    match reason.code:
        case "permission":
            plays = _is_keyword(text) or re.search(r"\b(?:cast|play)\b", text)
            reached = proposal.attempt.zone in (*zones_named(text), *line.zones)
            return bool(plays) and reached and proposal.object.controller == YOU
        case "timing":
            return _is_keyword(text) or bool(_HASTENS.search(text))
        case "mana" | "cost" | "unpayable":
            return _is_keyword(text) or bool(_PRICES.search(text))
        case "targets":
            return _is_keyword(text) or "target" in text
    return False


def _could_lift(line: Line, reason: Reason, play: Reliance) -> bool:
    source, unread_line = line
    touches, text, attempt = unread_line.touches, unread_line.text.lower(), play.proposal.attempt
    if not text:
        return reason.code != "prohibited" and reason.rule not in ("602.2", "113.6", "712.11")
    match reason.code:
        case "permission":
            grants = T.PERMITS in touches or T.CHARACTERISTICS in touches
            if play.proposal.permission is None and play.proposal.ability is None:
                return grants and attempt.zone in _opened(unread_line) and play.is_reachable()
            return play.condition_reads(source, unread_line)
        case "timing":
            words = _MORE_USES if reason.rule in ("305.2", "606.3") else _HASTENS
            grants = T.PERMITS in touches or T.CHARACTERISTICS in touches
            return grants and reason.rule != "305.1" and bool(words.search(text) or "flash" in text)
        case "prohibited":
            return play.condition_reads(source, unread_line) or (
                T.CHARACTERISTICS in touches and reason.card is not None and "lose" in text
            )
        case "targets":
            unshields = T.TARGETING in touches and reason.card is not None
            return unshields or play.targets_read(source, unread_line)
        case "unpayable":
            return T.CHEAPER in touches and bool(re.search("without paying|rather than", text))
        case "mana":
            cheaper = T.CHEAPER in touches and play.is_spoken_of(text)
            return cheaper or T.MORE_MANA in touches or play.mana_reads(source, unread_line)
    hastens = reason.rule == "302.6" and "haste" in text
    cheaper = T.CHEAPER in touches and play.is_spoken_of(text)
    return hastens or cheaper or play.costs_read(source, unread_line)


def _could_hinder(line: Line, play: Reliance) -> bool:
    source, unread_line = line
    touches, text = unread_line.touches, unread_line.text.lower()
    if not text:
        return True
    if T.FORBIDS in touches and play.is_spoken_of(text):
        return True
    if play.proposal.attempt.action == "land":
        return False
    if T.DEARER in touches and play.is_spoken_of(text):
        return True
    if T.LESS_MANA in touches and play.costs_mana():
        return True
    if T.TARGETING in touches and play.must_target() and not text.startswith(("~", "protection")):
        return True
    return play.could_be_spoiled(source, unread_line)


def _opened(line: Unread) -> frozenset[Zone]:
    """The zones from which a line about other cards could let them be played."""
    text = line.text.lower()
    if T.PERMITS in line.touches:
        unsaid = not _HASTENS.search(text) and not _MORE_USES.search(text)
        return zones_named(text) or (frozenset(_ZONE_WORDS) if unsaid else _NO_ZONES)
    grants = T.CHARACTERISTICS in line.touches and re.search(
        r"cards? .*\b(?:has|have|gains?)", text
    )
    return zones_named(text) if grants else _NO_ZONES


def may_permit(board: Board) -> frozenset[Zone]:
    """The zones in which an unread line of another object could make a play possible."""
    if not board.statics(Unread):
        return _NO_ZONES
    zones: set[Zone] = set()
    for _, line in bearing(board):
        zones |= _opened(line)
        if T.PERMITS in line.touches or "flash" in line.text:
            zones |= {Zone.HAND, Zone.COMMAND}
    return frozenset(zones)


def unread_in(board: Board) -> list[tuple[str, str]]:
    """Each card and line that could bear on the answer and cannot be read."""
    found = [(source.name, line.text) for source, line in bearing(board) if line.text]
    found += [(obj.name, line.text) for obj, line in _of_your_cards(board)]
    return list(dict.fromkeys(found))


def _of_your_cards(board: Board) -> Iterator[Line]:
    opened = {z for _, p in board.statics(Permission) if p.plays for z in p.plays.from_zones or ()}
    top = board.zone(YOU, Zone.LIBRARY)[:1] if Zone.LIBRARY in opened else ()
    for obj in (*board.seen, *board.effects, *top):
        card = obj.entry.card
        if card is None or (Unread not in obj.traits.by_kind and len(card.faces) == 1):
            continue
        yours = obj.controller == YOU
        for line in obj.traits.of(Unread):
            works = obj.zone in line.zones or obj in board.effects
            if T.OWN_ABILITY in line.touches and works and (yours or " may activate" in line.text):
                yield obj, line
        if yours and obj.zone not in (Zone.BATTLEFIELD, Zone.STACK) and obj not in board.effects:
            playable = obj.zone in (Zone.HAND, Zone.COMMAND, *opened) or obj.entry.exiled_by
            playable = playable or Permission in obj.traits.by_kind
            for index in range(len(card.faces)):
                for line in of_face(card, index).of(Unread):
                    leaves = T.OWN_CAST in line.touches and obj.zone in zones_named(line.text)
                    if line.touches & _OF_ITS_PLAY and (playable or leaves):
                        yield obj, line
