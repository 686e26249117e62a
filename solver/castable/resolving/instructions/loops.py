"""Instructions that are followed once for each of some players or objects."""

from castable.board.objects import GameObject
from castable.budget import spend
from castable.resolving.game import WORK_PER_OBJECT
from castable.resolving.run import Run, handles
from castable.resolving.zones import send
from castable.structs import replace
from castable_models.position.state import Id
from castable_models.vocabulary.effects import Again, Every, ForEach, ForPlayers, KeepOnly, Process
from castable_models.vocabulary.terms import YOURS, narrowed


@handles(ForPlayers)
def _for_players(run: Run, loop: ForPlayers) -> None:
    """CR 101.4. What all of them have acted on is then spoken of together."""
    state = run.game.state
    seats = sorted(run.seats(loop.who), key=lambda seat: (seat - state.active) % len(state.players))
    it, that, was = run.it, run.that, run.as_it_was
    spoken: list[GameObject] | None = None
    able = set()
    for seat in seats:
        run.it, run.that, run.as_it_was, run.done = it, that, was, True
        for instruction in loop.do:
            run.players = [seat]
            run.follow((instruction,))
        if run.that is not that:
            spoken = [*(spoken or ()), *run.that]
        if run.done:
            able.add(seat)
    if spoken is not None and len(seats) > 1:
        run.speak_of(spoken)
    run.players, run.memory.able, run.done = seats, able, bool(able)


@handles(ForEach)
def _for_each(run: Run, loop: ForEach) -> None:
    """Each is as it was when the list was made (CR 608.2h)."""
    objects = run.as_they_were(loop.what)
    spend(len(objects) * WORK_PER_OBJECT)
    brought_up = False
    for obj in objects:
        if run.current(obj) is None and run.game.board.by_id(obj.id):
            run.follow_to_new_zone([obj])
        else:
            run.speak_of([obj])
        run.players = []
        run.follow(loop.do)
        brought_up |= [each.id for each in run.that] != [obj.id]
    run.speak_of(objects)
    run.lost_track = brought_up


@handles(Process)
def _process(run: Run, process: Process) -> None:
    """Each round has its own "this way"."""
    run.memory.again = True
    while run.memory.again:
        spend(10 * WORK_PER_OBJECT)
        run.memory.again, run.memory.deeds = False, []
        run.follow(process.do)


@handles(Again)
def _again(run: Run, _: Again) -> None:
    run.memory.again = True


@handles(KeepOnly)
def _keep_only(run: Run, keep: KeepOnly) -> None:
    """CR 101.4: all choose, and then all sacrifice at once. One permanent may be picked twice."""
    sacrificed: list[GameObject] = []
    for seat in run.seats(keep.who):
        chooser, kept = run.controller if keep.you_choose else seat, set[Id]()
        for choice in keep.choices:
            own = replace(choice, objects=narrowed(choice.objects, YOURS))
            verb = "keep" if chooser == seat else "leave"
            kept |= {obj.id for obj in run.choose(own, verb, seat, chooser)}
        theirs = run.candidates(Every(narrowed(keep.among, YOURS)), seat)
        sacrificed += [obj for obj in theirs if obj.id not in kept]
    send(run.game, sacrificed, "graveyard", "sacrifice")
