"""Files to model, one module a format."""
