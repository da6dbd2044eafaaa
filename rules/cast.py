"""Who is in a game: enough to find a character without loading any sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.names import fold
from rules.rulings import Change, Record

PRESENCE = "scene."


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    player: str | None
    scenes: frozenset[str]


class Cast:
    def __init__(self, members: Iterable[Member]) -> None:
        self.members = {member.id: member for member in members}
        self._by_name: dict[str, Member] = {}
        self._by_player: dict[str | None, list[Member]] = defaultdict(list)
        self._by_scene: dict[str, dict[str, Member]] = defaultdict(dict)
        # Sorted, so that no ruling depends on the order in which a store returns its rows.
        for _, member in sorted(self.members.items()):
            name = fold(member.name)
            self._by_name.setdefault(name, member)
            self._by_player[member.player].append(member)
            for scene in member.scenes:
                self._by_scene[scene][name] = member

    def named(self, name: str) -> Member | None:
        return self._by_name.get(fold(name))

    def of_player(self, account: str) -> Sequence[Member]:
        return self._by_player.get(account, ())

    def in_scene(self, scene: str) -> Sequence[Member]:
        return list(self.by_name(scene).values())

    def by_name(self, scene: str | None = None) -> dict[str, Member]:
        """A scene's members, or the whole game's, by folded name."""
        return self._by_name if scene is None else self._by_scene.get(scene, {})


def member_of(entity: str, record: Record) -> Member | None:
    if "name" not in record:
        return None
    scenes = frozenset(key.removeprefix(PRESENCE) for key in record if key.startswith(PRESENCE))
    return Member(entity, record["name"], record.get("player"), scenes)


def is_cast_key(key: str) -> bool:
    return key in ("name", "player") or key.startswith(PRESENCE)


def changes_cast(changes: Iterable[Change]) -> bool:
    return any(is_cast_key(change.key) for change in changes)
