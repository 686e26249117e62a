"""The stable text that names a play."""

from castable.casting.proposal import Proposal
from castable_models.vocabulary.casting import AlternativeCost


def key_of(proposal: Proposal) -> str:
    """It has no id in it, so it is the same in every position that has this play."""
    attempt, ability = proposal.attempt, proposal.ability
    words = f"{attempt.action} {proposal.face} from " + attempt.zone
    if proposal.via != "normal":
        words += f" via {proposal.via}"
    if proposal.granted_by is not None:
        words += f" by {proposal.granted_by.name}"
    if proposal.options:
        words += f" with {', '.join(proposal.options)}"
    if ability is not None:
        return f"{words}: {ability.text}"
    if proposal.permission in (None, "hand") and proposal.alternative_cost is None:
        return words
    granter = proposal.granted_by and proposal.granted_by.name
    said = (None, proposal.via, granter, "hand", "commander")
    details = [
        each for each in (proposal.permission, proposal.alternative_cost) if each not in said
    ]
    details += _which_of_several(proposal) if proposal.alternative_cost else []
    return f"{words} ({'; '.join(map(str, details))})" if details else words


def is_same_way(one: Proposal, other: Proposal) -> bool:
    """Whether two proposals of one object have the same key."""
    if one.via != other.via or one.face != other.face:
        return False
    is_alike = one.costs is other.costs and one.ability is other.ability
    is_alike = is_alike and one.attempt.action == other.attempt.action
    return (is_alike and _is_ordinary(one) and _is_ordinary(other)) or key_of(one) == key_of(other)


def _is_ordinary(proposal: Proposal) -> bool:
    is_special = proposal.granted_by or proposal.options or proposal.alternative_cost
    return not is_special and proposal.permission == "hand"


def uid_of(proposal: Proposal) -> str:
    """The key with the ids that tell apart plays of like objects, or by like objects' leave."""
    granter = proposal.granted_by
    by = "" if granter is None else f" by {granter.id}"
    which = "".join([f" option {number}" for number in proposal.option_numbers])
    return f"{key_of(proposal)} [{proposal.object.id}{by}{which}]"


def _which_of_several(proposal: Proposal) -> list[str]:
    """A card may have two alternative costs that go by the same name."""
    own = proposal.attempt.subject.traits.of(AlternativeCost)
    costs = [each.cost for each in own if each.via == proposal.alternative_cost and not each.plays]
    fitting = [at for at, cost in enumerate(costs, 1) if proposal.costs[: len(cost)] == cost]
    return [f"cost {fitting[0]}"] if len(costs) > 1 and fitting else []
