"""The fight: it runs until someone must choose, and then hands out one decision."""
