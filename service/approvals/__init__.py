"""The GM queue as the console shows it, and the decisions taken there."""
