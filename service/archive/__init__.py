"""Keeping a game for years: checking it against its ledger, backing it up, and restoring it."""
