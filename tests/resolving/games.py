"""Short ways to set up and step through a position."""

import castable


def position(opponent=None, stack=(), cards=(), **you):
    data = {"you": you, "opponent": opponent, "stack": list(stack), "cards": list(cards)}
    return castable.Position.from_dict(data)


def custom(text, type_line="Sorcery", name="Test Card", cost="{0}"):
    card = {"name": name, "mana_cost": cost, "type_line": type_line, "oracle_text": text}
    return card | ({"power": "2", "toughness": "2"} if "Creature" in type_line else {})


def play_of(start, card, via=None):
    plays = castable.legal_plays(start)
    return next(p for p in plays if p.card.startswith(card) and via in (None, p.via))


def played(start, card, via=None, **choices):
    play = play_of(start, card, via)
    return start.apply(play, play.pay(**choices) if choices else None)


def endings(start):
    """Each outcome once the stack is empty."""
    if "stack" not in start.to_dict():
        return [castable.Outcome(start)]
    found = {}
    for first in castable.resolve(start):
        for last in endings(first.position):
            choices, missing = first.choices + last.choices, first.not_modelled + last.not_modelled
            outcome = castable.Outcome(last.position, choices, missing, first.lost or last.lost)
            found.setdefault(last.position, outcome)
    return list(found.values())


def ending(start):
    """The only one, in which everything was modelled."""
    (only,) = endings(start)
    assert only.not_modelled == ()
    return only.position


def you(at):
    return at.to_dict()["you"]


def names(at, zone, player="you"):
    return [e.get("card") or e["token"] for e in at.to_dict()[player].get(zone, [])]


def entry(at, name, zone="battlefield"):
    return next(e for e in you(at)[zone] if (e.get("card") or e["token"]).startswith(name))


def settled(start):
    """The first outcome once the stack is empty. Each position on the way can be saved."""
    outcome = castable.Outcome(start)
    while outcome.position.stack:
        outcome = castable.resolve(outcome.position)[0]
        assert outcome.not_modelled == ()
        saved = outcome.position.to_dict()
        assert castable.Position.from_dict(saved).to_dict() == saved
    return outcome


def after(start, card, via=None, **choices):
    return settled(played(start, card, via, **choices)).position


def at_next(start, step):
    outcome = castable.advance(start, step)
    assert outcome.not_modelled == ()
    return outcome
