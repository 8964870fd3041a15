"""The household with a real body: walks on a navmesh, and sight through cameras."""
