from drskit.matching.incumbent import *  # noqa: F403
