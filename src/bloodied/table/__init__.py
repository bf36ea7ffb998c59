"""The table: the web server, and the pages that it serves."""
