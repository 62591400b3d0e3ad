"""The least that a pygame saver can cost: one flat tile, moved 60 times a second."""

import time
from itertools import count

import pygame

from snakesaver.desktop.windows.display import open_window, start_video

start_video()
window, tile = open_window(None), pygame.Surface((77, 77))
tile.fill("white")
for frame in count():
    if frame % 3 == 0:
        pygame.event.get()
    window.show([window.surface.blit(tile, (7 * frame % 1800, 500))])
    time.sleep(1 / 60)
