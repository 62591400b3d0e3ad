"""The bot that searches ahead. docs/reference/futures.md describes how it thinks."""

from snakesaver.arena.bots.futures.deepening import Futures

__all__ = ["Futures"]
