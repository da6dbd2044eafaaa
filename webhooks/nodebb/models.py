"""The parts of NodeBB's webhooks and answers that play needs."""

from pydantic import BaseModel, Field

from webhooks.payloads import Id, Name, Number, Text, Time, TimeOrZero
from webhooks.window import Source


class Author(BaseModel):
    username: Name = ""
    """Escaped for HTML."""


class Post(BaseModel):
    # Ids are numbers, except for what came from another site by federation.
    pid: Id
    tid: Id
    uid: Id
    content: Text = ""
    """HTML in a topic's pages and in some webhooks, and the Markdown as typed anywhere else."""
    newContent: Text = ""
    """As typed, in the webhook for an edit."""
    timestamp: Time
    edited: TimeOrZero = None
    deleted: bool = False
    user: Author | None = None

    @property
    def is_local(self) -> bool:
        return self.pid.isascii() and self.pid.isdecimal()

    def source(self) -> Source:
        return Source(self.content, self.timestamp, self.edited)


class Event(BaseModel):
    hook: str


class OnePost(BaseModel):
    post: Post


class PostEvent(BaseModel):
    params: OnePost


class PurgedPost(BaseModel):
    pid: Id
    tid: Id


class Purge(BaseModel):
    posts: list[PurgedPost]


class PurgeEvent(BaseModel):
    params: Purge


class Pagination(BaseModel):
    pageCount: Number


class Privileges(BaseModel):
    may_reply: bool = Field(default=False, alias="topics:reply")
    isAdminOrMod: bool = False


class Category(BaseModel):
    postQueue: bool = False


class Topic(BaseModel):
    posts: list[Post]
    pagination: Pagination
    privileges: Privileges = Privileges()
    category: Category = Category()

    @property
    def may_queue(self) -> bool:
        """Whether the bot's posts here can end up in the post queue."""
        return self.category.postQueue and not self.privileges.isAdminOrMod


class Account(BaseModel):
    uid: Number
    reputation: int = 0
    postcount: int = 0
    groups: list[object] = []


class Answer[Content](BaseModel):
    response: Content


class Outcome(BaseModel):
    pid: Number | None = None
    queued: bool = False


class Draft(BaseModel):
    content: str = ""


class QueuedPost(BaseModel):
    data: Draft


class Queue(BaseModel):
    posts: list[QueuedPost]
    """Oldest first."""
    pagination: Pagination
    enabled: bool = False


class Room(BaseModel):
    roomId: Number | None


class ChatMessage(BaseModel):
    content: str
    fromuid: Id


class Chat(BaseModel):
    messages: list[ChatMessage]


class ErrorPage(BaseModel):
    path: str


class Status(BaseModel):
    message: Text


class Failure(BaseModel):
    status: Status
