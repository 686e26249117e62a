"""One look at the battlefield: how much mana there is, and which colours are wanted."""

from operator import itemgetter

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds
from castable.board.mana import reads_payment, taps, yields
from castable.board.objects import GameObject
from castable.structs import KeyStruct
from castable.worth.losses import Loss
from castable.worth.profile import mana_in, profile
from castable_models.mana import COLOR_WORDS, COLORS, type_bits
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary.costs import PayLife, PayMana, TapSymbol
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import ManaAbility, ManaReplacement, TapTrigger
from castable_models.vocabulary.terms import Zone

COLOR_NAMES = {letter: word for word, letter in COLOR_WORDS.items()}
_BATTLEFIELD = Zone.BATTLEFIELD
_RESTRICTED_MANA = 6
_COLORLESS_MANA = 7
_MOST_COLORS = 3
_SHARE = itemgetter(1)
_PLENTY = 40
"""More mana from one source makes no difference to an estimate."""


class Output(KeyStruct):
    """The mana that a permanent could make, less what that costs."""

    by_tapping: int = 0
    """With the abilities that cost it least."""
    colors: str = ""
    is_restricted: bool = False
    """In what it may be spent on, or in that other mana must be spent to make it."""
    most: int = 0
    """With any one ability."""
    supply: str = ""
    """Each colour, as often as it could make it."""
    hurts: bool = False
    """Each of its colours costs life."""


_NOTHING = Output()


class Survey:
    """What all terms ask about your side of the board. The mana is an estimate."""

    __slots__ = (
        *("_boosted", "_losses", "_most_wanted", "_outputs", "_shares", "active_others"),
        *("board", "knows_library", "lands", "mana", "sources", "sources_differ", "supply"),
    )

    def __init__(self, board: Board) -> None:
        self.board = board
        self._boosted = bool(board.statics(ManaReplacement))
        for _, trigger in board.statics(TapTrigger):
            self._boosted = self._boosted or bool(trigger.adds)
        self._outputs: dict[GameObject, Output] = {}
        self._losses: dict[Output, Loss] = {}
        self._shares: dict[str, float] | None = None
        self._most_wanted: list[tuple[str, float]] | None = None
        self.knows_library = False
        self.active_others: list[GameObject] = []
        """Anyone's permanents whose profile `affects_others`."""
        lands, mana, supply, sources = 0, 0, "", []
        for obj in board.objects(_BATTLEFIELD):
            known = profile(obj)
            if known.affects_others:
                self.active_others.append(obj)
            if obj.controller != YOU:
                continue
            lands += known.is_land
            if obj.entry.tapped or ManaAbility not in obj.traits.by_kind:
                continue
            if not (known.is_creature and is_sick(obj)):
                output = self.output(obj)
                mana += output.most
                supply += output.supply
                sources.append((output.supply, output.most))
        for floating in board.state.players[YOU].mana_pool:
            mana += 1
            supply += floating.type
            sources.append((floating.type, 1))
        self.lands = lands
        self.mana = mana
        self.supply = supply
        """Each colour, as often as it could be made."""
        sources = [source for source in sources if source[1]]
        self.sources = [(type_bits(colors), amount) for colors, amount in sources]
        """The colours of each source, and how much it could make."""
        self.sources_differ = any([source != sources[0] for source in sources])

    def output(self, obj: GameObject) -> Output:
        """What the permanent could make if it were untapped."""
        found: Output | None = None if self._boosted else obj.traits.notes.survey
        found = found or self._outputs.get(obj)
        if found is None:
            found = self._outputs[obj] = _output(self.board, obj)
            if not self._boosted and footprint(obj.traits.of(ManaAbility)).is_fixed:
                obj.traits.notes.survey = found
        return found

    def shares(self) -> dict[str, float]:
        """How much the cards to come will want each colour, where the most wanted is 1."""
        if self._shares is None:
            you = self.board.state.players[YOU]
            letters = _colors(you.shuffled + you.library + you.library[:1] * 3)
            self.knows_library = bool(letters)
            letters = letters or _colors(you.hand + you.graveyard + you.battlefield + you.command)
            counts = [letters.count(color) for color in COLORS]
            most = max(counts)
            self._shares = {c: n / most for c, n in zip(COLORS, counts, strict=True) if n}
        return self._shares

    def most_wanted(self) -> list[tuple[str, float]]:
        """The few colours with the greatest shares."""
        if self._most_wanted is None:
            self._most_wanted = sorted(self.shares().items(), key=_SHARE, reverse=True)
        return self._most_wanted[:_MOST_COLORS]

    def of_mana(self, output: Output) -> Loss:
        """The loss of not having this mana to make later."""
        found = self._losses.get(output)
        if found is None:
            found = self._losses[output] = self._of_mana(output)
        return found

    def _of_mana(self, output: Output) -> Loss:
        if output.is_restricted:
            return Loss(_RESTRICTED_MANA * output.by_tapping)
        shares, best, others, why = self.shares(), 0, 0, ""
        for color in output.colors:
            share, weight = shares.get(color), 1
            if share:
                weight = 2 + (share > 0.5) + (self.supply.count(color) == 1)
                if share == 1 and self.knows_library:
                    why = leaves_color(color)
            others += (min(weight, best) + 1) // 2
            best = max(weight, best)
        pain = output.hurts * min(1 if others else 2, best)
        return Loss((_COLORLESS_MANA + best) * output.by_tapping + others - pain, why)


def leaves_color(color: str) -> str:
    """The phrase for a payment that leaves this colour."""
    return f"leaves {COLOR_NAMES[color]} mana for the cards to come"


def is_sick(obj: GameObject) -> bool:
    """Whether, as a creature, it can neither attack nor pay {T} (CR 302.6)."""
    return obj.entry.summoning_sick and "haste" not in obj.traits.keywords


def _colors(entries: tuple[Entry, ...]) -> str:
    """The colour identities of the spells among these, in one string."""
    return "".join([e.card.color_identity for e in entries if e.card and e.card.faces[0].mana_cost])


def _output(board: Board, obj: GameObject) -> Output:
    ranked: list[tuple[bool, bool, int]] = []
    colors: set[str] = set()
    most, painless, needs_mana = 0, False, True
    usable: set[str] = set()
    for ability in obj.traits.of(ManaAbility):
        made, types = _made(board, obj, ability)
        if not made:
            continue
        net = made - mana_in(ability.cost)
        most, needs_mana = max(most, net), needs_mana and net < made
        colors.update(types)
        if net > 0 and ability.restriction is None and types != "C":
            usable.update(types)
            hurts = ability.damage or any(isinstance(c, PayLife) for c in ability.cost)
            painless = painless or not hurts
        if taps(ability):
            is_plain = all(isinstance(c, TapSymbol | PayMana | PayLife) for c in ability.cost)
            ranked.append((ability.restriction is None, is_plain, max(net, 0)))
    if not (ranked or most):
        return _NOTHING
    is_free, _, by_tapping = max(ranked, default=(True, True, 0))
    supply = "".join(c * min(max(most, 1), _PLENTY) for c in COLORS if c in colors)
    free = "".join(color for color in COLORS if color in usable) if ranked else ""
    is_restricted = needs_mana or not is_free
    return Output(min(by_tapping, _PLENTY), free, is_restricted, most, supply, not painless)


def _made(board: Board, obj: GameObject, ability: ManaAbility) -> tuple[int, str]:
    """The most mana that one activation makes, and the types that it may have."""
    if Zone.BATTLEFIELD not in ability.zones or reads_payment(ability):
        return 0, ""
    try:
        found = yields(board, obj, ability) if holds(ability.condition, Context(board, obj)) else []
    except Undecided:
        return 0, ""
    most = max((each.amount for each in found), default=0)
    return most, "".join({mana.types for each in found for mana, _ in each.lots})
