"""From source text to PTX and cubins. pipeline.py has the whole way."""
