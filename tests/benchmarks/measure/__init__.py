"""Scoring a checkout on specimens and on folders with truth. docs/benchmarks.md describes it."""
