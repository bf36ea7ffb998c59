"""The wordings of class features, feats and items."""
