"""`python -m tests.answers CASES...` prints many answers, so that two builds can be compared.

They are for the positions of the case files, and for some from the brute force's generator.
"""

import json
import sys

import castable
from tests.proof.positions import generate

GENERATED = 300


def answers(position):
    plays = castable.legal_plays(position)
    yield [play.to_dict() for play in plays]
    for card in position.to_dict()["you"].get("hand", [])[:1]:
        name = card if isinstance(card, str) else card["id"]
        yield [play.to_dict() for play in castable.why(position, name)]
    for play in [play for play in plays if play.verdict == "legal" and play.payment][:2]:
        after = position.apply(play)
        yield after.to_dict()
        if play.action == "cast":
            yield castable.resolve(after)[0].position.to_dict()


def main(paths):
    positions = [castable.Position.from_dict(generate(seed)) for seed in range(GENERATED)]
    for path in paths:
        positions += castable.load_all(path)
    for position in positions:
        try:
            for answer in answers(position):
                print(json.dumps(answer))
        except castable.CastableError as error:
            print(json.dumps(str(error)))


if __name__ == "__main__":
    main(sys.argv[1:])
