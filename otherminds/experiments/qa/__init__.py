"""The benchmarks of questions about stories and conversations."""
