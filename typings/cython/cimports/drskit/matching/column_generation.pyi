from drskit.matching.column_generation import *  # noqa: F403
