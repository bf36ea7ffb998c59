"""What things are: creatures, powers, effect trees, rulesets, encounters. Immutable data."""
