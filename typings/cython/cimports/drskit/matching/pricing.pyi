from drskit.matching.pricing import *  # noqa: F403
