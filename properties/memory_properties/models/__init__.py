"""The parts of a kata's model that would crowd its lesson. Each serves one kata."""
