"""The parts of XenForo's webhooks and answers that play needs."""

from typing import Literal

from pydantic import BaseModel, Field

from webhooks.payloads import Name, Number, Text, Time, TimeOrZero
from webhooks.window import Entry, Source

_STATES: dict[str, Literal["shown", "deleted"]] = {"visible": "shown", "deleted": "deleted"}


class Post(BaseModel):
    post_id: Number
    thread_id: Number
    user_id: Number
    username: Name
    message: Text
    message_state: str
    post_date: Time
    last_edit_date: TimeOrZero = None
    """Stays unset for edits in a post's first five minutes."""

    def entry(self) -> Entry:
        return Entry(
            id=self.post_id,
            author=str(self.user_id),
            author_name=self.username,
            fingerprint=self.message,
            fetch=lambda: Source(self.message, self.post_date, self.last_edit_date),
            created_at=self.post_date,
            state=_STATES.get(self.message_state, "hidden"),
        )


class Event(BaseModel):
    content_type: str
    event: str


class PostEvent(BaseModel):
    data: Post


class OnePost(BaseModel):
    post: Post


class Standing(BaseModel):
    message_state: str = "visible"


class Posted(BaseModel):
    """No more than shows that a reply was taken, as any doubt holds up the replies behind it."""

    post: Standing


class Pagination(BaseModel):
    last_page: Number


class Posts(BaseModel):
    posts: list[Post]
    pagination: Pagination


class Thread(BaseModel):
    can_reply: bool


class OneThread(BaseModel):
    thread: Thread


class User(BaseModel):
    user_id: Number


class Me(BaseModel):
    me: User


class Conversation(BaseModel):
    start_date: Time
    first_message_id: Number


class Conversations(BaseModel):
    conversations: list[Conversation]


class ConversationMessage(BaseModel):
    message: str


class OneMessage(BaseModel):
    message: ConversationMessage


class Success(BaseModel):
    success: Literal[True]


class Error(BaseModel):
    code: str
    message: Text = ""


class Errors(BaseModel):
    errors: list[Error] = Field(min_length=1)
