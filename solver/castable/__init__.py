"""Which Magic: The Gathering plays are legal, and how best to pay for each."""
