"""Which unread lines and unknown permanents could change a verdict.

A legal play is in doubt if a line could hinder it. An illegal one is in doubt only if, for every
reason against it, some line could take that reason away.
"""

from collections.abc import Iterator, Sequence

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import partition, players
from castable.board.mana import may_have_haste
from castable.board.objects import GameObject
from castable.board.printed import of_face
from castable.board.reasons import DOUBTS, Reason
from castable.casting.judging import applies, doubt_of
from castable.casting.proposal import Proposal
from castable.casting.unread_impact import UnreadImpact
from castable_models.oracle.clues import clues_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import OWN, Touches, Unread
from castable_models.vocabulary.casting import Activated, Permission
from castable_models.vocabulary.clues import ANY_ZONE, Clue, Clues
from castable_models.vocabulary.costs import RemoveCounters, Use
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Who, X, Zone

T = Touches
Line = tuple[GameObject, Unread]

_NO_ZONES: frozenset[Zone] = frozenset()
_OF_ITS_PLAY = frozenset({T.OWN_CAST, T.OWN_TARGETS})
_OF_ITS_CARD = _OF_ITS_PLAY | {T.OWN_ABILITY}
_FIXED_RULES = frozenset({"602.2", "113.6", "712.8", "723.3", "702.102a", "608.2g", "305.9"})
"""Another's ability, the wrong zone or part, or a prompt: only `_moves_ability` lifts any."""
_UNKNOWN = Reason("hidden", None, "An unknown permanent could change this.")
_LACKS = (
    Reason("mana", "601.2h", ""),
    Reason("cost", "601.2h", ""),
    Reason("targets", "601.2c", "", "any card"),
)


def weigh(board: Board, proposal: Proposal, reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """The doubts that could overturn the verdict that these definite reasons, or none, give."""
    subject, card = proposal.attempt.subject, proposal.object
    others = _lines_for(board, card) if board.statics(Unread) else []
    if not others and Unread not in subject.traits.by_kind and Unread not in card.traits.by_kind:
        return ()
    own = _own_lines(proposal)
    impact = UnreadImpact(board, proposal)
    definite = [reason for reason in reasons if reason.code not in DOUBTS]
    found: list[Line] = []
    if not definite:
        found += own
        found += [line for line in others if _could_hinder(line, impact)]
    for reason in definite:
        helpers = [line for line in own if _own_could_lift(line, reason, proposal)]
        helpers += [line for line in others if _could_lift(line, reason, impact)]
        if not helpers:
            return ()
        found += helpers
    return tuple(dict.fromkeys([_as_reason(source, line) for source, line in found]))


def may_excuse(board: Board, proposal: Proposal) -> bool:
    """False only if no unread line could make up for a lack of mana, objects or targets."""
    return any([weigh(board, proposal, (lack,)) for lack in _LACKS])


def other_ways_to_pay(board: Board, proposal: Proposal) -> list[Reason]:
    """The unread lines that could make up for mana or objects which a payment may not use."""
    lacks = [lack for lack in _LACKS if lack.code != "targets"]
    return [doubt for lack in lacks for doubt in weigh(board, proposal, (lack,))]


def against_mana_abilities(board: Board) -> tuple[Reason, ...]:
    """The unread lines that could keep you from using one, whether or not its mana is needed."""
    lines = [
        line
        for line in bearing(board)
        if not (line[1].aspect or _only_gives(line))
        if (T.LESS_MANA in line[1].touches and Clue.TAKES_AWAY in _clues(line))
        or (T.FORBIDS in line[1].touches and "activate" in _clues(line).actions)
    ]
    return tuple(dict.fromkeys([_as_reason(source, line) for source, line in lines]))


def _lines_for(board: Board, card: GameObject) -> list[Line]:
    """The lines that bear on a play of this card, without those of further copies of a source."""
    own = card if Unread in card.traits.by_kind else None
    lines: list[Line] | None = board.memo.get((_lines_for, own))
    if lines is None:
        found: dict[object, Line] = {}
        for line in bearing(board):
            source, unread = line
            entry = source.entry
            name = None if unread.aspect else entry.card  # Such a line says nothing of its card.
            key = unread, name, source.controller, source.zone, entry.attached_to, source is own
            found.setdefault(key, line)
        lines = board.memo[_lines_for, own] = list(found.values())
    return lines


def _clues(line: Line) -> Clues:
    return clues_of(line[1], line[0].entry.card)


def _as_reason(source: GameObject, line: Unread) -> Reason:
    return doubt_of(source, line) if line.text else _UNKNOWN


def bearing(board: Board) -> list[Line]:
    """The unread lines in force that could bear on plays other than their own card's."""
    found: list[Line] | None = board.memo.get(bearing) if board.statics(Unread) else []
    if found is None:
        lines = dict.fromkeys(board.statics(Unread))  # Many effects may grant one line.
        found = [(source, line) for source, line in lines if _is_in_force(board, source, line)]
        board.memo[bearing] = found
    return found


def _is_in_force(board: Board, source: GameObject, line: Unread) -> bool:
    if line.touches <= _OF_ITS_CARD:
        return False
    if line.helps is not Who.ANYONE and YOU not in players(line.helps, Context(board, source)):
        return False
    clues = clues_of(line, source.entry.card)
    if Clue.ON_OWN_EVENT in clues and line.touches == {T.LESS_MANA}:
        # Only its own mana ability could set it off before the play is complete.
        return source.controller == YOU and ManaAbility in source.traits.by_kind
    if line.touches == {T.MORE_MANA} and _lacks_its_fuel(board, source, clues):
        return False
    if line.touches == {T.MORE_MANA} and Clue.TAP_IN_COST in clues:
        entry, traits = source.entry, source.traits
        if entry.tapped or (entry.summoning_sick and traits.types >= {"creature"}):
            return not entry.tapped and may_have_haste(traits)
    return applies(board, source, None, line.condition, None) is not False


def _lacks_its_fuel(board: Board, source: GameObject, clues: Clues) -> bool:
    """Whether a mana ability's cost takes counters or other objects that are not there."""
    for part in clues.mana_cost:
        match part:
            case RemoveCounters(str(kind), 1, None) if kind not in dict(source.entry.counters):
                return True
            case Use(_, objects, X()) if clues.adds_x:
                if not any(partition(objects, Context(board, source))):
                    return True
    return False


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
    lines += [u for u in card.traits.of(Unread) if T.OWN_CAST in u.touches and card.zone in u.zones]
    if attempt.action == "land":
        lines = [line for line in lines if T.OWN_CAST in line.touches]
    return [(card, line) for line in dict.fromkeys(lines)]


def _own_could_lift(line: Line, reason: Reason, proposal: Proposal) -> bool:
    if T.OWN_CAST not in line[1].touches or reason.rule in ("723.3", "608.2g", "305.9"):
        return False
    clues = _clues(line)
    anything = Clue.ANY_WAY_TO_PLAY in clues
    match reason.code:
        case "permission":
            plays = anything or Clue.PLAYS in clues
            reached = proposal.attempt.zone in clues.zones or proposal.attempt.zone in line[1].zones
            return plays and reached and proposal.object.controller == YOU
        case "timing":
            return reason.rule not in ("305.1", "305.2") and (anything or Clue.HASTENS in clues)
        case "mana" | "cost" | "unpayable":
            return Clue.KEYWORD in clues or Clue.PRICES in clues
        case "targets":
            return Clue.KEYWORD in clues or Clue.TARGETS in clues
    return False


def _could_lift(line: Line, reason: Reason, play: UnreadImpact) -> bool:
    if line[1].aspect:
        convokes = "convoke" in play.proposal.attempt.subject.traits.keywords
        return reason.code == "mana" and (convokes or T.MORE_MANA in line[1].touches)
    touches, clues, proposal = line[1].touches, _clues(line), play.proposal
    if proposal.ability and _moves_ability(line, proposal.ability, play):
        return reason.rule == "113.6" or reason.code == "cost"
    if reason.rule in _FIXED_RULES:
        return False
    if Clue.BLANK in clues:
        return reason.code != "prohibited"
    cheaper = T.CHEAPER in touches and play.is_spoken_of(clues)
    if reason.code in ("mana", "cost", "unpayable") and Clue.PRICE_FROM_EXILE in clues:
        unpermitted = proposal.permission is None and proposal.ability is None
        if unpermitted and proposal.attempt.zone is Zone.EXILE:
            return True
    match reason.code:
        case "permission" if proposal.permission is None and proposal.ability is None:
            return proposal.attempt.zone in _opened(line) and play.is_reachable(line[0], clues)
        case "permission":
            return play.condition_reads(*line)
        case "timing":
            cue = Clue.MORE_USES if reason.rule in ("305.2", "606.3") else Clue.HASTENS
            fits = play.is_spoken_of(clues) or (
                T.CHARACTERISTICS in touches and Clue.FLASH in clues
            )
            return _may_allow(line) and reason.rule != "305.1" and fits and cue in clues
        case "prohibited" if reason.rule == "602.5b":
            return _may_allow(line) and Clue.MORE_USES in clues
        case "prohibited":
            silences = T.CHARACTERISTICS in touches and reason.card and Clue.LOSES in clues
            return bool(silences) or play.condition_reads(*line)
        case "targets":
            return (T.TARGETING in touches and bool(reason.card)) or play.targets_read(*line)
        case "unpayable":
            return cheaper and Clue.FREES in clues
        case "mana":
            # Permission to spend mana that comes with a permission is only for that permission.
            tied = T.PERMITS in touches and Clue.SPENDS_AS_THOUGH in clues
            covered = proposal.attempt.zone in _opened(line) and play.is_reachable(line[0], clues)
            more = T.MORE_MANA in touches and (not tied or covered)
            return cheaper or more or play.mana_reads(*line)
    return cheaper or (reason.rule == "302.6" and Clue.HASTE in clues) or play.costs_read(*line)


def _moves_ability(line: Line, ability: Activated, play: UnreadImpact) -> bool:
    """Whether it could let a keyword work, and take its card, from another zone (CR 702.170f)."""
    clues, zone = _clues(line), play.proposal.object.zone
    if zone in ability.zones or ability.keyword not in clues.allowed:
        return False
    return zone in _opened(line) and play.is_reachable(line[0], clues)


def _could_hinder(line: Line, play: UnreadImpact) -> bool:
    if line[1].aspect:  # Whatever reads it is undecided by itself.
        return False
    touches, clues = line[1].touches, _clues(line)
    if Clue.BLANK in clues or (T.FORBIDS in touches and play.could_be_banned(clues)):
        return True
    if play.proposal.attempt.action == "land":
        return False
    if Clue.SPLIT_SECOND in clues and play.responds_to_a_spell():  # CR 702.61a
        return True
    if T.DEARER in touches and play.could_be_dearer(line[0], clues):
        return True
    if T.LESS_MANA in touches and not _only_gives(line) and play.could_lose_mana(line[0], clues):
        return True
    # What shields only its own object is weighed when that object is chosen.
    if T.TARGETING in touches and Clue.SHIELDS_ITSELF not in clues and play.must_target():
        return True
    return play.could_be_spoiled(*line)


def _only_gives(line: Line) -> bool:
    """Whether it stands for an unstated land type of an object with no mana to lose (CR 305.7)."""
    source, unread = line
    if not unread.lacks or ManaAbility in source.traits.by_kind:
        return False
    twins = [each for each in source.traits.of(Unread) if each.text == unread.text]
    return any([T.OWN_CHARACTERISTICS in each.touches for each in twins])


def _may_allow(line: Line) -> bool:
    return T.PERMITS in line[1].touches or T.CHARACTERISTICS in line[1].touches


def _opened(line: Line) -> frozenset[Zone]:
    """The zones from which a line about other cards could let them be played."""
    clues = _clues(line)
    if T.PERMITS in line[1].touches:
        unsaid = Clue.HASTENS not in clues and Clue.MORE_USES not in clues
        return clues.zones or (ANY_ZONE if unsaid else _NO_ZONES)
    grants = _may_allow(line) and Clue.GRANTS_TO_CARDS in clues
    return clues.zones if grants else _NO_ZONES


def may_permit(board: Board) -> frozenset[Zone]:
    """The zones in which an unread line of another object could make a play possible."""
    if not board.statics(Unread):
        return _NO_ZONES
    zones: frozenset[Zone] | None = board.memo.get(may_permit)
    if zones is None:
        zones = _NO_ZONES
        for line in bearing(board):
            zones |= _opened(line)
            if _may_allow(line) and Clue.HASTENS in _clues(line):
                zones |= ANY_ZONE
        board.memo[may_permit] = zones
    return zones


def may_permit_of_others(board: Board) -> set[Zone]:
    """Those of these zones in which an opponent's cards could be meant."""
    zones: set[Zone] = set()
    for source, line in bearing(board):
        if T.PERMITS in line.touches:
            zones |= clues_of(line, source.entry.card).others_zones[source.controller == YOU]
    return zones


def unread_in(board: Board) -> list[tuple[str, str]]:
    """Each card and line that could bear on the answer and cannot be read."""
    return [(r.card or "", r.text or "") for r in doubts_in(board) if r.code == "unread"]


def doubts_in(board: Board) -> list[Reason]:
    """Those lines, and the hidden facts that leave the effect of some other line open."""
    lines = [*bearing(board), *_of_your_cards(board)]
    return list(dict.fromkeys([doubt_of(source, line) for source, line in lines if line.text]))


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
            if T.OWN_ABILITY not in line.touches or not works:
                continue
            if yours or "activate" in clues_of(line, card).allowed:
                yield obj, line
        if yours and obj.zone not in (Zone.BATTLEFIELD, Zone.STACK) and obj not in board.effects:
            playable = (
                obj.zone in (Zone.HAND, Zone.COMMAND) or obj.zone in opened or obj.entry.exiled_by
            )
            playable = playable or Permission in obj.traits.by_kind
            for index in range(len(card.faces)):
                for line in of_face(card, index).of(Unread):
                    permits = T.OWN_CAST in line.touches and obj.zone in clues_of(line, card).zones
                    if line.touches & _OF_ITS_PLAY and (playable or permits):
                        yield obj, line
