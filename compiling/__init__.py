"""Compiles the solver's hot modules with mypyc, for the wheel and for the benchmarks."""
