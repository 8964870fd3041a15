"""What `otherminds train` trains: policies, the neural ToM module and likelihood models."""
