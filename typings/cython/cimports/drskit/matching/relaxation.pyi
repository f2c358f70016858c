from drskit.matching.relaxation import *  # noqa: F403
