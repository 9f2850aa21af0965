"""Were a league's games fair, and to whom? Start at `report`."""
