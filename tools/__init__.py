"""Generators, training and benchmarks. Not shipped."""
