"""Invented games in Forge's and Arena's formats."""

import io
import json

from castable_models.cards.importer import import_cards
from castable_models.position.files import read_documents


def _card(name, cost, type_line, text="", **more):
    return {"name": name, "mana_cost": cost, "type_line": type_line, "oracle_text": text} | more


def _creature(name, cost, text="", kind="Elf"):
    return _card(name, cost, f"Creature — {kind}", text, power="1", toughness="1")


def _faced(layout, *faces):
    return {"name": " // ".join(f["name"] for f in faces), "layout": layout, "card_faces": faces}


CARDS = [
    _creature("Moss Tender", "{G}", "{T}: Add {G}."),
    _creature("Cellar Rat", "{B}", kind="Rat"),
    _creature("Shy Elf", "{2}{G}", "Morph {G}"),
    _card("Spark", "{R}", "Instant", "Spark deals 1 damage to any target."),
    _card("Hush", "{W}", "Instant", "Your opponents can't cast spells this turn."),
    _card("Wander", "{G}", "Sorcery", "You may play an additional land this turn."),
    _card("Peek", "{R}", "Sorcery", "Exile the top card of a library. You may play it this turn."),
    _card("Gust", "{W}", "Instant", "Airbend target creature."),
    _card("Graft", "{G}", "Instant", 'Target creature gains "{T}: Add {G}{G}." until end of turn.'),
    _card("Odd Gift", "{G}", "Instant", 'Target creature gains "{T}: Add {R}." and "{T}: Scry 1."'),
    _card(
        "Hatch", "{G}", "Sorcery",
        'Create a 0/1 colorless Egg creature token with "Sacrifice this token: Add {C}."',
    ),
    _card("Tin Sword", "{1}", "Artifact — Equipment", "Equipped creature gets +1/+0.\nEquip {1}"),
    _card(
        "Kin Banner", "{2}", "Artifact",
        "As this artifact enters, choose a creature type.\n"
        "Spells you cast of the chosen type cost {1} less to cast.",
    ),
    _card(
        "Vesna", "{2}{U}", "Legendary Planeswalker — Vesna",
        '+1: Scry 1.\n−6: You get an emblem with "Spells you cast cost {1} less to cast."',
        loyalty="3",
    ),
    _faced(
        "split",
        _card("Pantry", "{G}", "Enchantment — Room", "When you unlock this door, scry 1."),
        _card("Attic", "{1}{G}", "Enchantment — Room", "When you unlock this door, scry 2."),
    ),
    _faced(
        "adventure",
        _creature("Page", "{1}{G}", kind="Human"),
        _card("Errand", "{G}", "Sorcery — Adventure", "You gain 1 life."),
    ),
    _faced("transform", _creature("Cub", "{G}", kind="Wolf"), _creature("Den Mother", "")),
    _card(
        "Eldrazi Spawn", "", "Token Creature — Eldrazi Spawn", "Sacrifice this creature: Add {C}.",
        layout="token", power="0", toughness="1",
    ),
]  # fmt: skip
NAMES = ["Forest", "Mountain", *(card["name"] for card in CARDS[:-1]), "Errand", "Den Mother"]
GRP = {name: number for number, name in enumerate(NAMES, 7000)}
ID_TABLE = "".join(f"{number}\t{name}\n" for name, number in GRP.items())


def fill_store():
    cards = "".join(json.dumps({"layout": "normal"} | card) + "\n" for card in CARDS)
    for text in (cards, ID_TABLE):
        import_cards(io.BytesIO(text.encode()), "sample")


def documents(text, name="sample.txt"):
    return list(read_documents(name, text.encode()))


PUZZLE = """\
[metadata]
Name:Tending the Moss
Goal:Win
Description:Cast both. Your life=1 is enough.
[state]
turn=4
ActivePlayer=Human
ActivePhase=Main1
HumanLife=1
AILife=7
humanlandsplayed=1
humanmanapool=R
humancounters=ENERGY=2
humanhand=Spark|Set:XYZ; Page; Forest
humanbattlefield=Forest|Tapped;Forest;Moss Tender|Id:1|Counters:P1P1=2;Tin Sword|AttachedTo:1
humanlibrary=Mountain;Spark
aibattlefield=t:Myr,P:1,T:1,Cost:no cost,Types:Artifact-Creature-Myr,Keywords:Flying,Image:c_1_1_myr
aigraveyard=Cellar Rat
"""

ZONES = {"Command": 26, "Stack": 27, "Battlefield": 28, "Exile": 29, "Limbo": 30}
OWNED = {"Hand": 31, "Library": 32, "Graveyard": 33, "Sideboard": 34}
_BY_NAME = {f["name"]: f for c in CARDS for f in (c, *c.get("card_faces", ()))}


def zone_id(zone, seat=1):
    return ZONES.get(zone) or OWNED[zone] + 4 * (seat - 1)


def note(kinds, by=0, on=(), **details):
    return {
        "affectorId": by,
        "affectedIds": list(on),
        "type": [f"AnnotationType_{kind}" for kind in kinds.split()],
        "details": [
            {"key": key, "valueString" if isinstance(value, str) else "valueInt32": [value]}
            for key, value in details.items()
        ],
    }


def typed(line):
    types, _, subtypes = line.partition(" — ")
    words = types.split()
    return {
        "superTypes": [f"SuperType_{w}" for w in words if w in ("Basic", "Legendary")],
        "cardTypes": [f"CardType_{w}" for w in words if w not in ("Basic", "Legendary")],
        "subtypes": [f"SubType_{word}" for word in subtypes.split()],
    }


def _printed(name):
    card = _BY_NAME.get(name, {"type_line": f"Basic Land — {name}"})
    face = card.get("card_faces", [card])[0]
    words = {"W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green"}
    colors = [f"CardColor_{word}" for c, word in words.items() if c in face.get("mana_cost", "")]
    sizes = {key: {"value": int(face[key])} for key in ("power", "toughness") if key in face}
    known = {"grpId": GRP[name], "name": GRP[name] + 50_000, "color": colors}
    return known | typed(face["type_line"]) | sizes


class Match:
    """Plays out a game as Arena logs it: a whole state, then diffs. Seat 1 is the log's player."""

    def __init__(self):
        self.lines, self.state_id, self.last_id = [], 0, 100
        self.things, self.lasting = {}, []
        self.zones = {zone_id(zone): [] for zone in ZONES}
        self.zones |= {zone_id(zone, seat): [] for zone in OWNED for seat in (1, 2)}
        self.players = {seat: {"systemSeatNumber": seat, "lifeTotal": 20} for seat in (1, 2)}
        self.turn = {"activePlayer": 1}
        self._sent, self._events = {}, []
        self.send(type="GameStateType_Full", gameInfo={"stage": "GameStage_Start"})
        self.next_turn(1)

    @property
    def text(self):
        return "".join(self.lines)

    def points(self):
        return documents(self.text)

    def log(self, *messages):
        event = {"transactionId": "t-secret", "greToClientEvent": {"greToClientMessages": messages}}
        head = "[UnityCrossThreadLogger]1/2/2026 3:04:05 PM: Match to SECRET42: GreToClientEvent"
        self.lines.append(f"{head}\n{json.dumps(event)}\n")

    def send(self, **fields):
        self.state_id += 1
        kinds = {
            zone_id(z, seat): (z, seat * (z in OWNED)) for z in ZONES | OWNED for seat in (1, 2)
        }
        state = {
            "players": list(self.players.values()),
            "zones": [
                {"zoneId": z, "type": f"ZoneType_{kinds[z][0]}", "ownerSeatId": kinds[z][1]}
                | {"objectInstanceIds": ids}
                for z, ids in self.zones.items()
            ],
            "gameObjects": list(self.things.values()),
            "persistentAnnotations": self.lasting,
        }
        state = json.loads(json.dumps(state))
        known = {} if fields.get("type") == "GameStateType_Full" else self._sent
        diff = {k: [item for item in v if item not in known.get(k, ())] for k, v in state.items()}
        ended = [n["id"] for n in known.get("persistentAnnotations", ()) if n not in self.lasting]
        update = {"type": "GameStateType_Diff", "gameStateId": self.state_id} | diff
        update |= {"prevGameStateId": self.state_id - 1, "turnInfo": self.turn}
        update |= {"annotations": self._events, "diffDeletedPersistentAnnotationIds": ended}
        self.log({"gameStateMessage": update | fields})
        self._sent, self._events = state, []

    def next_turn(self, seat):
        number = self.turn.get("turnNumber", 0) + 1
        self.turn = {"phase": "Phase_Main1", "turnNumber": number, "activePlayer": seat}
        self.send()

    def put(self, name, /, zone="Battlefield", seat=1, **fields):
        self.last_id += 1
        id, card = self.last_id, _printed(name) if name else {}
        owned = {"ownerSeatId": seat, "controllerSeatId": seat}
        self.things[id] = {"instanceId": id, "type": "GameObjectType_Card"} | owned | card | fields
        self.zones[zone_id(zone, seat)].insert(0, id)
        return id

    def token(self, line, abilities=(), **fields):
        own = [{"id": 900 + n, "grpId": id} for n, id in enumerate(abilities)]
        fields = {"type": "GameObjectType_Token", "grpId": 99, "uniqueAbilities": own} | fields
        return self.put(None, **typed(line), **fields)

    def move(self, old, zone, why, **fields):
        thing = self.things[old]
        seat = thing["ownerSeatId"]
        origin = next(z for z, ids in self.zones.items() if old in ids)
        self.zones[origin].remove(old)
        kept = {key: value for key, value in thing.items() if key != "instanceId"}
        new = self.put(None, zone, seat, **kept | fields)
        self.happen("ObjectIdChanged", orig_id=old, new_id=new)
        to = zone_id(zone, seat)
        self.happen("ZoneTransfer", on=[new], zone_src=origin, zone_dest=to, category=why)
        self.send()
        return new

    def resolve(self, name, seat=1):
        """Casts and resolves an instant or sorcery, and gives the spell's id."""
        spell = self.move(self.put(name, "Hand", seat), "Stack", "CastSpell")
        self.happen("ResolutionStart", spell, [spell], grpid=GRP[name])
        self.move(spell, "Graveyard", "Resolve")
        return spell

    def happen(self, *args, **details):
        self._events.append(note(*args, **details))

    def mark(self, *args, **details):
        self.last_id += 1
        self.lasting.append(note(*args, **details) | {"id": self.last_id})

    def ask(self, actions=(), inactive=(), prompt=2):
        self.send()
        offer = {"actions": actions, "inactiveActions": inactive}
        head = {"systemSeatIds": [1], "gameStateId": self.state_id, "prompt": {"promptId": prompt}}
        self.log(head | {"actionsAvailableReq": offer})

    def position(self):
        """The data of a decision point now, which must parse."""
        self.ask()
        point = self.points()[-1]
        point.parse()
        return point.data


def action(kind, id, cost=False, payable=False):
    found = {"actionType": f"ActionType_{kind}", "instanceId": id}
    found |= {"manaCost": [{"color": ["ManaColor_Green"], "count": 1}]} if cost else {}
    return found | ({"autoTapSolution": {}} if payable else {})


def short_game():
    """Two decision points: before and after a land is played."""
    match = Match()
    land, elf, spark = (match.put(name, "Hand") for name in ("Forest", "Moss Tender", "Spark"))
    match.ask([action("Play", land), action("Cast", elf, True), action("Cast", spark, True)])
    match.move(land, "Battlefield", "PlayLand")
    match.ask([action("Cast", elf, True, True), action("Cast", spark, True), action("Pass", 0)])
    return match


def busy_game():
    """A game with some of everything."""
    match = short_game()
    elf, room = match.put("Moss Tender"), match.put("Pantry // Attic")
    match.token("Creature — Egg", [555], objectSourceGrpId=GRP["Hatch"])
    match.token("Artifact — Treasure", [183])
    match.mark("Counter", 0, [elf], counter_type=1, count=2)
    match.mark("Attachment", match.put("Tin Sword"), [elf])
    match.mark("Designation", room, [room], DesignationType=19)
    match.mark("LinkInfo", match.put("Kin Banner"), [6, 27], ChooseLinkType="Type")
    match.mark("AddAbility", match.resolve("Graft"), [elf], grpid=556)
    match.mark(
        "Qualification", match.resolve("Peek"), [match.put("Spark", "Exile")], QualificationType=47
    )
    match.players[1]["manaPool"] = [{"color": "ManaColor_Green", "count": 1, "srcInstanceId": elf}]
    spell = match.move(match.put("Spark", "Hand", 2), "Stack", "CastSpell")
    match.mark("TargetSpec", spell, [elf], index=1)
    match.put(None, "Stack", type="GameObjectType_Ability", parentId=room)
    match.ask([action("Special", room, True)])
    return match
