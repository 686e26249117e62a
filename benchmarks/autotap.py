"""Puts the payments that MTG Arena suggests before the referee, and compares them with ours."""

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

import castable
from castable import Payment, Play, Position
from castable.legality.analysis import Choice
from castable.legality.measure import Scores, scores_of
from castable.legality.objectives import NO_WISHES
from castable.legality.terms import Terms
from castable.payment.objective import Level
from castable.referee.steps import Step
from castable.verifying.judgement import verify_answer
from castable.verifying.replay import PaymentReplay
from castable_models.mana import parse_mana_cost
from castable_models.position.arena import read_offers
from castable_models.position.arena.messages import Action, bare
from castable_models.position.arena.numbers import MANA

_CONVOKE = 172
"""Arena's number for the ability, which it lists as one that makes mana."""
_ACTIONS = {"Cast": "cast", "Activate": "activate", "Special": "special"}


def report(paths: list[Path], examples: int) -> None:
    """How many suggestions have each outcome, with so many examples of each."""
    logs = [f for p in paths for f in (sorted(p.glob("*.log*")) if p.is_dir() else [p])]
    found: dict[str, list[str]] = {}
    for log in logs:
        for outcome, example in _outcomes(log):
            found.setdefault(outcome, []).append(f"{log.name}, {example}")
    print(f"{sum(map(len, found.values())):6} suggestions in {len(logs)} logs")
    for outcome, each in sorted(found.items()):
        print(f"{len(each):6} {outcome}")
        for example in each[:: max(len(each) // examples, 1)][:examples] if examples else ():
            print(f"         {example}")


def _outcomes(log: Path) -> Iterator[tuple[str, str]]:
    with (gzip.open if log.suffix == ".gz" else open)(log, "rt", encoding="utf-8") as lines:
        for document, offer in read_offers(lines, str(log)):
            actions = [a for a in offer.actions if _mana_steps(a)]
            if not actions:
                continue
            if document.problem:
                yield from [("not judged: the log lacks the state", document.problem)] * len(
                    actions
                )
                continue
            position = Position(document.parse())
            plays = castable.legal_plays(position)
            for action in actions:
                outcome, detail = _outcome(position, plays, action)
                yield outcome, f"line {document.line}: {detail}"


def _mana_steps(action: Action) -> list[dict[str, Any]]:
    taps = action.auto_tap_solution.auto_tap_actions if action.auto_tap_solution else ()
    return [
        {
            "do": "convoke" if tap.ability_grp_id == _CONVOKE else "mana",
            "id": tap.instance_id,
            "mana": "".join(
                f"{{{MANA.get(bare(mana.color), 'C')}}}" * mana.count
                for mana in tap.mana_payment_option.mana
            ),
        }
        for tap in taps
        if tap.instance_id
    ]


def _outcome(position: Position, plays: list[Play], action: Action) -> tuple[str, str]:
    """Arena names no play that we could look up, so each one for as much mana is tried."""
    id, word = action.instance_id, bare(action.action_type)
    kind = next((kind for start, kind in _ACTIONS.items() if word.startswith(start)), None)
    if kind is None or word == "Activate_Mana":
        return "not judged: it is for a mana ability", word
    ways = [p for p in plays if id in (p.id, *p.same_as) and p.action == kind]
    price = sum(part.count for part in action.mana_cost if "ManaColor_X" not in part.color)
    paid = [(play, _payment(play)) for play in ways if play.verdict == "legal"]
    outcomes = [
        _judged(position, play, ours, action)
        for play, ours in paid
        if ours and parse_mana_cost(ours.total_cost).mana_value() == price
    ]
    if outcomes:
        return min(outcomes)
    if any(play.verdict == "unsure" for play in ways):
        return "not judged: the play is unsure", ways[0].key
    if ways:
        return "not judged: our total cost differs", f"{ways[0].key} for {price}"
    return "not judged: we list no such play", f"{word} {id}"


def _payment(play: Play) -> Payment | None:
    """Arena suggests a payment before X is chosen, for the least X."""
    try:
        return play.pay(x=play.x.min) if play.x else play.payment
    except castable.UnsureError:
        return None


def _judged(position: Position, play: Play, ours: Payment, action: Action) -> tuple[str, str]:
    """Arena suggests only the mana, so the rest of the cost is paid as we pay it."""
    rest = [s for s in ours.to_dict()["steps"] if s["do"] not in ("mana", "pay", "convoke")]
    steps = sorted(_mana_steps(action), key=lambda step: step["do"] != "mana")
    for step in steps:
        if step["do"] == "convoke":
            del step["mana"]  # Arena gives the creature's colour even where it pays for generic.
    choices: dict[str, Any] = {"key": play.key} | ({"x": ours.x} if play.x else {})
    try:
        answer = verify_answer(position, play.id, choices | {"steps": steps + rest})
    except castable.CastableError as error:
        return "refused: it names an object that the position lacks", f"{play.key}: {error}"
    if answer["verdict"] != "legal":
        reason = answer["reasons"][0]
        return f"refused: {answer['verdict']}, {reason['code']}", f"{play.key}: {reason['message']}"
    tapped = answer["payment"]["tapped"]
    detail = f"{play.key} {ours.total_cost}: Arena taps {tapped}, we tap {list(ours.tapped)}"
    if Counter(tapped) == Counter(ours.tapped):
        return "accepted: the same cards as ours", detail
    taken = msgspec.convert(answer["steps"], tuple[Step, ...])
    sacrificed = answer["payment"]["sacrificed"]
    theirs = _scores(play, ours, tuple(_with_costs(play, step, sacrificed) for step in taken))
    mine = _scores(play, ours, ours.steps)
    ranks = Terms(play._ruling.candidate, NO_WISHES).ranks
    level: Level | None = next((v for rank in ranks for v, _ in rank if theirs[v] != mine[v]), None)
    if level is None:
        return "accepted: other cards, and a tie", detail
    side = "better" if theirs[level] < mine[level] else "worse"
    return f"accepted: {side} than ours on {level}", f"{detail} ({theirs[level]}, {mine[level]})"


def _with_costs(play: Play, step: Step, sacrificed: list[str]) -> Step:
    """Scores are read from steps, and Arena does not say what a mana ability costs."""
    source = play._board.by_id(step.id) if step.do == "mana" and step.id else None
    if source is None or step.costs:
        return step
    verbs = ["tap"] + ["sacrifice"] * (source.name in sacrificed)
    return msgspec.structs.replace(step, costs=tuple(Step(verb, step.id) for verb in verbs))


def _scores(play: Play, ours: Payment, steps: tuple[Step, ...]) -> Scores:
    candidate = play._ruling.candidate
    choice = Choice(ours.x or 0, (), ours.modes or None, ours.targets or None)
    with candidate.analysis.question():
        replayed = PaymentReplay(candidate, play.id, choice).replay(steps)
        assert replayed.after, replayed.reasons
        return scores_of(Terms(candidate, NO_WISHES), replayed.steps, replayed.after)[0]
