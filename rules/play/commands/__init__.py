"""What players write, and what each command asks for."""
