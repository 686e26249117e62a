"""A game in motion, between one moment of priority and the next.

Rules are written as if every choice had one answer. `branches` runs them again for each other one.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, repeat, tee
from random import Random
from typing import Any, Final, TypeVar

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.budget import WORK, OutOfWorkError, Share, spend
from castable.game import edits
from castable.game.snapshot import Snapshot
from castable.game.watchers import Watcher, watchers
from castable.referee.symmetry import alike, singled_out, splits
from castable.resolving.decision import Decision
from castable.structs import MutableStruct, ValueStruct, replace
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import PLAYER_ZONES, YOU, Effect, Entry, GameState, Id, Player
from castable_models.vocabulary.effects import Reach, Trigger
from castable_models.vocabulary.terms import Zone

T = TypeVar("T")

_STACK: Final = Zone.STACK

_Splits = dict[Hashable, Iterator[tuple[int, ...]]]
"""The ways to choose from groups of some sizes, as far as any branch has worked them out."""

WORK_PER_OBJECT = 100
"""What it costs the budget to make, move or copy one object."""


class Gap(ValueStruct):
    """Something that should have happened, or might have, and is not modelled."""

    card: str
    text: str
    reach: Reach = Reach.ANYTHING
    optional: bool = False
    """What did happen is one of the things that you may choose."""
    hidden: bool = False
    """An unknown card, and not unread text, is the cause."""
    limit: bool = False
    """It is understood, but too large to carry out or to list."""


class Pending(MutableStruct):
    """An ability that has triggered and is not yet on the stack (CR 603.3)."""

    trigger: Trigger
    owner: GameObject
    source: Id | None
    cause: Id | None
    x: int = 0

    def forget(self, gone: set[Id]) -> None:
        self.source = None if self.source in gone else self.source
        self.cause = None if self.cause in gone else self.cause


Grouping = Callable[[Board, Sequence[GameObject]], list[list[GameObject]]]


class _ShareOrGap:
    __slots__ = ("_card", "_gaps", "_share", "_text")

    def __init__(self, gaps: list[Gap], card: str, text: str) -> None:
        self._gaps, self._card, self._text, self._share = gaps, card, text, Share(WORK // 2)

    def __enter__(self) -> None:
        self._share.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        self._share.__exit__()
        if not isinstance(error, OutOfWorkError):
            return False
        self._gaps.append(Gap(self._card, self._text, limit=True))
        spend(1)  # This raises again if the question's own work or time is gone.
        return True


class Game:
    """The latest snapshot, and the choices and gaps on the way to it from the `start` board."""

    def __init__(self, board: Board, script: Sequence[int] = ()) -> None:
        self.start, self.now = board, Snapshot(board.state, [board])
        self.script = script
        """The option to take at each choice."""
        self.taken: list[tuple[int, int]] = []
        """The options taken, each with how many are known of."""
        self.asked_at: list[int] = []
        """For each of those, how many decisions came before it."""
        self.grouping: Grouping | None = None
        """A search may know more objects to be interchangeable than the rules do."""
        self.decisions: list[Decision] = []
        self.gaps: list[Gap] = []
        self.pending: list[Pending] = []
        self.untapped: list[Id] = []
        """Permanents that an effect untapped although they were not tapped."""
        self.offered: list[tuple[Any, int]] = []
        """Each `PaidPlay` that was cast during a resolution, with the mana spent on it."""
        self.unseen = False
        """An unknown card has come into view."""
        self.beaten: set[int] = set()
        """The players who lose by an effect, or by a draw from an empty library (CR 704.5b)."""
        self.touched: set[Id] = set()
        """What deathtouch has damaged since state-based actions were last done (CR 704.5h)."""
        self.chance: Random | None = None
        """Deals the cards that come from a shuffled library. Without it they are unknown."""
        self.lost = False
        self.won = False
        self._ids: set[Hashable] | None = None
        self.splits: _Splits = {}
        self.listed: dict[Hashable, Any] = {}
        """Other options that are dear to work out, and that all branches share."""
        self._next_ids: dict[str, int] = {}

    @property
    def state(self) -> GameState:
        return self.now.state

    @state.setter
    def state(self, state: GameState) -> None:
        self.now = self.now.with_state(state)

    @property
    def board(self) -> Board:
        return self.now.board

    def holds(self, obj: GameObject) -> bool:
        """Whether it is still in the zone in which it was."""
        id, state = obj.entry.id, self.now.state
        if obj.zone is _STACK:
            return id in [item.entry.id for item in state.stack]
        for player in state.players:
            for entry in getattr(player, obj.zone, ()):
                if entry.id == id:
                    return True
        return False

    def known_board(self, state: GameState) -> Board | None:
        """The board of this state, if it has been worked out already."""
        return self.now.known_board if state is self.state else None

    def watchers(self, name: str) -> list[Watcher]:
        """The cards that wait for this event."""
        return watchers(self.now.state, self.start, name)

    def player(self, number: int) -> Player:
        return self.now.state.players[number]

    def change(self, number: int, **changes: Any) -> None:
        self.now = self.now.with_state(edits.with_player(self.now.state, number, **changes))

    def add_effects(self, number: int, *effects: Effect) -> None:
        self.change(number, effects=self.player(number).effects + effects)

    def effects_saying(self, *texts: str) -> list[Effect]:
        """The effects in force, whoever has them, whose text is one of these."""
        return [e for player in self.now.state.players for e in player.effects if e.text in texts]

    def is_marked(self, id: Id, *texts: str) -> bool:
        """Whether the object is the target of an effect whose text is one of these."""
        return any([effect.target == id for effect in self.effects_saying(*texts)])

    def change_entry(self, obj: GameObject, **changes: Any) -> None:
        self.state = edits.with_entry(self.state, obj, **changes)

    def change_on_stack(self, id: Id, **changes: Any) -> None:
        stack = [replace(e, **changes) if e.entry.id == id else e for e in self.state.stack]
        self.state = replace(self.state, stack=tuple(stack))

    def count(self, key: str, player: int = YOU, amount: int = 1) -> None:
        """Add to a player's `this_turn`."""
        self.state = edits.counted(self.state, (key,), player, amount)

    def forget(self, gone: set[Id]) -> None:
        """Nothing refers to these objects any more (CR 400.7)."""
        if not gone:
            return
        for item in self.now.state.stack:
            is_short = len(item.targets) > 1 and not gone.isdisjoint(item.targets)
            card = item.entry.card
            if is_short and card and facts_of(card, item.entry.face).divides:
                self.gaps.append(Gap(card.name, "the share of a target that has left", hidden=True))
        self.now = self.now.with_state(edits.unlinked(self.now.state, gone))
        for pending in self.pending:
            pending.forget(gone)

    def entries(self) -> list[Entry]:
        found = [item.entry for item in self.state.stack]
        for player in self.state.players:
            for zone in PLAYER_ZONES:
                found += getattr(player, zone)
            found += player.shuffled
            if player.companion:
                found.append(player.companion)
        return found

    def new_id(self, kind: str) -> str:
        if self._ids is None:
            self._ids = {entry.id for entry in self.entries()}
            self._ids.update(player.id for player in self.state.players)
            self._ids.update(item.entry.id for item in self.start.state.stack)
        number = self._next_ids.get(kind, 1)
        while f"{kind}-{number}" in self._ids:
            number += 1
        self._next_ids[kind] = number + 1
        return f"{kind}-{number}"

    def choose(self, options: Iterable[T], player: int = YOU) -> T:
        """One of the options, of which the first is the default. Others' choices are unknown.

        They are worked out only as far as the one after that which is chosen.
        """
        depth = len(self.taken)
        index = self.script[depth] if depth < len(self.script) else 0
        spend(index // 20)
        known = list(islice(options, index + 2))
        if len(known) == 1:
            return known[0]
        if player != YOU:
            raise Undecided("hidden", None, "an opponent's choice")
        if index >= len(known):  # The script is of a game in which other sources were tapped.
            raise Undecided("hidden")
        self.taken.append((index, len(known)))
        self.asked_at.append(len(self.decisions))
        return known[index]

    def within_budget(self, card: str, text: str) -> "_ShareOrGap":
        """What takes more than a share of the budget is left undone, and named as a gap."""
        return _ShareOrGap(self.gaps, card, text)

    def groups(self, objects: Sequence[GameObject]) -> list[list[GameObject]]:
        if self.grouping:
            return self.grouping(self.board, objects)
        return alike(objects, referred_to(self.state))

    def choose_some(
        self,
        objects: Sequence[GameObject],
        least: int,
        most: int | None,
        player: int = YOU,
        usual: Sequence[GameObject] | None = None,
    ) -> list[GameObject]:
        """As many as there are, if that is fewer than `least` (CR 609.3).

        The `usual` choice comes first, and then the others with the most.
        """
        most = len(objects) if most is None else min(most, len(objects))
        if least >= len(objects):
            return list(objects)
        groups = self.groups(objects)
        sizes = tuple(map(len, groups))
        if (sizes, least, most) not in self.splits:
            each = chain.from_iterable(map(splits, range(most, least - 1, -1), repeat(sizes)))
            (self.splits[sizes, least, most],) = tee(each, 1)
        options = copy(self.splits[sizes, least, most])
        if usual is not None:
            first = tuple([len([obj for obj in group if obj in usual]) for group in groups])
            options = chain([first], filter(first.__ne__, options))
        split = self.choose(options, player)
        return [obj for group, count in zip(groups, split, strict=True) for obj in group[:count]]

    def at_random(self, objects: Sequence[GameObject], count: int) -> list[GameObject]:
        """Raises Undecided if they differ and there is no seed."""
        if len(objects) <= count or len(alike(objects, referred_to(self.state))) == 1:
            return list(objects[:count])
        if self.chance is None:
            raise Undecided("hidden")
        return self.chance.sample(objects, count)

    def decide(
        self,
        card: str,
        choice: str,
        chosen: Sequence[GameObject | int] = (),
        answer: str | None = None,
    ) -> None:
        ids = [self.player(c).id if isinstance(c, int) else c.id for c in chosen]
        names = [str(self.player(c).id) if isinstance(c, int) else c.name for c in chosen]
        self.decisions.append(Decision(card, choice, tuple(ids), tuple(names), answer))


def referred_to(state: GameState) -> frozenset[Id]:
    """The objects that something points to. No copy can stand in for one."""
    links = [id for item in state.stack for id in (item.source, item.cause) if id is not None]
    return singled_out(state, links)


def branches(board: Board, act: Callable[[Game], None]) -> Iterator[Game]:
    """The game after `act`, for each way to make its choices. The first takes every default."""
    script: list[int] = []
    shared: _Splits = {}
    listed: dict[Hashable, Any] = {}
    while True:
        spend(200 + 2 * len(board.seen))
        game = Game(board, script)
        game.splits, game.listed = shared, listed
        act(game)
        yield game
        taken = list(game.taken)
        while taken and taken[-1][0] + 1 == taken[-1][1]:
            taken.pop()
        if not taken:
            return
        script = [index for index, _ in taken]
        script[-1] += 1
