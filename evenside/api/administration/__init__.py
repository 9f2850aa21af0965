"""What the settings pages do. What only an owner may do has no route: any key can name any player."""
