"""Pure logic. No I/O, clock or global randomness: `now` and `rng` are arguments."""
