"""The one kind of Forge script that is read: a plain mana ability."""

import re

_COSTS = {"T": "{T}", "Sac<1/CARDNAME>": "Sacrifice this permanent"}
_KEYS = {"AB", "Cost", "Produced", "Amount", "SpellDescription"}


def mana_ability(script: str) -> str | None:
    """`AB$ Mana | Cost$ 1 T | Produced$ G` as a rules line; None for anything more."""
    pairs = (part.partition("$") for part in script.split("|"))
    values = {key.strip(): value.strip() for key, _, value in pairs}
    amount, produced = values.get("Amount", "1"), values.get("Produced", "")
    costs = [_cost(word) for word in values.get("Cost", "").split()]
    if values.get("AB") != "Mana" or set(values) - _KEYS or not re.fullmatch("[1-9]", amount):
        return None
    if not 0 < len(costs) < 10 or not all(costs):
        return None
    if produced == "Any" and amount == "1":
        mana = "one mana of any color"
    elif re.fullmatch("[WUBRGC](?: [WUBRGC]){0,9}", produced):
        mana = "".join(f"{{{letter}}}" for letter in produced.split()) * int(amount)
    else:
        return None
    return f"{', '.join(costs)}: Add {mana}."


def _cost(word: str) -> str:
    return f"{{{word}}}" if re.fullmatch("[0-9WUBRGC]", word) else _COSTS.get(word, "")
