"""What a GM sees and does away from the thread."""
