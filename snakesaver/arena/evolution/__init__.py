"""Snakes bred by genetic programming.

predator   a simple bot that genomes are tried against
trial      a game that measures some genomes
contender  a genome with its record against the predators
"""
