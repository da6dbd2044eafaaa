"""Fights: their rounds, turn order and clocks."""
