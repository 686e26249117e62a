"""Which plays a line that spends the most mana makes, and whose mana is worth counting."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import partition
from castable.board.objects import GameObject
from castable.casting.proposal import Announcement, Proposal
from castable.planning.idle import program_for
from castable.resolving import PaidPlay
from castable_models.oracle import guesses
from castable_models.position.state import YOU, Id
from castable_models.vocabulary import costs, effects
from castable_models.vocabulary.effects import Instruction, Instructions, Program
from castable_models.vocabulary.terms import YOURS, Zone, walk

Activation = tuple[Id, str]
"""An object, and the text of one of its abilities."""

_ADDING_UP = (
    *(effects.Draw, effects.Create, effects.AddCounters, effects.Damage, effects.Life),
    *(effects.Put, effects.Search, effects.Mill, effects.Discard),
)


@lru_cache(maxsize=1024)
def _flat(do: Instructions) -> Instructions:
    return tuple(term for term in walk(do) if isinstance(term, Instruction))


def _instructions(program: Program, modes: Sequence[int]) -> Iterator[Instructions]:
    """The text's own, and those of each chosen mode."""
    yield _flat(program.do)
    yield from (_flat(program.modes[number - 1]) for number in modes if program.modes)


def _harms(instruction: Instruction) -> bool:
    match instruction:
        case effects.Act():
            taking = ("counter", "destroy", "sacrifice", "discard", "exile_graveyard")
            return instruction.verb in taking or instruction.verb == "tap"
        case effects.Put():
            return instruction.to not in ("battlefield", "tapped")
        case effects.Lasting():
            return guesses.may_kill_or_strip(instruction)
        case effects.AddCounters():
            return "/-" in instruction.kind
        case effects.Life():
            return instruction.change == "lose"
        case effects.NotModelled():
            return guesses.harms_its_target(instruction)
    return isinstance(instruction, effects.Damage | effects.Discard)


def _helps(instruction: Instruction) -> bool:
    if isinstance(instruction, effects.Lasting):
        return guesses.is_boost(instruction) and not guesses.may_shrink(instruction)
    return isinstance(instruction, effects.AddCounters) and instruction.kind == "+1/+1"


def _pick(instruction: Instruction) -> effects.Pick | None:
    pick: effects.Pick | None = getattr(instruction, "what", getattr(instruction, "who", None))
    return pick


def _is_aimed(instruction: Instruction) -> bool:
    if isinstance(instruction, effects.NotModelled):
        return guesses.has_target(instruction)
    return isinstance(_pick(instruction), effects.Targeted)


def is_self_defeating(board: Board, proposal: Proposal, announcement: Announcement) -> bool:
    """Whether it harms your side, helps only an opponent's, or is aimed at nothing."""
    attempt, program = announcement.attempt, program_for(proposal)
    if program is None:
        return attempt.action == "cast" and _is_second_legend(board, attempt.subject)
    parts = list(_instructions(program, announcement.modes))
    aimed = [each for part in parts for each in part if _is_aimed(each)]
    if not attempt.targets and aimed and len(aimed) == sum(map(len, parts)):
        return True
    sides = [
        aim == YOU if isinstance(aim, int) else aim.controller == YOU
        for aim in attempt.targets
        if isinstance(aim, int) or aim.zone in (Zone.BATTLEFIELD, Zone.STACK)
    ]
    harms = [each for part in parts if not _gives_back(part) for each in part if _harms(each)]
    harmful = {_pick(each) or each for each in harms if _is_aimed(each)}
    others = {_pick(each) or each for each in aimed} - harmful
    if harmful and sum(sides) > _yours_by_right(proposal) + len(others):
        return True
    if sides and not any(sides) and not harmful and any(map(_helps, aimed)):
        return True
    context = Context(board, attempt.subject, attempt)
    return any(_sweeps_your_side(_pick(each), context) for each in harms)


def _yours_by_right(proposal: Proposal) -> int:
    """In a fight, the creature that deals the damage is a target too."""
    return len(proposal.targeting.targets) > 1 and any(
        YOURS in walk(target) for target in proposal.targeting.targets
    )


def _gives_back(part: Instructions) -> bool:
    """A blink returns what it takes, and whoever loses life to draw has the cards."""
    return any(
        (isinstance(each, effects.Put) and not _harms(each))
        or (isinstance(each, effects.Draw) and _is_aimed(each))
        for each in part
    )


def _sweeps_your_side(pick: effects.Pick | None, context: Context) -> bool:
    if not isinstance(pick, effects.Every) or pick.objects.zones != (Zone.BATTLEFIELD,):
        return False
    hit = [obj.controller == YOU for obj in partition(pick.objects, context)[0]]
    return 2 * sum(hit) >= len(hit)


def _is_second_legend(board: Board, spell: GameObject) -> bool:
    """One of the two would go to the graveyard (CR 704.5j)."""
    return "legendary" in spell.traits.types and any(
        obj.name == spell.name for obj in board.zone(YOU, Zone.BATTLEFIELD)
    )


def counted_once(proposal: Proposal) -> Activation | None:
    """An ability that mana alone can repeat, and whose effects do not add up."""
    ability, program = proposal.ability, program_for(proposal)
    if ability is None or program is None:
        return None
    if not all(isinstance(cost, costs.PayMana) for cost in ability.cost):
        return None
    if any(isinstance(term, _ADDING_UP) for term in walk((program.do, program.modes))):
        return None
    return proposal.object.id, ability.text


def taps_what_it_animates(move: PaidPlay) -> bool:
    source = move.proposal.object.id
    return counted_once(move.proposal) is not None and any(
        part.do == "tap" and part.id == source for step in move.steps for part in step.costs
    )
