"""Works out how a sheet records its games, and reads them."""
