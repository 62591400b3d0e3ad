"""The plainest pygame saver: one flat tile, moved 60 times a second, and sent by SDL itself."""

import time
from itertools import count

import pygame

from snakesaver.desktop.windows.canvas import SurfaceCanvas
from snakesaver.desktop.windows.display import open_window, start_video

start_video()
window, tile = open_window(None), pygame.Surface((77, 77))
canvas = SurfaceCanvas(window.native)
tile.fill("white")
for frame in count():
    if frame % 3 == 0:
        pygame.event.get()
    canvas.show([canvas.surface().blit(tile, (7 * frame % 1800, 500))])
    time.sleep(1 / 60)
