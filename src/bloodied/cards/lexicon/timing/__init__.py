"""When things happen: turns, triggers, and the return of a power or of a fallen creature."""
