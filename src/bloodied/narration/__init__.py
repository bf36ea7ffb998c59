"""Events, decisions and rules as plain sentences, for every front end."""
