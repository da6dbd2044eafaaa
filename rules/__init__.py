"""The game: rulesets, sheets, commands and turns. State goes in and changes come out."""
