"""The consent drill: one conversation, run through the reference stores of katas 5 to 7."""
