"""Events and decisions as sentences, for every front end."""
