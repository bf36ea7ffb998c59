"""The library: the creatures, powers and maps that have been imported."""
