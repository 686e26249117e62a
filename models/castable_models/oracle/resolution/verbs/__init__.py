"""Templates for single clauses of an effect, by what they do. `sentences.py` joins them up."""
