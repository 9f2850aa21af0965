"""How well rating systems forecast a history: `replay` it, get `scores`, or make a `comparison`."""
