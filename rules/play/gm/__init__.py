"""What a GM may command."""
