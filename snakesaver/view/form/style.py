"""How the settings window looks."""

from typing import Any

import pygame_gui

from snakesaver.view.theme import Colour, load_theme, mix

THEME = load_theme("aurora")
ACCENT = THEME.snake[0]
GROUND = THEME.board
WELL = mix(GROUND, THEME.path, 0.1)
HOVER = mix(GROUND, THEME.path, 0.2)


def _colours(**colours: Colour) -> dict[str, str]:
    return {name: f"#{bytes(colour).hex()}" for name, colour in colours.items()}


def widget_manager(size: tuple[int, int], scale: float) -> pygame_gui.UIManager:
    font = {"name": "noto_sans", "size": str(round(14 * scale))}
    flat = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(6 * scale)),
        "border_width": "0",
        "shadow_width": "0",
    }
    lit = _colours(
        normal_bg=ACCENT,
        hovered_bg=mix(ACCENT, THEME.text, 0.35),
        normal_text=GROUND,
        hovered_text=GROUND,
    )
    theme: dict[str, Any] = {
        "defaults": {
            "colours": _colours(
                normal_bg=WELL,
                hovered_bg=HOVER,
                active_bg=HOVER,
                selected_bg=mix(GROUND, ACCENT, 0.3),
                dark_bg=WELL,
                normal_text=THEME.quiet_text,
                hovered_text=THEME.text,
                active_text=THEME.text,
                selected_text=mix(ACCENT, THEME.text, 0.6),
                text_cursor=ACCENT,
            )
        },
        "button": {"font": font, "misc": flat | {"text_horiz_alignment_padding": "0"}},
        "@primary": {"colours": lit},
        "label": {"font": font, "misc": {"text_horiz_alignment": "left"}},
        "text_entry_line": {
            "font": font,
            "colours": _colours(normal_text=THEME.text),
            "misc": flat | {"padding": f"{round(6 * scale)},{round(2 * scale)}"},
        },
        "horizontal_slider": {
            "misc": flat
            | {"enable_arrow_buttons": "0", "sliding_button_width": str(round(26 * scale))}
        },
        "horizontal_slider.#sliding_button": {"colours": lit, "misc": flat},
    }
    return pygame_gui.UIManager(size, theme, enable_live_theme_updates=False)
