from drskit.matching.core import *  # noqa: F403
