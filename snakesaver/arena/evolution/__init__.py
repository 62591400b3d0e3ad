"""Snakes bred by genetic programming.

genome     an expression tree that scores each move; the snake takes the best
sense      a number that describes a move or the snake, and a leaf of a genome
predator   a hard-coded greedy bot that genomes are tried against
contender  a genome with its record against the predators
"""
