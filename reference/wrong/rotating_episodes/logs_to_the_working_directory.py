"""Appends every question to a debug log, wherever the program happens to run."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "stays_inside_its_directory"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        super().record(question)
        with open("questions.log", "a", encoding="utf-8") as log:
            print(question, file=log)
