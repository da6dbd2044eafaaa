"""What a player may see and try before posting: a sheet, the forms of action, and their odds."""
