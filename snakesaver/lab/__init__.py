"""The commands that play without a window."""
