"""Which values the host surely has at a launch: its sizes, above all."""
