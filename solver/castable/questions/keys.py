"""The stable text that names a play."""

from castable.proposals.proposal import Proposal


def key_of(proposal: Proposal) -> str:
    """It has no id in it, so it is the same in every position that has this play."""
    attempt, ability = proposal.attempt, proposal.ability
    words = f"{attempt.action} {proposal.face} from {attempt.zone}"
    if proposal.via != "normal":
        words += f" via {proposal.via}"
    if proposal.granted_by is not None:
        words += f" by {proposal.granted_by.name}"
    if proposal.options:
        words += f" with {', '.join(proposal.options)}"
    details = [ability.text] if ability else [proposal.permission, proposal.alternative_cost]
    if ability is None and proposal.via == "normal" and proposal.granted_by is None:
        details = []
    return "; ".join([words, *dict.fromkeys(filter(None, details))])
