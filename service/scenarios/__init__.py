"""Scenarios: a thread, its dice and the right results, played through the real referee."""

from service.scenarios.playing import Played, play, scratch_database

__all__ = ["Played", "play", "scratch_database"]
