from drskit.matching.workspace import *  # noqa: F403
