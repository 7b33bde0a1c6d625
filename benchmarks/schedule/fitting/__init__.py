"""Fits the network that estimates the gain of asking today: `python -m benchmarks.schedule.fitting`."""
