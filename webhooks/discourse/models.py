"""The parts of Discourse's webhooks and answers that play needs."""

from typing import Literal

from pydantic import BaseModel

from webhooks.payloads import Name, Number, Text, Time
from webhooks.window import Entry, Source

# The second is a member's post in the staff colour. The others are notices and whispers.
_PUBLIC_TYPES = (1, 2)


class Post(BaseModel):
    id: Number
    topic_id: Number
    user_id: Number | None = None
    username: Name | None = None
    raw: Text | None = None
    """Withheld while flags hide the post."""
    created_at: Time
    updated_at: Time | None = None
    deleted_at: Time | None = None
    post_type: int = 1
    action_code: str | None = None
    hidden: bool = False
    user_deleted: bool = False
    wiki: bool = False

    @property
    def is_public(self) -> bool:
        """Whether a member wrote it for the whole thread. Built-in accounts have negative ids."""
        return self.post_type in _PUBLIC_TYPES and not self.action_code and (self.user_id or 0) >= 0

    @property
    def state(self) -> Literal["shown", "hidden", "deleted"]:
        if self.is_public and (self.user_deleted or self.deleted_at):
            return "deleted"
        # Anyone can edit a wiki post, and would then be giving commands in its author's name.
        if not self.is_public or self.hidden or self.wiki or self.raw is None or not self.user_id:
            return "hidden"
        return "shown"

    def entry(self) -> Entry:
        source = None if self.raw is None else Source(self.raw, self.created_at, self.updated_at)
        return Entry(
            id=self.id,
            author=str(self.user_id or ""),
            author_name=self.username or "",
            fingerprint=self.raw or "",
            fetch=lambda: source,
            created_at=self.created_at,
            state=self.state,
        )


class PostEvent(BaseModel):
    post: Post


class Chunk(BaseModel):
    posts: list[Post]


class Posts(BaseModel):
    post_stream: Chunk


class Stream(BaseModel):
    stream: list[Number]


class Details(BaseModel):
    can_create_post: bool = False


class PendingPost(BaseModel):
    raw: str


class Topic(BaseModel):
    post_stream: Stream
    details: Details = Details()
    pending_posts: list[PendingPost] = []


class Outcome(BaseModel):
    id: Number | None = None
    action: str | None = None
    hidden: bool = False


class User(BaseModel):
    id: Number
    username: str
    staff: bool = False


class Session(BaseModel):
    current_user: User


class Users(BaseModel):
    users: list[User]


class TopicSummary(BaseModel):
    id: Number
    created_at: Time


class TopicList(BaseModel):
    topics: list[TopicSummary]


class Topics(BaseModel):
    topic_list: TopicList


class Errors(BaseModel):
    errors: list[Text]
