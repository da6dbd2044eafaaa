"""The sample game that `turnkeeper demo` opens on."""

from functools import cache
from pathlib import Path

from rules.files import FileModel, Source, validate
from service.clock import Clock
from service.desk.pasting import Paste, record
from service.games import load_game
from service.store.database import Database

GAME = "Mirefoot"
_THREAD = "The ferry landing"
_FOLDER = Path(__file__).parent


class Post(FileModel):
    by: str
    post: str


class Example(Post):
    label: str
    shows: str


class Script(FileModel):
    opening: Post
    examples: tuple[Example, ...]


@cache
def script() -> Script:
    return validate(Script, Source.read(_FOLDER / "posts.yaml").data)


def set_the_scene(database: Database, clock: Clock) -> None:
    game_id = load_game(database, _FOLDER / "game.yaml", clock()).game_id
    opening = script().opening
    record(database, clock, game_id, Paste("opening", _THREAD, opening.by, opening.post, clock()))
