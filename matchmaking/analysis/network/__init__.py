"""The matchmaking network: who meets whom. Start at `report`.

Parts of scipy are named through their parent (`scipy.optimize`), which loads their 20 MB only when used.
"""
