import platformdirs
import pygame
import pytest

from snakesaver.view import keepsake
from snakesaver.view.keepsake import save_picture
from tests.view.frames import last_frame, make_show

SCREEN = 640, 360


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_pictures_path", lambda: tmp_path / "Pictures")
    return tmp_path / "Pictures"


def saved_by(show):
    """Save a picture, and return what the show is told to say."""
    said = []
    show.toast = lambda text, seconds: said.append(text)
    save_picture(show)
    return said[0]


def test_it_has_the_board_as_shown_but_no_hud_or_message(folder):
    show = make_show(SCREEN, 0, 30, grid_size=8)
    last_frame(show, SCREEN, 1, fps=5)
    show.paused = True
    plain, board = last_frame(show, SCREEN, 0.2, fps=5), show.composition.stage.area
    show.toast("A message\nacross the board")
    last_frame(show, SCREEN, 0.2, fps=5)
    said = saved_by(show)
    (path,) = folder.iterdir()
    assert str(path) in said
    picture = pygame.image.load(path)
    assert picture.size == SCREEN
    centred = board.move_to(center=picture.get_rect().center)
    parts = picture.subsurface(centred), plain.subsurface(board)
    assert len({pygame.image.tobytes(part, "RGB") for part in parts}) == 1
    margin = picture.get_at((0, 0))
    picture.fill(margin, centred.inflate(30, 30))
    assert set(pygame.image.tobytes(picture, "RGB")) == set(margin[:3])


def test_it_never_replaces_a_file(folder, monkeypatch):
    monkeypatch.setattr(keepsake.time, "strftime", lambda form: "now")
    folder.mkdir()
    (folder / "now.png").write_text("mine")
    show = make_show((160, 90), grid_size=6)
    last_frame(show, (160, 90), 0.4, fps=5)
    assert [saved_by(show).rsplit(" ", 1)[1] for _ in range(2)] == ["(2).png", "(3).png"]
    assert (folder / "now.png").read_text() == "mine"


def test_a_folder_that_cannot_be_written_gets_a_message(folder):
    folder.write_text("a file in its place")
    show = make_show((160, 90), grid_size=6)
    last_frame(show, (160, 90), 0.4, fps=5)
    assert saved_by(show).startswith(f"The picture was not saved\n{folder}: ")
