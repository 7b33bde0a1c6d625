"""A simulated term that compares Reprise's schedule with others: `python -m benchmarks.schedule`."""
