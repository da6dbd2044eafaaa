from service.referee.replies import LONGEST_RULING
from service.store.models.games import EntryRow


def test_a_ruling_too_long_to_post_stands_whole_and_is_posted_in_part(game):
    roll = f"[roll]{'+'.join(['1d1'] * 400)}[/roll]"
    game.post(f"{roll * 30}[gm]damage Ogre 7[/gm]", "1")
    (reply,) = game.replies()
    assert LONGEST_RULING * 0.9 < len(reply) < LONGEST_RULING + 200
    assert "too long to post whole" in reply
    assert reply.endswith("293/300 HP")
    assert game.rows(EntryRow)[-1].words.count("= 400") == 30
