"""The desk: posts that a GM types or pastes, and replies that a GM copies."""
