"""The settings form.

draft, model     the choices, and what each button does with them; no drawing
paint            the palette, and drawing in points
widgets, pickers the controls, with text_field
estimates        how long a game will last, and how far a preview skips
rows, layout     which controls there are, and where; made afresh after every change
pictures         the live preview, and the pictures of themes and levels
form             the mouse and the keyboard
window           the real window, and what its buttons do to this computer
"""

import snakesaver.desktop  # noqa: F401 (it silences pygame's greeting)
