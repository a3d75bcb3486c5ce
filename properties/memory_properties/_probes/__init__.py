"""Looks beyond a store's answers: at its files, its attributes, its output and its clock."""
