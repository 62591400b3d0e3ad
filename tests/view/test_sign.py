import struct
from itertools import product

import pygame
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from snakesaver.colours import contrast
from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.grid.levels.blocks import all_blocks, board_with_floor
from snakesaver.grid.levels.island import islands_of, shape_round, size_of
from snakesaver.settings.kinds import WrongValueError
from snakesaver.settings.sign import parse_sign
from snakesaver.view.sign import Sign, load_sign, sign_problem
from snakesaver.view.sign.decoding import decode
from tests.solo.games import seeds
from tests.view.frames import STYLES, last_frame, make_show, pixels
from tests.view.stills import has_a_hamiltonian_cycle, is_filled_by, still

SCREEN = 480, 270
RED = 220, 30, 60
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="20" height="10" fill="red"/>{}</svg>'


class Blot(Sign):
    """Any transparent picture: ink in random blocks."""

    share_of_board = 0.22

    def __init__(self, aspect, ink):
        super().__init__()
        self.aspect, self.ink = aspect, ink

    def size_in(self, width, height):
        return min(width / self.aspect, height)

    def shape(self, columns, rows):
        return shape_round(self.ink & all_blocks(columns, rows), columns, rows)

    def image(self, stage, room):
        raise NotImplementedError


blots = st.builds(
    Blot, st.floats(0.2, 12), st.sets(st.sampled_from(sorted(all_blocks(5, 4))), min_size=6)
)
levels = st.sampled_from(["open", "open", "open", *FAMILIES])


def signed(sign, columns, rows, level, seed):
    board = level_board(level, Board(2 * columns, 2 * rows), seed)
    return sign.added_to(board, seed, level=level)


def logo(folder, colour=RED, name="logo.png"):
    """A diamond with a hole, on a wide clear margin."""
    picture = Image.new("RGBA", (300, 300))
    draw = ImageDraw.Draw(picture)
    draw.polygon([(150, 60), (240, 150), (150, 240), (60, 150)], colour)
    draw.ellipse((130, 130, 170, 170), (0, 0, 0, 0))
    picture.save(folder / name)
    return str(folder / name)


def area_of(surface, colour):
    """Return the mask of the pixels that have this colour."""
    return pygame.mask.from_threshold(surface, colour, (6, 6, 6))


@settings(max_examples=70)
@given(blots, st.integers(3, 16), st.integers(3, 12), levels, seeds)
def test_an_island_never_cuts_the_floor_and_is_found_again(sign, columns, rows, level, seed):
    board = signed(sign, columns, rows, level, seed)
    assert board or level != "open"
    if board:
        assert (board.width, board.height) == (2 * columns, 2 * rows)
        assert board.shut_in == level_board(level, Board(2 * columns, 2 * rows), seed).shut_in
        assert has_a_hamiltonian_cycle(board)
        assert sign.is_on(board)


@pytest.mark.parametrize("player", ["planner", "cycle"])
@settings(max_examples=6)
@given(blots, st.integers(3, 6), st.integers(3, 5), levels, seeds)
def test_the_proven_players_fill_a_board_with_a_sign(player, sign, columns, rows, level, seed):
    assume(board := signed(sign, columns, rows, level, seed))
    assert is_filled_by(player, board, seed)


@pytest.mark.parametrize("size", [(14, 8), (24, 14), (8, 14)])
@pytest.mark.parametrize("text", ["A", "Back at 3", "W" * 60, "some short words " * 3])
def test_its_place_changes_from_game_to_game_and_the_board_does_not(size, text):
    boards = {load_sign(text).added_to(Board(*size), seed) for seed in range(12)}
    assert {(board.width, board.height) for board in boards} == {size}
    assert len(boards) > 1


def test_a_level_with_no_room_is_refused_and_pillars_make_way():
    sign, board = load_sign("Back at 3"), Board(24, 14)
    assert sign.added_to(level_board("labyrinth", board, 0), 0, level="labyrinth") is None
    assert sign.added_to(Board(8, 4), 0) is None
    among_pillars = sign.added_to(level_board("pillars", board, 0), 0, level="pillars")
    assert len(islands_of(among_pillars)) > 2


def test_the_island_follows_a_transparent_outline(tmp_path):
    (island,) = islands_of(load_sign(logo(tmp_path)).added_to(Board(40, 24), 0))
    columns, rows = size_of(island.shape)
    assert columns == rows
    assert island.shape.isdisjoint(product((0, columns - 1), (0, rows - 1)))
    assert (columns // 2, rows // 2) in island.shape  # The hole is not floor.


@pytest.mark.parametrize("theme", STYLES)
def test_a_picture_keeps_its_colour_and_proportions_and_lies_on_its_island(tmp_path, theme):
    Image.new("RGB", (300, 100), RED).save(tmp_path / "photo.png")
    sign = load_sign(str(tmp_path / "photo.png"))
    board = sign.added_to(Board(16, 10), 1)
    (area,) = area_of(still(SCREEN, board, theme, sign), RED).get_bounding_rects()
    assert area.width / area.height == pytest.approx(3, rel=0.06)
    assert not area_of(still(SCREEN, board, theme), RED).count()
    assert still(SCREEN, board, theme, sign, 128).get_at(area.center).r == pytest.approx(110, abs=2)


@pytest.mark.parametrize(("theme", "ink"), [("aurora", (10, 10, 30)), ("lcd", (170, 185, 140))])
def test_a_logo_of_the_board_s_own_colour_gets_a_border(tmp_path, theme, ink):
    sign = load_sign(logo(tmp_path, ink))
    board = sign.added_to(Board(14, 8), 0)
    bare, shown = still(SCREEN, board, theme), still(SCREEN, board, theme, sign)
    places = product(range(0, SCREEN[0], 2), range(0, SCREEN[1], 2))
    assert sum(contrast(bare.get_at(at)[:3], shown.get_at(at)[:3]) > 3 for at in places) > 40


@pytest.mark.parametrize("text", ["Back at 3.30", "A/B", "example.com", "$(ls) %s {0}", "~", "Zoë"])
def test_text_is_text(tmp_path, text):
    assert parse_sign(f" {text}\n", tmp_path) == text
    assert sign_problem(text) is None


def test_a_long_address_is_broken_so_that_it_can_be_read():
    sign = load_sign("example.com/a-rather-long/way/of/saying/hello")
    board = sign.added_to(Board(14, 8), 0)
    same = pygame.mask.from_threshold(
        still(SCREEN, board, sign=sign), (0, 0, 0), (20, 20, 20), still(SCREEN, board)
    )
    same.invert()
    first, *rest = same.get_bounding_rects()
    ink = first.unionall(rest)
    assert ink.width < 8 * ink.height


@pytest.mark.parametrize("text", ["i", ".", "\u0301", "W" * 60])
@pytest.mark.parametrize("theme", STYLES)
def test_any_text_can_be_drawn_in_a_tiny_preview(text, theme):
    sign = load_sign(text)
    board = sign.added_to(Board(24, 14), 0)
    assert still((100, 60), board, theme, sign).size == (100, 60)


def test_an_accent_counts_as_one_character_however_it_was_typed(tmp_path):
    assert parse_sign("e\u0301" * 60, tmp_path) == "é" * 60


@pytest.mark.parametrize("written", ["Logo.PNG", '"Logo.PNG"', "~/Logo.PNG"])
def test_a_picture_is_found_from_the_folder_or_the_home(home, written):
    path = logo(home, name="Logo.PNG")
    assert parse_sign(written, home) == path


def huge_png():
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I4s2I5B", 13, b"IHDR", 8000, 5001, 8, 2, 0, 0, 0)


@pytest.mark.parametrize(
    ("value", "content", "message"),
    [
        ("x" * 61, None, "at most 60 characters"),
        ("gone.png", None, "gone.png: cannot be read .No such file"),
        ("photo.heic", None, "PNG, JPEG or SVG"),
        ("empty.jpg", b"", "damaged"),
        ("words.svg", b"some words", "damaged"),
        ("huge.png", huge_png(), "8000x5001 is over the limit of 40 megapixels"),
        ("huge.svg", SVG.format('width="9000" height="9000"', "").encode(), "40 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_setting_refuses_what_it_can_without_decoding(tmp_path, value, content, message):
    if content is not None:
        (tmp_path / value).write_bytes(content)
    with pytest.raises(WrongValueError, match=message):
        parse_sign(value, tmp_path)


@pytest.mark.parametrize("name", ["cut.png", "cut.jpg"])
def test_a_picture_that_is_cut_short_is_damaged(tmp_path, capfd, name):
    path = tmp_path / name
    Image.effect_noise((200, 200), 60).convert("RGB").save(path)
    path.write_bytes(path.read_bytes()[:-3000])
    with pytest.raises(UserError, match="damaged"):
        load_sign(parse_sign(name, tmp_path))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("svg", "problem"),
    [
        (SVG.format('viewBox="0 0 20 10"', "<text>Hi</text>"), "<text> cannot be drawn"),
        (SVG.format('viewBox="50 50 20 10"', ""), "nothing in it"),
    ],
)
def test_an_svg_that_would_be_drawn_wrongly_is_refused(tmp_path, svg, problem):
    (tmp_path / "logo.svg").write_text(svg)
    assert problem in sign_problem(str(tmp_path / "logo.svg"))


def test_an_svg_is_drawn_large_whatever_size_it_declares(tmp_path):
    svg = '\ufeff<?xml version="1.0"?>\r\n' + SVG.format('width="20" height="10"', "")
    (tmp_path / "logo.svg").write_bytes(svg.encode())
    picture = decode(tmp_path / "logo.svg")
    assert (picture.size, picture.get_at((1990, 990))) == ((2000, 1000), (255, 0, 0, 255))


def test_a_small_drawing_on_a_large_page_is_drawn_larger(tmp_path):
    (tmp_path / "logo.svg").write_text(SVG.format('viewBox="0 0 50 25"', ""))
    assert decode(tmp_path / "logo.svg").get_bounding_rect().size == (1600, 800)


def test_letters_that_the_font_lacks_are_named():
    assert "(snake)" in sign_problem("Hi \N{SNAKE}")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_phone_s_photo_is_the_right_way_up(tmp_path, orientation):
    photo, exif = Image.new("RGB", (64, 32)), Image.Exif()
    photo.paste((255, 255, 255), (0, 0, 32, 16))
    exif[0x112] = orientation
    photo.save(tmp_path / "photo.jpg", exif=exif)
    with Image.open(tmp_path / "photo.jpg") as saved:
        wanted, shown = ImageOps.exif_transpose(saved), decode(tmp_path / "photo.jpg")
    assert shown.size == wanted.size
    for at in product((4, shown.width - 4), (4, shown.height - 4)):
        assert shown.get_at(at).r == pytest.approx(wanted.getpixel(at)[0], abs=20)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_every_kind_of_png_is_read(tmp_path, mode):
    picture = Image.new("L", (8, 8), 255).convert(mode)
    if mode == "I;16":
        picture = picture.point(lambda level: level * 257)
    picture.save(tmp_path / "white.png")
    assert decode(tmp_path / "white.png").get_at((4, 4)) == (255, 255, 255, 255)


def test_a_bad_sign_gets_one_message_and_the_show_plays_without_it(capsys):
    show = make_show(SCREEN, sign="\N{SNAKE}", grid_size=8)
    for _ in range(2):
        last_frame(show, SCREEN, 1, fps=5)
        assert show.playback.board == Board(14, 8)
        show.next_game()
    assert capsys.readouterr().err.count("The font lacks") == 1


def test_a_saved_game_resumes_with_its_picture_and_survives_its_going(tmp_path):
    path = logo(tmp_path)

    def launch(seed):
        show = make_show(SCREEN, seed, monitor=0, sign=path, grid_size=8)
        picture = last_frame(show, SCREEN, 0.6, fps=5)
        show.close()
        return show.playback.board, show.playback.step.facts.steps, area_of(picture, RED).count()

    board, steps, red = launch(1)
    assert red > 500
    same_board, more_steps, still_red = launch(2)
    assert (same_board, more_steps > steps, still_red > 500) == (board, True, True)
    (tmp_path / "logo.png").unlink()
    same_board, yet_more_steps, _ = launch(3)
    assert (same_board, yet_more_steps > more_steps) == (board, True)


def test_floor_that_is_shut_in_looks_like_floor():
    ring = all_blocks(3, 3) - {(1, 1)}
    floor = all_blocks(5, 5) - {(x + 1, y + 1) for x, y in ring}
    shut_in, played = (
        still((240, 240), b, "garden") for b in (board_with_floor(5, 5, floor), Board(10, 10))
    )
    middle = pygame.Rect(0, 0, 24, 24).move_to(center=(120, 120))
    assert pixels(shut_in.subsurface(middle)) == pixels(played.subsurface(middle))
