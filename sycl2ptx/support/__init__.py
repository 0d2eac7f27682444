"""What any long-running Python program needs: stacks, threads, forks, garbage and faults."""
