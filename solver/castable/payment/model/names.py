"""What the model's variables and constraints are called."""

from castable.payment.problem import SLOT, SLOT_BITS, Bill, Demand, Move, Source


class Names:
    """Names by number. `encode.names` has those that a player can read."""

    def place(self, place: int) -> str:
        return f"place {place >> SLOT_BITS}.{place & SLOT}"

    def move(self, demand: Demand, move: Move) -> str:
        return self.place(move.place)

    def demand(self, demand: Demand) -> str:
        return "objects"

    def mana(self, mask: int) -> str:
        """One kind of mana, or a choice between several."""
        return f"mana {mask:x}"

    def symbol(self, mask: int) -> str:
        return f"symbol {mask:x}"

    def source(self, source: Source) -> str:
        return f"source of group {source.origin.group}"

    def bill(self, bill: Bill) -> str:
        return "a cost"
