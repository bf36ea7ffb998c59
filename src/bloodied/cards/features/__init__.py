"""What sets class features, feats and items apart from the cards of a stat block."""
