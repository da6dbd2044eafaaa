"""The forums: how posts arrive, what commands they hold, and how replies leave."""
