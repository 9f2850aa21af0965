"""A season played by invented players, to try settings on. Start at `report`."""
