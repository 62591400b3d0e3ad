"""The bot that searches ahead. docs/futures.md describes how it thinks."""

from snakesaver.arena.bots.futures.deepening import Futures

__all__ = ["Futures"]
