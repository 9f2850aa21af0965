"""The fairness history, the network and simulated seasons of a stored league."""
