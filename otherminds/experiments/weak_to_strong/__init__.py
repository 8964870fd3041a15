"""The benchmark of the scalable Bayesian planner (arXiv 2506.01301), in our own houses."""
