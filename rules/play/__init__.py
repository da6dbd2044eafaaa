"""Playing a game: from a post, a decision or a timer to the changes that it makes."""
