"""Many episodes in one kernel: the `batch`, its `estate` of houses, and `credit` for training rewards."""
