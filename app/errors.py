"""The one kind of error that is meant for people."""


class Refusal(Exception):
    """Something cannot be done. The message is a plain sentence that names the cause and the fix."""
