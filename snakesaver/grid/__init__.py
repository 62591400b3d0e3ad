"""Cells, directions, floods, routes and cycles: the geometry that every game shares."""
