"""When: triggers, and how long an effect lasts."""

from bloodied.cards.grammar.occasions import durations, fighting, moving, parts, rolling, triggers

__all__ = ["durations", "fighting", "moving", "parts", "rolling", "triggers"]
