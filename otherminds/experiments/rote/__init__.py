"""The benchmark of ROTE (arXiv 2510.01272): how well a ToM module predicts what a person does next."""
