"""Creatures, numbers, places, attacks, bonuses and durations: what fills a verb's roles."""
