"""Many fights between bots, summed up as odds."""
