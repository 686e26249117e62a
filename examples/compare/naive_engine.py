"""An engine that is wrong on purpose, for trying out `castable compare`.

    castable deal examples/compare/deck.txt --count 200 |
        castable compare - --engine "python examples/compare/naive_engine.py"

It counts untapped lands, and casts any card in hand whose mana value is no more than that. So it
forgets taxes, bans, colors, targets, mana from nonlands, and casting from the graveyard. It pays
with the first lands that it sees.
"""

import json
import sys

# A real engine has cards of its own. This one borrows Castable's, which are no public interface.
from castable_models.cards.catalog import find_card
from castable_models.mana import parse_mana_cost


def front(entry):
    return find_card(entry["card"])[0].faces[0]


def plays(position):
    you = position["you"]
    permanents = [entry for entry in you.get("battlefield", []) if "card" in entry]
    lands = [e["id"] for e in permanents if "Land" in front(e).type_line and not e.get("tapped")]
    is_main_phase = (
        position["active"] == "you" and "main" in position["step"] and not position.get("stack")
    )
    for entry in you.get("hand", []):
        if entry["card"] == "unknown":
            continue
        face = front(entry)
        play = {"card": face.name, "id": entry["id"], "zone": "hand"}
        cost = parse_mana_cost(face.mana_cost)
        if "Land" in face.type_line:
            if is_main_phase and not you.get("lands_played"):
                yield play | {"action": "land"}
        elif cost and cost.mana_value() <= len(lands):
            payment = {"tapped": lands[: cost.mana_value()]} | ({"x": 0} if cost.xs else {})
            if is_main_phase or "Instant" in face.type_line:
                yield play | {"action": "cast", "payment": payment}


for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = {"plays": list(plays(request["position"]))}
    except LookupError as error:
        reply = {"error": f"cannot set this up: {error}", "kind": "input"}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
