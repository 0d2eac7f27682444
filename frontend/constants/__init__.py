"""Values known at compile time: literals, exact arithmetic and the evaluator."""
