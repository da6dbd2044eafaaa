"""A rule system as data: its file format, and the checks that it passes as it loads."""
