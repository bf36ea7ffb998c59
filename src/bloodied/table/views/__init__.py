"""What a page shows, as JSON. Each part is built through the seat's `Sight`."""
