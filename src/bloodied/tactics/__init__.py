"""Bots that answer the referee's decisions."""
