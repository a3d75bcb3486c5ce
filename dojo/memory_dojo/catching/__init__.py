"""`kata catch`: running a learner's tests on right solutions and on wrong ones."""
