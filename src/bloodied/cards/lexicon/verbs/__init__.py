"""The verbs, by what they do. `syntax.verbs` says how one is declared."""
