"""Reprise: spaced-repetition practice with fresh numbers every time."""
