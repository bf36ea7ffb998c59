"""What a user keeps between fights."""
