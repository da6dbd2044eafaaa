"""play, check, load and export, as a user runs them."""

import pytest
from click.testing import CliRunner

from service.cli import main
from service.referee import parts
from tests.service.referee.campaign import GAME, GENERIC

HEAD = "ruleset: ralfer\ncharacters:\n  Mira: {player: ana}\n  Ogre: {level: 3}\nsteps:\n"
ATTACK = 'by: ana, post: "[action]attack Ogre[/action]"'


@pytest.fixture
def turnkeeper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, text=None):
        if text is not None:
            (tmp_path / "file.yaml").write_text(text, encoding="utf-8")
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        return result.exit_code, result.output

    return run


@pytest.mark.parametrize(
    ("step", "code", "message"),
    [
        (ATTACK + ", dice: {d100: 50, d6: 6}, expect: {ogre.HP: 294}", 0, "[b]"),
        (ATTACK + ", dice: {1-100: [50], 1-6: [6]}, expect: {Ogre.hp: 1}", 1, "be 1, but is 294"),
        (ATTACK + ", dice: {d100: [50]}", 1, ":6: 1-6 was rolled, but not scripted"),
        (ATTACK + ", dice: {d100: [2, 7]}", 1, ":6: d100: [7] was scripted, but never rolled"),
        (ATTACK + ", dice: {d100: [2]}, expect: {actions: [held]}", 1, "but is [resolved]"),
        (ATTACK + ", dice: {d100: [2]}, expect: {replies: 0}", 1, "replies should be 0"),
        (ATTACK + ", dice: {d100: [2]}, expect: {reply_lacks: Ogre}", 1, 'A reply has "Ogre"'),
        ("expect: {reply_has: [Ogre]}", 1, 'No reply has "Ogre"'),
        ("expect: {Mira.unconscious: true}", 1, "should be true, but is false"),
        ("expect: {up: [Mira]}", 1, "up should be [Mira], but is []"),
        ("expect: {outcomes: [success]}", 1, "outcomes should be"),
        ("expect: {queue: 1}", 1, "queue should be 1"),
        ("expect: {queeu: 0}", 2, "Did you mean queue?"),
        ("expect: {queue: }", 2, "queue needs a value"),
        ("expect: {Mria.hp: 1}", 2, ":6: There is no character Mria. Did you mean Mira?"),
        ("expect: {Mira.levle: 1}", 2, "Did you mean level?"),
        ("expect: {actions: [resloved]}", 2, "Did you mean resolved?"),
        (ATTACK + ", dice: {d100: [101]}", 2, "d100 can't roll 101"),
        (ATTACK + ", dice: {2d6: [7]}", 2, "isn't a die or a range"),
        (ATTACK + ", wait: 1h", 2, "A step does one thing"),
        ("post: Hello", 2, "needs its author"),
        ("edit: p9, post: Hello", 2, "p9 isn't the id of an earlier post"),
        ("wait: 5", 2, "such as 3d or 23h 59m"),
    ],
)
def test_play(turnkeeper, step, code, message):
    exit_code, output = turnkeeper("play file.yaml", f"{HEAD}  - {{{step}}}\n")
    assert message in output
    assert exit_code == code


def test_a_mistake_in_the_only_step_is_the_only_one_reported(turnkeeper):
    exit_code, output = turnkeeper("play file.yaml", HEAD + "  - wait: 24\n")
    assert (exit_code, len(output.splitlines())) == (2, 1)


def test_play_goes_on_past_a_bad_file_and_reports_the_worst(turnkeeper):
    exit_code, output = turnkeeper("play missing.yaml file.yaml", HEAD + "  - wait: 2 days\n")
    assert (exit_code, output.splitlines()[-1]) == (2, "file.yaml: passed, 1 step.")


def test_play_fails_a_step_that_makes_the_referee_raise(turnkeeper, monkeypatch):
    monkeypatch.setattr(parts, "rule", lambda *_, **__: 1 / 0)
    exit_code, output = turnkeeper("play file.yaml", f"{HEAD}  - {{{ATTACK}}}\n")
    assert exit_code == 1
    assert "The referee failed on this step: ZeroDivisionError" in output


@pytest.mark.parametrize(
    ("ruleset", "text", "code", "message"),
    [
        ("ralfer", None, 0, "examples passed"),
        ("ralfr", None, 2, "Did you mean ralfer?"),
        ("file.yaml", "extends: ralfer\nnmae: mine", 2, "file.yaml:2: "),
    ],
)
def test_check(turnkeeper, ruleset, text, code, message):
    exit_code, output = turnkeeper(f"check {ruleset}", text)
    assert message in output
    assert exit_code == code


def test_load_and_export(turnkeeper, sqlite_database, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", sqlite_database.url)
    text = GAME.format(forum=GENERIC)
    assert turnkeeper("load file.yaml", text.replace("level", "lvel"))[0] == 2
    assert turnkeeper("export abbey")[0] == 1
    assert turnkeeper("load file.yaml", text) == (0, "Created the game abbey.\n")
    _, exported = turnkeeper("export abbey")
    assert turnkeeper("load file.yaml", exported) == (0, "Updated the game abbey.\n")
