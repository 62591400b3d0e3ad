"""One solo board across several monitors.

point  the desktop's unit of length; a scaled monitor has more than one pixel to each
side   an axis and an end of it; (X, LOW) is the left
seam   a side of a monitor that touches another
part   the rectangle of blocks that one monitor shows; all that no monitor shows is wall
lead   the monitor whose show plays the game, and which has the HUD and the messages
"""
