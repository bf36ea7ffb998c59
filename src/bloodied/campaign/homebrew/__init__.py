"""What a user writes in an editor: creatures and house rules."""
