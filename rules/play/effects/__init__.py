"""A ruleset's steps, and what they do: costs, damage, conditions and downtime."""
