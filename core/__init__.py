"""What the stages pass to each other, or all need. It imports nothing else of ours."""
