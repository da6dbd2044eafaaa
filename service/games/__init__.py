"""Game files: setting a game up from one, and writing one from a game."""

from service.games.exporting import UnknownGameError, export_game, game_named
from service.games.files import GameFile
from service.games.loading import Loaded, load_game, set_up, upload_game

__all__ = [
    "GameFile",
    "Loaded",
    "UnknownGameError",
    "export_game",
    "game_named",
    "load_game",
    "set_up",
    "upload_game",
]
