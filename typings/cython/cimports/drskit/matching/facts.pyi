from drskit.matching.facts import *  # noqa: F403
