"""A campaign: a party and its ruleset, carried from fight to fight."""
