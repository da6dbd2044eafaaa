"""What a player's link opens. Nothing here writes, or shows what the thread would not."""
