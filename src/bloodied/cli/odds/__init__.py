"""What `simulate` and `compare` have in common."""
