"""What goes with conditions: grabs, ongoing damage, diseases, bans, and how effects end."""
