"""Genomes, which the evolved bot plays and evolution breeds.

genome   an expression tree that scores each move; the snake takes the best
feature  a number that describes a move or the snake, and a leaf of a genome
"""
