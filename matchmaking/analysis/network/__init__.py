"""The matchmaking network: who meets whom. Start at `report`."""
