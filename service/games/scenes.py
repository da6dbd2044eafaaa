"""Which thread each of a game's scenes is played in."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select, update

from rules.files import InvalidError, Problem, suggest
from service.forums import link_thread
from service.games.files import ThreadEntry
from service.referee.rows import rows_of
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.forums import Thread
from service.store.models.games import SceneRow, TimerRow


def link_threads(sitting: Sitting, entries: Sequence[ThreadEntry]) -> str:
    """Watches exactly these threads, and gives the scene of the first that is in character."""
    game, connection = sitting.game, sitting.connection
    ours = Thread.game_id == game.id
    here = ours & (Thread.forum_id == game.forum_id)
    linked = connection.execute(select(Thread.remote_id, Thread.scene).where(here))
    scenes = _scenes_of(entries, {thread.remote_id: thread.scene for thread in linked})
    connection.execute(delete(Thread).where(ours, ~(here & Thread.remote_id.in_(scenes))))
    if not sitting.is_pasted:
        connection.execute(update(TimerRow).filter_by(game_id=game.id).values(asks_gm=False))
    for row in sitting.rows.find(SceneRow, rows_of(SceneRow)):
        row.thread = None
        sitting.rows.save(row)
    for entry in entries:
        scene = scenes[entry.id]
        thread = link_thread(connection, game.forum_id, entry.id, game.id, scene, sitting.now)
        connection.execute(update(Thread).where(Thread.id == thread).values(scene=scene))
        row = sitting.rows.get(SceneRow, scene) or sitting.rows.add(SceneRow(entity=scene))
        row.ooc = entry.ooc or bool(row.thread and row.ooc)
        row.thread = entry.id
    in_character = (scene for scene in scenes.values() if not sitting.is_ooc(scene))
    return next(in_character, MAIN_SCENE)


def threads_of(sitting: Sitting) -> list[ThreadEntry]:
    """The entries that `link_threads` would have been given."""

    def place(scene: str, thread: str) -> tuple[bool, bool]:
        return scene != MAIN_SCENE, thread == sitting.thread_of(scene)

    threads = [sitting.threads[thread_id] for thread_id in sorted(sitting.threads)]
    entries: list[ThreadEntry] = []
    latest: dict[str, str] = {}
    for thread in sorted(threads, key=lambda thread: place(thread.scene, thread.remote_id)):
        ooc, continues = sitting.is_ooc(thread.scene), latest.get(thread.scene)
        entries.append(ThreadEntry(id=thread.remote_id, ooc=ooc, continues=continues))
        latest[thread.scene] = thread.remote_id
    return entries


def _scenes_of(entries: Sequence[ThreadEntry], linked: Mapping[str, str]) -> dict[str, str]:
    """A thread keeps its scene. The main scene, if left without a thread, takes the first."""
    scenes: dict[str, str] = {}
    for place, entry in enumerate(entries):
        known = {**linked, **scenes}
        if entry.continues and entry.continues not in known and entry.id not in linked:
            message = f"Thread {entry.continues} must be listed above the thread that continues it."
            hint = suggest(entry.continues, known)
            raise InvalidError([Problem(("threads", place, "continues"), message + hint)])
        own = f"{MAIN_SCENE}:{entry.id}"
        scene = known.get(entry.continues or entry.id) or linked.get(entry.id, own)
        scenes[entry.id] = own if entry.ooc and scene == MAIN_SCENE else scene
    ooc = {scenes[entry.id] for entry in entries if entry.ooc}
    first = next((s for id_, s in scenes.items() if id_ not in linked and s not in ooc), None)
    if MAIN_SCENE not in scenes.values():
        return {id_: MAIN_SCENE if scene == first else scene for id_, scene in scenes.items()}
    return scenes
