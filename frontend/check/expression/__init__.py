"""Expressions: names, operators, casts, calls and lambdas."""
