"""The constraint model of a payment, for CP-SAT."""
