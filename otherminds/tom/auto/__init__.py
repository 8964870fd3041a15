"""AutoToM: choose the agent model to fit the question, then do inverse planning in it."""
