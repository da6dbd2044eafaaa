"""Console accounts: users, their sessions, one-time links, and who may reach what."""
