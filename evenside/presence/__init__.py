"""What the bot keeps up in a Discord server. Each duty compares what should be there with what it made."""
