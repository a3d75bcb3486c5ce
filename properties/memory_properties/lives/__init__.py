"""What each kata's long lives are made of: how its store grows, and what is planted in it."""
