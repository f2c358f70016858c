from drskit.matching.node_solver import *  # noqa: F403
