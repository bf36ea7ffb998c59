"""Saved fights: every answer is kept as it is given, and a fight resumes where it stood."""
