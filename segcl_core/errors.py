"""The one exception that is meant for users' eyes."""


class SEGCLError(Exception):
    """Something the user can put right. The message names the cause and what to do."""
