"""Errors that players see. Each message names the cause and the cure."""


class Refusal(Exception):
    """A command or a file was refused, and nothing changed."""
