"""The scenes: each turns one kind of game into things to draw."""
